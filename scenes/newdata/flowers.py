"""The flowers themselves: the garden that is split, and each on its way to becoming a dot."""

import numpy as np

from pca_math.dataset import Array, Indices
from pca_scenes.newdata.facts import EXAMPLE, NewdataFacts
from pca_scenes.newdata.flower_map import NEW, FlowerMap
from pca_stage.crowd import in_rows, staggered
from pca_stage.drawing.shapes import Layer, Shape
from pca_stage.flower import Flowers
from pca_stage.knob import Knob, Step, mix, then
from pca_stage.layout import STAGE
from pca_stage.mark import Mark, Region, hide, show
from pca_stage.text.lettering import words

LARGE = 40
"""Pixels to the centimetre, for the one new flower."""


class Garden(Region):
    def __init__(self, facts: NewdataFacts, flower_map: FlowerMap) -> None:
        super().__init__(STAGE)
        self.facts, self.map = facts, flower_map
        self._parted, self._fitted, self._placed = Knob(), Knob(), Knob()
        sets = facts.training_rows, facts.test_rows
        self._beds = STAGE.columns(*map(len, sets), gap=130)
        self._together, _ = in_rows(facts.data.rows, STAGE.inset(8))
        self._apart = np.empty_like(self._together)
        for rows, bed in zip(sets, self._beds, strict=True):
            self._apart[rows], room = in_rows(len(rows), bed.trim(top=64).inset(8))
        self._sizes = facts.data.values * 0.56 * room / facts.data.values.max()

    def open(self) -> Step:
        self._training = self._bed(self.facts.training_rows, "points", self._fitted)
        self._test = self._bed(self.facts.test_rows, NEW, Knob())
        return show([self._training, self._test])

    def part(self) -> Step:
        names = [
            words(self.facts.label(name), 38, colour, True).at(bed.centre[0], 236, "centre")
            for name, colour, bed in zip(
                ("training_set", "test_set"), ("points", NEW), self._beds, strict=True
            )
        ]
        self._names = self.mark(lambda: names)
        return then(self._parted.to(1, 2.5), self._names.appear())

    def put_the_test_set_away(self) -> Step:
        return hide([self._test, self._names])

    def go_to_the_map(self) -> Step:
        return then(self._fitted.to(1, 3), self._training.hide(0.1))

    def pick_a_new_flower(self) -> Step:
        def draw(grown: float) -> list[Shape]:
            centre = mix(self.map.plane.box.centre, self.map.pixels(EXAMPLE), self._placed())
            sizes = self.facts.example * grown * mix(LARGE, 1.5, self._placed())
            return [Flowers(centre[None], sizes[None], NEW, layer=Layer.ARROWS)]

        self._new = self.growing(draw, "flower")
        return self._new.appear(1.5)

    def place_it(self) -> Step:
        return then(self._placed.to(1, 1.5), self._new.hide(0.2))

    def send_the_rest(self, start: Array, bend: Array) -> Step:
        """One after another, along a curve."""
        rows = self.map.the_rest

        def draw() -> list[Shape]:
            gone = self.map.arrivals()
            sizes = self._sizes[rows] * np.sin(np.pi * gone)
            places = mix(mix(start, bend, gone), mix(bend, self.map.pixels(rows), gone), gone)
            return [Flowers(places, sizes, NEW)]

        flight = self.mark(draw, "flowers")
        return then(flight.appear(0.1), self.map.receive_the_rest(), flight.hide(0.1))

    def _bed(self, rows: Indices, colour: str, mapped: Knob) -> Mark:
        turns = np.linspace(0, 1, len(rows))

        def draw(grown: float) -> list[Shape]:
            home = mix(self._together[rows], self._apart[rows], staggered(self._parted(), turns))
            gone = staggered(mapped(), turns)
            sizes = self._sizes[rows] * staggered(grown, turns) * mix(1, 0.2, gone)
            tone = ("points", colour, min(1, 3 * self._parted()))
            return [Flowers(mix(home, self.map.pixels(rows), gone), sizes, tone)]

        return self.growing(draw, "garden")
