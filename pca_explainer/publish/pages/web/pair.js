// @ts-check
// PCA of two columns, as pca_math does it: variances are over N − 1.

/** Two variances that differ by less than this share of their sum are equal but for rounding. */
const TIED_SHARE = 1e-9;

/**
 * `tilt` is the first axis's, in degrees from −90 to 90; null if no direction is the best.
 * @param {Vector[]} points
 */
function fitPair(points) {
  // Measured from the first point, a constant column is exactly zero.
  const [[x0, y0], count] = [points[0], points.length];
  let [dx, dy, xx, xy, yy] = [0, 0, 0, 0, 0];
  for (const [x, y] of points) [dx, dy] = [dx + (x - x0) / count, dy + (y - y0) / count];
  for (const point of points) {
    const [x, y] = [point[0] - x0 - dx, point[1] - y0 - dy];
    xx += (x * x) / (count - 1);
    xy += (x * y) / (count - 1);
    yy += (y * y) / (count - 1);
  }
  const [total, gap] = [xx + yy, Math.hypot(xx - yy, 2 * xy)];
  return {
    mean: [x0 + dx, y0 + dy],
    matrix: [xx, xy, xy, yy],
    spreads: [Math.sqrt(xx), Math.sqrt(yy)],
    total,
    variances: [(total + gap) / 2, Math.max(0, (total - gap) / 2)],
    tilt: gap > TIED_SHARE * total ? Math.atan2(2 * xy, xx - yy) / radians(2) : null,
  };
}

/** @typedef {ReturnType<typeof fitPair>} PairFit */

/** A constant column is only centred. @param {Vector[]} points */
function standardised(points) {
  const { mean, spreads } = fitPair(points);
  return points.map((point) => point.map((value, i) => (value - mean[i]) / (spreads[i] || 1)));
}

/**
 * So many of the points, from end to end of the cloud, with nearly its covariance matrix.
 * @type {(points: Vector[], count: number) => Vector[]}
 */
const aFewOf = (points, count) => {
  if (points.length <= count) return points;
  const { tilt, matrix } = fitPair(points);
  const along = heading(tilt ?? 0);
  const inOrder = points.toSorted((a, b) => Vec.dot(a, along) - Vec.dot(b, along));
  const gap = points.length / count;
  const hands = Array.from({ length: Math.floor(gap) }, (_, first) =>
    Array.from({ length: count }, (_, place) => inOrder[first + Math.floor(place * gap)]),
  );
  const misfit = (/** @type {Vector[]} */ hand) => Vec.apart(fitPair(hand).matrix, matrix);
  return hands.reduce((best, hand) => (misfit(hand) < misfit(best) ? hand : best));
};
