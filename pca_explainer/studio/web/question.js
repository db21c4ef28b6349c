// @ts-check
// The panel for a question: the teacher's own to write, or a built-in one to keep or cut.

import { NEW_QUESTION } from "./checks.js";
import { h } from "./dom.js";
import { field } from "./fields.js";
import { described, mistakeIn } from "./mistakes.js";
import { change, idOf, savedAt, valueAt } from "./saving.js";
import { focus, go } from "./state.js";
import { button } from "./widgets.js";

/** @typedef {import("./selection.js").Selected} Selected */

const LETTERS = "ABCDEF";
const FEWEST_CHOICES = 2;
const HOW = "The course page, the slides and the handout ask it after this picture.";

/** @param {Selected} selected */
export async function addQuestion({ chapter, beat }) {
  const number = savedAt(["questions"])?.length ?? 0;
  const question = { after: beat.after, ...NEW_QUESTION };
  await change([[["questions", number], question]]);
  go({ chapter: chapter.id, beat: `question:own-${number + 1}` });
  focus(idOf(["questions", number, "ask"]));
}

/** @param {Selected} selected @param {Question} question */
export function questionPanel({ beat }, question) {
  const { place, own, state, choices, answer } = question;
  const remove = () => change([[place, null]]).then(() => go({ beat: beat.id }));
  const isCut = state === "cut";
  return [
    h("div.heading", {}, h("h2", {}, own ? "Your question" : "A ready-made question")),
    h("p.help", {}, HOW),
    own
      ? [written(question), button("Delete this question", remove, { icon: "close" })]
      : [
          h(
            "div.field",
            {},
            h("span.caption", {}, "Why the answer is right"),
            h("p", {}, choices[answer].why),
          ),
          button(
            isCut ? "Put it back" : "Cut this question",
            () => change([[[...place, "skip"], isCut ? null : true]]),
            { icon: isCut ? "plus" : "cut" },
          ),
        ],
  ];
}

/** @param {Question} question */
function written({ place, answer: lastKnown }) {
  const [choicesAt, answerAt, whyAt] = ["choices", "answer", "why"].map((key) => [...place, key]);
  /** @type {string[]} */
  const choices = (valueAt(choicesAt) ?? []).map(String);
  const lettered = [...LETTERS].indexOf(valueAt(answerAt));
  const right = lettered < 0 ? lastKnown : lettered;
  const why = valueAt(whyAt);
  const id = idOf(choicesAt);

  /** @param {string[]} texts @param {number} answer @param {{typing?: boolean, whys?: unknown}} more */
  const save = (texts, answer, { typing, whys = why } = {}) =>
    change(
      [
        [choicesAt, texts],
        [answerAt, LETTERS[answer]],
        [whyAt, whys],
      ],
      { typing },
    );
  /** A file may give a reason for each choice. @param {number} rank @param {string[]} added */
  const resize = (rank, ...added) => {
    const spliced = (/** @type {string[]} */ all) =>
      all.toSpliced(rank, 1 - added.length, ...added);
    save(spliced(choices), right - Number(rank < right), {
      whys: Array.isArray(why) ? spliced(why) : why,
    });
    if (added.length) focus(`${id}-${rank}`);
  };
  const choice = (/** @type {string} */ text, /** @type {number} */ rank) =>
    h(
      "div.answer",
      {},
      h("input", {
        type: "radio",
        name: "right",
        checked: rank === right,
        "aria-label": `${LETTERS[rank]} is right`,
        onchange: () => save(choices, rank),
      }),
      h("input", {
        ...described(id),
        id: `${id}-${rank}`,
        type: "text",
        dir: "auto",
        value: text,
        "aria-label": `Choice ${LETTERS[rank]}`,
        oninput: (/** @type {any} */ event) =>
          save(choices.with(rank, event.target.value), right, { typing: true }),
      }),
      button(`Remove choice ${LETTERS[rank]}`, () => resize(rank), {
        icon: "close",
        bare: true,
        off: rank === right || choices.length <= FEWEST_CHOICES,
      }),
    );
  return [
    field({ key: "ask", kind: "text", title: "Question", lines: 2, needed: true }, place),
    h(
      "fieldset.field",
      {},
      h("legend", {}, "Choices: mark the right one"),
      choices.map(choice),
      mistakeIn(id),
      button("Add a choice", () => resize(choices.length, "Another answer"), {
        icon: "plus",
        class: "quiet",
        off: choices.length === LETTERS.length,
      }),
    ),
    Array.isArray(why)
      ? field({ key: "why", kind: "lines", title: "Why: a line for each choice", lines: 4 }, place)
      : field({ key: "why", kind: "text", title: "Why it is right", lines: 2 }, place),
  ];
}
