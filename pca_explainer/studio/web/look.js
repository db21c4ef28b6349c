// @ts-check
// The two panels that are about the whole lesson: its look and voice, and its names.

import { h } from "./dom.js";
import { PICTURES, field, form } from "./fields.js";
import { play, playButton, playProblem } from "./playing.js";
import { change, savedAt, valueAt } from "./saving.js";
import { draw, focus, go, route, state } from "./state.js";
import { button } from "./widgets.js";

const SAMPLE = "voice.wav";
const MOST_NAMES = 40;
const USUAL_AXES = 2;
let sought = "";

/** @param {string} title */
function heading(title) {
  const close = () => {
    focus(route().panel);
    go({ panel: "" });
  };
  return h(
    "div.heading",
    {},
    h("h2", {}, title),
    button("Done", close, { class: "quiet", icon: "tick" }),
  );
}

/** @param {Story} story */
export function lookPanel(story) {
  const isSilent = () => String(valueAt(["voice"])).toLowerCase() === "none";
  return [
    heading("Look and voice"),
    form("look", [], {
      // A voice speaks one language.
      language: { along: isSilent() || !valueAt(["voice"]) ? [] : [[["voice"], null]] },
      title: { hint: story.title },
      logo: PICTURES,
    }),
    h("hr"),
    form("voice", [], {
      voice: { choices: story.voices, then: () => void (isSilent() || play(SAMPLE)) },
    }),
    playButton("Hear a sample", SAMPLE, { icon: "sound", off: isSilent() }),
    playProblem(SAMPLE),
  ];
}

/** @param {Story} story */
export function namesPanel({ names }) {
  const found = names.filter(([name]) => name.toLowerCase().includes(sought.toLowerCase()));
  const seek = (/** @type {any} */ event) => {
    sought = event.target.value;
    draw();
  };
  const isMany = names.length > MOST_NAMES;
  const rename = (/** @type {string[]} */ [key, hint]) =>
    field({ key, kind: "text", title: key, hint }, ["names"]);
  return [
    heading("Names"),
    savedAt(["data", "file"]) && [axes(), h("hr")],
    h("p.help", {}, "Type a name to show and say in place of the data's own."),
    isMany &&
      h("input", {
        type: "search",
        "aria-label": "Find a name",
        placeholder: "Find a name",
        value: sought,
        oninput: seek,
      }),
    h("div.names", {}, (isMany ? found.slice(0, MOST_NAMES) : names).map(rename)),
    found.length > MOST_NAMES &&
      h("p.help", {}, `Search for any of the other ${found.length - MOST_NAMES}.`),
  ];
}

function axes() {
  const [{ key: flip, title, choices = [] }] = state.start.forms.axes;
  /** @type {string[]} */
  const flipped = (valueAt(["axes", flip]) ?? []).map((/** @type {string} */ axis) =>
    axis.toLowerCase(),
  );
  const all = choices.map(({ value: axis }) => {
    const after = flipped.includes(axis)
      ? flipped.filter((other) => other !== axis)
      : [...flipped, axis];
    const onchange = () => change([[["axes", flip], after.length ? after : null]]);
    const name = axis.toUpperCase();
    return h(
      "div.axis",
      { role: "group", "aria-label": name },
      field(
        { key: axis, kind: "text", title: `What ${name} means`, hint: "As the lesson finds it" },
        ["axes"],
      ),
      h(
        "label.switch",
        {},
        h("input", { type: "checkbox", checked: flipped.includes(axis), onchange }),
        title,
      ),
    );
  });
  return [
    all.slice(0, USUAL_AXES),
    h("details", {}, h("summary", {}, "Later components"), all.slice(USUAL_AXES)),
  ];
}
