// @ts-check
// The options of a table: the usual ones in a row, and the rest in a dialog.

import { h } from "./dom.js";
import { form } from "./fields.js";
import { draw } from "./state.js";
import { button, dialog } from "./widgets.js";

const DATA = ["data"];
const AUTOMATIC = { hint: "Automatic", whole: true };
let showsAll = false;

/** @param {boolean} isOpen */
function showAll(isOpen) {
  showsAll = isOpen;
  draw();
}

/** @param {Summary} summary */
export function tableOptions({ reading, sheets, sheet, isTurned, ofThisLayout }) {
  // In another layout, the rows and columns that were picked out would be other ones.
  const afresh = { along: ofThisLayout.map((key) => /** @type {Edit} */ ([[...DATA, key], null])) };
  const choices = sheets.map((name) => ({ value: name, title: name }));
  return [
    h(
      "div.options",
      {},
      sheets.length > 1 &&
        form("sheet", DATA, {
          sheet: { ...afresh, kind: "choice", choices, shows: sheets[(sheet ?? 1) - 1] },
        }),
      form("preparing", DATA, {
        scale: reading ? { shows: reading.isStandardised } : {},
        transform: reading ? { shows: reading.transform } : {},
        transpose: { ...afresh, shows: Boolean(isTurned) },
      }),
      button("More…", () => showAll(true), { "aria-label": "More ways to read the table" }),
    ),
    showsAll &&
      dialog(
        "More ways to read the table",
        () => showAll(false),
        { class: "table-options" },
        h(
          "div.pairs",
          {},
          form("file", DATA, { "*": AUTOMATIC, file: { needed: true }, header: afresh }),
          form("table", DATA, { "*": AUTOMATIC }),
        ),
        reading &&
          h(
            "details",
            {},
            h("summary", {}, "The full account of how it was read"),
            h("p.account", {}, reading.account),
          ),
      ),
  ];
}
