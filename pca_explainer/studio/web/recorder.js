// @ts-check
// Records one beat, or a chapter beat by beat, with its words in view.

import { h } from "./dom.js";
import { Microphone } from "./microphone.js";
import { mistakeIn } from "./mistakes.js";
import { playButton, playProblem, stop as stopPlaying } from "./playing.js";
import { changeFile, idOf, saving, valueAt } from "./saving.js";
import { textOf } from "./selection.js";
import { draw, go } from "./state.js";
import { alert, button, clock, dialog } from "./widgets.js";

const ui = {
  isOpen: false,
  problem: "",
  /** @type {Microphone | null} */
  microphone: null,
  /** @type {{since: number, stop: () => unknown} | null} */
  take: null,
  /** Takes that are on their way to the outbox. */
  unkept: 0,
};

export async function openRecorder() {
  stopPlaying();
  Object.assign(ui, { isOpen: true, problem: "" });
  draw();
  const opened = await Microphone.open();
  if (typeof opened === "string") ui.problem = opened;
  else if (ui.isOpen && !ui.microphone) ui.microphone = opened;
  else opened.close();
  draw();
  setTimeout(showLevel);
}

/** A take that is under way is kept. */
function close() {
  if (!ui.isOpen) return;
  ui.take?.stop();
  ui.microphone?.close();
  Object.assign(ui, { isOpen: false, microphone: null });
  stopPlaying();
}

/** @param {import("./selection.js").Selected} selected */
export function recorder({ chapter, beat, playing, pictures }) {
  if (!ui.isOpen) return null;
  const place = [...beat.place, "audio"];
  const sound = `story/${chapter.id}/${beat.id}.wav`;
  const rank = playing.indexOf(beat);
  const isSaving = ui.unkept > 0 || saving.waiting.length > 0;
  const isRecorded = Boolean(valueAt(place));
  const start = () => {
    stopPlaying();
    const stop = ui.microphone?.record(async (take, ending) => {
      Object.assign(ui, { take: null, unkept: ui.unkept + 1 });
      draw();
      await changeFile(place, take, `${chapter.id}-${beat.id}.${ending}`);
      ui.unkept -= 1;
      draw();
    });
    ui.take = stop ? { since: Date.now(), stop } : null;
  };
  const step = (
    /** @type {string} */ words,
    /** @type {Beat | undefined} */ to,
    /** @type {Props} */ props,
  ) => {
    const move = () => {
      stopPlaying();
      go({ chapter: chapter.id, beat: to?.id ?? "" });
    };
    return button(words, move, { ...props, off: !to || Boolean(ui.take) });
  };
  const ready = ui.microphone
    ? "Press Record, and read the words aloud."
    : "Waiting for the microphone. Your browser may ask you first.";
  const status = ui.take
    ? "Recording…"
    : isSaving
      ? "Saving…"
      : isRecorded
        ? "Recorded and saved."
        : ready;
  return dialog(
    `Record beat ${rank + 1} of ${playing.length}`,
    close,
    { class: "recorder" },
    h(
      "div.script",
      {},
      h(
        "div.frame",
        {},
        pictures[beat.id] &&
          h("img", { src: pictures[beat.id].address, alt: textOf(beat, "headline") }),
      ),
      h(
        "p.lines",
        { dir: "auto", tabindex: 0 },
        textOf(beat, "say") || "This beat has no words. Say what you like.",
      ),
    ),
    h(
      "div.listening",
      { class: ui.take && "live" },
      h("p", { role: "status" }, !ui.problem && status),
      h("span.time", { id: "elapsed" }),
      h("span.level", { title: "How loud you are" }, h("span", { id: "level" })),
    ),
    ui.problem && alert(ui.problem, button("Try again", openRecorder)),
    mistakeIn(idOf(place)),
    playProblem(sound),
    h(
      "div.row.takes",
      {},
      step("Previous beat", playing[rank - 1], { icon: "back", class: "quiet" }),
      button(ui.take ? "Stop" : isRecorded ? "Record again" : "Record", ui.take?.stop ?? start, {
        icon: ui.take ? "stop" : "microphone",
        class: "record",
        autofocus: true,
        off: !ui.microphone,
      }),
      playButton("Hear it", sound, { icon: "sound", off: !isRecorded || Boolean(ui.take) }),
      step("Next beat", playing[rank + 1], { icon: "next", class: "quiet onward" }),
    ),
  );
}

function showLevel() {
  const [level, elapsed] = ["level", "elapsed"].map((id) => document.getElementById(id));
  if (!ui.microphone || !level || !elapsed) return;
  level.style.width = `${100 * ui.microphone.level}%`;
  elapsed.textContent = ui.take ? clock((Date.now() - ui.take.since) / 1000) : "";
  setTimeout(showLevel, 60);
}

addEventListener("hashchange", close);
addEventListener("beforeunload", (event) => {
  if (ui.take || ui.unkept) event.preventDefault();
});
