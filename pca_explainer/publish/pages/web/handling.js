// @ts-check
// What moves a figure: a mouse, a finger, keys, or a glide of its own.

const GRIP_PIXELS = 32;
const SIDEWAYS_PIXELS = 12;

/**
 * Where the pointer is on a canvas, in the pixels that it is laid out in.
 * @type {(canvas: HTMLElement, event: MouseEvent) => number[]}
 */
const pointerOn = (canvas, event) => {
  const { left, top, width } = canvas.getBoundingClientRect();
  return [event.clientX - left, event.clientY - top].map((d) => (d * canvas.clientWidth) / width);
};

/**
 * A finger drags by a handle or sideways, or taps. Any other swipe is left to scroll the page.
 * @param {HTMLElement} canvas
 * @param {object} drag
 * @param {(at: number[]) => boolean} drag.isHandle
 * @param {(at: number[], byFinger: boolean) => void} [drag.begin]
 * @param {(at: number[]) => void} drag.move
 * @param {() => void} [drag.end]
 */
function onDrag(canvas, { isHandle, begin, move, end }) {
  let start = [0, 0];
  let dragging = false;
  /** @param {PointerEvent} event */
  function dragTo(event) {
    if (!dragging) begin?.(start, event.pointerType === "touch");
    dragging = true;
    move(pointerOn(canvas, event));
  }
  canvas.addEventListener("pointerdown", (event) => {
    if (event.button || !event.isPrimary) return;
    canvas.setPointerCapture(event.pointerId);
    [start, dragging] = [pointerOn(canvas, event), false];
    if (event.pointerType !== "touch" || isHandle(start)) dragTo(event);
  });
  canvas.addEventListener("pointermove", (event) => {
    if (!event.isPrimary || !canvas.hasPointerCapture(event.pointerId)) return;
    const [across, down] = pointerOn(canvas, event).map((at, axis) => Math.abs(at - start[axis]));
    if (dragging || across > Math.max(down, SIDEWAYS_PIXELS)) dragTo(event);
  });
  canvas.addEventListener("pointerup", (event) => {
    if (!event.isPrimary || !canvas.hasPointerCapture(event.pointerId)) return;
    if (!dragging) dragTo(event);
    end?.();
  });
  canvas.addEventListener("touchmove", (event) => {
    if (dragging && event.touches.length === 1) event.preventDefault();
  });
}

/**
 * In the slides, Page Up and Page Down are the clicker's.
 * @param {HTMLElement} target
 * @param {Record<string, (event: KeyboardEvent) => void>} actions by the name of their key
 */
function onKeys(target, actions) {
  // Not :focus-visible, which is also true when a key has only opened the figure.
  target.addEventListener("keyup", ({ key }) => {
    if (key === "Tab" || actions[key]) target.classList.add("keyed");
  });
  target.addEventListener("pointerdown", () => target.classList.remove("keyed"));
  target.addEventListener("keydown", (event) => {
    if (event.altKey || event.metaKey || event.ctrlKey || !actions[event.key]) return;
    if (event.key.startsWith("Page") && target.closest(".filling")) return;
    event.preventDefault();
    actions[event.key](event);
  });
}

/**
 * The four arrows for `onKeys`, as steps right and up. Shift makes a step a fifth as long.
 * @param {(step: number[]) => void} act
 * @returns {Record<string, (event: KeyboardEvent) => void>}
 */
function arrowKeys(act) {
  /** @type {(...way: number[]) => (event: KeyboardEvent) => void} */
  const going =
    (...way) =>
    (event) =>
      act(way.map((part) => (event.shiftKey ? part / 5 : part)));
  return {
    ArrowRight: going(1, 0),
    ArrowLeft: going(-1, 0),
    ArrowUp: going(0, 1),
    ArrowDown: going(0, -1),
  };
}

/** One eased motion at a time. For a reader who asks for less motion, it is over at once. */
class Glide {
  /** @type {((progress: number) => void) | null} */
  #step = null;
  #request = 0;

  /**
   * @param {number} seconds
   * @param {(progress: number) => void} step is called last with exactly 1
   */
  run(seconds, step) {
    this.finish();
    this.#step = step;
    if (matchMedia("(prefers-reduced-motion: reduce)").matches) return this.finish();
    const began = performance.now();
    const frame = () => {
      const part = (performance.now() - began) / (1000 * seconds);
      if (part >= 1) return this.finish();
      step(part * part * (3 - 2 * part));
      this.#request = requestAnimationFrame(frame);
    };
    frame();
  }

  get running() {
    return this.#step !== null;
  }

  finish() {
    const step = this.#step;
    this.stop();
    step?.(1);
  }

  stop() {
    cancelAnimationFrame(this.#request);
    this.#step = null;
  }
}
