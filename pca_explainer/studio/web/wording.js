// @ts-check
// A field for one of the lesson's own texts, with its placeholders shown as their values.

import { h } from "./dom.js";
import { described, mistakeIn } from "./mistakes.js";
import { change, idOf, valueAt } from "./saving.js";
import { asNodes, asTemplate } from "./template.js";

const CLIPBOARD = "text/x-pca-template";
/** What each editor was last filled from. @type {WeakMap<Element, string>} */
const filledFrom = new WeakMap();
/** Where the caret last was in an editor. @type {Range | null} */
let caret = null;

/** @param {{title: string, place: Place, original: string, values: Values, class?: string}} about */
export function wording({ title, place, original, values, class: look }) {
  const id = idOf(place);
  const template = valueAt(place) ?? original;
  const save = (/** @type {Element} */ editor) => {
    const text = asTemplate(editor);
    change([[place, text === original ? null : text]], { typing: true });
  };
  const editor = h("div.editor", {
    ...described(id),
    role: "textbox",
    "aria-labelledby": `${id}-label`,
    contenteditable: "true",
    dir: "auto",
    after: (/** @type {HTMLElement} */ element) => fill(element, template, values),
    onbeforeinput: (/** @type {InputEvent} */ event) =>
      !/^(format|insert(Paragraph|LineBreak|FromDrop)|deleteByDrag)/.test(event.inputType),
    oninput: (/** @type {any} */ event) => save(event.currentTarget),
    // A browser would put the caret inside a shaded piece, where nothing can be typed.
    onmousedown: (/** @type {any} */ event) => {
      const { target: piece, currentTarget: element } = event;
      if (!piece.dataset.source) return;
      event.preventDefault();
      element.focus();
      getSelection()?.collapse(element, [...element.childNodes].indexOf(piece) + 1);
    },
    ondblclick: (/** @type {any} */ { target: piece, currentTarget: element }) => {
      if (piece.className !== "value") return;
      const text = new Text(piece.textContent);
      piece.replaceWith(text);
      getSelection()?.collapse(text, text.length);
      save(element);
    },
    oncopy: copy,
    oncut: (/** @type {ClipboardEvent} */ event) => {
      copy(event);
      document.execCommand("delete");
    },
    onpaste: (/** @type {ClipboardEvent} */ event) => {
      event.preventDefault();
      const [ours, plain] = [CLIPBOARD, "text/plain"].map((kind) =>
        event.clipboardData?.getData(kind),
      );
      if (ours) insert(id, ours, values);
      else document.execCommand("insertText", false, plain?.replace(/\s+/g, " "));
    },
  });
  return h(
    "div.field",
    { key: id, class: look },
    h("span.caption", { id: `${id}-label` }, title),
    editor,
    mistakeIn(id),
  );
}

/** Puts a value in at the caret, in whichever of these fields has it. @param {Place[]} places @param {Values} values */
export function valueMenu(places, values) {
  const offered = Object.entries(values).filter(
    ([name, value]) => value.trim() && !name.includes("|"),
  );
  const onchange = (/** @type {any} */ event) => {
    const ids = places.map(idOf);
    const id = ids.find(
      (each) => caret && document.getElementById(each)?.contains(caret.startContainer),
    );
    insert(id ?? ids[0], `{${event.target.value}}`, values);
  };
  return (
    offered.length > 0 &&
    h(
      "div.values",
      {},
      h("p.help", {}, h("span.value", {}, "Shaded"), " values follow the data."),
      h(
        "select.quiet",
        { "aria-label": "Add a value from the data", value: "", onchange },
        h("option", { value: "" }, "Add one"),
        offered.map(([name, value]) =>
          h("option", { value: name }, `${value}  (${name.replaceAll("_", " ")})`),
        ),
      ),
    )
  );
}

/** @param {HTMLElement} editor @param {string} template @param {Values} values */
function fill(editor, template, values) {
  const source = JSON.stringify([template, values]);
  const isBeingTyped = document.activeElement === editor && asTemplate(editor) === template;
  if (isBeingTyped) filledFrom.delete(editor);
  else if (filledFrom.get(editor) !== source) {
    const nodes = asNodes(template, values);
    // Filling it again with what it shows would lose the place of the caret.
    const shown = [nodes, [...editor.childNodes]].map((all) =>
      all.map((n) => [n.nodeName, n.textContent]).join(),
    );
    if (shown[0] !== shown[1] || asTemplate(editor) !== template) editor.replaceChildren(...nodes);
    filledFrom.set(editor, source);
  }
}

/** @param {string} id @param {string} template @param {Values} values */
function insert(id, template, values) {
  const editor = /** @type {HTMLElement} */ (document.getElementById(id));
  const range = caret && editor.contains(caret.startContainer) ? caret : new Range();
  if (range !== caret) range.setStart(editor, editor.childNodes.length);
  const nodes = new DocumentFragment();
  nodes.append(...asNodes(template, values));
  range.deleteContents();
  range.insertNode(nodes);
  editor.focus();
  getSelection()?.collapse(range.endContainer, range.endOffset);
  editor.dispatchEvent(new InputEvent("input"));
}

/** So that a value which is moved still follows the data. @param {ClipboardEvent} event */
function copy(event) {
  const range = /** @type {Range} */ (getSelection()?.getRangeAt(0));
  event.preventDefault();
  event.clipboardData?.setData("text/plain", range.toString());
  event.clipboardData?.setData(CLIPBOARD, asTemplate(range.cloneContents()));
}

document.addEventListener("selectionchange", () => {
  const selection = getSelection();
  if (selection?.rangeCount && document.activeElement?.matches(".editor"))
    caret = selection.getRangeAt(0).cloneRange();
});
