// The map's switches. They are in the page from the start, so that a browser can restore them.

const shapeMarker = (shape) => lesson.markers[shape % lesson.markers.length];

/** Returns a test of whether a row's group and shape are both switched on. */
function startLegend(figure, map, redraw) {
  const swatches = {
    groups(group) {
      const [role, marker] = map.groupStyles[group];
      return [map.levels ? "muted" : role, marker];
    },
    shapes: (shape) => ["muted", shapeMarker(shape)],
  };
  const groupings = findAll(".switches", figure).map((fieldset) => {
    const boxes = findAll("input", fieldset);
    // The last switch stands for all that have no name, and so none of their own.
    const byValue = Object.fromEntries(boxes.map((box) => [box.value, box]));
    const boxOfRow = map[fieldset.name].map((member) => byValue[member] ?? byValue.others);
    for (const box of boxes) {
      const count = boxOfRow.filter((each) => each === box).length;
      find(".number", box.parentElement).textContent = decimal(count);
      if (box === byValue.others) continue;
      drawSwatch(find("canvas", box.parentElement), ...swatches[fieldset.name](Number(box.value)));
    }
    fieldset.addEventListener("input", redraw);
    return boxOfRow;
  });
  return (row) => groupings.every((boxOfRow) => boxOfRow[row].checked);
}
