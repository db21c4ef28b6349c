// @ts-check
// Where the class is in the slides, and the places that it has left by a jump.

const COVER = -1;
const CLOSING = lesson.steps.length;
// With a capital, no chapter can have this name.
const CLOSING_ID = "End";
// After so many steps from where a jump landed, the class is no longer only visiting.
const STEPS_TO_SETTLE = 3;

/**
 * @typedef {object} Route
 * @property {number} index of the step on the screen
 * @property {number[]} left the places to return to, the latest last
 * @property {number} played how many steps forward the class has gone since its last jump
 */

/** @param {Route} route @param {number} index @param {number} played @returns {Route} */
function arriving({ left }, index, played) {
  index = clamp(index, COVER, CLOSING);
  return { index, left: left.filter((place) => place !== index), played };
}

/** @param {Route} route */
const forwardFrom = (route) => arriving(route, route.index + 1, route.played + 1);

/** An answer is reached only through its question. @param {Route} route */
function backFrom(route) {
  const steps = lesson.steps[route.index - 1]?.revealed ? 2 : 1;
  return arriving(route, route.index - steps, route.played);
}

/** @param {Route} route @param {number} to */
function jumpFrom(route, to) {
  const { index, left, played } = route;
  if (to === index) return route;
  const worthKeeping = lesson.steps[index] && (!left.length || played >= STEPS_TO_SETTLE);
  return arriving({ ...route, left: worthKeeping ? [...left, index] : left }, to, 0);
}

/** @param {Route} route @param {number} [to] */
const returnFrom = (route, to) =>
  arriving(route, to ?? route.left.at(-1) ?? route.index, STEPS_TO_SETTLE);

/** @param {number} index */
const idAt = (index) => (index === CLOSING ? CLOSING_ID : (lesson.steps[index]?.id ?? ""));

/** "#rotation/7" is a step, "#rotation/7/q1" a question on it, and "#rotation" the first step. */
function indexInAddress() {
  /** @param {string} id */
  const isLinked = (id) => new URL(`#${id}`, location.href).hash === location.hash;
  if (isLinked(CLOSING_ID)) return CLOSING;
  return lesson.steps.findIndex(
    (/** @type {{id: string, chapter: string}} */ step) =>
      isLinked(step.id) || isLinked(step.chapter),
  );
}
