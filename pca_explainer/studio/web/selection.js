// @ts-check
// The chapter and the beat or question that the address names, with their pictures.

import { valueAt } from "./saving.js";
import { follow } from "./server.js";
import { inLesson, route } from "./state.js";
import { filled } from "./template.js";

/** @typedef {ReturnType<typeof selected>} Selected */

/** @param {Question} question */
export const stepOf = (question) => `question:${question.id}`;

/** @param {Story} story @param {boolean} isFresh */
export function selected(story, isFresh) {
  const named = route();
  const chapter = story.chapters.find(({ id }) => id === named.chapter) ?? story.chapters[0];
  const question = chapter.questions.find((each) => stepOf(each) === named.beat);
  const playing = chapter.beats.filter(({ state }) => state === "plays");
  const beat =
    chapter.beats.find(({ id }) => id === (question?.after ?? named.beat)) ??
    playing[0] ??
    chapter.beats[0];

  // The picture in view is drawn first, and the rest of its chapter after it.
  const address = inLesson(`story/${chapter.id}`);
  const isWhole = follow(address, { ask: false }).isFresh;
  const one = follow(`${address}?beat=${beat.id}`, { name: `${address} one`, ask: !isWhole });
  const all = follow(address, { ask: one.isFresh && isFresh });
  /** @type {Record<string, Picture>} */
  const pictures =
    one.at > all.at ? { ...all.value, ...one.value } : { ...one.value, ...all.value };
  return {
    chapter,
    playing,
    beat,
    question,
    pictures,
    key: `${chapter.id} ${question ? stepOf(question) : beat.id}`,
    isDrawn: isWhole || one.isFresh,
    problem: isFresh && (isWhole ? all.problem : one.isFresh && one.problem),
  };
}

/** As it will be shown or said. @param {Beat} beat @param {"headline" | "say"} part @returns {string} */
export function textOf(beat, part) {
  const given = valueAt([...beat.place, part]);
  return beat.original ? filled(given ?? beat.original[part], beat.values) : (given ?? "");
}
