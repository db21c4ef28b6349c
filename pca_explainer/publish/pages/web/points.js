// @ts-check
// "Move the points": a few of the lesson's points, fitted afresh at every move.

/**
 * @typedef {object} PointsState
 * @property {Vector[]} points
 * @property {Vector} reach how far the plot extends from the origin
 * @property {number | null} chosen
 * @property {number | null} firstTilt of the best line, before anything was moved
 * @property {boolean} whole it started from every point, not from a few
 * @property {string[]} units for each column, a phrase that says how it was rescaled
 * @property {[string, Record<string, string>?] | []} note a phrase on what the last press did
 */

const FEW_POINTS = 12;
const FEWEST_POINTS = 2;
const UNIT_FACTOR = 10;
/** From the mean, in standard deviations along the best line, and in degrees off that line. */
const OUTLIER = { distance: 3, turn: 70 };
const NUDGE_PIXELS = 10;
const SLIP_PIXELS = 4;
const MOUSE_GRIP_PIXELS = 14;
const DOUBLE_PRESS_WITHIN_MS = 400;

FIGURE_STARTERS.points = (section, _, changed) => {
  const { cloud } = lesson;
  const canvas = find(".plot", section);
  const button = (/** @type {string} */ name) => find(`[name=${name}]`, section);
  const glide = new Glide();
  const few = aFewOf(cloud.points, FEW_POINTS);
  // In smaller units, the narrower column takes the best line from the other.
  const rescaled = cloud.covariance[0][0] < cloud.covariance[1][1] ? 0 : 1;
  let state = opening(false);
  let fit = fitPair(state.points);
  /** @type {Plane} */
  let plane;

  /** @type {(whole: boolean) => PointsState} */
  function opening(whole) {
    const points = whole ? cloud.points : few;
    const [reach, firstTilt] = [roomFor(points), fitPair(points).tilt];
    const units = ["points_as_given", "points_as_given"];
    return { points, reach, chosen: null, firstTilt, whole, units, note: [] };
  }

  function show() {
    const { points, units, whole, chosen, note } = state;
    fit = fitPair(points);
    showPairNumbers(section, fit);
    say(find(".note", section), fit.tilt === null ? "points_tied" : note[0], note[1]);
    say(button("unit"), units[rescaled] === "points_tenfold" ? "points_unit_back" : "points_unit");
    const count = decimal(whole ? few.length : cloud.points.length);
    say(button("amount"), "points_amount", { count });
    section.classList.toggle("standard", note[0] === "points_standardise_did");
    button("remove").ariaDisabled = String(chosen === null || points.length <= FEWEST_POINTS);
    if (!canvas.clientWidth) return;
    const columns = units.map((unit, axis) => text(unit, { name: cloud.axes[axis] }));
    const names = {
      columns,
      components: cloud.component_names,
      before: text("points_before", { axis: cloud.component_names[0] }),
    };
    plane = planeFor(canvas, state.reach);
    // A point may have been dragged into a margin that a plot of another shape does not have.
    if (!points.every((point) => plane.holds(point))) {
      state = { ...state, reach: widened(state.reach, points) };
      plane = planeFor(canvas, state.reach);
    }
    drawPoints(plane, state, fit, names);
  }

  /** @param {Partial<PointsState>} change */
  function update(change) {
    state = { ...state, ...change };
    show();
    changed(state);
  }

  /** A column that is edited is no longer standardised. @param {Partial<PointsState>} change */
  function edit(change) {
    const units = state.units.map((unit) =>
      unit === "points_standard" ? "points_rescaled" : unit,
    );
    update({ units, note: [], ...change });
  }

  /** @type {(points: Vector[], reach: Vector, phrase: string, values?: object) => void} */
  function glideTo(points, reach, phrase, values) {
    const [from, before, after] = [state, fit.tilt, fitPair(points).tilt];
    const turn = before === null || after === null ? null : Math.abs(shortestTurn(before, after));
    /** @type {PointsState["note"]} */
    const note =
      turn === null ? [] : [phrase, { ...values, angle: inDegrees(turn, turn < 3 ? 1 : 0) }];
    glide.run(1.2, (part) =>
      update({
        points: from.points.map((point, row) => Vec.between(point, points[row], part)),
        reach: Vec.between(from.reach, reach, part),
        note: part < 1 ? [] : note,
      }),
    );
  }

  const add = (/** @type {Vector} */ point) =>
    edit({ points: [...state.points, point], chosen: state.points.length });

  function remove() {
    if (state.chosen === null || state.points.length <= FEWEST_POINTS) return;
    edit({ points: state.points.toSpliced(state.chosen, 1), chosen: null });
  }

  /** To a place in pixels, but never off the plot. @param {Vector} at */
  function moveChosen([x, y]) {
    if (state.chosen === null) return;
    const inside = [clamp(x, 8, plane.width - 8), clamp(y, 8, plane.height - 8)];
    edit({ points: state.points.with(state.chosen, plane.point(inside)) });
  }

  /** @type {Record<string, () => void>} */
  const presses = {
    outlier() {
      const { mean, variances, tilt } = fit;
      // To the side on which a wide plot has room.
      const way = heading((tilt ?? 0) + ((tilt ?? 0) > 0 ? -1 : 1) * OUTLIER.turn);
      const distance = OUTLIER.distance * Math.sqrt(variances[0]) || state.reach[0];
      const points = [...state.points, Vec.plus(mean, way, distance)];
      const values = { count: decimal(points.length) };
      add(mean);
      glideTo(points, widened(state.reach, points), "points_outlier_did", values);
    },
    unit() {
      const back = state.units[rescaled] === "points_tenfold";
      const factor = back ? 1 / UNIT_FACTOR : UNIT_FACTOR;
      const points = state.points.map((point) => point.with(rescaled, point[rescaled] * factor));
      const unit = back ? state.units[1 - rescaled] : "points_tenfold";
      update({
        units: state.units.with(rescaled, unit === "points_standard" ? "points_rescaled" : unit),
      });
      const phrase = back ? "points_unit_undid" : "points_unit_did";
      glideTo(points, roomFor(points), phrase, { name: cloud.axes[rescaled] });
    },
    standardise() {
      const points = standardised(state.points);
      update({ units: ["points_standard", "points_standard"] });
      const phrase = fit.spreads.every(Boolean) ? "points_standardise_did" : "points_constant";
      glideTo(points, roomFor(points), phrase);
    },
    remove,
    amount: () => update(opening(!state.whole)),
    reset: () => update(opening(state.whole)),
  };
  for (const [name, press] of Object.entries(presses)) {
    button(name).addEventListener("click", () => {
      glide.finish();
      press();
    });
  }
  button("amount").hidden = few.length === cloud.points.length;

  /** The nearest point within reach. @type {(at: Vector, pixels: number) => number | null} */
  function pointNear(at, pixels) {
    const [[x, y], within] = [plane.point(at), pixels / plane.scale];
    const distances = state.points.map((point) => Math.hypot(point[0] - x, point[1] - y));
    const least = Math.min(...distances);
    return least <= within ? distances.lastIndexOf(least) : null;
  }

  let press = { at: [0, 0], point: [0, 0], time: -Infinity, again: false, moved: false };
  onDrag(canvas, {
    isHandle: (at) => pointNear(at, GRIP_PIXELS) !== null,
    begin(at, byFinger) {
      glide.finish();
      const row = pointNear(at, byFinger ? GRIP_PIXELS : MOUSE_GRIP_PIXELS);
      if (row === null) {
        // With no time, a double press on empty ground does not remove the point that it adds.
        press = { at, point: at, time: -Infinity, again: false, moved: false };
        return add(plane.point(at));
      }
      const time = performance.now();
      const again =
        row === state.chosen && !press.moved && time - press.time < DOUBLE_PRESS_WITHIN_MS;
      press = { at, point: plane.pixel(state.points[row]), time, again, moved: false };
      update({ chosen: row });
    },
    move(at) {
      press.moved ||= Vec.apart(at, press.at) > SLIP_PIXELS;
      if (press.moved) moveChosen(Vec.plus(press.point, Vec.plus(at, press.at, -1)));
    },
    end: () => press.again && !press.moved && remove(),
  });
  canvas.addEventListener("pointermove", (/** @type {PointerEvent} */ event) => {
    if (event.buttons || !plane) return;
    canvas.classList.toggle(
      "on-point",
      pointNear(pointerOn(canvas, event), MOUSE_GRIP_PIXELS) !== null,
    );
  });

  /** So many points on from the chosen one, from left to right. @param {number} places */
  function choose(places, from = state.chosen) {
    const { points } = state;
    const rows = [...points.keys()].sort((a, b) => points[a][0] - points[b][0]);
    const place = from === null ? Math.min(places, 0) : rows.indexOf(from) + places;
    update({ chosen: rows.at(place % rows.length) });
  }

  function readOut() {
    const { points, chosen, reach } = state;
    const [x, y] = (chosen === null ? [] : points[chosen]).map(formatLike(Math.max(...reach)));
    const [share, angle] = [".share", ".tilt"].map((cell) => find(cell, section).textContent);
    const values = { x, y, share, angle, count: decimal(points.length) };
    say(
      find(".reading", section),
      chosen === null ? "points_reading" : "points_reading_one",
      values,
    );
  }

  /** @type {Record<string, (event: KeyboardEvent) => void>} */
  const keys = {
    ...arrowKeys(([right, up]) => {
      if (state.chosen === null) return choose(-1);
      moveChosen(Vec.plus(plane.pixel(state.points[state.chosen]), [right, -up], NUDGE_PIXELS));
    }),
    Enter: (event) => choose(event.shiftKey ? -1 : 1),
    Home: () => choose(1, null),
    End: () => choose(-1, null),
    "+": () => add(fit.mean),
    "-": remove,
    Delete: remove,
  };
  for (const [key, act] of Object.entries(keys)) {
    keys[key] = (event) => {
      glide.finish();
      act(event);
      readOut();
    };
  }
  onKeys(canvas, keys);

  drawOnResize(canvas, show);
  return (other) => {
    glide.stop();
    state = other;
    show();
  };
};

/** A reach that holds the points, with room to drag them further. @param {Vector[]} points */
function roomFor(points, spare = 1.25) {
  const reach = [0, 1].map((axis) => Math.max(...points.map((point) => Math.abs(point[axis]))));
  return Vec.times(reach.some(Boolean) ? reach : [1, 1], spare);
}

/** @type {(reach: Vector, points: Vector[]) => Vector} */
const widened = (reach, points) =>
  roomFor(points, 1.05).map((least, axis) => Math.max(least, reach[axis]));

/** @type {(canvas: HTMLCanvasElement, reach: Vector) => Plane} */
const planeFor = (canvas, reach) => new Plane(canvas, Vec.times(reach, -1), reach);
