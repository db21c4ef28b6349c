// @ts-check
// A chapter's beats and questions as small pictures, in the order of play.

import { h } from "./dom.js";
import { icon } from "./icons.js";
import { valueAt } from "./saving.js";
import { stepOf, textOf } from "./selection.js";
import { draw, focus, go } from "./state.js";

let showsSpare = false;
let lastShown = "";

/** @param {import("./selection.js").Selected} selected */
export function strip({ chapter, beat: current, question, playing, pictures, key }) {
  const spare = chapter.beats.filter((beat) => beat.state === "spare");
  const beats = chapter.beats.filter(
    (beat) => showsSpare || beat === current || !spare.includes(beat),
  );
  const steps = beats.flatMap((beat) => [
    {
      id: beat.id,
      state: beat.state,
      number: playing.indexOf(beat) + 1,
      words: textOf(beat, "headline") || textOf(beat, "say") || "No words",
      picture: [
        pictures[beat.id] && h("img", { src: pictures[beat.id].address, alt: "" }),
        valueAt([...beat.place, "audio"]) &&
          h("span.badge", { title: "In your own voice" }, icon("microphone")),
      ],
    },
    ...chapter.questions
      .filter(({ after }) => after === beat.id)
      .map((each) => ({
        id: stepOf(each),
        number: 0,
        state: each.state,
        words: each.ask,
        picture: h("span.asks", {}, icon("question"), "Question "),
      })),
  ]);
  const at = steps.findIndex(({ id }) => id === (question ? stepOf(question) : current.id));

  const onkeydown = (/** @type {KeyboardEvent} */ event) => {
    const across = getComputedStyle(
      /** @type {Element} */ (event.currentTarget),
    ).gridTemplateColumns.split(" ").length;
    const to = {
      ArrowLeft: at - 1,
      ArrowRight: at + 1,
      ArrowUp: at - across,
      ArrowDown: at + across,
      Home: 0,
      End: steps.length - 1,
    }[event.key];
    if (to === undefined || !steps[to] || event.altKey) return;
    event.preventDefault();
    go({ chapter: chapter.id, beat: steps[to].id });
    focus(`step-${steps[to].id}`);
  };
  const reveal = (/** @type {Element} */ tile) => {
    if (lastShown !== key) tile.scrollIntoView({ block: "nearest" });
    lastShown = key;
  };
  const tiles = steps.map(({ id, state, number, words, picture }, rank) =>
    h(
      "button.tile",
      {
        key: id,
        id: `step-${id}`,
        type: "button",
        class: state,
        tabindex: rank === at ? 0 : -1,
        "aria-current": rank === at || null,
        onclick: () => go({ chapter: chapter.id, beat: id, panel: "" }),
        after: rank === at && reveal,
      },
      h(
        "span.frame",
        {},
        picture,
        state !== "plays" && h("span.tag", {}, state === "cut" ? "Cut" : "Left out", " "),
      ),
      h("span.words", { dir: "auto" }, number > 0 && h("strong", {}, `${number} `), words),
    ),
  );
  const toggle = () => {
    showsSpare = !showsSpare;
    draw();
  };
  return h(
    "div.strip",
    {
      key: chapter.id,
      role: "group",
      "aria-label": "Beats of this chapter. The arrow keys move between them.",
      onkeydown,
    },
    tiles,
    spare.length > 0 &&
      h(
        "button.tile",
        { type: "button", onclick: toggle },
        h(
          "span.frame.dashed",
          {},
          showsSpare
            ? "Hide the beats that are left out"
            : `Show ${spare.length} more from the whole lesson`,
        ),
      ),
  );
}
