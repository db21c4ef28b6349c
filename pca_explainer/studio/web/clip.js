// @ts-check
// Makes one file of a beat, or of a run of beats, for a page or for lecture notes.

import { h } from "./dom.js";
import { ask, failure, followOutputs, isBusy, progress } from "./jobs.js";
import { stop as stopPlaying } from "./playing.js";
import { valueAt } from "./saving.js";
import { textOf } from "./selection.js";
import { draw, inLesson, state } from "./state.js";
import { button, dialog, link } from "./widgets.js";

/** @type {Record<string, {title: string, help: string, moves?: boolean, sized?: boolean}>} */
const KINDS = {
  gif: { title: "GIF", help: "A silent loop, for any page, slide or forum.", moves: true },
  mp4: {
    title: "Video (MP4)",
    help: "Plays anywhere. Captions for its voice come as a second file.",
    moves: true,
    sized: true,
  },
  webm: {
    title: "Transparent video (WebM)",
    help: "Your page shows through, except in Safari. Choose the theme that matches the page.",
    moves: true,
    sized: true,
  },
  png: { title: "Picture (PNG)", help: "The finished picture, for a document.", sized: true },
  svg: { title: "Drawing (SVG)", help: "The finished picture, sharp at any size." },
  pdf: { title: "Drawing (PDF)", help: "The finished picture, sharp at any size, for LaTeX." },
};

const ui = {
  isOpen: false,
  wish: { chapter: "", first: "", last: "", ending: "gif", bare: false, theme: "", quality: "" },
  /** The wish that was last sent, and the work that it began. */
  sent: { wish: "", job: "" },
};

/** @param {import("./selection.js").Selected} selected */
export function openClip({ chapter, beat }) {
  stopPlaying();
  Object.assign(ui, { isOpen: true, sent: { wish: "", job: "" } });
  Object.assign(ui.wish, { chapter: chapter.id, first: beat.id, last: beat.id });
  ui.wish.theme = inTheLesson("theme");
  ui.wish.quality = inTheLesson("quality");
  draw();
}

function close() {
  ui.isOpen = false;
  draw();
}

/** @param {import("./selection.js").Selected} selected */
export function clipDialog({ chapter, beat, playing, pictures }) {
  if (!ui.isOpen) return null;
  const { wish } = ui;
  const [kind, outputs] = [KINDS[wish.ending], followOutputs()];
  const beats = chapter.beats.filter((each) => each === beat || playing.includes(each));
  const later = beats.slice(beats.indexOf(beat));
  const asked = { ...wish, last: kind.moves ? wish.last : wish.first };
  const isThisOne = ui.sent.wish === JSON.stringify(asked) && ui.sent.job === outputs?.job?.id;
  const job = isThisOne ? outputs?.job : undefined;
  const files = job?.state === "done" ? job.files : [];
  const make = async () => {
    ui.sent = { wish: JSON.stringify(asked), job: (await ask("clip", asked)) ?? "" };
    draw();
  };
  const named = (/** @type {Beat} */ each) =>
    `${playing.indexOf(each) + 1 || ""} ${textOf(each, "headline") || "Your slide"}`.trim();
  const ends = later.map((each) => ({ value: each.id, title: named(each) }));
  const kinds = Object.entries(KINDS).map(([value, { title }]) => ({ value, title }));
  const isAsInTheLesson = !wish.bare && wish.theme === inTheLesson("theme");
  const still = isAsInTheLesson && pictures[asked.last];
  return dialog(
    "Make a clip or a picture",
    close,
    { class: "wide clip" },
    h(
      "div.halves",
      {},
      h(
        "div.frame",
        { class: files.length && wish.theme },
        files.length
          ? shown(files, job?.id ?? "")
          : still
            ? [h("img", { src: still.address, alt: "" }), h("span.tag", {}, "How it ends")]
            : h("p", {}, "It will appear here once it is made."),
      ),
      h(
        "fieldset.wishes",
        { disabled: Boolean(job && outputs && isBusy(outputs)), "aria-label": "What to make" },
        choice("ending", "Kind of file", kinds, kind.help),
        h(
          "div.field",
          {},
          h("span.caption", {}, kind.moves ? "From beat" : "Of beat"),
          h("p", {}, named(beat)),
        ),
        kind.moves && choice("last", "To the end of beat", ends),
        bareSwitch(Boolean(kind.moves)),
        h(
          "div.row.even",
          {},
          choice("theme", "Theme", fieldOf("theme").choices ?? []),
          kind.sized && choice("quality", "Size", fieldOf("quality").choices ?? []),
        ),
      ),
    ),
    files.length > 0 && job?.notes.map((note) => h("p.help", {}, note)),
    outputs && failure("clip", { ...outputs, job }),
    h(
      "div.row.end",
      {},
      (outputs && progress("clip", outputs)) ||
        (files.length
          ? [h("p.help", {}, `${files[0]} · ${megabytes(job?.size ?? 0)}`), files.map(download)]
          : button("Make the clip", make, { class: "primary", off: outputs && isBusy(outputs) })),
    ),
    outputs &&
      isBusy(outputs) &&
      outputs.job?.kind !== "clip" &&
      h("p.help", {}, "Something else is being made, on the Publish screen. A clip must wait."),
  );
}

/** @param {string} key */
const fieldOf = (key) =>
  /** @type {Field} */ (
    Object.values(state.start.forms)
      .flat()
      .find((field) => field.key === key)
  );

/** @param {string} key */
const inTheLesson = (key) => String(valueAt([key]) ?? fieldOf(key).default).toLowerCase();

/**
 * @param {"ending" | "last" | "theme" | "quality"} key @param {string} title
 * @param {{value: any, title: string}[]} choices @param {string} [help]
 */
function choice(key, title, choices, help) {
  const id = `clip-${key}`;
  const onchange = (/** @type {any} */ event) => {
    ui.wish[key] = event.target.value;
    draw();
  };
  return h(
    "div.field",
    { key },
    h("label", { for: id }, title),
    h(
      "select",
      { id, value: ui.wish[key], onchange, "aria-describedby": help && `${id}-help` },
      choices.map((each) => h("option", { value: each.value }, each.title)),
    ),
    help && h("p.help", { id: `${id}-help` }, help),
  );
}

/** @param {boolean} moves */
function bareSwitch(moves) {
  const onchange = (/** @type {any} */ event) => {
    ui.wish.bare = event.target.checked;
    draw();
  };
  const [id, help] = ["clip-bare", "clip-bare-help"];
  return h(
    "div.field",
    { key: id },
    h(
      "div.switch",
      {},
      h("input", {
        id,
        type: "checkbox",
        checked: ui.wish.bare,
        onchange,
        "aria-describedby": help,
      }),
      h("label", { for: id }, "Only the picture"),
    ),
    h(
      "p.help",
      { id: help },
      `Leaves out the headline and the side panel${moves ? ", the voice and the long pauses" : ""}.`,
    ),
  );
}

/** @param {number} bytes */
const megabytes = (bytes) => `${Math.max(bytes / 1e6, 0.1).toFixed(1)} MB`;

/** @param {string} name */
const addressOf = (name) => inLesson(`own/${encodeURIComponent(name)}`);

/** @param {string[]} files The clip, then any captions. @param {string} version */
function shown([clip, captions], version) {
  const src = `${addressOf(clip)}?${version}`;
  if (clip.endsWith(".pdf")) return h("p", { role: "status" }, "The PDF is ready.");
  if (!/\.(mp4|webm)$/.test(clip)) return h("img", { src, alt: "The clip" });
  return h(
    "video",
    { key: src, src, controls: true, autoplay: true, loop: !captions, "aria-label": "The clip" },
    captions && h("track", { kind: "captions", label: "Captions", src: addressOf(captions) }),
  );
}

/** @param {string} name @param {number} rank */
const download = (name, rank) =>
  link(rank ? "Download its captions" : "Download the clip", addressOf(name), {
    download: name,
    icon: "download",
    class: !rank && "primary",
  });

addEventListener("hashchange", close);
