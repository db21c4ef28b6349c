// @ts-check
// The last screen: making the video, and each thing that can be taken away.

import { beforePublishing } from "./checks.js";
import { h } from "./dom.js";
import { form } from "./fields.js";
import { icon } from "./icons.js";
import { ask, failure, followOutputs, isBusy, progress } from "./jobs.js";
import { trouble } from "./mistakes.js";
import { follow } from "./server.js";
import { inLesson } from "./state.js";
import { button, clock, link, minutes, waiting } from "./widgets.js";

export function publishScreen() {
  const story = follow(inLesson("story"));
  const outputs = followOutputs();
  if (story.problem && story.isFresh) return trouble(story.problem);
  if (!outputs) return waiting("Looking at what has been made…");
  const { job } = outputs;
  const notes = [...(story.value?.notes ?? []), ...(job && job.kind !== "clip" ? job.notes : [])];
  return [
    h(
      "div.column",
      {},
      h(
        "section.card.video",
        { "aria-label": "The video" },
        screen(outputs, story.value),
        story.value && beforePublishing(story.value),
        actions(outputs),
        job?.kind === "clip" && isBusy(outputs) && h("div.row", {}, progress("clip", outputs)),
        notes.map((note) => h("p.caution", {}, note)),
        h("div.settings", {}, form("video", [])),
      ),
      outputs.video?.isCurrent && folder(outputs),
    ),
    h(
      "div.column",
      {},
      h(
        "section.card",
        {},
        h("h2", {}, "More ways to hand it out"),
        h(
          "ul.exports",
          {},
          outputs.exports.map((each) => exported(each, outputs)),
        ),
      ),
    ),
  ];
}

/** @param {Outputs} outputs @param {Story | null} story */
function screen(outputs, story) {
  const { video } = outputs;
  if (video && !isBusy(outputs)) {
    const made = (/** @type {string} */ name) => inLesson(`rendered/${name}?${video.digest}`);
    return h(
      "video",
      {
        key: video.digest,
        src: made("lesson.mp4"),
        poster: made(video.poster),
        controls: true,
        preload: "metadata",
        "aria-label": "The lesson",
      },
      h("track", {
        kind: "captions",
        label: "Captions",
        src: made("lesson.vtt"),
        default: !video.narrated,
      }),
    );
  }
  const count = story?.chapters.length;
  return h(
    "div.cover",
    {},
    h("span.mark"),
    h("p.title", { dir: "auto" }, story?.title),
    story && h("p", {}, `${count} chapter${count === 1 ? "" : "s"}, ${minutes(story.chapters)}`),
  );
}

/** @param {Outputs} outputs */
function actions(outputs) {
  const { video } = outputs;
  const isReady = video?.isCurrent && !(isBusy(outputs) && outputs.job?.kind === "video");
  const opened = { target: "_blank", icon: "open" };
  const state = !video
    ? "It takes a few minutes the first time. After that, only what you change is made again."
    : "The lesson has changed since this video was made.";
  return [
    h(
      "div.row.taking",
      {},
      progress("video", outputs) ||
        (isReady
          ? [
              link("Download the video", inLesson("rendered/lesson.mp4"), {
                download: "lesson.mp4",
                icon: "download",
                class: "primary",
              }),
              link("Open the course page", inLesson("rendered/index.html"), opened),
              link("Open the slides", inLesson("rendered/slides.html"), opened),
              video.lacksVoice &&
                button("Try again for the voice", () => ask("video"), { off: isBusy(outputs) }),
            ]
          : [
              button(video ? "Make it again" : "Make the video", () => ask("video"), {
                class: "primary",
                icon: "play",
                off: isBusy(outputs),
              }),
              h("p.help", {}, state),
            ]),
    ),
    h(
      "p.unseen",
      { role: "status" },
      isReady && `The video is ready. It lasts ${clock(video.seconds)}.`,
    ),
    failure("video", outputs),
  ];
}

/** @param {Export} about @param {Outputs} outputs */
function exported({ kind, title, where, files }, outputs) {
  const busy = progress(kind, outputs);
  const download = (/** @type {Export["files"][0]} */ { name, address }) =>
    link(name, inLesson(address), {
      download: name,
      icon: "download",
      class: "ready",
      "aria-label": `Download ${name}`,
    });
  return h(
    "li",
    { key: kind },
    h("div.about", {}, h("h3", {}, title), h("p.help", {}, where)),
    !busy &&
      button(files.length ? "Make again" : "Make", () => ask(kind), {
        "aria-label": `Make${files.length ? " again" : ""}: ${title}`,
        class: files.length && "quiet",
        off: isBusy(outputs),
      }),
    busy && h("div.row.whole", {}, busy),
    !busy &&
      files.length > 0 &&
      h("div.row.whole", {}, files.filter((file) => !file.warning).map(download)),
    !busy &&
      files
        .filter((file) => file.warning)
        .map((file) => h("div.row.whole.private", {}, download(file), h("p", {}, file.warning))),
    failure(kind, outputs),
  );
}

/** @param {Outputs} outputs */
const folder = ({ folder, disclosure }) =>
  h(
    "section.card",
    {},
    h(
      "div.heading",
      {},
      h("h2", {}, "For a website"),
      button("Show the folder", () => ask("folder"), { icon: "folder", class: "quiet" }),
    ),
    h("p.help", {}, "Upload this folder whole: ", h("code", {}, folder)),
    disclosure.length > 0 &&
      h(
        "ul.disclosure",
        {},
        disclosure.map((line) =>
          h(
            "li",
            { class: line.startsWith(" ") && "part" },
            !line.startsWith(" ") && icon("eye"),
            line.trim(),
          ),
        ),
      ),
  );
