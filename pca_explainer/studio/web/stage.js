// @ts-check
// The large picture. A click on a text in it leads to that text's field.

import { h } from "./dom.js";
import { icon } from "./icons.js";
import { stop, videoOf } from "./playing.js";
import { idOf } from "./saving.js";
import { textOf } from "./selection.js";
import { askAgain } from "./server.js";
import { focus, go } from "./state.js";
import { alert, button, waiting } from "./widgets.js";

// Left, top, right and bottom, as fractions of the frame.
const HEADLINE = [0.05, 0.095, 0.95, 0.165];
const CHAPTER_TITLE = [0.05, 0.055, 0.5, 0.09];

/** @param {import("./selection.js").Selected} selected */
export function stage({ chapter, beat, question, pictures, isDrawn, problem }) {
  const picture = pictures[beat.id];
  const video = videoOf(question ? "" : `story/${chapter.id}/${beat.id}.mp4`);
  const spots = [
    spot([...beat.place, "headline"], HEADLINE),
    spot(["words", chapter.id, "title"], CHAPTER_TITLE),
    picture?.labels.map(({ place, box }) => box.length > 0 && spot(place, box)),
  ];
  return h(
    "div.stage",
    { "aria-busy": !isDrawn },
    picture
      ? h("img", { src: picture.address, alt: `The finished picture: ${textOf(beat, "headline")}` })
      : !problem && waiting("Drawing…"),
    question ? asked(question) : spots,
    (question ?? beat).state !== "plays" && h("span.tag", {}, "Not in the lesson"),
    video &&
      h("video", {
        src: video,
        autoplay: true,
        controls: true,
        onended: stop,
        "aria-label": "This beat",
      }),
    problem &&
      alert(
        problem.message,
        button("Try again", () => askAgain()),
      ),
  );
}

/** For the mouse alone: the keyboard reaches the fields themselves. @param {Place} place @param {number[]} box */
function spot(place, [left, top, right, bottom]) {
  const edges = Object.entries({ left, top, right: 1 - right, bottom: 1 - bottom });
  const onclick = () => {
    go({ panel: "" });
    focus(idOf(place));
  };
  const style = Object.fromEntries(
    edges.map(([side, part]) => [side, `calc(${100 * part}% - 3px)`]),
  );
  return h("span.spot", { style, onclick, title: "Click to change these words" });
}

/** @param {Question} question */
const asked = ({ ask, choices, answer }) =>
  h(
    "div.asked",
    { dir: "auto", tabindex: 0, role: "group", "aria-label": "The question" },
    h("p.lead", {}, ask),
    h(
      "ul",
      {},
      choices.map(({ text }, rank) =>
        h(
          "li",
          { class: rank === answer && "right" },
          text,
          rank === answer && [icon("tick"), h("span.unseen", {}, " (right)")],
        ),
      ),
    ),
  );
