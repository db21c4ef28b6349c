// @ts-check
// "Keep k": digits rebuilt from their first k components. The fit comes with the page.

/**
 * As KeepFigure in record.py.
 * @typedef {object} KeepNumbers
 * @property {Vector[]} pictures
 * @property {number} full_ink
 * @property {number} rows
 * @property {Vector} mean
 * @property {Vector[]} components
 * @property {number[]} held
 * @property {number[]} stored
 * @property {number[]} errors
 */

const PICTURES_AT_ONCE = 6;
const PATTERNS_AT_ONCE = 16;
const OPENING_K = 2;

FIGURE_STARTERS.keep = (section, /** @type {KeepNumbers} */ keep, changed) => {
  const { pictures, mean, components, rows } = keep;
  const [slider, side] = [find("input", section), Math.sqrt(mean.length)];
  /** @type {(place: string, length: number) => HTMLCanvasElement[]} */
  const tiles = (place, length) =>
    Array.from({ length }, () =>
      find(place, section).appendChild(element("canvas", { width: side, height: side })),
    );
  const [originals, copies] = [".originals", ".copies"].map((row) => tiles(row, PICTURES_AT_ONCE));
  const patterns = tiles(".patterns", PATTERNS_AT_ONCE);
  const sizes = {
    rows: decimal(rows),
    pixels: decimal(mean.length),
    raw: decimal(rows * mean.length),
    ink: decimal(keep.full_ink),
  };
  let state = { k: OPENING_K, first: 0 };

  /** @type {(picture: Vector, k: number) => Vector} */
  function rebuilt(picture, k) {
    const centred = Vec.plus(picture, mean, -1);
    return components
      .slice(0, k)
      .reduce((sum, way) => Vec.plus(sum, way, Vec.dot(centred, way)), mean);
  }

  /** The components come a row at a time: the row that holds the last one kept. */
  const firstPattern = () =>
    PATTERNS_AT_ONCE * Math.floor(Math.max(0, state.k - 1) / PATTERNS_AT_ONCE);

  function showPatterns() {
    const first = firstPattern();
    patterns.forEach((tile, place) => {
      const weights = components[first + place];
      paintTile(
        tile,
        Vec.times(weights, 1 / Math.max(...weights.map(Math.abs))),
        "points",
        "negative",
      );
      tile.classList.toggle("dropped", first + place >= state.k);
    });
    const range = { first: decimal(first + 1), last: decimal(first + PATTERNS_AT_ONCE) };
    say(find(".patterns-title", section), "keep_patterns", range);
  }

  function show() {
    const { k, first } = state;
    pictures.slice(first, first + PICTURES_AT_ONCE).forEach((picture, place) => {
      paintTile(originals[place], Vec.times(picture, 1 / keep.full_ink), "ink");
      paintTile(copies[place], Vec.times(rebuilt(picture, k), 1 / keep.full_ink), "ink");
    });
    showPatterns();
    const size = keep.stored[k] / (rows * mean.length);
    const reading = { k: decimal(k), share: percent(keep.held[k]), size: percent(size, 0) };
    Object.assign(slider, { value: k, ariaValueText: text("keep_reading", reading) });
    say(find(".copies-title", section), k ? "keep_rebuilt" : "keep_only_mean", {
      ...sizes,
      ...reading,
    });
    const stored = [rows * k, mean.length * k, mean.length, keep.stored[k]];
    fillCells(section, ".k", [reading.k]);
    fillCells(section, ".share", [reading.share]);
    fillCells(
      section,
      ".stored",
      stored.map((count) => decimal(count)),
    );
    fillCells(section, ".size", [reading.size]);
    fillCells(section, ".error", [decimal(keep.errors[k], 2)]);
    fillBar(section, [keep.held[k], Math.min(1, size)]);
    section.classList.toggle("larger", size > 1);
    say(find(".note", section), size > 1 && "keep_larger");
  }

  /** @param {Partial<typeof state>} change */
  function update(change) {
    state = { ...state, ...change };
    show();
    changed(state);
  }
  const keepFirst = (/** @type {number} */ k) => update({ k: clamp(k, 0, components.length) });

  slider.addEventListener("input", () => keepFirst(slider.valueAsNumber));
  // The slider would follow these by itself, but the slides must see that they are taken.
  onKeys(slider, {
    ...arrowKeys(([right, up]) => keepFirst(state.k + Math.sign(right + up))),
    Home: () => keepFirst(0),
    End: () => keepFirst(components.length),
  });
  find("button", section).addEventListener("click", () =>
    update({ first: (state.first + PICTURES_AT_ONCE) % pictures.length }),
  );
  patterns.forEach((tile, place) =>
    tile.addEventListener("click", () => keepFirst(firstPattern() + place + 1)),
  );
  fillPhrases(section, sizes);
  show();
  return (other) => {
    state = other;
    show();
  };
};

/**
 * As in the video: from the grid's colour at 0 to `above` at 1, and to `below` at −1.
 * @param {HTMLCanvasElement} tile
 * @param {Vector} levels
 * @param {string} above
 */
function paintTile(tile, levels, above, below = "grid") {
  const [floor, high, low] = ["grid", above, below].map(rgb);
  const bytes = levels.flatMap((level) => [
    ...Vec.between(floor, level < 0 ? low : high, Math.min(1, Math.abs(level))),
    255,
  ]);
  tile
    .getContext("2d")
    ?.putImageData(new ImageData(Uint8ClampedArray.from(bytes), tile.width), 0, 0);
}
