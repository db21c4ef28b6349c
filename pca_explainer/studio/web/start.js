// @ts-check
// The first screen: a table of one's own, the built-in lesson, or one that was saved.

import { chapterCards, poster } from "./chapter-cards.js";
import { h } from "./dom.js";
import { icon } from "./icons.js";
import { post, refusalIn } from "./server.js";
import { draw, state } from "./state.js";
import { tableSource } from "./table-source.js";
import { alert, chooser, minutes, waiting } from "./widgets.js";

const ui = { isBusy: false, problem: "", chosen: /** @type {Set<string> | null} */ (null) };

export function startScreen() {
  const { chapters, courses, saved, folder } = state.start;
  const core = chapters.filter((chapter) => chapter.core);
  const status = ui.isBusy ? waiting("Opening…") : ui.problem && alert(ui.problem);
  return [
    h(
      "div.welcome",
      {},
      h("h1", {}, "Make a lesson on principal component analysis"),
      h(
        "p",
        {},
        "A narrated video, slides and a course page, in which every number comes from the data.",
      ),
    ),
    h(
      "section.card.own",
      {},
      h("h2", {}, "With your own table"),
      tableSource(beginWithFile, status),
    ),
    h(
      "section.card.built-in",
      {},
      h("h2", {}, "With ready-made examples"),
      offer("rotation", "The short story", "The main idea, in about 5 minutes.", () =>
        beginWith("short", true),
      ),
      offer(
        "idea",
        "The whole lesson",
        `The idea and its maths: ${core.length} chapters, ${minutes(core)}.`,
        () => begin("lessons", [], "story"),
      ),
      offer(
        "compression",
        "Choose chapters",
        `Any of the ${chapters.length}, from a PCA by hand to word vectors.`,
        () => choose(new Set()),
      ),
      h("h3", {}, "Or a whole course"),
      h(
        "div.courses",
        {},
        courses.map(({ id, title, about, chapters: own }) =>
          h(
            "button",
            { type: "button", title: about, onclick: () => beginWith("course", id) },
            h("strong", {}, title),
            " ",
            h("span.help", {}, minutes(chapters.filter((each) => own.includes(each.id)))),
          ),
        ),
      ),
    ),
    h(
      "section.saved",
      {},
      h(
        "div.heading",
        {},
        h("h2", {}, "Your saved lessons"),
        chooser("Open a lesson file…", beginWithFile, {
          accept: ".toml",
          class: "quiet",
          icon: "folder",
        }),
      ),
      saved.length
        ? h("ul", {}, saved.map(savedLesson))
        : h("p.help", {}, `None yet. Each is saved as you go, in ${folder}`),
    ),
    ui.chosen &&
      chapterCards({
        title: "Choose chapters",
        action: "Begin with these",
        chosen: ui.chosen,
        close: (ids) => {
          choose(null);
          if (ids.length) beginWith("chapters", ids);
        },
      }),
  ];
}

/** @param {string} picture @param {string} title @param {string} words @param {() => void} onclick */
const offer = (picture, title, words, onclick) =>
  h(
    "button.offer",
    { type: "button", onclick },
    poster(picture),
    h("span", {}, h("strong", {}, title), " ", h("span.help", {}, words)),
    icon("next"),
  );

/** @param {Start["saved"][0]} about */
function savedLesson({ lesson, file, title, table, changed }) {
  const when = new Date(changed * 1000).toLocaleString("en-GB", {
    dateStyle: "medium",
    timeStyle: "short",
  });
  return h(
    "li",
    { key: lesson },
    h(
      "a.card",
      { href: `#lesson=${lesson}&screen=story` },
      h("strong", {}, String(title || table || "Ready-made examples")),
      " ",
      h("span.help", {}, `${when} · ${file}`),
    ),
  );
}

/** @param {Set<string> | null} chosen */
function choose(chosen) {
  ui.chosen = chosen;
  draw();
}

/** @param {string} key @param {unknown} value */
const beginWith = (key, value) => begin("lessons", [{ place: [key], value }], "story");

/** @param {File} file */
const beginWithFile = (file) =>
  begin(
    `lessons?${new URLSearchParams({ name: file.name })}`,
    file,
    /\.toml$/i.test(file.name) ? "story" : "table",
  );

/** @param {string} address @param {unknown} body @param {string} screen */
async function begin(address, body, screen) {
  if (ui.isBusy) return;
  Object.assign(ui, { isBusy: true, problem: "" });
  draw();
  try {
    const { lesson } = await post(address, body);
    location.hash = `lesson=${lesson}&screen=${screen}`;
  } catch (error) {
    ui.problem = refusalIn(error).message;
  }
  ui.isBusy = false;
  draw();
}
