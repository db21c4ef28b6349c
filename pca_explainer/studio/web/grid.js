// @ts-check
// A page of the table's cells. Each column's role is chosen above it, and each row has a tick.

import { h } from "./dom.js";
import { change, settled } from "./saving.js";
import { follow, get, refusalIn } from "./server.js";
import { draw, focus, go, inLesson, route } from "./state.js";
import { button } from "./widgets.js";

/** The field that tells of a mistake made in the grid. */
export const GRID = "grid";
/** @type {Values} */
const ROLES = {
  feature: "Measure",
  label: "Colour",
  shape: "Shape",
  name: "Name",
  supplementary: "Compare",
  unused: "Not used",
};
const KEY =
  "Measures make the map. Colour, Shape and Name mark its points. Compare sets a column beside the result.";

/** What was chosen and is not yet in the grid, by its control. @type {Map<string, string>} */
const chosen = new Map();
let queue = Promise.resolve();
let unfinished = 0;
let rowInReach = 0;
const SHEET = "sheet-of-cells";
let hasMoreToTheRight = false;

/** The server works out each one's edits from the table as the last one left it. @param {string} what @param {string} value */
function choose(what, value) {
  chosen.set(what, value);
  unfinished += 1;
  queue = queue
    .then(settled)
    .then(async () => change(await get(inLesson(`table/${what}/${value}`)), { at: GRID }))
    .catch((error) => void refusalIn(error))
    .finally(() => {
      unfinished -= 1;
      draw();
    });
}

/** @param {number} row Counted from 0. */
export function showRow(row) {
  rowInReach = row;
  go({ row: String(row) });
  focus(`row-${row}`);
}

/** @param {Summary} summary */
export function grid({ isTurned }) {
  const { row = "0", column = "0" } = route();
  const { value, isFresh } = follow(inLesson(`table/cells/${row}/${column}`), {
    name: inLesson("cells"),
  });
  if (isFresh && !unfinished) chosen.clear();
  if (!value) return null;
  const { rows, columns, headings, lines } = /** @type {Grid} */ (value);
  const noun = isTurned ? "column" : "row";
  const inReach = Math.min(Math.max(rowInReach - rows.first, 0), lines.length - 1);

  const heading = (
    /** @type {Grid["headings"][0]} */ { name, role, why },
    /** @type {number} */ rank,
  ) => {
    const what = `column/${columns.first + rank}`;
    const shown = chosen.get(what) ?? role;
    return h(
      "th",
      { scope: "col", class: role },
      h("span.name", { title: name, dir: "auto" }, name),
      h(
        "select.role",
        {
          class: shown,
          "aria-label": `Role of ${name}`,
          value: shown,
          onchange: (/** @type {any} */ event) => choose(what, event.target.value),
        },
        Object.entries(ROLES).map(([kind, title]) => h("option", { value: kind }, title)),
      ),
      h("span.why", { title: why }, why),
    );
  };
  const line = (
    /** @type {Grid["lines"][0]} */ { place, why, isFixed },
    /** @type {number} */ rank,
  ) => {
    const what = `row/${place}`;
    const isUsed = chosen.has(what) ? chosen.get(what) === "in" : !why;
    const tick = h("input", {
      type: "checkbox",
      id: `row-${rows.first + rank}`,
      checked: isUsed,
      tabindex: rank === inReach ? 0 : -1,
      "aria-label": `Use ${noun} ${place}`,
      "aria-disabled": isFixed || null,
      title: isFixed ? "To bring it back, choose something else under Gaps." : null,
      onchange: () => (isFixed ? draw() : choose(what, isUsed ? "out" : "in")),
      onkeydown: (/** @type {KeyboardEvent} */ event) => {
        const to = rows.first + rank + ({ ArrowUp: -1, ArrowDown: 1 }[event.key] ?? NaN);
        if (!(to >= 0 && to < rows.all)) return;
        event.preventDefault();
        showRow(to);
      },
    });
    return h(
      "tr",
      { class: !isUsed && "out" },
      h("th", { scope: "row" }, h("label", {}, tick, String(place))),
      headings.map(({ role, cells, wrong }) =>
        h("td", { class: wrong.includes(rank) && isUsed ? "wrong" : role }, cells[rank]),
      ),
      h("td.reason", {}, why && h("span", { title: why }, `Left out: ${why}`)),
    );
  };
  return h(
    "section.card.cells",
    { "aria-label": "Cells" },
    h(
      "div.sheet",
      {
        key: `${rows.first} ${columns.first}`,
        id: SHEET,
        after: noteWhatIsHidden,
        onscroll: noteWhatIsHidden,
      },
      h(
        "table",
        {},
        h(
          "thead",
          {},
          h(
            "tr",
            {},
            h("th", { scope: "col" }, h("span.why", {}, isTurned ? "Column" : "Row")),
            headings.map(heading),
            h("th.reason", { scope: "col" }, h("span.unseen", {}, "Why it is left out")),
          ),
        ),
        h("tbody", {}, lines.map(line)),
      ),
    ),
    h(
      "div.foot",
      {},
      h("p.help", {}, KEY),
      hasMoreToTheRight && button("More columns", scrollOn, { icon: "next" }),
      pager("column", columns),
      pager("row", rows),
    ),
  );
}

/** Many systems show no scroll bar until it is used. */
function noteWhatIsHidden() {
  const sheet = document.getElementById(SHEET);
  const more = Boolean(sheet && sheet.scrollWidth - sheet.scrollLeft - sheet.clientWidth > 12);
  if (more === hasMoreToTheRight) return;
  hasMoreToTheRight = more;
  draw();
}

function scrollOn() {
  const sheet = document.getElementById(SHEET);
  sheet?.scrollBy({ left: 0.7 * sheet.clientWidth, behavior: "smooth" });
}

/** @param {"row" | "column"} noun @param {Pages} pages */
function pager(noun, { first, step, all }) {
  if (all <= step) return null;
  const turnTo = (/** @type {number} */ at) =>
    go({ [noun]: String(Math.max(0, Math.min(at, all - 1))) });
  const [page, pages] = [first / step + 1, Math.ceil(all / step)];
  return h(
    "div.pager",
    {},
    h("span", {}, noun === "row" ? "Rows, page" : "Columns, page"),
    button(`Earlier ${noun}s`, () => turnTo(first - step), {
      icon: "back",
      bare: true,
      off: page === 1,
    }),
    h("input", {
      type: "text",
      inputmode: "numeric",
      size: String(pages).length,
      value: String(page),
      "aria-label": `Page of ${noun}s`,
      onchange: (/** @type {any} */ event) =>
        turnTo(((parseInt(event.target.value.replace(/\D/g, "")) || page) - 1) * step),
    }),
    h("span", {}, `of ${pages.toLocaleString("en")}`),
    button(`Later ${noun}s`, () => turnTo(first + step), {
      icon: "next",
      bare: true,
      off: page === pages,
    }),
  );
}

addEventListener("resize", noteWhatIsHidden);
