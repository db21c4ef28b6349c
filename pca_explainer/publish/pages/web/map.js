// The two-component map: read by pointer or keys, with groups that switch on and off.

const READING_KEYS = {
  ArrowRight: [0, 1],
  ArrowLeft: [0, -1],
  ArrowUp: [1, 1],
  ArrowDown: [1, -1],
};
const POINTING_PIXELS = 30;
const LEVELS = 32;
const CROWD = 2000;
// With a smaller share of its points in places of their own, equal points are drawn as one pile.
const FEWEST_DISTINCT = 0.8;
const LARGEST_PILE = 22;

FIGURE_STARTERS.map = (figure, map, changed) => {
  const canvas = find(".plot", figure);
  const rows = [...map.points.keys()];
  const bound = (pick) =>
    [0, 1].map((axis) => map.points.reduce((most, point) => pick(most, point[axis]), 0));
  const [low, high] = [bound(Math.min), bound(Math.max)];
  const number = formatLike(Math.max(high[0], -low[0]));
  const isShown = startLegend(figure, map, () => {
    draw();
    tell();
  });
  const boxes = findAll("input", figure);
  const tell = () => changed({ pointed, on: boxes.map((box) => box.checked) });
  let [shown, pixels, pointed] = [[], [], null];

  canvas.style.setProperty("--shape", (high[0] - low[0]) / (high[1] - low[1]));
  const share = (part) => percent(part, map.places);
  fillCells(figure, ".share, .along", [totalShare(map), ...map.shares].map(share));
  fillBar(figure, map.shares);
  const piled =
    gather(rows, (row) => String(map.points[row])).length < FEWEST_DISTINCT * rows.length;
  say(find(".piled", figure), piled && "map_piled");
  noteSampling(figure, map);

  function draw() {
    if (!canvas.clientWidth) return;
    const plane = new Plane(canvas, low, high, [80, 110]);
    plane.axes(["pc1", "pc2"]);
    [shown, pixels] = [rows.filter(isShown), map.points.map(plane.pixel)];
    const crowded = rows.length > CROWD;
    const batches = gather(shown, (row) => `${pointStyle(map, row)} ${piled && map.points[row]}`);
    batches.sort((a, b) => b.length - a.length);
    const radius = plane.dotRadius(rows.length);
    const pileUnit = Math.min(radius, LARGEST_PILE / Math.sqrt(batches[0]?.length));
    for (const batch of batches) {
      const [role, marker] = pointStyle(map, batch[0]);
      const style = { marker, opacity: crowded ? 0.5 : 0.9 };
      const points = batch.map((row) => pixels[row]);
      if (piled) plane.dots([points[0]], role, pileUnit * Math.sqrt(batch.length), { marker });
      else plane.dots(points, role, radius, style);
    }
    const pointNames = Object.entries(map.names)
      .filter(([row]) => isShown(row))
      .map(([row, text]) => ({ text, near: pixels[row], role: "ink", reach: 7, led: true }));
    // In a crowd, the nearest clear spot may be beside another group.
    const groupNames = groupLabels(map, shown, pixels, crowded ? 1 : 8);
    drawLabels(plane, axisLabels(plane, map), [...pointNames, ...groupNames], pixels);
    point(null);
  }

  function point(row) {
    const [ring, tip] = [find(".ring", figure), find(".tip", figure)];
    pointed = row;
    ring.hidden = tip.hidden = row === null;
    if (row === null) return;
    const [x, y] = pixels[row];
    const { names, group_names, groups, shape_names, shapes } = map;
    const titles = [names[row], group_names[groups?.[row]], shape_names[shapes?.[row]]];
    tip.replaceChildren(
      ...titles.filter(Boolean).map((title) => element("b", {}, title)),
      ...map.axes.map((axis, i) => element("span", {}, `${axis} ${number(map.points[row][i])}`)),
    );
    for (const { style } of [ring, tip]) Object.assign(style, { left: `${x}px`, top: `${y}px` });
    const inward = (place, size) => (place > size / 2 ? "calc(-100% - 10px)" : "10px");
    tip.style.translate = `${inward(x, canvas.clientWidth)} ${inward(y, canvas.clientHeight)}`;
  }

  function choose(row) {
    if (row === pointed) return;
    point(row);
    tell();
  }

  function pointAtNearest(event) {
    const [x, y] = pointerOn(canvas, event);
    let [nearest, least] = [null, POINTING_PIXELS ** 2];
    for (const row of shown) {
      const squared = (pixels[row][0] - x) ** 2 + (pixels[row][1] - y) ** 2;
      if (squared < least) [nearest, least] = [row, squared];
    }
    choose(nearest);
  }
  canvas.addEventListener("pointermove", pointAtNearest);
  canvas.addEventListener("pointerdown", pointAtNearest);
  for (const type of ["mouseleave", "blur"]) canvas.addEventListener(type, () => choose(null));
  addEventListener("keydown", (event) => event.key === "Escape" && choose(null));

  // An arrow goes to the next point in its direction; Home and End, to the ends of PC1.
  canvas.addEventListener("keydown", (event) => {
    const toEnd = { Home: [0, 1], End: [0, -1] }[event.key];
    const [axis, sign] = toEnd ?? READING_KEYS[event.key] ?? [];
    if (!sign || event.altKey || event.metaKey || !shown.length) return;
    event.preventDefault();
    const order = (a, b) => sign * (map.points[a][axis] - map.points[b][axis] || a - b);
    const ahead = shown.filter((row) => toEnd || pointed === null || order(row, pointed) > 0);
    if (ahead.length) choose(ahead.reduce((best, row) => (order(row, best) < 0 ? row : best)));
    const lines = [...find(".tip", figure).children].map((line) => line.textContent);
    find(".reading", figure).textContent = lines.join("; ");
  });

  drawOnResize(canvas, draw);
  return (other) => {
    if (boxes.some((box, index) => box.checked !== other.on[index])) {
      boxes.forEach((box, index) => (box.checked = other.on[index]));
      draw();
    }
    if (pixels.length) point(other.pointed);
  };
};

/** A colour and a marker. Levels are rounded, so that many points can be drawn together. */
function pointStyle({ groups, groupStyles, levels, shapes }, row) {
  let [role, marker] = groups ? groupStyles[groups[row]] : ["points", "circle"];
  if (levels) role = levels[row] === null ? "residual" : Math.round(LEVELS * levels[row]) / LEVELS;
  return [role, shapes ? shapeMarker(shapes[row]) : marker];
}

/** Each named group's name, near the middle of its points. */
function groupLabels(map, shown, pixels, reach) {
  const named = shown.filter((row) => map.group_names[map.groups?.[row]]);
  return gather(named, (row) => map.groups[row]).map((rows) => {
    const group = map.groups[rows[0]];
    const sorted = (axis) => Float64Array.from(rows, (row) => pixels[row][axis]).sort();
    const near = [0, 1].map((axis) => sorted(axis)[rows.length >> 1]);
    const role = map.levels ? "ink" : map.groupStyles[group][0];
    return { text: map.group_names[group], near, role, bold: true, reach };
  });
}

/** Numbers along the bottom and the left edge, and what each axis keeps and means. */
function axisLabels(plane, map) {
  const name = (axis, arrow, at, align) => {
    const meaning = map.meanings[axis] && `${map.meanings[axis]} ${arrow}`;
    const values = {
      axis: map.axes[axis],
      share: percent(map.shares[axis], map.places),
      meaning,
    };
    // The panel has the whole of a meaning that is too long for the plot.
    const whole = meaning && text("map_axis_with_meaning", values);
    const fits =
      whole && plane.labelWidth(whole, true) < (align ? at[0] : plane.width - at[0]) - 24;
    const label = fits ? whole : text("map_axis", values);
    return { text: label, at, role: `pc${axis + 1}`, bold: true, align };
  };
  return [
    ...plane.tickLabels(),
    name(0, "→", [plane.width - 10, plane.height - 34], 1),
    name(1, "↑", [plane.origin[0] + 8, 17], 0),
  ];
}
