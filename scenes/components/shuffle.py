"""The map as its columns are shuffled one by one, beside a sketch of the table."""

from collections.abc import Sequence

import numpy as np

from pca_math.dataset import Array
from pca_scenes.components.facts import ComponentsFacts
from pca_stage.drawing.shapes import Shape, patch
from pca_stage.knob import Knob, Step, mix, then
from pca_stage.label import labels
from pca_stage.layout import Box
from pca_stage.map_key import level_colour
from pca_stage.mark import Region, passing
from pca_stage.read_map import RIGHT, ReadMap
from pca_stage.text.lettering import words

MOST_ROWS = 12


class Shuffle:
    def __init__(self, facts: ComponentsFacts) -> None:
        self._stages, self._done = facts.shuffling, Knob()
        self.plane = ReadMap(
            facts, points=self._points, shared=True, detail="name", reach=facts.shuffling
        )
        names = [facts.data.features[column] for column in facts.strips]
        self._strips = Strips(RIGHT, facts.label("strips"), names, facts.data.rows, self._done)

    def enter(self) -> Step:
        passing(self.plane, self._strips)
        return [self.plane.enter_unlabelled(), self._strips.appear()]

    def deal(self) -> Step:
        # Once its cells are dealt out, a point is nobody, and so belongs to no group.
        turns = (self._done.to(turn, 1) for turn in range(1, len(self._stages)))
        return then(self.plane.coloured.to(0, 0.6), *turns)

    def _points(self) -> Array:
        stage = min(int(self._done()), len(self._stages) - 2)
        return mix(self._stages[stage], self._stages[stage + 1], self._done() - stage)


class Strips(Region):
    """It shows no value of any row. `shuffled` counts the columns that are done."""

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
