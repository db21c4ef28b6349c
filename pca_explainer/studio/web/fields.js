// @ts-check
// A field for any key that the server describes, which saves itself as it is changed.

import { h } from "./dom.js";
import { described, mistakeIn } from "./mistakes.js";
import { change, changeFile, idOf, valueAt } from "./saving.js";
import { focus, state } from "./state.js";
import { button, chooser } from "./widgets.js";

/**
 * @typedef {object} Extras
 * @property {string} [hint] Shown while it has no value.
 * @property {boolean} [whole] A text is saved when it is finished, and not at each key.
 * @property {boolean} [needed] It cannot be removed.
 * @property {string} [accept] Kinds of file.
 * @property {unknown} [shows] The value that is in effect while it has none.
 * @property {Edit[]} [along] Made together with a change to it.
 * @property {() => void} [then]
 * @typedef {Field & Extras & {place: Place, id: string, value: any, set: (value: any, typing?: boolean) => void}} Bound
 */

const OTHER = "other";
/** Fields in which the teacher chose to type a value that is not listed. @type {Set<string>} */
const typed = new Set();

/** @param {string} name @param {Place} section @param {Record<string, Partial<Field> & Extras>} extras */
export const form = (name, section, extras = {}) =>
  state.start.forms[name].map((each) =>
    field({ ...each, ...extras["*"], ...extras[each.key] }, section),
  );

/** @param {Field & Extras} about @param {Place} section */
export function field(about, section) {
  const place = [...section, about.key];
  const id = idOf(place);
  /** @type {Bound["set"]} */
  const set = (value, typing) => {
    const isUnset = value === about.default || (value === "" && !about.needed);
    change([[place, isUnset ? null : value], ...(about.along ?? [])], { typing }).then(about.then);
  };
  const control = CONTROLS[about.kind]({ ...about, place, id, value: valueAt(place), set });
  const label = h(
    about.kind === "file" ? "span.caption" : "label",
    { id: `${id}-label`, for: about.kind === "file" ? null : id },
    about.title,
  );
  return h(
    "div.field",
    { key: id },
    about.kind === "switch" ? h("div.switch", {}, control, label) : [label, control],
    about.help && h("p.help", { id: `${id}-help` }, about.help),
    mistakeIn(id),
  );
}

/** @param {Bound} bound @param {(text: string) => any} parse */
function input({ id, value, set, help, hint, lines = 1, whole }, parse = (text) => text) {
  const shown = Array.isArray(value) ? value.join(lines > 1 ? "\n" : ", ") : String(value ?? "");
  const save = (/** @type {any} */ event) => set(parse(event.target.value), true);
  return h(lines > 1 ? "textarea" : "input", {
    ...described(id, Boolean(help)),
    ...(lines > 1 ? { rows: lines } : { type: "text" }),
    value: shown,
    placeholder: hint,
    autocomplete: "off",
    dir: "auto",
    [whole ? "onchange" : "oninput"]: save,
  });
}

/** @param {Bound} bound */
function select({ id, value, set, help, shows, choices = [], default: usual }) {
  const all =
    (shows ?? usual) === null ? [{ value: null, title: "Automatic" }, ...choices] : choices;
  const given = String((typeof value === "number" ? shows : value) ?? shows ?? usual).toLowerCase();
  return h(
    "select",
    {
      ...described(id, Boolean(help)),
      value: String(all.findIndex((choice) => String(choice.value).toLowerCase() === given)),
      onchange: (/** @type {any} */ event) => set(all[event.target.value].value),
    },
    all.map((choice, rank) => h("option", { value: String(rank) }, choice.title)),
  );
}

/** Anything but a number is sent as typed, for the server to explain. @param {string} text */
const asNumber = (text) =>
  /^\s*-?\d+([.,]\d+)?\s*$/.test(text) ? Number(text.replace(",", ".")) : text.trim();

/** @type {Record<Field["kind"], (bound: Bound) => Child>} */
const CONTROLS = {
  text: (bound) => input(bound),
  lines: (bound) => input(bound, (text) => text.split("\n")),
  number: (bound) => input({ ...bound, whole: true }, asNumber),
  list: (bound) =>
    input({ ...bound, whole: true }, (text) =>
      text.trim()
        ? text
            .split(",")
            .map((item) => item.trim())
            .filter(Boolean)
        : null,
    ),
  choice: select,
  switch: ({ id, value, set, help, default: usual }) =>
    h("input", {
      ...described(id, Boolean(help)),
      type: "checkbox",
      checked: Boolean(value ?? usual),
      onchange: (/** @type {any} */ event) => set(event.target.checked),
    }),
  "choice or text": (bound) => {
    const { id, value, title, choices = [] } = bound;
    const isOther = typed.has(id) || (value && !choices.some((choice) => choice.value === value));
    const set = (/** @type {string} */ chosen) => {
      if (chosen === OTHER) {
        typed.add(id);
        return focus(`${id}-other`);
      }
      typed.delete(id);
      bound.set(chosen === choices[0].value ? null : chosen);
    };
    const other = input({ ...bound, whole: true });
    const listed = [...choices, { value: OTHER, title: "Another, by its name…" }];
    return [
      select({
        ...bound,
        set,
        choices: listed,
        value: isOther ? OTHER : value,
        default: choices[0].value,
      }),
      isOther &&
        h("input", { ...other.props, id: `${id}-other`, "aria-label": `${title}, by its name` }),
    ];
  },
  file: ({ id, place, value, set, accept, needed }) =>
    h(
      "div.row.file",
      { role: "group", "aria-labelledby": `${id}-label` },
      value && h("span.name", {}, value.split(/[\\/]/).at(-1)),
      chooser(value ? "Change…" : "Choose a file…", (file) => changeFile(place, file, file.name), {
        accept,
        id,
      }),
      value && !needed && button("Remove", () => set(null), { icon: "close", bare: true }),
    ),
};

export const PICTURES = { accept: ".png,.jpg,.jpeg,.svg" };
