// @ts-check
// The three ways in for a table: dropped, chosen, or pasted from a spreadsheet.

import { h } from "./dom.js";
import { icon } from "./icons.js";
import { draw } from "./state.js";
import { alert, button, chooser, dialog } from "./widgets.js";

const PASTED = "Your data.tsv";
const ui = { isOver: false, isPasting: false, isEmpty: false };
/** @type {((file: File) => unknown) | null} */
let taker = null;

/** @param {(file: File) => unknown} take @param {Child} status */
export function tableSource(take, status) {
  taker = take;
  const paste = () => set({ isPasting: true, isEmpty: false });
  return h(
    "div.drop",
    { class: ui.isOver && "over" },
    h("span.emblem", {}, icon("table")),
    h("p.lead", {}, "Drop a spreadsheet here"),
    h("p.help", {}, "Excel, CSV, SPSS, Stata or R. It stays on this computer."),
    h(
      "div.row",
      {},
      chooser("Choose a file…", take, { class: "primary" }),
      button("Paste cells…", paste),
    ),
    status,
    ui.isPasting && pasting(),
  );
}

function pasting() {
  const use = () => {
    const cells = /** @type {HTMLTextAreaElement} */ (document.getElementById("cells")).value;
    set({ isEmpty: !cells.trim(), isPasting: !cells.trim() });
    if (cells.trim()) taker?.(new File([cells], PASTED));
  };
  return dialog(
    "Paste cells",
    () => set({ isPasting: false }),
    {},
    h(
      "label",
      { for: "cells" },
      "In your spreadsheet, select the table with its headings, and copy it. Then paste it here.",
    ),
    h("textarea.cells", {
      id: "cells",
      rows: 10,
      wrap: "off",
      autofocus: true,
      spellcheck: "false",
    }),
    ui.isEmpty && alert("There is nothing here yet."),
    h("div.row.end", {}, button("Use these cells", use, { class: "primary" })),
  );
}

/** @param {Partial<typeof ui>} changes */
function set(changes) {
  Object.assign(ui, changes);
  draw();
}

const isInView = () => document.querySelector(".drop") && !document.querySelector("dialog");

addEventListener("dragover", () => isInView() && !ui.isOver && set({ isOver: true }));
addEventListener(
  "dragleave",
  (event) => ui.isOver && !event.relatedTarget && set({ isOver: false }),
);
addEventListener("drop", (event) => {
  const file = event.dataTransfer?.files[0];
  if (file && isInView()) taker?.(file);
  set({ isOver: false });
});
addEventListener("paste", (event) => {
  const cells = event.clipboardData?.getData("text/plain") ?? "";
  // A spreadsheet may copy a picture of its cells too, so the text comes first.
  const file = cells.trim().includes("\n")
    ? new File([cells], PASTED)
    : event.clipboardData?.files[0];
  if (file && isInView()) taker?.(file);
});
