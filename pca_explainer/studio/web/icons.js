// @ts-check
// Line drawings on a grid of 24.

import { h } from "./dom.js";

/** @type {Values} */
const PATHS = {
  play: "M7 4.5v15l12-7.5z",
  stop: "M6 6h12v12H6z",
  microphone: "M9 6a3 3 0 0 1 6 0v5a3 3 0 0 1-6 0zM5 11a7 7 0 0 0 14 0M12 18v3",
  sound: "M4 9v6h4l5 4V5L8 9zM17 8.5a5 5 0 0 1 0 7",
  cut: "M8.5 8 20 18M8.5 16 20 6M3.5 6.5a2.7 2.7 0 1 0 5.4 0 2.7 2.7 0 1 0-5.4 0M3.5 17.5a2.7 2.7 0 1 0 5.4 0 2.7 2.7 0 1 0-5.4 0",
  undo: "M9 5 4 10l5 5M4 10h10a5 5 0 0 1 0 10h-2",
  redo: "m15 5 5 5-5 5M20 10H10a5 5 0 0 0 0 10h2",
  plus: "M12 5v14M5 12h14",
  close: "m6 6 12 12M18 6 6 18",
  tick: "m5 12.5 4.5 4.5L19 7.5",
  up: "m6 15 6-6 6 6",
  down: "m6 9 6 6 6-6",
  next: "M5 12h14m-6-6 6 6-6 6",
  back: "M19 12H5m6-6-6 6 6 6",
  download: "M12 4v11m-5-5 5 5 5-5M5 20h14",
  open: "M14 4h6v6M20 4l-9 9M18 14v6H4V6h6",
  table: "M3 5h18v14H3zM3 10h18M3 14.5h18M9 5v14",
  folder: "M3 6h6l2 2h10v11H3z",
  look: "M4 7h9m4 0h3M4 17h3m4 0h9M13 7a2 2 0 1 0 4 0 2 2 0 1 0-4 0M7 17a2 2 0 1 0 4 0 2 2 0 1 0-4 0",
  name: "M4 4h8l8 8-8 8-8-8zM8.5 8.5h.01",
  question: "M8.5 9a3.5 3.5 0 1 1 5.2 3c-1.1.7-1.7 1.3-1.7 2.7M12 18.5h.01",
  eye: "M2 12c5-9 15-9 20 0-5 9-15 9-20 0M9.5 12a2.5 2.5 0 1 0 5 0 2.5 2.5 0 1 0-5 0",
};

/** @param {string} name */
export const icon = (name) =>
  h("svg.icon", { viewBox: "0 0 24 24", "aria-hidden": true }, h("path", { d: PATHS[name] }));
