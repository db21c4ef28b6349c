// @ts-check
// The third screen: the chapters, one beat's picture over its neighbours', and its words.

import { beatPanel } from "./beat.js";
import { chapterList } from "./chapters.js";
import { clipDialog } from "./clip.js";
import { h } from "./dom.js";
import { lookPanel, namesPanel } from "./look.js";
import { trouble } from "./mistakes.js";
import { questionPanel } from "./question.js";
import { recorder } from "./recorder.js";
import { selected } from "./selection.js";
import { follow } from "./server.js";
import { stage } from "./stage.js";
import { inLesson, route } from "./state.js";
import { strip } from "./strip.js";
import { waiting } from "./widgets.js";

export function storyScreen() {
  const { value: story, problem, isFresh } = follow(inLesson("story"));
  if (problem && isFresh) return trouble(problem);
  if (!story) return waiting("Working out the lesson's numbers…");
  const selection = selected(story, isFresh);
  const { panel } = route();
  const side =
    panel === "look"
      ? lookPanel(story)
      : panel === "names"
        ? namesPanel(story)
        : selection.question
          ? questionPanel(selection, selection.question)
          : beatPanel(selection);
  return [
    chapterList(story, selection.chapter),
    h("div.middle", {}, stage(selection), strip(selection)),
    h("section.card.side", { key: panel ?? selection.key, "aria-label": "Editing" }, side),
    recorder(selection),
    clipDialog(selection),
  ];
}
