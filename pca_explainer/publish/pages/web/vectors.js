// @ts-check
// Arithmetic on lists of numbers.

/** @typedef {number[]} Vector */

const Vec = {
  /** @type {(a: Vector, b: Vector) => number} */
  dot: (a, b) => a.reduce((sum, part, i) => sum + part * b[i], 0),
  /** @type {(a: Vector, factor: number) => Vector} */
  times: (a, factor) => a.map((part) => part * factor),
  /** @type {(a: Vector, b: Vector, factor?: number) => Vector} */
  plus: (a, b, factor = 1) => a.map((part, i) => part + factor * b[i]),
  /** @type {(a: Vector, b: Vector, part: number) => Vector} */
  between: (a, b, part) => a.map((from, i) => (1 - part) * from + part * b[i]),
  /** @type {(a: Vector, b: Vector) => number} */
  apart: (a, b) => Math.hypot(...Vec.plus(a, b, -1)),
};
