"""A scatter plot for every pair of columns, in a staircase that grows with the table."""

import math
from itertools import combinations

import numpy as np

from pca_math.dataset import Array
from pca_scenes.intro.facts import IntroFacts
from pca_stage.crowd import staggered
from pca_stage.drawing.shapes import Curve, Dots, Layer, Lines, Shape, arrow, patch
from pca_stage.formats import count
from pca_stage.knob import Knob, Move, mix
from pca_stage.label import Label, labels
from pca_stage.layout import STAGE, Box
from pca_stage.mark import Mark, Region
from pca_stage.plane import discs, dot_style
from pca_stage.script.piles import NO_PILES, piles_of
from pca_stage.text.lettering import Text, figures, words

NAME_ROOM, NAME_ROW = 270, 52
STAIRS = STAGE.trim(left=NAME_ROOM + 20, bottom=NAME_ROW)
COUNTER = Box(1330, STAGE.top, STAGE.right, STAGE.top + 190)
GAP, LINE = 12, 40
PILED = 0.8
"""Of their usual size, the discs of a plot that has little margin."""
TILE = ("grid", "points", 0.04)
SMALLEST_PLOT = 24
"""Pixels high. In a smaller tile, no points are drawn."""


class PairPlots(Region):
    """The first plot fills the stage until `tiled` rises."""

    def __init__(self, facts: IntroFacts) -> None:
        super().__init__(STAGE)
        self.facts, self.tiled = facts, Knob()
        values = facts.measured
        self._unit = (values - values.min(axis=0)) / np.maximum(np.ptp(values, axis=0), 1e-300)
        self._pairs = list(combinations(range(values.shape[1]), 2))
        self._piles = {
            pair: piles_of(self._unit[:, pair]) if facts.own_data else NO_PILES
            for pair in self._pairs
        }
        self._log_steps = Knob(math.log(facts.named - 1))
        self.radius = dot_style(len(values))[0]

    def widen(self, seconds: float) -> Move:
        return self._log_steps.to(math.log(self.facts.widest - 1), seconds)

    def narrow(self, seconds: float) -> Move:
        return self._log_steps.to(math.log(self.facts.named - 1), seconds)

    def pixels(self, across: int = 0, up: int = 1) -> Array:
        tile = self._tile(across, up)
        inner = tile.inset(0.05 * tile.width, 0.07 * tile.height)
        corner, size = inner.corners[3], (inner.width, -inner.height)
        return corner + self._unit[:, [across, up]] * size

    def first_frame(self) -> Mark:
        """The large plot's ground and its two names, which go with it into the staircase."""
        x, y = self._names(STAIRS.width - NAME_ROOM, 1)[0], self._names(NAME_ROOM, 5)[1]

        def draw() -> list[Shape]:
            tile, alpha = self._tile(0, 1), max(0, 1 - 4 * self.tiled())
            names = [*self._name_below(x, tile), *self._name_beside(y, tile)]
            for name in names:
                name.alpha = alpha
            return [patch(tile, TILE, layer=Layer.GRID), *names]

        return self.mark(draw, "first plot")

    def first_points(self, starts: Array, flown: Knob, radius: float) -> Mark:
        turns = np.linspace(0, 1, len(starts))

        def draw() -> list[Shape]:
            gone = staggered(flown(), turns)
            radii = mix(radius, self.radius, gone[:, 0]) * self._shrunk(self._tile(0, 1))
            pixels = mix(starts, self.pixels(), gone)
            piled = PILED * flown() ** 8 * self._shrunk(self._tile(0, 1), 1)
            return [Dots(pixels, radii), *discs(self._piles[0, 1], self.pixels(), piled)]

        return self.mark(draw, "first points")

    def guides(self, point: int, readings: list[str]) -> Mark:
        """From one point to the edges of the large plot, with its two numbers."""
        at, tile = self.pixels()[point], self._tile(0, 1)
        feet = np.array([[at[0], tile.bottom], [tile.left, at[1]]])
        across, up = (figures(reading, 36, "ink", True) for reading in readings)
        shapes: list[Shape] = [
            Lines(at, feet, "ink", 2, dashed=True),
            Dots(at[None], 11, "ink", layer=Layer.ARROWS),
            across.on_plot(feet[0] + (40, -26)),
            up.on_plot(feet[1] + (44, -28)),
        ]
        return self.mark(lambda: shapes, "guides")

    def other_points(self) -> Mark:
        """Each plot's points come up as soon as the staircase has room for its tile."""

        def draw(grown: float) -> list[Shape]:
            shapes: list[Shape] = []
            for across, up in self._pairs[1:]:
                room = min(1, 4 * (math.exp(self._log_steps()) - up) + 1)
                radius = self.radius * self._shrunk(self._tile(across, up)) * room * grown
                if radius > 0:
                    pixels = self.pixels(across, up)
                    piled = PILED * self._shrunk(self._tile(across, up), 1) * room * grown
                    shapes += [Dots(pixels, radius), *discs(self._piles[across, up], pixels, piled)]
            return shapes

        return self.growing(draw, "plots")

    def staircase(self) -> Mark:
        """One tile for each pair. Tiles too small to tell apart merge into a triangle."""

        def draw() -> list[Shape]:
            steps = math.exp(self._log_steps())
            edges = np.minimum(np.arange(math.ceil(steps - 1e-9) + 1) / steps, 1)
            outline = np.column_stack([np.repeat(edges, 2)[1:], np.repeat(edges, 2)[:-1]])
            size, corner = np.array([STAIRS.width, STAIRS.height]), STAIRS.corners[0]
            # The crowd of tiles takes on the colour of the points that they would hold.
            colour = (*TILE[:2], TILE[2] + 0.5 * min(1, math.log(max(1, steps / 4)) / 4))
            area = Curve(corner + np.vstack([outline, [0, 1]]) * size, colour, 0, layer=Layer.GRID)
            if (gap := self._gap()) < 0.2:
                return [area]
            cuts, zero = edges[1:-1], np.zeros(len(edges) - 2)
            starts = corner + np.vstack([np.c_[cuts, cuts], np.c_[zero, cuts]]) * size
            ends = corner + np.vstack([np.c_[cuts, zero + 1], np.c_[cuts, cuts]]) * size
            return [area, Lines(starts, ends, "background", gap, layer=Layer.FILL)]

        return self.mark(draw, "staircase")

    def names(self) -> Mark:
        last, shapes = self.facts.named - 1, list[Shape]()
        with self.tiled.held_at(1):
            tile = self._tile(0, last)
            below = self._names(max(NAME_ROOM, tile.width - GAP), 1)
            beside = self._names(NAME_ROOM, min(5, int(tile.height / LINE)))
            for i in range(last):
                shapes += self._name_below(below[i], self._tile(i, last))
                shapes += self._name_beside(beside[i + 1], self._tile(0, i + 1))
        return self.mark(lambda: shapes, "names")

    def counter(self) -> Mark:
        number, caption = COUNTER.rows(2.2, 1, gap=0)
        plots = self.facts.label("plots")

        def draw() -> list[Shape]:
            columns = int(math.exp(self._log_steps()) + 1e-6) + 1
            pairs = count(math.comb(columns, 2))
            size = min(108, 108 * number.width / figures(pairs, 108, bold=True).width)
            rest = words(self.facts.label("columns"), 34, "muted", room=170).inside(
                caption, "right"
            )
            wide = figures(count(columns), 34, "ink", True)
            wide = wide.inside(caption._replace(right=rest.box.left - 10), "right")
            lead = caption._replace(right=wide.box.left - 10)
            return [
                figures(pairs, size, "ink", True).inside(number, "right"),
                words(plots, 34, "muted", room=lead.width).inside(lead, "right"),
                wide,
                rest,
            ]

        return self.mark(draw, "counter")

    def pointer(self) -> Mark:
        """Where the first plots have gone, once they are too small to see."""
        tip = STAIRS.corners[0] + (4, 4)
        text = words(self.facts.label("first_plots"), 32, room=NAME_ROOM + 10)
        text = text.at(STAGE.left, tip[1] + 130)
        shapes = [text, *arrow(np.array([text.box.centre[0], text.box.top - 14]), tip, "ink", 3)]
        return self.mark(lambda: shapes, "pointer")

    def gathering(self, places: Array, gathered: Knob) -> Mark:
        """The points of every plot, drawn together into one picture."""
        starts = [self.pixels(*pair) for pair in self._pairs]
        piles, small = piles_of(self.facts.scores), self.radius * self._shrunk(self._tile(0, 1))

        def draw() -> list[Shape]:
            copies = starts if gathered() < 1 else starts[:1]
            radius = mix(small, self.radius, gathered() ** 2)
            dots = [Dots(mix(start, places, gathered()), radius) for start in copies]
            return [*dots, *discs(piles, places, gathered() ** 8)]

        return self.mark(draw, "map")

    def _tile(self, across: int, up: int) -> Box:
        steps = math.exp(self._log_steps())
        width, height = STAIRS.width / steps, STAIRS.height / steps
        centre = STAIRS.corners[0] + ((across + 0.5) * width, (up - 0.5) * height)
        tile = Box.at(centre, width, height).inset(self._gap() / 2)
        if (across, up) != (0, 1):
            return tile
        alone = STAIRS.trim(right=NAME_ROOM)
        return Box(*(mix(a, b, self.tiled()) for a, b in zip(alone, tile, strict=True)))

    def _gap(self) -> float:
        return min(GAP, 0.18 * STAIRS.height / math.exp(self._log_steps()))

    @staticmethod
    def _shrunk(tile: Box, power: float = 0.55) -> float:
        visible = float(np.clip(tile.height / SMALLEST_PLOT - 1, 0, 1))
        return visible * (tile.height / STAIRS.height) ** power

    def _names(self, room: float, lines: int) -> list[Label]:
        facts = self.facts
        return labels(facts.plotted_names, room, 32, among=facts.data.features, most=lines)

    @staticmethod
    def _name_below(name: Label, tile: Box) -> list[Text]:
        return name.at(tile.centre[0], STAGE.bottom - 22, "centre")

    @staticmethod
    def _name_beside(name: Label, tile: Box) -> list[Text]:
        return name.at(STAIRS.left - 20, tile.centre[1], "right")
