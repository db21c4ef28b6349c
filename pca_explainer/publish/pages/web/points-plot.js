// @ts-check
// The picture and the numbers of "Move the points".

/** Nearer than this, a name beside one line might be taken for the other's. */
const TOLD_APART_DEGREES = 8;

/**
 * @param {Plane} plane
 * @param {PointsState} state
 * @param {PairFit} fit
 * @param {{columns: string[], components: string[], before: string}} names
 */
function drawPoints(plane, { points, chosen, firstTilt }, { mean, tilt }, names) {
  const [pixels, centre] = [points.map(plane.pixel), plane.pixel(mean)];
  const roomy = points.length <= ROOMY_CLOUD;
  const radius = points.length <= 40 ? 7 : plane.dotRadius(points.length);
  /** @type {(degrees: number, length?: number, at?: Vector) => Vector[]} */
  const through = (degrees, length = plane.width + plane.height, at = centre) =>
    [-length, length].map((end) => Vec.plus(at, heading(-degrees), end));
  const drawDots = () =>
    plane.dots(pixels, "points", radius, { rimmed: roomy, opacity: roomy ? 1 : 0.8 });
  /** @type {{text: string, at: Vector, role: string, align: number, bold?: boolean}[]} */
  const labels = [...plane.tickLabels(), ...plane.axisNames(names.columns)];
  labels.push({ text: text("points_mean"), at: [56, 17], role: "muted", align: 0 });
  /** @type {(text: string, degrees: number, role: string, side?: number) => void} */
  const nameLine = (text, degrees, role, side) => {
    const at = besideLine(plane, text, centre, degrees, side ? [side] : [1, -1], labels);
    labels.push({ text, at, role, bold: !side, align: 0.5 });
  };

  plane.axes(["residual", "residual"]);
  if (tilt !== null) {
    const along = heading(-tilt);
    const stubs = pixels.map((pixel) => [
      pixel,
      Vec.plus(centre, along, Vec.dot(Vec.plus(pixel, centre, -1), along)),
    ]);
    plane.strokes(stubs, "residual", 1.5, 0.9);
    if (!roomy) drawDots();
    plane.lines([through(tilt + 90)], "pc2", 1.5);
    plane.lines([through(tilt)], "pc1", 2.5);
    nameLine(names.components[0], tilt, "pc1");
    nameLine(names.components[1], tilt + 90, "pc2");
    if (firstTilt !== null) {
      const turned = shortestTurn(firstTilt, tilt);
      plane.lines([through(firstTilt)], "pc1", 1.5, 0.7, [5, 6]);
      if (Math.abs(turned) > TOLD_APART_DEGREES) {
        nameLine(names.before, firstTilt + 180, "pc1", -Math.sign(turned));
      }
    }
  }
  if (roomy || tilt === null) drawDots();
  // At the mean, and as the key to that.
  const cross = [centre, [44, 17]].flatMap((at) => [through(45, 7, at), through(135, 7, at)]);
  plane.lines(cross, "background", 5);
  plane.lines(cross, "ink", 2);
  if (chosen !== null) plane.ring(pixels[chosen], "ink", radius + 5);
  for (const label of labels) plane.label(label.text, label.at, label.role, label);
}

/**
 * The middle of a line's name: near the line's end, and clear of the other labels if it can be.
 * @param {Plane} plane
 * @param {string} name
 * @param {Vector} centre
 * @param {number} degrees
 * @param {number[]} sides on which it may lie: 1 is anticlockwise of the line
 * @param {{text: string, at: number[], align: number}[]} others
 */
function besideLine(plane, name, centre, degrees, sides, others) {
  const [way, normal] = [heading(-degrees), heading(-degrees - 90)];
  const half = plane.labelWidth(name, true) / 2;
  const clearance = 5 + half * Math.abs(normal[0]) + (LABEL_HEIGHT / 2) * Math.abs(normal[1]);
  const spots = [34, 54, 74, 94].flatMap((margin) =>
    sides.map((side) => Vec.plus(plane.edgeFrom(centre, way, margin), normal, side * clearance)),
  );
  const isClear = (/** @type {Vector} */ [x, y]) =>
    Math.abs(x - plane.width / 2) + half < plane.width / 2 &&
    Math.abs(y - plane.height / 2) + LABEL_HEIGHT < plane.height / 2 &&
    others.every(({ text, at, align }) => {
      if (y < at[1] - LABEL_HEIGHT || y > at[1] + labelHeight(text)) return true;
      const width = plane.labelWidth(text);
      return Math.abs(at[0] + (0.5 - align) * width - x) > half + width / 2 + 6;
    });
  return spots.find(isClear) ?? spots[0];
}

/** @type {(section: HTMLElement, fit: PairFit) => void} */
const showPairNumbers = (section, { matrix, variances, total, tilt }) => {
  const number = formatLike(total || 1);
  const shares = variances.map((variance) => (total ? variance / total : 0));
  fillCells(section, ".share", [total ? percent(shares[0]) : "–"]);
  fillBar(section, shares);
  fillCells(section, ".variance", variances.map(number));
  fillCells(section, ".whole", [number(total)]);
  fillCells(section, ".tilt", [tilt === null ? "–" : inDegrees(tilt)]);
  fillCells(section, ".matrix td", matrix.map(number));
};
