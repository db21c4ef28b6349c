// Places a map's labels clear of each other and of the points.

/**
 * Each loose label takes the nearest spot that hides few points. One with no room is left out.
 * A point's name is `led` to it by a line.
 */
function drawLabels(plane, fixed, loose, pixels) {
  const sample = pixels.filter((_, row) => row % Math.ceil(pixels.length / 1000) === 0);
  const taken = [];
  const covers = (box, [x, y], padX, padY) =>
    Math.abs(box.at[0] - x) < box.half + padX && Math.abs(box.at[1] - y) < LABEL_HEIGHT / 2 + padY;
  const isFree = (box) =>
    Math.abs(box.at[0] - plane.width / 2) + box.half < plane.width / 2 &&
    Math.abs(box.at[1] - plane.height / 2) + LABEL_HEIGHT / 2 < plane.height / 2 &&
    !taken.some((other) => covers(box, other.at, other.half + 4, LABEL_HEIGHT / 2));

  for (const { text, at, role, bold, align } of fixed) {
    const half = plane.labelWidth(text, bold) / 2;
    taken.push({ text, role, bold, half, at: [at[0] + (1 - 2 * align) * half, at[1]] });
  }
  for (const { text, near, role, bold, reach, led } of loose) {
    const half = plane.labelWidth(text, bold) / 2;
    const spots = [];
    for (let ring = led ? 2 : 1; ring <= reach; ring++) {
      // A level line before a name would read as a minus sign.
      for (const bearing of [...(led ? [] : [0, 180]), 270, 90, 315, 225, 45, 135]) {
        const [c, s] = heading(bearing);
        const at = [near[0] + c * (half + 9 * ring), near[1] + s * (LABEL_HEIGHT / 2 + 8 * ring)];
        const spot = { text, role, bold, half, at, leader: led && leader(near, at, half) };
        const hidden = sample.filter((pixel) => covers(spot, pixel, led ? 14 : 4, led ? 6 : 3)).length;
        if (isFree(spot)) spots.push({ ...spot, cost: ring + (600 * hidden) / sample.length });
      }
    }
    taken.push(...spots.sort((a, b) => a.cost - b.cost).slice(0, 1));
  }
  const leaders = taken.map((label) => label.leader).filter(Boolean);
  plane.lines(leaders, "muted");
  for (const { text, at, role, bold } of taken) plane.label(text, at, role, { bold });
}

/** From a point to the nearest part of its label. */
function leader([x, y], [across, down], half) {
  const reach = LABEL_HEIGHT / 2;
  const end = [
    clamp(x, across - half - 2, across + half + 2),
    clamp(y, down - reach, down + reach),
  ];
  return [[x, y], end];
}
