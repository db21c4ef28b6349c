// @ts-check
// "Find the best view": three columns to turn by hand, and then PCA's turn, through all of them.

/**
 * As ViewFigure in record.py.
 * @typedef {object} ViewNumbers
 * @property {Vector[]} points
 * @property {number} rows
 * @property {number} columns
 * @property {Vector[]} spread
 * @property {[string, Vector][]} spokes
 * @property {Vector[]} best_of_three
 * @property {Vector[]} best
 * @property {string[]} axes
 * @property {number} places
 * @property {number[] | null} groups
 * @property {[string, string][]} groupStyles
 */

/**
 * @typedef {object} ViewState
 * @property {Camera} camera
 * @property {number} turns how many of its turns PCA has been asked for
 * @property {boolean} arrived the last of those is over
 * @property {number} yours the most that the user found before that
 * @property {number} beyond from 0 to 1: how far the view has left the three columns
 * @property {number} landed from 0 to 1: how far PC1 and PC2 are drawn
 */

const KEY_TURN_DEGREES = 5;
/** The first view shows about this much of what the best one does. */
const OPENING_SHARE = 0.5;

FIGURE_STARTERS.view = (section, /** @type {ViewNumbers} */ view, changed) => {
  const [canvas, button] = [find(".plot", section), find("button", section)];
  const [paint, glide] = [viewPainter(canvas, view), new Glide()];
  const inView = (/** @type {Vector[]} */ camera) =>
    Vec.dot(sharesInView(view.spread, camera), [1, 1]);
  const shares = sharesInView(view.spread, view.best);
  // The video adds up the two shares as it writes them, and no view may seem to beat that.
  const most = totalShare({ shares, places: view.places });
  const written = (/** @type {number} */ share) =>
    percent(share > inView(view.best) - 1e-9 ? most : Math.min(share, most), view.places);
  const answers = view.spread.length > 3 ? [view.best_of_three, view.best] : [view.best];
  // From the answer's own side, so that PCA need not turn a good try all the way round.
  const opening = openingCamera(view.spread.length, (camera) => {
    const fromBehind = [0, 1].filter((axis) => Vec.dot(camera[axis], answers[0][axis]) < 0).length;
    return fromBehind + Math.abs(inView(camera) - OPENING_SHARE * inView(answers[0]));
  });
  /** @type {ViewState} */
  const atFirst = {
    camera: opening,
    turns: 0,
    arrived: false,
    yours: inView(opening),
    beyond: 0,
    landed: 0,
  };
  let state = atFirst;
  const isTurning = () => state.turns > 0 && !state.arrived;

  function show() {
    const { camera, turns, arrived, yours, landed } = state;
    const [last, columns] = [turns === answers.length, decimal(view.columns)];
    fillCells(section, ".share", [written(inView(camera))]);
    fillCells(section, ".yours", [written(yours)]);
    fillBar(section, landed === 1 ? shares : [inView(camera), 0]);
    find(".bar", section).style.setProperty("--mark", `${100 * yours}%`);
    section.classList.toggle("landed", landed === 1);
    section.classList.toggle("beyond", last);
    const next = last ? "try_again" : turns ? "view_all" : "view_reveal";
    say(button, isTurning() ? "view_turning" : next, { columns });
    say(find("dt", section), turns ? "view_yours_before" : "view_yours");
    const share = turns && written(inView(answers[turns - 1]));
    const verdict = arrived
      ? last
        ? "view_best"
        : "view_best_of_three"
      : turns > 1 && "view_joining";
    say(find(".best", section), verdict, { share, columns });
    say(find(".found", section), arrived && share === written(yours) && "found");
    if (canvas.clientWidth) paint(state);
  }

  /** @param {Partial<ViewState>} change */
  function update(change) {
    state = { ...state, ...change };
    show();
    changed(state);
  }

  /** @param {Vector} push */
  function roll(push) {
    if (!push.some(Boolean)) return;
    glide.finish();
    const camera = rolled(state.camera, push);
    const yours = state.turns ? state.yours : Math.max(state.yours, inView(camera));
    update({ camera, yours, landed: 0 });
  }

  button.addEventListener("click", () => {
    if (glide.running) return glide.finish();
    const { camera, turns } = state;
    if (turns === answers.length) return update(atFirst);
    const [path, last] = [turnToView(camera, answers[turns]), turns === answers.length - 1];
    glide.run(2.5, (part) =>
      update({
        camera: path(part),
        turns: turns + 1,
        arrived: part === 1,
        beyond: turns ? Math.min(1, 3 * part) : 0,
        landed: last ? clamp(8 * part - 7, 0, 1) : 0,
      }),
    );
  });

  let held = [0, 0];
  const size = () => Math.min(canvas.clientWidth, canvas.clientHeight);
  onDrag(canvas, {
    isHandle: (at) =>
      Vec.apart(at, [canvas.clientWidth / 2, canvas.clientHeight / 2]) < 0.35 * size(),
    begin: (at) => void (held = at),
    move(at) {
      roll(Vec.times([at[0] - held[0], held[1] - at[1]], Math.PI / size()));
      held = at;
    },
  });
  onKeys(
    canvas,
    arrowKeys((step) => {
      roll(Vec.times(step, radians(KEY_TURN_DEGREES)));
      say(find(".reading", section), "view_reading", { share: written(inView(state.camera)) });
    }),
  );

  for (const swatch of findAll("[data-group]", section)) {
    drawSwatch(swatch, ...view.groupStyles[swatch.dataset.group]);
  }
  find(".bar", section).style.setProperty("--reach", `${100 * inView(answers[0])}%`);
  fillPhrases(section, { columns: decimal(view.columns) });
  noteSampling(section, view);
  drawOnResize(canvas, show);
  return (other) => {
    glide.stop();
    state = other;
    show();
  };
};

/**
 * Of the views from a little above a corner of the box, the one with the least `fault`.
 * @type {(dimensions: number, fault: (camera: Camera) => number) => Camera}
 */
const openingCamera = (dimensions, fault) => {
  const square = [0, 1, 2].map((axis) =>
    Array.from({ length: dimensions }, (_, i) => +(i === axis)),
  );
  const cameras = [20, 35, 50, 65].flatMap((degrees) =>
    [0, 90, 180, 270].map((quarter) =>
      rolled(rolled(square, [radians(quarter + degrees), 0]), [0, radians(-20)]),
    ),
  );
  return cameras.reduce((best, camera) => (fault(camera) < fault(best) ? camera : best));
};
