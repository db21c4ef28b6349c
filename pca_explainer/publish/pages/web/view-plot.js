// @ts-check
// The picture of "Find the best view": the cloud, its box, and an arrow for each column.

/** Nearer points are larger, in so many steps, and are drawn over farther ones. */
const DEPTHS = 12;

/**
 * Returns the function that draws a state.
 * @param {HTMLCanvasElement} canvas
 * @param {ViewNumbers} view
 */
function viewPainter(canvas, view) {
  const { points, groups, groupStyles } = view;
  const edges = boxEdges(points);
  const longest = (/** @type {Vector[]} */ vectors) =>
    Math.max(...vectors.map((vector) => Math.hypot(...vector)));
  const ofThree = Math.max(
    longest(points.map((point) => point.slice(0, 3))),
    longest(edges.flat()),
  );
  const ofAll = longest(points);

  /** @param {ViewState} state */
  return ({ camera, beyond, landed }) => {
    const sheet = new Sheet(canvas);
    const middle = [sheet.width / 2, sheet.height / 2];
    const radius = Math.min(...middle) - 12;
    // A wide plot is not wasted: the cloud is drawn smaller only while it stands on end.
    const farthest = ofThree + beyond * Math.max(0, ofAll - ofThree);
    const fitting = [0, 1].map(
      (axis) =>
        (middle[axis] - 12) /
        Math.max(...points.map((point) => Math.abs(Vec.dot(point, camera[axis])))),
    );
    const scale = Math.min(Math.min(middle[0] - 12, 1.35 * radius) / farthest, ...fitting);
    const [right, up] = camera.map((way) => Vec.times(way, scale));
    const pixel = (/** @type {Vector} */ point) => [
      middle[0] + Vec.dot(point, right),
      middle[1] - Vec.dot(point, up),
    ];

    sheet.strokes(
      edges.map((edge) => edge.map(pixel)),
      "residual",
      1,
      0.6 * (1 - beyond) * (1 - landed),
    );
    sheet.lines([[0, sheet.width].map((x) => [x, middle[1]])], "pc1", 2, landed);
    sheet.lines([[0, sheet.height].map((y) => [middle[0], y])], "pc2", 2, landed);

    const pixels = points.map(pixel);
    const depthOf = (/** @type {number} */ row) =>
      Math.round((DEPTHS / 2) * (Vec.dot(points[row], camera[2]) / ofAll));
    const batches = gather(
      [...points.keys()],
      (/** @type {number} */ row) => depthOf(row) + 2 * DEPTHS * (groups?.[row] ?? 0),
    );
    for (const rows of batches.sort((a, b) => depthOf(a[0]) - depthOf(b[0]))) {
      const [role, marker] = groups ? groupStyles[groups[rows[0]]] : ["points", "circle"];
      const depth = ((2 * depthOf(rows[0])) / DEPTHS) * (1 - landed);
      const size = 0.85 * sheet.dotRadius(points.length) * (1 + 0.35 * depth);
      const style = {
        marker,
        opacity: Math.min(1, 0.88 + 0.3 * depth),
        rimmed: points.length <= ROOMY_CLOUD,
      };
      sheet.dots(
        rows.map((/** @type {number} */ row) => pixels[row]),
        role,
        size,
        style,
      );
    }

    const spokes = view.spokes.map(([name, way], column) => ({
      name,
      tip: pixel(Vec.times(way, (0.85 * radius) / scale)),
      opacity: (column < 3 ? 1 : beyond) * (1 - landed),
    }));
    drawSpokes(
      sheet,
      middle,
      pixels,
      spokes.filter(({ opacity }) => opacity),
    );
    if (landed < 1) return;
    const shares = sharesInView(view.spread, view.best);
    const [first, second] = view.axes.map((axis, i) =>
      text("map_axis", { axis, share: percent(shares[i], view.places) }),
    );
    sheet.label(first, [8, middle[1] - 15], "pc1", { bold: true, align: 0 });
    sheet.label(second, [middle[0] + 8, sheet.height - 17], "pc2", { bold: true, align: 0 });
  };
}

/**
 * @param {Sheet} sheet
 * @param {Vector} middle
 * @param {Vector[]} cloud a name stands clear of this, at the end of a dotted line if need be
 * @param {{name: string, tip: Vector, opacity: number}[]} spokes
 */
function drawSpokes(sheet, middle, cloud, spokes) {
  for (const { tip, opacity } of spokes) sheet.arrow(middle, tip, "ink", 1.5, 0.85 * opacity);
  const boxes = spokes.map(({ name, tip, opacity }) => {
    const way = Vec.times(Vec.plus(tip, middle, -1), 1 / Math.max(20, Vec.apart(tip, middle)));
    const text = sheet.wrapped(name, clamp(0.28 * sheet.width, 120, 220));
    const [width, height] = [sheet.labelWidth(text), labelHeight(text)];
    const past = (/** @type {Vector} */ at) => {
      const [x, y] = [at[0] - tip[0], at[1] - tip[1]];
      // A point counts less the further it is to one side, so that the name never jumps.
      return (
        x * way[0] + y * way[1] - Math.max(0, Math.abs(x * way[1] - y * way[0]) - LABEL_HEIGHT)
      );
    };
    const end = Vec.plus(tip, way, Math.max(0, ...cloud.map(past)));
    sheet.lines([[tip, end]], "muted", 1.5, opacity, [2, 4]);
    const wanted = end[0] + way[0] * (8 + width / 2);
    const x = clamp(wanted, width / 2 + 4, sheet.width - width / 2 - 4);
    // Held back by the edge of the plot, it would lie on its own arrow.
    const lift = x === wanted ? way[1] : Math.sign(way[1]) || -1;
    const top = clamp(end[1] + lift * (6 + height / 2) - height / 2, 2, sheet.height - height);
    return { text, opacity, x, top, width, height };
  });
  // From the top down, each name gives way to those above it.
  boxes
    .sort((a, b) => a.top - b.top)
    .forEach((box, rank) => {
      for (const above of boxes.slice(0, rank)) {
        const beside = Math.abs(box.x - above.x) > (box.width + above.width) / 2 + 4;
        if (!beside) box.top = Math.max(box.top, above.top + above.height);
      }
      sheet.label(box.text, [box.x, box.top + LABEL_HEIGHT / 2], "ink", { opacity: box.opacity });
    });
}

/** The two ends of each edge of the box round the first three columns. @param {Vector[]} points */
function boxEdges(points) {
  const ends = [Math.min, Math.max].map((pick) =>
    [0, 1, 2].map((axis) => pick(...points.map((point) => point[axis]))),
  );
  const corner = (/** @type {number} */ bits) =>
    [0, 1, 2].map((axis) => ends[(bits >> axis) & 1][axis]);
  return [...Array(8).keys()].flatMap((bits) =>
    [1, 2, 4].filter((bit) => !(bits & bit)).map((bit) => [corner(bits), corner(bits | bit)]),
  );
}
