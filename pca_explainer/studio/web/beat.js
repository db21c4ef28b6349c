// @ts-check
// The panel for one beat, or for a slide of the teacher's own.

import { NEW_SLIDE, numberCautions, unusedWords } from "./checks.js";
import { openClip } from "./clip.js";
import { h } from "./dom.js";
import { PICTURES, form } from "./fields.js";
import { mistakeIn } from "./mistakes.js";
import { playButton, playProblem } from "./playing.js";
import { addQuestion } from "./question.js";
import { openRecorder } from "./recorder.js";
import { change, idOf, savedAt, valueAt } from "./saving.js";
import { focus, go } from "./state.js";
import { button } from "./widgets.js";
import { valueMenu, wording } from "./wording.js";

/** @typedef {import("./selection.js").Selected} Selected */

/** The labels seen in this beat so far: one that is half typed may not be in the picture. */
let seen = { key: "", /** @type {Map<string, Label>} */ labels: new Map() };

/** @param {Selected} selected */
export function beatPanel(selected) {
  const { chapter, beat, playing, pictures } = selected;
  const [video, sound] = ["mp4", "wav"].map((kind) => `story/${chapter.id}/${beat.id}.${kind}`);
  const audio = [...beat.place, "audio"];
  const rank = playing.indexOf(beat);
  const kind = beat.original ? "Beat" : "Your slide: beat";
  return [
    h(
      "div.heading",
      {},
      h(
        "h2",
        {},
        rank < 0 ? "A beat that does not play" : `${kind} ${rank + 1} of ${playing.length}`,
      ),
    ),
    beat.original ? words(beat, beat.original) : form("slide", beat.place, { picture: PICTURES }),
    numberCautions(beat),
    pictures[beat.id]?.faults.map((fault) => h("p.caution", {}, `In the picture, ${fault}.`)),
    h(
      "div.row.even",
      {},
      playButton("Play this beat", video, { icon: "play", class: "primary" }),
      button("Record", openRecorder, { icon: "microphone", off: rank < 0 }),
    ),
    playProblem(video),
    valueAt(audio) &&
      h(
        "div.recorded",
        {},
        h(
          "p",
          {},
          h("strong", {}, "In your own voice. "),
          "If the words or numbers change, record it again.",
        ),
        h(
          "div.row",
          {},
          playButton("Hear it", sound, { icon: "sound" }),
          button("Remove", () => change([[audio, null]]), {
            class: "quiet",
            "aria-label": "Remove the recording",
          }),
        ),
        playProblem(sound),
      ),
    h("div.row.even", {}, cutting(selected)),
    mistakeIn(idOf([...beat.place, "skip"])),
    unusedWords(chapter),
    h("hr"),
    h(
      "div.row.even",
      { role: "group", "aria-label": "Add after this beat" },
      button("Add a slide", () => addSlide(selected), { icon: "plus" }),
      button("Add a question", () => addQuestion(selected), { icon: "plus" }),
    ),
    button("Make a clip or a picture…", () => openClip(selected), { icon: "download" }),
    h(
      "details",
      {},
      h("summary", {}, "Labels in the picture, and the pause"),
      labels(selected),
      form("beat", beat.place, { pause: { hint: "As usual" } }),
    ),
    h(
      "p.help.tip",
      {},
      "A beat is one step of the lesson. Click a small picture to go to another.",
    ),
  ];
}

/** @param {Beat} beat @param {NonNullable<Beat["original"]>} original */
function words({ place, values }, original) {
  const [headline, say] = [
    [...place, "headline"],
    [...place, "say"],
  ];
  return [
    wording({ title: "Headline", place: headline, original: original.headline, values }),
    wording({ title: "Words", place: say, original: original.say, values, class: "long" }),
    valueMenu([say, headline], values),
  ];
}

/** @param {Selected} selected */
function cutting({ chapter, beat, playing }) {
  if (!beat.putBack) {
    const before = chapter.beats
      .slice(0, chapter.beats.indexOf(beat))
      .findLast((other) => other.original);
    const remove = () => change([[beat.place, null]]).then(() => go({ beat: before?.id ?? "" }));
    return button("Delete this slide", remove, { icon: "close" });
  }
  const { putBack, place } = beat;
  const reworded = ["headline", "say"]
    .map((part) => [...place, part])
    .filter((at) => valueAt(at) !== null);
  const isLast = !playing.some((other) => other !== beat && other.original);
  const cut = () => {
    go({ chapter: chapter.id, beat: beat.id });
    change([[[...place, "skip"], true]]);
  };
  return [
    beat.state === "plays"
      ? button("Cut this beat", cut, {
          icon: "cut",
          off: isLast,
          title: isLast ? "It is the last one. Remove the chapter instead." : null,
        })
      : button("Put it back", () => change(putBack), { icon: "plus" }),
    button("Restore words", () => change(reworded.map((at) => [at, null])), {
      icon: "undo",
      off: !reworded.length,
    }),
  ];
}

/** @param {Selected} selected */
function labels({ chapter, beat, pictures, key }) {
  if (seen.key !== key) seen = { key, labels: new Map() };
  for (const label of pictures[beat.id]?.labels ?? []) seen.labels.set(idOf(label.place), label);
  return [
    wording({
      title: "Title of the chapter",
      place: ["words", chapter.id, "title"],
      original: chapter.originalTitle,
      values: {},
    }),
    seen.labels.size > 0 && h("p.help", {}, "A label changes in every picture that has it."),
    [...seen.labels.values()].map((label, rank) =>
      wording({ ...label, title: `Label ${rank + 1}` }),
    ),
  ];
}

/** @param {Selected} selected */
async function addSlide({ chapter, beat }) {
  const place = ["slides", savedAt(["slides"])?.length ?? 0];
  const id = `slide-${chapter.beats.filter((other) => !other.original).length + 1}`;
  await change([[place, { after: beat.after, ...NEW_SLIDE }]]);
  go({ chapter: chapter.id, beat: id });
  focus(idOf([...place, "headline"]));
}
