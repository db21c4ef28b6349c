// @ts-check
// Small parts that every screen uses.

import { h } from "./dom.js";
import { icon } from "./icons.js";

const opened = new WeakSet();

/**
 * One that is `off` keeps the keyboard, which a disabled button would drop.
 * @param {string} words @param {() => unknown} action @param {Props} options
 */
export function button(words, action, { icon: drawing, off, bare, ...props } = {}) {
  const named = bare ? { "aria-label": words, title: words } : {};
  const onclick = () => void (off || action());
  return h(
    `button.button${bare ? ".bare" : ""}`,
    { type: "button", onclick, "aria-disabled": off ? true : null, ...named, ...props },
    drawing && icon(drawing),
    !bare && words,
  );
}

/** @param {string} words @param {string} href @param {Props} options */
export const link = (words, href, { icon: drawing, ...props } = {}) =>
  h("a.button", { href, ...props }, drawing && icon(drawing), words);

/** @param {string} words @param {(file: File) => unknown} take @param {Props} options */
export function chooser(words, take, { accept, ...props } = {}) {
  const choose = () => {
    const input = Object.assign(document.createElement("input"), {
      type: "file",
      accept: accept ?? "",
    });
    input.onchange = () => input.files?.[0] && take(input.files[0]);
    input.click();
  };
  return button(words, choose, props);
}

/** @param {string} title @param {() => void} close @param {Props} props @param {...Child} children */
export function dialog(title, close, props, ...children) {
  const after = (/** @type {HTMLDialogElement} */ element) => {
    if (!opened.has(element)) element.showModal();
    opened.add(element);
  };
  const leave = () => document.querySelector("dialog")?.close();
  return h(
    "dialog",
    { "aria-label": title, onclose: close, after, ...props },
    h("div.heading", {}, h("h2", {}, title), button("Close", leave, { icon: "close", bare: true })),
    children,
  );
}

/** @param {string} words */
export const waiting = (words) => h("p.waiting", { role: "status" }, h("span.spinner"), words);

/** @param {Child} words @param {...Child} actions */
export const alert = (words, ...actions) =>
  h(
    "div.mistake",
    { role: "alert" },
    h("p", {}, words),
    actions.some(Boolean) && h("div.row", {}, actions),
  );

/** @param {number} seconds */
export function clock(seconds) {
  const whole = Math.round(seconds);
  return `${Math.floor(whole / 60)}:${String(whole % 60).padStart(2, "0")}`;
}

/** @param {{seconds: number}[]} parts */
export function minutes(parts) {
  const count = Math.max(1, Math.round(parts.reduce((sum, part) => sum + part.seconds, 0) / 60));
  return `about ${count} minute${count === 1 ? "" : "s"}`;
}
