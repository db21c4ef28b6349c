// @ts-check
// What a teacher should look at again before publishing, though it is no mistake.

import { h } from "./dom.js";
import { change, savedAt, valueAt } from "./saving.js";
import { stepOf, textOf } from "./selection.js";
import { address } from "./state.js";
import { filled, typedNumbers, withValue } from "./template.js";
import { button, link } from "./widgets.js";

export const NEW_SLIDE = { headline: "Your headline" };
export const NEW_QUESTION = {
  ask: "Your question?",
  choices: ["The right answer", "A wrong answer"],
  answer: "A",
};

/** In a lesson on a table, those in the teacher's own words, with any value that they equal. @param {Beat} beat */
function numbersIn({ place, original, values }) {
  if (!original || !savedAt(["data", "file"])) return [];
  return Object.entries(original).flatMap(([part, before]) => {
    const template = valueAt([...place, part]) ?? before;
    const own = typedNumbers(template).filter((number) => !typedNumbers(before).includes(number));
    return own.map((number) => {
      const name = Object.keys(values).find((key) => values[key] === number);
      const follow =
        name && (() => change([[[...place, part], withValue(template, number, name)]]));
      return { number, follow };
    });
  });
}

/** @param {Beat} beat */
export function numberCautions(beat) {
  const numbers = numbersIn(beat);
  return (
    numbers.length > 0 &&
    h(
      "div.caution",
      {},
      h(
        "p",
        {},
        `Typed by you, so it will not follow the table: ${numbers.map(({ number }) => number).join(", ")}`,
      ),
      numbers.map(
        ({ number, follow }) => follow && button(`Make ${number} follow the table`, follow),
      ),
    )
  );
}

/** @param {Chapter} chapter */
export const unusedWords = ({ title, unused }) =>
  unused.map(({ headline, words }) =>
    h(
      "p.caution",
      {},
      `Your version of “${headline}”, in ${filled(title, {})}, will not play: that beat does not hold for the table as it is now read. ` +
        `It is kept, and comes back if the table does.${words && ` You wrote: “${words}”`}`,
    ),
  );

/** @param {Story} story */
export const beforePublishing = (story) =>
  story.chapters.map((chapter) => {
    const caution = (/** @type {string} */ words, /** @type {string} */ beat) =>
      h(
        "div.caution",
        {},
        h(
          "p",
          {},
          words,
          " ",
          link("Go to it", address({ screen: "story", chapter: chapter.id, beat, panel: "" }), {
            class: "link",
          }),
        ),
      );
    const beats = chapter.beats
      .filter(({ state }) => state === "plays")
      .map((beat) => {
        const headline = textOf(beat, "headline");
        if (!beat.original)
          return (
            headline === NEW_SLIDE.headline && caution(`A slide still says “${headline}”.`, beat.id)
          );
        const others = numbersIn(beat)
          .filter(({ follow }) => !follow)
          .map(({ number }) => number);
        return (
          others.length > 0 &&
          caution(
            `Check that ${others.join(", ")}, which you typed in “${headline}”, is true of the table.`,
            beat.id,
          )
        );
      });
    const unwritten = chapter.questions.filter(
      ({ own, ask, choices }) =>
        own &&
        (ask === NEW_QUESTION.ask ||
          choices.some(({ text }) => NEW_QUESTION.choices.includes(text))),
    );
    return [
      beats,
      unwritten.map((each) => caution("A question of yours is not finished.", stepOf(each))),
      unusedWords(chapter),
    ];
  });
