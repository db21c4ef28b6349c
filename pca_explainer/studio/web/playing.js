// @ts-check
// Fetches a beat's video, or a sound, to play. One thing plays at a time.

import { settled } from "./saving.js";
import { refusalIn, request } from "./server.js";
import { draw, inLesson } from "./state.js";
import { alert, button } from "./widgets.js";

/** @type {{what: string, source?: string, problem?: string} | null} */
let current = null;
const sound = new Audio();
sound.onended = stop;

export function stop() {
  sound.pause();
  if (current?.source) URL.revokeObjectURL(current.source);
  current = null;
  draw();
}

/** @param {string} what An address within the lesson. */
export async function play(what) {
  stop();
  /** @type {NonNullable<typeof current>} */
  const asked = (current = { what });
  try {
    await settled();
    const content = await (await request(inLesson(what))).blob();
    if (asked === current) asked.source = URL.createObjectURL(content);
    if (asked.source && what.endsWith(".wav")) {
      sound.src = asked.source;
      sound.play().catch(() => asked === current && stop());
    }
  } catch (error) {
    asked.problem = refusalIn(error).message;
  }
  draw();
}

/** A video that is no longer in view is stopped. @param {string} what */
export function videoOf(what) {
  if (current?.what.endsWith(".mp4") && current.what !== what) stop();
  return current?.what === what ? current.source : undefined;
}

/** @param {string} words @param {string} what @param {Props} props */
export function playButton(words, what, props) {
  if (current?.what !== what || current.problem) return button(words, () => play(what), props);
  const look = current.source ? { icon: "stop" } : { icon: null, "aria-busy": true };
  return button(current.source ? "Stop" : "Getting ready…", stop, { ...props, ...look });
}

/** @param {string} what */
export const playProblem = (what) =>
  current?.what === what && current.problem && alert(current.problem);

addEventListener("hashchange", stop);
