// @ts-check
// The bar at the top, and which of the four screens stands under it.

import { h } from "./dom.js";
import { icon } from "./icons.js";
import { otherMistakes, trouble } from "./mistakes.js";
import { publishScreen } from "./publish.js";
import { look, savedAt, saving, takeFrom } from "./saving.js";
import { get, refusalIn } from "./server.js";
import { startScreen } from "./start.js";
import { address, draw, go, route, show, state } from "./state.js";
import { storyScreen } from "./story.js";
import { tableScreen } from "./table.js";
import { alert, button, waiting } from "./widgets.js";

const LOOK_EVERY_MS = 1500;
const STOPPED =
  "The studio has stopped. Start it again as you did before, and carry on in the page that it opens.";

/** @type {Record<string, [string, () => Child]>} */
const SCREENS = {
  start: ["Start", startScreen],
  table: ["Table", tableScreen],
  story: ["Story", storyScreen],
  publish: ["Publish", publishScreen],
};

function page() {
  const { lesson, screen: named } = route();
  const screen = lesson && named in SCREENS ? named : "start";
  const [title, view] = SCREENS[screen];
  document.title = `${title} · PCA studio`;
  const problem = state.saved?.problem;
  const content =
    screen === "start"
      ? view()
      : !state.saved
        ? waiting("Opening the lesson…")
        : problem
          ? trouble(problem)
          : view();
  const hitch = state.stopped ? STOPPED : saving.hitch && `Not saved yet. ${saving.hitch}`;
  return [
    h("header", {}, name(), steps(screen), state.saved && status()),
    h(`main.${screen}`, { key: lesson }, screen !== "start" && h("h1.unseen", {}, title), content),
    h("aside.notices", { "aria-label": "Notices" }, hitch && alert(hitch), otherMistakes()),
  ];
}

function name() {
  const title = savedAt(["title"]) || savedAt(["data", "file"])?.split?.(/[\\/]/).at(-1);
  return h(
    "p.lesson-name",
    {},
    h("span.mark"),
    h("span", {}, title ? String(title) : "PCA studio"),
  );
}

/** @param {string} current */
function steps(current) {
  const step = (/** @type {string} */ screen, /** @type {number} */ rank) => {
    const isOpen = screen === "start" || route().lesson;
    return h(
      "a",
      {
        href: isOpen ? address({ screen }) : null,
        "aria-current": screen === current ? "page" : null,
      },
      h("span.number", { "aria-hidden": true }, String(rank + 1)),
      SCREENS[screen][0],
    );
  };
  return h("nav", { "aria-label": "Steps" }, Object.keys(SCREENS).map(step));
}

function status() {
  const isRefused = Object.values(saving.mistakes).some(({ parcel }) => parcel.typing);
  const isSaved = !isRefused && !saving.waiting.length;
  const words = isSaved
    ? `Saved in ${state.saved?.file}`
    : isRefused || saving.hitch
      ? "Not saved"
      : "Saving…";
  return h(
    "div.status",
    {},
    h(
      "p",
      { id: "saved", title: state.saved?.path },
      isSaved && icon("tick"),
      h("span", {}, words),
    ),
    button("Undo", () => takeFrom("undo"), {
      icon: "undo",
      class: "quiet",
      off: isSaved && !saving.undo.length,
    }),
    button("Redo", () => takeFrom("redo"), { icon: "redo", bare: true, off: !saving.redo.length }),
  );
}

async function watch() {
  try {
    await look();
  } catch (error) {
    if (refusalIn(error).status === 404) go({ lesson: "", screen: "" });
  }
}

addEventListener("hashchange", async () => {
  watch();
  draw();
  if ((route().screen ?? "start") === "start")
    state.start = await get("start").catch(() => state.start);
  draw();
});
addEventListener("focus", watch);
addEventListener("keydown", (event) => {
  const isInText =
    event.target instanceof Element &&
    event.target.closest(".editor, textarea, [type=text], dialog");
  const key = event.ctrlKey || event.metaKey ? event.key.toLowerCase() : "";
  if (state.saved && !isInText && (key === "z" || key === "y")) {
    event.preventDefault();
    takeFrom(key === "y" || event.shiftKey ? "redo" : "undo");
  }
});
// A file that misses its mark must not take the studio's place in the tab.
for (const kind of ["dragover", "drop"]) addEventListener(kind, (event) => event.preventDefault());

state.start = await get("start");
if (!location.hash) go(state.start.opening);
watch();
show(page);
setInterval(() => document.hidden || watch(), LOOK_EVERY_MS);
