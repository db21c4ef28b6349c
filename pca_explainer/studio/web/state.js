// @ts-check
// Where the teacher is, which the address keeps through a reload, and what the page last heard.

import { render } from "./dom.js";

export const state = {
  /** @type {Start} */
  start: /** @type {any} */ (null),
  /** @type {Saved | null} */
  saved: null,
  /** The server does not answer, or is a later one with another key. */
  stopped: false,
};

/** @type {() => Child[]} */
let page = () => [];
let isDue = false;
/** @type {string | null} */
let wantsFocus = null;

/** @param {() => Child[]} view */
export function show(view) {
  page = view;
  draw();
}

export function draw() {
  if (isDue) return;
  isDue = true;
  queueMicrotask(() => {
    isDue = false;
    render(document.body, page());
    const element = wantsFocus && document.getElementById(wantsFocus);
    if (element) {
      wantsFocus = null;
      element.closest("details")?.setAttribute("open", "");
      element.focus();
      if (element instanceof HTMLInputElement || element instanceof HTMLTextAreaElement)
        element.select();
    }
  });
}

/** Now, or as soon as it is drawn. @param {string} id */
export function focus(id) {
  wantsFocus = id;
  draw();
}

/** @returns {Values} */
export const route = () => Object.fromEntries(new URLSearchParams(location.hash.slice(1)));

/** @param {Values} changes An empty value removes that part. */
export function address(changes) {
  const parts = Object.entries({ ...route(), ...changes }).filter(([, value]) => value);
  return `#${new URLSearchParams(parts)}`;
}

/** Within a screen, so Back does not stop here. @param {Values} changes */
export function go(changes) {
  history.replaceState(null, "", address(changes));
  draw();
}

/** @param {string} rest */
export const inLesson = (rest = "") => `lessons/${route().lesson}/${rest}`;
