// @ts-check
// The laser pointer and the pen, in either window. A spot is in fractions of the picture.

/** @typedef {[number, number]} Spot */

/**
 * A drawing belongs to its figure or its picture, which a question shares with its step.
 * @param {{figure: string | null, route: Route}} state
 */
const inkedOn = ({ figure, route }) => figure ?? lesson.steps[route.index]?.rest ?? route.index;

/**
 * `area` is where a tool works. Returns the function that shows the deck's state.
 * @param {HTMLElement} area
 * @param {Act} act
 */
function startInk(area, act) {
  const [layer, strokes, dot] = [find("#ink"), find("#ink path"), find("#laser")];
  /** @type {string | null} */
  let tool = null;
  /** The pointer that is drawing. @type {number | null} */
  let drawing = null;

  /** @param {PointerEvent} event @returns {Spot} */
  function spotOf({ clientX, clientY }) {
    const { x, y, width, height } = layer.getBoundingClientRect();
    return [+((clientX - x) / width).toFixed(4), +((clientY - y) / height).toFixed(4)];
  }

  /** @param {PointerEvent} event */
  function point(event) {
    if (tool === "laser") act("point", isOn(event, "#toolbar") ? null : spotOf(event));
  }

  area.addEventListener("pointerdown", (event) => {
    if (!event.isPrimary) return;
    point(event);
    if (tool !== "pen" || event.button || isOn(event, "#toolbar, button, #blank")) return;
    drawing = event.pointerId;
    area.setPointerCapture(drawing);
    act("draw", { spot: spotOf(event), begins: true });
  });
  area.addEventListener("pointermove", (event) => {
    if (tool === "pen" && event.pointerId === drawing) act("draw", { spot: spotOf(event) });
    else if (event.isPrimary) point(event);
  });
  area.addEventListener("lostpointercapture", ({ pointerId }) => {
    if (pointerId === drawing) drawing = null;
  });
  area.addEventListener("pointerleave", () => tool === "laser" && act("point", null));

  return function show(/** @type {any} */ state) {
    tool = state.tool;
    area.dataset.tool = tool ?? "";
    const surface = find(state.figure ? "#exhibit" : "#picture");
    if (layer.parentElement !== surface) surface.append(layer);
    /** @type {Spot[][]} */
    const drawn = state.ink[inkedOn(state)] ?? [];
    // A stroke starts with a line of no length, so that a tap leaves a dot.
    const path = drawn.map((spots) => `M${spots[0]}L${spots.join(" ")}`).join("");
    if (strokes.getAttribute("d") !== path) strokes.setAttribute("d", path);
    dot.hidden = !state.spot;
    if (state.spot) dot.style.translate = `${100 * state.spot[0]}cqw ${100 * state.spot[1]}cqh`;
  };
}
