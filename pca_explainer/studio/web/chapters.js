// @ts-check
// The lesson's chapters: going to one, and changing which there are and their order.

import { chapterCards } from "./chapter-cards.js";
import { h } from "./dom.js";
import { form } from "./fields.js";
import { mistakeIn } from "./mistakes.js";
import { change, valueAt } from "./saving.js";
import { address, draw, go, route } from "./state.js";
import { filled } from "./template.js";
import { button, clock, link, minutes } from "./widgets.js";

const ui = { dragged: "", over: "", adding: /** @type {Set<string> | null} */ (null) };

/** @param {Partial<typeof ui>} changes */
function set(changes) {
  Object.assign(ui, changes);
  draw();
}

/** @param {Story} story @param {Chapter} current */
export function chapterList(story, current) {
  /** @type {string[]} */
  const order =
    valueAt(["chapters"])?.map((/** @type {string} */ id) => id.toLowerCase()) ??
    story.chapters.map(({ id }) => id);
  const chapters = order.flatMap((id) => story.chapters.filter((chapter) => chapter.id === id));
  const reorder = (/** @type {string[]} */ ids) => {
    go({ chapter: current.id });
    change([[["chapters"], ids]]);
  };
  const move = (/** @type {string} */ id, /** @type {string} */ to) =>
    reorder(order.filter((other) => other !== id).toSpliced(order.indexOf(to), 0, id));

  const item = (/** @type {Chapter} */ { id, title, seconds }, /** @type {number} */ rank) => {
    const [before, after] = [chapters[rank - 1], chapters[rank + 1]];
    return h(
      "li",
      {
        key: id,
        class: [id === current.id && "current", id === ui.over && id !== ui.dragged && "over"]
          .filter(Boolean)
          .join(" "),
        draggable: "true",
        ondragstart: () => set({ dragged: id }),
        ondragenter: () => set({ over: ui.dragged && id }),
        ondragend: () => set({ dragged: "", over: "" }),
        ondrop: () => void (ui.dragged && ui.dragged !== id && move(ui.dragged, id)),
      },
      h(
        "button.chapter",
        {
          type: "button",
          "aria-current": id === current.id || null,
          onclick: () => go({ chapter: id, beat: "", panel: "" }),
        },
        h("span", {}, filled(title, {}) || id),
        " ",
        h("span.time", {}, clock(seconds)),
      ),
      id === current.id &&
        h(
          "div.tools",
          {},
          button("Move this chapter earlier", () => move(id, before.id), {
            icon: "up",
            bare: true,
            off: !before,
          }),
          button("Move this chapter later", () => move(id, after.id), {
            icon: "down",
            bare: true,
            off: !after,
          }),
          button("Remove", () => reorder(order.filter((other) => other !== id)), {
            class: "quiet",
            off: chapters.length < 2,
            "aria-label": "Remove this chapter",
          }),
        ),
    );
  };
  const panel = (
    /** @type {string} */ name,
    /** @type {string} */ words,
    /** @type {string} */ icon,
  ) => {
    const isOpen = route().panel === name;
    return button(words, () => go({ panel: isOpen ? "" : name }), {
      icon,
      class: "quiet",
      "aria-pressed": isOpen,
      id: name,
    });
  };
  return h(
    "section.card.chapters",
    { "aria-label": "Chapters" },
    h("div.heading", {}, h("h2", {}, "Chapters"), h("p.help", {}, minutes(story.chapters))),
    h("ol", {}, chapters.map(item)),
    mistakeIn("chapters"),
    form("length", []),
    h(
      "div.more",
      {},
      button("Add a chapter", () => set({ adding: new Set() }), { icon: "plus", class: "quiet" }),
      panel("look", "Look and voice", "look"),
      panel("names", "Names", "name"),
    ),
    link("On to publishing", address({ screen: "publish" }), { class: "onward", icon: "next" }),
    ui.adding &&
      chapterCards({
        title: "Add a chapter",
        action: "Add to the lesson",
        chosen: ui.adding,
        without: order,
        close: (ids) => {
          set({ adding: null });
          if (ids.length)
            change([[["chapters"], [...order, ...ids]]]).then(() =>
              go({ chapter: ids[0], beat: "" }),
            );
        },
      }),
  );
}
