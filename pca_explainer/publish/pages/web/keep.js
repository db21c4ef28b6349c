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

const PICTURES_AT_ONCE = 10;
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
  const patterns = tiles(".patterns", components.length);
  let state = { k: OPENING_K, first: 0 };

  /** @type {(picture: Vector, k: number) => Vector} */
  function rebuilt(picture, k) {
    const centred = Vec.plus(picture, mean, -1);
    return components
      .slice(0, k)
      .reduce((sum, way) => Vec.plus(sum, way, Vec.dot(centred, way)), mean);
  }

  function show() {
    const { k, first } = state;
    pictures.slice(first, first + PICTURES_AT_ONCE).forEach((picture, place) => {
      paintTile(originals[place], Vec.times(picture, 1 / keep.full_ink), "ink");
      paintTile(copies[place], Vec.times(rebuilt(picture, k), 1 / keep.full_ink), "ink");
    });
    patterns.forEach((tile, rank) => tile.classList.toggle("dropped", rank >= k));
    const size = keep.stored[k] / (rows * mean.length);
    const reading = { k: decimal(k), share: percent(keep.held[k]), size: percent(size, 0) };
    Object.assign(slider, { value: k, ariaValueText: text("keep_reading", reading) });
    say(find(".copies-title", section), k ? "keep_rebuilt" : "keep_only_mean", reading);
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
  patterns.forEach((tile, rank) => {
    const heaviest = Math.max(...components[rank].map(Math.abs));
    paintTile(tile, Vec.times(components[rank], 1 / heaviest), "points", "negative");
    tile.addEventListener("click", () => keepFirst(rank + 1));
  });
  fillPhrases(section, { rows: decimal(rows), pixels: decimal(mean.length) });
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
