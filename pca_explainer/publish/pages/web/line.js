// A line to drag round the cloud. The fit comes with the page; only uᵀCu is worked out here.

const TURN_KEYS = {
  ArrowRight: 1,
  ArrowUp: 1,
  PageUp: 10,
  ArrowLeft: -1,
  ArrowDown: -1,
  PageDown: -10,
};

FIGURE_STARTERS.line = (figure, _, changed) => {
  const { cloud } = lesson;
  const [canvas, button] = [find(".plot", figure), find("button", figure)];
  const total = cloud.variances[0] + cloud.variances[1];
  const number = formatLike(total);
  const peak = lineAngle(Math.atan2(cloud.components[0][1], cloud.components[0][0]) / radians(1));
  // Start well away from the answer, and off both axes.
  const atFirst = { angle: peak < 90 ? 150 : 30, tried: [], revealed: false, guess: null };
  let state = atFirst;
  let handles = [];

  function varianceAlong(degrees) {
    const [c, s] = heading(degrees);
    const [[xx, xy], [, yy]] = cloud.covariance;
    return clamp(c * c * xx + 2 * c * s * xy + s * s * yy, 0, total);
  }
  const shareAlong = (degrees) => varianceAlong(degrees) / total;

  function update(change) {
    state = { ...state, ...change };
    show();
    changed(state);
  }

  function turnTo(degrees) {
    const [turn, tried] = [shortestTurn(state.angle, degrees), new Set(state.tried)];
    for (let passed = 0; passed <= Math.abs(turn); passed++) {
      tried.add(lineAngle(Math.round(state.angle + Math.sign(turn) * passed)));
    }
    const onPeak = state.revealed && Math.abs(shortestTurn(degrees, peak)) < 0.5;
    const angle = onPeak ? peak : lineAngle(degrees);
    // The verdict on a guess would be false beside another line's numbers.
    update({ angle, tried: [...tried], guess: onPeak ? state.guess : null });
  }

  function show() {
    const { angle, tried, revealed } = state;
    const kept = varianceAlong(angle);
    const onPeak = revealed && angle === peak;
    figure.classList.toggle("on-peak", onPeak);
    fillCells(figure, ".share", [percent(kept / total)]);
    fillBar(figure, [kept / total]);
    fillCells(figure, ".sums dd", [kept, total - kept, total].map(number));
    showVerdict();
    canvas.setAttribute("aria-valuenow", angle);
    const reading = { angle: inDegrees(angle), share: percent(kept / total) };
    canvas.setAttribute("aria-valuetext", text("line_reading", reading));
    if (!canvas.clientWidth) return;
    const drawn = { angle, peak: revealed ? peak : null, role: onPeak ? "pc1" : "points" };
    handles = drawCloud(canvas, cloud, drawn);
    const isKnown = (at) => revealed || tried.includes(at % 180);
    drawCurve(find(".curve", figure), shareAlong, isKnown, drawn);
  }

  function showVerdict() {
    const { revealed, guess } = state;
    const miss = Math.abs(shortestTurn(guess, peak));
    const yours = { angle: inDegrees(miss), share: percent(shareAlong(guess)) };
    const name = own(cloud.component_names[0]);
    const best = { name, share: percent(shareAlong(peak)), angle: inDegrees(peak, 1) };
    say(find(".best", figure), revealed && "best_line", best);
    say(find(".yours", figure), guess !== null && (miss < 1 ? "found" : "missed"), yours);
    say(button, revealed ? "try_again" : "reveal");
  }

  onDrag(canvas, {
    isHandle: (at) => handles.some((handle) => Vec.apart(handle, at) < GRIP_PIXELS),
    move([x, y]) {
      const bearing = Math.atan2(canvas.clientHeight / 2 - y, x - canvas.clientWidth / 2);
      turnTo(Math.round(bearing / radians(1)));
    },
  });
  const keys = { Home: () => turnTo(0), End: () => turnTo(179) };
  for (const key in TURN_KEYS) keys[key] = () => turnTo(Math.round(state.angle) + TURN_KEYS[key]);
  onKeys(canvas, keys);
  button.addEventListener("click", () =>
    update(state.revealed ? atFirst : { angle: peak, revealed: true, guess: state.angle }),
  );

  noteSampling(figure, cloud);
  drawOnResize(canvas, show);
  return (other) => {
    state = other;
    show();
  };
};

/** Returns where the line's two handles are. */
function drawCloud(canvas, cloud, { angle, peak, role }) {
  // As the line turns, a point's shadow runs round the circle on the point and the origin.
  const reach = [0, 1].map((axis) =>
    Math.max(...cloud.points.map((point) => (Math.abs(point[axis]) + Math.hypot(...point)) / 2)),
  );
  const plane = new Plane(canvas, [-reach[0], -reach[1]], reach);
  plane.axes(["muted", "muted"]);
  const labels = [...plane.tickLabels(), ...plane.axisNames(cloud.axes)];
  const along = (degrees, pixels) =>
    plane.pixel(heading(degrees).map((d) => (d * pixels) / plane.scale));
  const through = (degrees) => [along(degrees, -2 * plane.width), along(degrees, 2 * plane.width)];
  const handleDistance = Math.min(plane.width, plane.height) / 2 - 16;

  const [c, s] = heading(angle);
  const points = cloud.points.map(plane.pixel);
  const shadows = cloud.points.map(([x, y]) =>
    plane.pixel([(x * c + y * s) * c, (x * c + y * s) * s]),
  );
  const radius = 0.8 * plane.dotRadius(points.length);
  plane.strokes(
    points.map((point, row) => [point, shadows[row]]),
    "residual",
    1,
    0.6,
  );
  plane.dots(points, "muted", radius, { opacity: 0.9 });
  if (peak !== null) {
    plane.lines([through(peak)], "pc1", 2);
    const [x, y] = along(peak, handleDistance - 10);
    const at = [x + (peak < 90 ? -16 : 16), Math.max(y - 16, 36)];
    labels.push({
      text: cloud.component_names[0],
      at,
      role: "pc1",
      bold: true,
      align: peak < 90 ? 1 : 0,
    });
  }
  if (angle !== peak) plane.lines([through(angle)], "ink", 1.5);
  // Of a crowd, most fall on the same pixel as another.
  const distinct = new Map(shadows.map((at) => [Math.round(at[0] * c - at[1] * s), at]));
  plane.dots(distinct.values(), "points", 1.15 * radius, { rimmed: points.length <= ROOMY_CLOUD });
  for (const label of labels) plane.label(label.text, label.at, label.role, label);

  const handles = [along(angle, handleDistance), along(angle, -handleDistance)];
  plane.dots(handles, role === "pc1" ? role : "ink", 11);
  plane.dots(handles, "background", 8);
  return handles;
}

function drawCurve(canvas, shareAlong, isKnown, { angle, role }) {
  const sheet = new Sheet(canvas);
  const [left, right, top, floor] = [44, sheet.width - 8, 10, sheet.height - 24];
  const pixel = (degrees, share) => [
    left + ((right - left) * degrees) / 180,
    floor + (top - floor) * share,
  ];
  const onCurve = (degrees) => pixel(degrees, shareAlong(degrees));

  for (const share of [0, 0.5, 1]) {
    sheet.lines([[pixel(0, share), pixel(180, share)]], "residual", 1, share ? 0.3 : 1);
    sheet.label(percent(share, 0), [left - 7, pixel(0, share)[1]], "muted", { align: 1 });
  }
  const degrees = Array.from({ length: 180 }, (_, index) => index);
  const known = degrees.filter((at) => isKnown(at) && isKnown(at + 1));
  sheet.lines(
    known.map((at) => [onCurve(at), onCurve(at + 1)]),
    "ink",
    2,
  );
  sheet.lines([[pixel(angle, 0), onCurve(angle)]], role);
  sheet.dots([onCurve(angle)], role, 5);
  for (const end of [0, 180].filter((at) => Math.abs(at - angle) > 35)) {
    sheet.label(inDegrees(end), [pixel(end, 0)[0], floor + 15], "muted");
  }
  sheet.label(inDegrees(angle), [pixel(angle, 0)[0], floor + 15], role, { bold: true });
}
