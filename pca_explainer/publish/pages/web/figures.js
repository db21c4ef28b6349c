// @ts-check
// The figures, for both pages: starts them, shows one at a time, and lets two windows share one.

/**
 * Starts a figure in its section. It calls `changed` with its whole state whenever the user
 * changes it, and returns the function that shows such a state.
 * @typedef {(section: HTMLElement, numbers: any, changed: (state: any) => void) =>
 *   (state: any) => void} FigureStarter
 */

/** Each figure's script adds its own. @type {Record<string, FigureStarter>} */
const FIGURE_STARTERS = {};
/** A figure that fills a screen is laid out at about this size, in CSS pixels, and then scaled. */
const FIGURE_SIZE = { width: 1040, height: 585 };
const LEAST_FIGURE_ZOOM = { lying: 0.55, upright: 1 };

/** The id of the figure that belongs to a step. @type {(...step: string[]) => string | null} */
const figureOf = (chapter, beat) =>
  lesson.figureOfStep[`${chapter}.${beat}`] ?? lesson.figureOfStep[chapter] ?? null;

function startFigures() {
  /** @type {((id: string, state: any) => void)[]} */
  const listeners = [];
  /** @type {Record<string, (state: any) => void>} */
  const restorers = {};
  const sectionOf = (/** @type {string} */ id) => find(`#figure-${id}`);
  findAll(".filling").forEach(zoomToFill);
  for (const { id, ...numbers } of lesson.figures) {
    restorers[id] = FIGURE_STARTERS[id](sectionOf(id), numbers, (state) => {
      for (const listener of listeners) listener(id, state);
    });
  }
  return {
    of: figureOf,
    /** @param {string | null} id */
    show(id) {
      for (const each of lesson.figures)
        sectionOf(each.id).classList.toggle("shown", each.id === id);
      if (id) find(".grip", sectionOf(id)).focus({ preventScroll: true });
    },
    /** @param {(id: string, state: any) => void} listener */
    onChange: (listener) => void listeners.push(listener),
    /** @type {(id: string, state: any) => void} */
    restore: (id, state) => restorers[id]?.(state),
  };
}

/** @param {HTMLElement} frame */
function zoomToFill(frame) {
  new ResizeObserver(() => {
    const { clientWidth: width, clientHeight: height } = frame;
    const fitting = Math.min(width / FIGURE_SIZE.width, height / FIGURE_SIZE.height);
    const least = LEAST_FIGURE_ZOOM[width > height ? "lying" : "upright"];
    frame.style.setProperty("--zoom", String(Math.max(least, fitting)));
  }).observe(frame);
}
