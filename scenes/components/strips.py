"""A sketch of a table whose columns are shuffled one by one. It shows no value of any row."""

from collections.abc import Sequence

import numpy as np

from pca_stage.drawing.shapes import Shape, patch
from pca_stage.knob import Knob, mix
from pca_stage.label import labels
from pca_stage.layout import Box
from pca_stage.map_key import level_colour
from pca_stage.mark import Region
from pca_stage.text.lettering import words

MOST_ROWS = 12


class Strips(Region):
    """`shuffled` counts the columns that are done."""

    def __init__(
        self, box: Box, heading: str, names: Sequence[str], rows: int, shuffled: Knob
    ) -> None:
        super().__init__(box)
        rows = min(rows, MOST_ROWS)
        named = labels(names, box.columns(*[1] * len(names), gap=16)[0].width, most=4)
        depth = max(label.depth for label in named)
        strips = box.trim(top=116 + depth).columns(*[1] * len(names), gap=16)
        texts: list[Shape] = [
            words(heading, 32, "muted", room=box.width).at(box.left, box.top + 24)
        ]
        for label, strip in zip(named, strips, strict=True):
            texts += label.at(strip.centre[0], strip.top - 28 - label.depth / 2, "centre")
        self.mark(lambda: texts, "names")
        random, height = np.random.default_rng(0), strips[0].height / rows
        orders = [random.permutation(rows) for _ in strips]

        def draw() -> list[Shape]:
            cells: list[Shape] = []
            for turn, (strip, order) in enumerate(zip(strips, orders, strict=True)):
                amount = float(np.clip(shuffled() - turn, 0, 1))
                # On their way, those going down keep to one side and those going up to the other.
                narrow = 0.52 * strip.width * min(1, 2 * np.sin(np.pi * amount))
                for row, goal in enumerate(order):
                    top = strip.top + height * mix(row, goal, amount)
                    cell = strip._replace(top=top, bottom=top + height - 6)
                    cell = cell.trim(left=narrow) if goal > row else cell.trim(right=narrow)
                    cells.append(patch(cell, level_colour(1 - row / (rows - 1))))
            return cells

        self.mark(draw, "cells")
