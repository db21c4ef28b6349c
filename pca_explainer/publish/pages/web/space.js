// @ts-check
// A camera in three or more dimensions: unit vectors that point right, up and towards the viewer.

/** @typedef {Vector[]} Camera */

/**
 * Turns by `angle` in the plane of two perpendicular unit vectors, from the first to the second.
 * @type {(camera: Camera, from: Vector, towards: Vector, angle: number) => Camera}
 */
const turnedInPlane = (camera, from, towards, angle) =>
  camera.map((vector) => {
    const [a, b] = [Vec.dot(vector, from), Vec.dot(vector, towards)];
    const [c, s] = [Math.cos(angle), Math.sin(angle)];
    return Vec.plus(Vec.plus(vector, from, a * (c - 1) - b * s), towards, a * s + b * (c - 1));
  });

/**
 * As when the near side of a ball is pushed right and up, by angles in radians.
 * @type {(camera: Camera, push: Vector) => Camera}
 */
const rolled = (camera, [right, up]) => {
  const angle = Math.hypot(right, up);
  if (!angle) return camera;
  const way = Vec.plus(Vec.times(camera[0], right / angle), camera[1], up / angle);
  return turnedInPlane(camera, way, camera[2], angle);
};

/**
 * The turn of a camera to the view that has these two directions across and up. It is a true
 * rotation all the way: a roll about the camera's own across, and a swing of that to its place.
 * @type {(camera: Camera, view: Vector[]) => (progress: number) => Camera}
 */
const turnToView = (camera, [across, up]) => {
  /** @type {(from: Vector, to: Vector) => [Vector, Vector, number]} */
  const swing = (from, to) => {
    const cosine = Vec.dot(from, to);
    const aside = Vec.plus(to, from, -cosine);
    const sine = Math.hypot(...aside);
    // Straight ahead or straight back, any way round will do.
    return [from, sine > 1e-7 ? Vec.times(aside, 1 / sine) : camera[2], Math.atan2(sine, cosine)];
  };
  const [from, towards, angle] = swing(camera[0], across);
  const [upFrom, upTowards, roll] = swing(camera[1], turnedInPlane([up], from, towards, -angle)[0]);
  return (part) =>
    turnedInPlane(
      turnedInPlane(camera, upFrom, upTowards, part * roll),
      from,
      towards,
      part * angle,
    );
};

/**
 * Of the variance, across and up a view.
 * @type {(spread: Vector[], view: Vector[]) => number[]}
 */
const sharesInView = (spread, view) =>
  view.slice(0, 2).map((way) =>
    Vec.dot(
      way,
      spread.map((row) => Vec.dot(row, way)),
    ),
  );
