// Drawing on a canvas in the lesson's colours, and numbers as the video writes them.

const pageStyle = getComputedStyle(document.documentElement);
const styleValues = {};
/** Asked once: each asking could make the browser work out the page's styles again. */
const styleValue = (name) => (styleValues[name] ??= pageStyle.getPropertyValue(`--${name}`).trim());
const rgb = (role) => Array.from(styleValue(role).match(/\w\w/g), (hex) => parseInt(hex, 16));

/** Takes a role, or a level from 0 to 1 on the colour scale. */
function colour(role) {
  if (typeof role === "string") return styleValue(role);
  return `rgb(${Vec.between(rgb("points"), rgb(role < 0.5 ? "low" : "high"), Math.abs(2 * role - 1))})`;
}

const MARKERS = {
  triangle: { corners: 3, turn: -90, reach: 1.45 },
  wedge: { corners: 3, turn: 90, reach: 1.45 },
  square: { corners: 4, turn: 45, reach: 1.25 },
  diamond: { corners: 4, turn: 0, reach: 1.3 },
};
const LABEL_HEIGHT = 18;
const MOST_LABEL_LINES = 3;
/** With more points than this, rims and wide stubs would hide the cloud. */
const ROOMY_CLOUD = 300;

const radians = (degrees) => (degrees * Math.PI) / 180;
const heading = (degrees) => [Math.cos(radians(degrees)), Math.sin(radians(degrees))];
const inDegrees = (angle, places = 0) => `${decimal(angle, places)}°`;
/** A line is the same after half a turn. */
const lineAngle = (degrees) => ((degrees % 180) + 180) % 180;
const shortestTurn = (from, to) => lineAngle(to - from + 90) - 90;

/** A format that gives `largest` four digits, and smaller numbers the same places. */
function formatLike(largest) {
  const magnitude = Math.floor(Math.log10(largest * (1 + 1e-9)));
  return numberFormat(
    magnitude < -3 || magnitude > 5
      ? { notation: "scientific", maximumFractionDigits: 3 }
      : { ...withPlaces(clamp(3 - magnitude, 0, 6)), signDisplay: "negative" },
  );
}

const labelHeight = (text) => LABEL_HEIGHT * text.split("\n").length;

/** The least of 1, 2, 5, 10, 20 and so on, up or down, that reaches `least`. */
function roundStep(least) {
  const power = 10 ** Math.floor(Math.log10(least));
  return power * [1, 2, 5, 10].find((factor) => factor * power >= least);
}

/** Says so if only some of the points are drawn. */
function noteSampling(figure, { points, rows }) {
  const values = { drawn: decimal(points.length), fitted: decimal(rows) };
  say(find(".sampled", figure), points.length < rows && "sampled", values);
}

/** As in the video: the sum of the shares as written, unless that would make up the whole. */
function totalShare({ shares, places }) {
  const [first, second] = shares;
  const whole = 10 ** (places + 2);
  const written = Math.round(first * whole) + Math.round(second * whole);
  return written < whole ? written / whole : first + second;
}

function fillCells(figure, selector, texts) {
  findAll(selector, figure).forEach((cell, index) => (cell.textContent = texts[index]));
}

/** The phrases that hold numbers, which are written here in the lesson's language. */
function fillPhrases(figure, values) {
  for (const place of findAll("[data-phrase]", figure)) say(place, place.dataset.phrase, values);
}

function fillBar(figure, shares) {
  findAll(".bar div", figure).forEach((part, index) => {
    part.style.width = `${100 * shares[index]}%`;
    part.hidden = !shares[index];
  });
}

/** The rows that share each key. */
function gather(rows, keyOf) {
  const gathered = new Map();
  for (const row of rows) {
    const key = keyOf(row);
    if (!gathered.has(key)) gathered.set(key, []);
    gathered.get(key).push(row);
  }
  return [...gathered.values()];
}

/** A canvas does not redraw when its font arrives, so the first drawing waits for that. */
async function drawOnResize(canvas, draw) {
  await Promise.allSettled([...document.fonts].map((font) => font.load()));
  const observer = new ResizeObserver(() => canvas.clientWidth && draw());
  for (const each of [canvas, canvas.closest(".filling")]) if (each) observer.observe(each);
}

function drawSwatch(canvas, role, marker) {
  drawOnResize(canvas, () => new Sheet(canvas).dots([[10, 10]], role, 6, { marker }));
}

/** A cleared canvas, addressed in the pixels that it is laid out in, and as sharp as the screen. */
class Sheet {
  constructor(canvas) {
    this.width = canvas.clientWidth;
    this.height = canvas.clientHeight;
    this.sharpness = (devicePixelRatio * canvas.getBoundingClientRect().width) / this.width;
    canvas.width = Math.round(this.width * this.sharpness);
    canvas.height = Math.round(this.height * this.sharpness);
    this.pen = canvas.getContext("2d");
    this.pen.scale(this.sharpness, this.sharpness);
  }

  /** Each path is a list of points. @param {number[]} dashes */
  lines(paths, role, width = 1, opacity = 1, dashes = []) {
    const { pen } = this;
    Object.assign(pen, { strokeStyle: colour(role), lineWidth: width, globalAlpha: opacity });
    pen.setLineDash(dashes);
    pen.beginPath();
    for (const [first, ...rest] of paths) {
      pen.moveTo(...first);
      for (const point of rest) pen.lineTo(...point);
    }
    pen.stroke();
    pen.setLineDash([]);
  }

  /** Straight lines. Many are quickest drawn one by one, and one pixel of the screen wide. */
  strokes(pairs, role, width = 1, opacity = 1) {
    const { pen } = this;
    const lineWidth = pairs.length > ROOMY_CLOUD ? 0.99 / this.sharpness : width;
    Object.assign(pen, { strokeStyle: colour(role), lineWidth, globalAlpha: opacity });
    for (const [from, to] of pairs) {
      pen.beginPath();
      pen.moveTo(from[0], from[1]);
      pen.lineTo(to[0], to[1]);
      pen.stroke();
    }
  }

  arrow(tail, tip, role, width, opacity) {
    const length = Vec.apart(tail, tip);
    if (length < 1) return;
    const back = Vec.times(Vec.plus(tail, tip, -1), Math.min(0.5, 11 / length));
    const neck = Vec.plus(tip, back);
    this.lines([[tail, neck]], role, width, opacity);
    const { pen } = this;
    pen.fillStyle = colour(role);
    pen.beginPath();
    pen.moveTo(...tip);
    for (const side of [-0.4, 0.4]) pen.lineTo(...Vec.plus(neck, [back[1], -back[0]], side));
    pen.fill();
  }

  ring(at, role, radius) {
    const { pen } = this;
    Object.assign(pen, { strokeStyle: colour(role), lineWidth: 2, globalAlpha: 1 });
    pen.beginPath();
    pen.arc(...at, radius, 0, 2 * Math.PI);
    pen.stroke();
  }

  /** Where a ray from a place on the sheet comes within `margin` of its edge. */
  edgeFrom(place, way, margin) {
    const steps = [this.width, this.height].map(
      (size, axis) =>
        (way[axis] > 0 ? size - margin - place[axis] : place[axis] - margin) / Math.abs(way[axis]),
    );
    return Vec.plus(place, way, Math.max(0, Math.min(...steps.filter(Number.isFinite))));
  }

  dotRadius(count) {
    const roomy = clamp(16 / count ** 0.25, 0.9, 5);
    return this.width < 500 ? 0.75 * roomy : roomy;
  }

  dots(points, role, radius, { marker = "circle", opacity = 1, rimmed = false } = {}) {
    const { pen } = this;
    Object.assign(pen, { strokeStyle: colour("background"), lineWidth: 1.5 });
    Object.assign(pen, { fillStyle: colour(role), globalAlpha: opacity });
    const shape = MARKERS[marker];
    const outline = Array.from({ length: shape?.corners ?? 0 }, (_, corner) =>
      heading(shape.turn + (360 * corner) / shape.corners).map((d) => d * shape.reach * radius),
    );
    for (const [x, y] of points) {
      if (radius <= 1) {
        // Too small to show a shape, and much quicker than a path.
        pen.fillRect(x - radius, y - radius, 2 * radius, 2 * radius);
        continue;
      }
      pen.beginPath();
      if (shape) for (const [dx, dy] of outline) pen.lineTo(x + dx, y + dy);
      else pen.arc(x, y, radius, 0, 2 * Math.PI);
      if (rimmed) pen.stroke();
      pen.fill();
    }
  }

  labelWidth(text, bold = false) {
    this.pen.font = `${bold ? 700 : 500} 15px ${styleValue("font")}`;
    const widths = text.split("\n").map((line) => this.pen.measureText(line).width);
    return Math.min(Math.max(...widths), this.width - 16);
  }

  /** On a few lines. If those are not enough, the last loses its start: names often differ at the end. */
  wrapped(text, width) {
    const lines = [];
    for (const word of text.split(/\s+/)) {
      const longer = `${lines.at(-1)} ${word}`;
      const joins = lines.length === MOST_LABEL_LINES || this.labelWidth(longer) <= width;
      lines.push(lines.length && joins ? `${lines.pop()} ${word}` : word);
    }
    const fitted = (line) => {
      const letters = [...line];
      while (this.labelWidth(line) > width && letters.shift()) line = `…${letters.join("")}`;
      return line;
    };
    return lines.map(fitted).join("\n");
  }

  /** `align` runs from 0, to start at the point, to 1, to end there. It is kept on the sheet. */
  label(text, at, role, { bold = false, align = 0.5, opacity = 1 } = {}) {
    const { pen } = this;
    const [x, y] = at;
    Object.assign(pen, { globalAlpha: opacity, textBaseline: "middle", lineJoin: "round" });
    Object.assign(pen, {
      lineWidth: 4,
      strokeStyle: colour("background"),
      fillStyle: colour(role),
    });
    text.split("\n").forEach((line, row) => {
      const width = this.labelWidth(line, bold);
      const left = clamp(x - align * width, 1, this.width - width - 1);
      pen.strokeText(line, left, y + row * LABEL_HEIGHT, width);
      pen.fillText(line, left, y + row * LABEL_HEIGHT, width);
    });
  }
}

/** A sheet that holds the box from `low` to `high`, with equal units on both axes. */
class Plane extends Sheet {
  constructor(canvas, low, high, leastMargins = [0, 0]) {
    super(canvas);
    const margins = leastMargins.map((least) => clamp(this.width / 7, least, Math.max(least, 90)));
    this.scale = Math.min(
      (this.width - margins[0]) / (high[0] - low[0]),
      (this.height - margins[1]) / (high[1] - low[1]),
    );
    this.origin = [
      (this.width - this.scale * (low[0] + high[0])) / 2,
      (this.height + this.scale * (low[1] + high[1])) / 2,
    ];
    this.step = roundStep(Math.max(this.width / 16, 44) / this.scale);
  }

  /** @type {(point: number[]) => number[]} */
  pixel = ([x, y]) => [this.origin[0] + this.scale * x, this.origin[1] - this.scale * y];

  /** @type {(pixel: number[]) => number[]} */
  point = ([x, y]) => [(x - this.origin[0]) / this.scale, (this.origin[1] - y) / this.scale];

  holds(point) {
    const [x, y] = this.pixel(point);
    return x >= 0 && x <= this.width && y >= 0 && y <= this.height;
  }

  /** The round values on an axis that fall on the sheet, each with its place in pixels. */
  ticks(axis) {
    const size = [this.width, this.height][axis];
    const most = Math.ceil(size / (this.step * this.scale));
    return Array.from({ length: 2 * most + 1 }, (_, index) => (index - most) * this.step)
      .map((value) => [value, this.pixel([value, value])[axis]])
      .filter(([, place]) => place > 0 && place < size);
  }

  /** Draws the grid, and both axes in their roles. */
  axes(roles) {
    const across = (top) => [0, this.width].map((left) => [left, top]);
    const up = (left) => [0, this.height].map((top) => [left, top]);
    const grid = [up, across].flatMap((line, axis) => this.ticks(axis).map(([, at]) => line(at)));
    this.lines(grid, "grid");
    this.lines([across(this.origin[1])], roles[0], 1, 0.7);
    this.lines([up(this.origin[0])], roles[1], 1, 0.7);
  }

  /** Numbers along the bottom and the left edge. */
  tickLabels() {
    const notation = this.step < 1e-3 || this.step > 1e4 ? "scientific" : "standard";
    const number = numberFormat({ notation, maximumSignificantDigits: 3, signDisplay: "negative" });
    const floor = this.height - 12;
    const numbers = (axis, from, to, at, align) =>
      this.ticks(axis)
        .filter(([, place]) => place > from && place < to)
        .map(([value, place]) => ({ text: number(value), at: at(place), role: "muted", align }));
    return [
      ...numbers(0, 24, this.width - 24, (x) => [x, floor], 0.5),
      // Beside the axis's line, this zero would read as −0.
      ...numbers(1, 36, floor - 40, (y) => [6, y], 0).filter(({ at }) => at[1] !== this.origin[1]),
    ];
  }

  /** The columns' names, at the ends of their axes. */
  axisNames(names) {
    const [across, up] = names.map((name) =>
      this.wrapped(name, Math.min(this.width / 2 - 16, 220)),
    );
    return [
      { text: across, at: [this.width - 10, this.origin[1] + 15], role: "muted", align: 1 },
      { text: up, at: [this.origin[0] + 8, 17], role: "muted", align: 0 },
    ];
  }
}
