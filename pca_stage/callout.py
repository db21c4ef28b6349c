"""A word or a number that stays on a chosen side of the thing that it names, however that moves."""

import numpy as np

from pca_math.dataset import Array
from pca_stage.drawing.shapes import Shape
from pca_stage.knob import Live, now
from pca_stage.mark import Mark
from pca_stage.plane import Plane
from pca_stage.text.lettering import Text
from pca_stage.text.placement import kept_inside

WORD_SPACE = 36
"""Two labels side by side must not read as one."""
_FARTHER = np.arange(0, 160, 2.0)


def callout(
    plane: Plane, text: Live[Text], anchor: Live[Array], away: Live[Array], gap: float = 14
) -> Mark:
    """It backs away from the text of earlier marks, or else changes sides, or else is not drawn."""
    earlier = tuple(plane.marks)

    def draw() -> list[Shape]:
        label = now(text)
        size = np.array([label.width + 12, max(label.size * 1.15, label.box.height + 10)])
        unit = now(away) * (1, -1) / (np.linalg.norm(now(away)) or 1)
        distances = np.abs(unit) @ size / 2 + gap + _FARTHER
        spots = plane.pixels(anchor) + np.outer([*distances, *-distances], unit)
        spots = kept_inside(spots, size, plane.box)
        shown = (shape for mark in earlier if mark.opacity() > 0 for shape in mark.shapes())
        for box in (shape.box for shape in shown if isinstance(shape, Text)):
            reach = (size + (box.width + WORD_SPACE, box.height)) / 2
            spots = spots[(np.abs(spots - box.centre) > reach).any(axis=1)]
        return [label.on_plot(spot) for spot in spots[:1]]

    return plane.mark(draw, "callout")
