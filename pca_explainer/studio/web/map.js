// @ts-check
// The table's map, with equal units on both axes, and each component's share of the variance.

import { h } from "./dom.js";

const [WIDTH, HEIGHT, MARGIN] = [600, 360, 12];
/** About the origin, for a radius of 1. @type {Values} */
const MARKERS = {
  circle: "M-1 0a1 1 0 1 0 2 0 1 1 0 1 0-2 0",
  triangle: "M0-1.3 1.2 .8h-2.4z",
  square: "M-.9-.9h1.8v1.8h-1.8z",
  diamond: "M0-1.25 1.25 0 0 1.25-1.25 0z",
  wedge: "M0 1.3 1.2-.8h-2.4z",
};
/** @type {WeakMap<HTMLCanvasElement, SketchMap>} */
const painted = new WeakMap();

/** @param {SketchMap | undefined} map @param {boolean} isBusy @param {string} otherwise */
export function mapCard(map, isBusy, otherwise) {
  const heading = h("div.heading", {}, h("h2", {}, "Your map"), isBusy && h("span.spinner.late"));
  if (!map) return h("section.card.map", {}, heading, h("p.help.no-map", {}, otherwise));
  const { points, key, axes, shares, held, all } = map;
  const after = (/** @type {HTMLCanvasElement} */ canvas) => {
    if (painted.get(canvas) !== map) paint(canvas, map);
    painted.set(canvas, map);
  };
  const entry = (/** @type {SketchMap["key"][0]} */ { name, colour, marker }) =>
    h(
      "li",
      {},
      h(
        "svg",
        { viewBox: "-1.4 -1.4 2.8 2.8", "aria-hidden": true },
        h("path", { d: MARKERS[marker], fill: colour }),
      ),
      name,
    );
  const axis = (/** @type {number} */ rank) =>
    h("strong", { style: { color: axes[rank] } }, `PC${rank + 1}`);
  return h(
    "section.card.map",
    { "aria-busy": isBusy },
    heading,
    h("canvas", {
      width: WIDTH,
      height: HEIGHT,
      role: "img",
      "aria-label": "The points on the first two components",
      after,
    }),
    key.length > 0 && h("ul.key", {}, key.map(entry)),
    h(
      "div.shares",
      {},
      shares.map((share, rank) =>
        h("span", { style: { width: `${100 * share}%`, background: axes[rank] ?? "" } }),
      ),
    ),
    h(
      "p.help",
      { id: "held", title: "Of all the variance" },
      [axis(0), ` holds ${held[0]}, and `, axis(1), ` ${held[1]}.`],
      points.length < all && ` ${points.length.toLocaleString("en")} points are drawn here.`,
    ),
  );
}

/** @param {HTMLCanvasElement} canvas @param {SketchMap} map */
function paint(canvas, { points, colours, markers, axes }) {
  const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  const [[left, right], [bottom, top]] = [0, 1].map((axis) => {
    const along = points.map((point) => point[axis]);
    return [Math.min(...along), Math.max(...along)];
  });
  const unit = Math.min(
    (WIDTH - 2 * MARGIN) / (right - left),
    (HEIGHT - 2 * MARGIN) / (top - bottom),
  );
  const [x, y] = [
    WIDTH / 2 - (unit * (left + right)) / 2,
    HEIGHT / 2 + (unit * (bottom + top)) / 2,
  ];
  pen.reset();
  pen.fillStyle = axes[0];
  pen.fillRect(0, y - 1, WIDTH, 2);
  pen.fillStyle = axes[1];
  pen.fillRect(x - 1, 0, 2, HEIGHT);
  const radius = Math.max(1.8, Math.min(7, 75 / Math.sqrt(points.length)));
  const paths = Object.fromEntries(
    Object.entries(MARKERS).map(([name, d]) => [name, new Path2D(d)]),
  );
  pen.globalAlpha = 0.85;
  points.forEach(([across, up], rank) => {
    pen.setTransform(radius, 0, 0, radius, x + unit * across, y - unit * up);
    pen.fillStyle = colours[rank];
    pen.fill(paths[markers[rank]]);
  });
}
