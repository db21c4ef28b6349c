// @ts-check
// The second screen: how the table was read, what that comes to, and what students will see of it.

import { h } from "./dom.js";
import { form } from "./fields.js";
import { GRID, grid, showRow } from "./grid.js";
import { icon } from "./icons.js";
import { mapCard } from "./map.js";
import { glossed, mistakeIn, trouble } from "./mistakes.js";
import { change, changeFile, idOf, savedAt, saving } from "./saving.js";
import { follow } from "./server.js";
import { address, draw, inLesson } from "./state.js";
import { tableOptions } from "./table-options.js";
import { tableSource } from "./table-source.js";
import { alert, button, chooser, link, waiting } from "./widgets.js";

/** The next question takes the place of the last, so a second press must not answer it unread. */
const TO_NOTICE_MS = 900;
const asked = { evidence: "", isNew: false };
const FILE = ["data", "file"];

export function tableScreen() {
  if (!savedAt(FILE)) return noTable();
  const { value, problem, isFresh } = follow(inLesson("table"));
  /** @type {Summary | null} */
  const summary = value;
  if (problem && isFresh) return trouble(problem);
  if (!summary) return waiting("Reading your table…");
  const { reading, questions, leftOut } = summary;
  const isBusy = !isFresh || saving.waiting.length > 0;
  const rows = leftOut.map(({ count, why, first }) =>
    h(
      "li",
      {},
      h("span", {}, h("strong", {}, `${count} left out: `), why),
      button("Show", () => showRow(first), { class: "link", "aria-label": `Show the ${count}` }),
    ),
  );
  return [
    h(
      "div.column",
      {},
      h(
        "section.card.reading",
        { "aria-label": "How the table is read" },
        h(
          "p",
          { role: "status" },
          h("strong", {}, savedAt(FILE).split(/[\\/]/).at(-1)),
          reading && `: ${reading.size}`,
        ),
        tableOptions(summary),
        rows.length > 0 && h("ul.left-out", { tabindex: rows.length > 2 ? 0 : null }, rows),
        summary.problem &&
          alert(
            glossed(summary.problem),
            chooser("Choose the file again…", (file) => changeFile(FILE, file, file.name)),
          ),
        mistakeIn(GRID),
      ),
      questions.length > 0 && asking(questions, isBusy),
      grid(summary),
    ),
    h(
      "div.column.results",
      {},
      mapCard(
        reading?.map,
        isBusy,
        questions.length
          ? "It comes once the question is answered."
          : "It comes once the table can be read.",
      ),
      shown(reading),
      reading &&
        link("On to the story", address({ screen: "story" }), {
          class: "primary onward",
          icon: "next",
        }),
    ),
  ];
}

function noTable() {
  const status = saving.waiting.length ? waiting("Reading your table…") : mistakeIn(idOf(FILE));
  return h(
    "section.card.trouble.no-table",
    {},
    h("h2", {}, "This lesson uses ready-made examples"),
    h(
      "p",
      {},
      "That needs nothing here. Or add a table of your own, and the lesson will be about it.",
    ),
    tableSource((file) => changeFile(FILE, file, file.name), status),
    link("On to the story", address({ screen: "story" }), { class: "onward", icon: "next" }),
  );
}

/** One at a time, since an answer may settle the others. @param {Summary["questions"]} questions @param {boolean} isBusy */
function asking([{ evidence, answers }, ...more], isBusy) {
  if (evidence !== asked.evidence) {
    Object.assign(asked, { evidence, isNew: Boolean(asked.evidence) });
    setTimeout(() => {
      asked.isNew = false;
      draw();
    }, TO_NOTICE_MS);
  }
  return h(
    "section.card.asking",
    {},
    h(
      "h2",
      {},
      more.length
        ? `${more.length + 1} questions about your table. The first:`
        : "A question about your table",
    ),
    h("p", { role: "status" }, evidence),
    h(
      "div.row",
      {},
      answers.map(({ words, edits }) =>
        button(words, () => change(edits, { at: GRID }), { off: isBusy || asked.isNew }),
      ),
    ),
  );
}

/** @param {Summary["reading"]} reading */
function shown(reading) {
  const heading = h("h2", {}, icon("eye"), "What students will see of it");
  if (!reading)
    return h(
      "section.card.shown",
      {},
      heading,
      h("p.help", {}, "Nothing yet: no lesson can be made until the table is read."),
    );
  const offers = reading.offers.map(({ name, words, edits }) =>
    h(
      "div.offered",
      {},
      h("p", {}, `If you colour the points by ${name}, they also see: ${words}`),
      button(`Colour by ${name}`, () => change(edits, { at: GRID })),
    ),
  );
  return h(
    "section.card.shown",
    { tabindex: 0, "aria-label": "What students will see of it" },
    heading,
    h(
      "ul",
      {},
      reading.shown.map((line) => h("li", {}, line[0].toUpperCase() + line.slice(1))),
    ),
    reading.hasNames && form("showing", ["data"], { show_names: { default: reading.showsNames } }),
    offers,
  );
}
