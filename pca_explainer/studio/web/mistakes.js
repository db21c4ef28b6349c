// @ts-check
// Tells of a change that was refused: beside its field, or at the foot if that is not in view.

import { h } from "./dom.js";
import { change, savedAt, saving, settle } from "./saving.js";
import { askAgain } from "./server.js";
import { address, go, route, state } from "./state.js";
import { alert, button, link } from "./widgets.js";

/** @type {Values} */
const IN_THE_GRID = {
  columns: "Measure",
  "keep-columns": "Measure",
  ignore: "Not used",
  label: "Colour",
  shape: "Shape",
  name: "Name",
  supplementary: "Compare",
};
/** @type {Set<string>} */
const told = new Set();

/** @param {string} field */
export function mistakeIn(field) {
  told.add(field);
  const mistake = saving.mistakes[field];
  if (!mistake) return null;
  const words = [
    !mistake.parcel.typing && h("strong", {}, "Not changed. "),
    glossed(mistake.message),
  ];
  return h("div", { id: `${field}-mistake` }, alert(words, conflict(field) || dismissal(field)));
}

/** For the field's own element. @param {string} field @param {boolean} hasHelp */
export function described(field, hasHelp = false) {
  const isWrong = field in saving.mistakes;
  const ids = [hasHelp && `${field}-help`, isWrong && `${field}-mistake`].filter(Boolean);
  return { id: field, "aria-invalid": isWrong || null, "aria-describedby": ids.join(" ") || null };
}

/** Call it last, once the screen has told of those that it can. */
export function otherMistakes() {
  const untold = Object.entries(saving.mistakes).filter(([field]) => !told.has(field));
  told.clear();
  return untold.map(([field, { message, parcel }]) =>
    alert(
      `Not saved. ${message}`,
      parcel.typing && button("Show me", () => go({ panel: "", ...parcel.route })),
      conflict(field) || dismissal(field),
    ),
  );
}

/** The command line's words, and what its flags are called here. @param {string} message */
export function glossed(message) {
  const fields = Object.values(state.start.forms).flat();
  const glosses = [...new Set(message.match(/(?<= --)[a-z-]+/g))].flatMap((flag) => {
    const title =
      IN_THE_GRID[flag] ?? fields.find(({ key }) => key === flag.replaceAll("-", "_"))?.title;
    return title ? `--${flag} is “${title}”` : [];
  });
  return [message, glosses.length > 0 && h("span.gloss", {}, `Here, ${glosses.join("; ")}.`)];
}

/** @param {string} field */
function dismissal(field) {
  const { typing, file } = saving.mistakes[field].parcel;
  return [
    file && button("Try again", () => settle(field, true)),
    button(typing ? "Discard it" : "OK", () => settle(field, false)),
  ];
}

/** @param {string} field */
function conflict(field) {
  const { isConflict, parcel } = saving.mistakes[field];
  const { place } = parcel.changes[0];
  const theirs = savedAt(place);
  return (
    isConflict && [
      typeof theirs === "string" && h("q", {}, theirs),
      button("Keep that", () => settle(field, false)),
      // After slides have moved, this number may be another one's.
      typeof place.at(-1) !== "number" && button("Use mine", () => settle(field, true)),
    ]
  );
}

/** In place of a screen that cannot be shown. @param {Problem} problem */
export function trouble({ message, place, questions }) {
  const toTable = route().screen !== "table" && savedAt(["data", "file"]);
  const table = link("Go to the table", address({ screen: "table" }), { class: "primary" });
  if (questions) {
    return h(
      "section.card.trouble",
      {},
      h("h2", {}, "Your table has a question for you first"),
      table,
    );
  }
  return h(
    "section.card.trouble",
    {},
    h("h2", {}, "The lesson cannot be made as it stands"),
    alert([place && h("code", {}, place.join(" › ")), glossed(message)]),
    h(
      "div.row",
      {},
      place?.length &&
        button("Remove that setting", () => change([[place, null]]), { class: "primary" }),
      !place && toTable && table,
      button("Try again", () => askAgain()),
    ),
  );
}
