// @ts-check
// The course's chapters, to choose from by their pictures.

import { h } from "./dom.js";
import { draw, state } from "./state.js";
import { button, clock, dialog, minutes } from "./widgets.js";

/** @param {string} chapter */
export const poster = (chapter) =>
  h("img", { src: `web/poster-${chapter}.webp`, alt: "", width: 640, height: 360 });

/**
 * @param {object} choosing
 * @param {string} choosing.title @param {string} choosing.action
 * @param {Set<string>} choosing.chosen Changed in place. @param {string[]} [choosing.without]
 * @param {(chapters: string[]) => void} choosing.close With none, if it was given up.
 */
export function chapterCards({ title, action, chosen, without = [], close }) {
  const offered = state.start.chapters.filter(({ id }) => !without.includes(id));
  const picked = offered.filter(({ id }) => chosen.has(id));
  const tick = (/** @type {string[]} */ ids, /** @type {boolean} */ isOn) => {
    for (const id of ids) chosen[isOn ? "add" : "delete"](id);
    draw();
  };
  const cards = offered.map(({ id, title, summary, seconds }) =>
    h(
      "label.choice",
      { key: id },
      poster(id),
      h("input", {
        type: "checkbox",
        checked: chosen.has(id),
        onchange: () => tick([id], !chosen.has(id)),
      }),
      h("span.title", {}, h("strong", {}, title), " ", h("span.time", {}, clock(seconds))),
      h("span.help", {}, summary),
    ),
  );
  const isAll = picked.length === offered.length;
  return dialog(
    title,
    () => close([]),
    { class: "wide" },
    h("div.cards", {}, cards),
    h(
      "div.row.end",
      {},
      h(
        "p.help",
        { role: "status" },
        picked.length
          ? `${picked.length} chosen: ${minutes(picked)}`
          : "Tick the ones that you want.",
      ),
      button(isAll ? "Tick none" : "Tick all", () =>
        tick(
          offered.map(({ id }) => id),
          !isAll,
        ),
      ),
      button(action, () => close(picked.map(({ id }) => id)), {
        class: "primary",
        off: !picked.length,
      }),
    ),
  );
}
