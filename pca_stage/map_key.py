"""The colour and marker of each point on a map, and the key that explains them."""

from typing import NamedTuple

import numpy as np

from pca_math.dataset import Indices
from pca_stage.drawing.shapes import CROWD, Dots, Shape, patch
from pca_stage.layout import MIN_TEXT, Box
from pca_stage.mark import Mark
from pca_stage.script.map_facts import LEVELS, MapFacts
from pca_stage.script.theme import MARKERS, Colour, group_style
from pca_stage.tags import told_apart
from pca_stage.text.lettering import Text, words

KEY_HEIGHT = 48
"""Of the row that one key needs."""
CROWD_LEVELS = 8
"""A crowd is drawn one colour at a time, so it gets fewer."""
_GAP, _RAMP, _MARKER = 16, 300, 30


class Kind(NamedTuple):
    colour: Colour
    marker: str
    rows: Indices


def group_colour(facts: MapFacts, group: int) -> str:
    return "residual" if group in facts.colours.no_groups else facts.group_colours[group]


def level_colour(level: float) -> Colour:
    if np.isnan(level):
        return "residual"
    return "points", "high" if level > 0.5 else "low", abs(2 * level - 1)


def point_kinds(facts: MapFacts) -> list[Kind]:
    """The drawn points, in sets that look alike. Empty if nothing colours or shapes them."""
    kinds = [Kind(group_colour(facts, g), group_style(g)[1], rows) for g, rows in facts.members]
    if facts.scale:
        steps = CROWD_LEVELS if len(facts.scale.levels) > CROWD else LEVELS
        levels, codes = np.unique(np.round(facts.scale.levels * steps), return_inverse=True)
        kinds = [
            Kind(level_colour(level / steps), MARKERS[0], np.flatnonzero(codes == code))
            for code, level in enumerate(levels.tolist())
        ]
    if (shapes := facts.map.shapes) is None:
        return kinds
    return [
        Kind(colour, MARKERS[shape], rows[shapes[rows] == shape])
        for colour, _, rows in kinds or [Kind("points", "", np.arange(len(shapes)))]
        for shape in np.unique(shapes[rows]).tolist()
    ]


def keys(facts: MapFacts, row: Box) -> list[Mark]:
    """The colour scale's key and then the markers', as far as the table has them, side by side."""
    wanted = [scale_key] * bool(facts.scale) + [shape_key] * (facts.map.shapes is not None)
    boxes = row.columns(*[1] * len(wanted)) if wanted else []
    return [key(facts, box) for key, box in zip(wanted, boxes, strict=True)]


def scale_key(facts: MapFacts, row: Box) -> Mark:
    assert facts.scale
    low, high = (words(end, MIN_TEXT, "muted") for end in (facts.scale.low, facts.scale.high))
    spare = row.width - low.width - high.width - 4 * _GAP
    name = _heading(facts.values["label"], row, spare * 0.6)
    low = low.inside(row._replace(left=name.box.right + 2 * _GAP))
    left = low.box.right + _GAP
    ramp = Box(left, 0, left + min(_RAMP, spare - name.width), 0)
    ramp = ramp._replace(top=row.centre[1] - 10, bottom=row.centre[1] + 10)
    shapes: list[Shape] = [name, low, high.inside(row._replace(left=ramp.right + _GAP))]
    for step, cell in enumerate(ramp.columns(*[1] * (LEVELS + 1), gap=0)):
        # Each runs on under the next, so that no seam shows.
        shapes.append(patch(cell._replace(right=ramp.right), level_colour(step / LEVELS)))
    return Mark(row, lambda: shapes, "scale key")


def shape_key(facts: MapFacts, row: Box) -> Mark:
    names = facts.data.shape_names
    heading = _heading(facts.values["shape_label"], row, row.width / 4)
    shapes: list[Shape] = [heading]
    left = heading.box.right + 2 * _GAP
    room = (row.right - left) / len(names) - _MARKER - 2 * _GAP
    for name, marker in zip(told_apart(names, room), MARKERS, strict=False):
        text = words(name, MIN_TEXT, room=room).inside(row._replace(left=left + _MARKER))
        shapes += [Dots(np.array([[left + 10, row.centre[1]]]), 8, "ink", marker=marker), text]
        left = text.box.right + 2 * _GAP
    return Mark(row, lambda: shapes, "shape key")


def _heading(name: str, row: Box, room: float) -> Text:
    return words(name, MIN_TEXT, "muted", bold=True, room=room).inside(row)
