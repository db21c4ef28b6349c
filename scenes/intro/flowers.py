"""From flowers to numbers: the garden, one flower measured, its row, and the wall of rows."""

from itertools import cycle

import numpy as np

from pca_math.dataset import Array
from pca_scenes.intro.facts import EXAMPLE, SHOWN_ROWS, IntroFacts
from pca_stage.crowd import in_rows, staggered
from pca_stage.drawing.shapes import Layer, Lines, Shape, frame, patch
from pca_stage.flower import UPRIGHT, WIDEST_AT, Flowers
from pca_stage.formats import fixed
from pca_stage.knob import Knob, mix
from pca_stage.layout import MIN_TEXT, STAGE, Box
from pca_stage.mark import Mark, Region
from pca_stage.text.lettering import Text, figures, paragraph, words

SCALE = 54
"""Pixels to the centimetre, for the flower that is measured."""
TABLE = STAGE._replace(right=860).trim(top=10)
BESIDE_TABLE = np.array([1420, STAGE.centre[1]])
WALL_COLUMNS = 8


class Specimen(Region):
    """One flower leaves the garden, is measured, and moves aside for the table."""

    def __init__(self, facts: IntroFacts) -> None:
        super().__init__(STAGE)
        self.facts, self.picked, self.aside, self.row = facts, Knob(), Knob(), Knob(EXAMPLE)
        self._shown = facts.data.values[SHOWN_ROWS]
        self._places, room = in_rows(len(facts.rows), STAGE.inset(8))
        self._small = 0.54 * room / facts.measured.max()
        self._heading, *self._lines = TABLE.rows(1.4, *[1] * len(SHOWN_ROWS), gap=0)

    def garden(self) -> Mark:
        others = np.arange(len(self._places)) != self.facts.example
        places, sizes = self._places[others], self._small * self.facts.measured[others]
        turns = np.linalg.norm(places - STAGE.centre, axis=1)
        turns /= turns.max()
        return self.growing(
            lambda grown: [Flowers(places, sizes * staggered(grown, turns))], "garden"
        )

    def flower(self) -> Mark:
        def draw(grown: float) -> list[Shape]:
            centre = mix(self._places[self.facts.example], self._centre(), self.picked())
            sizes = self._sizes() * mix(self._small, SCALE, self.picked()) * grown
            return [Flowers(centre[None], sizes[None], heading=UPRIGHT * (1 - self.picked()))]

        return self.growing(draw, "flower")

    def ruler(self, column: int) -> Mark:
        def draw(grown: float) -> list[Shape]:
            start, end = self._span(column)
            end = mix(start, end, grown)
            cap = np.array([[0, 9], [9, 0]])[column % 2]
            starts, ends = np.array(
                [[start, start - cap, end - cap], [end, start + cap, end + cap]]
            )
            return [
                Lines(starts, ends, "background", 7, 0.7, layer=Layer.ARROWS),
                Lines(starts, ends, "ink", 3, layer=Layer.ARROWS),
            ]

        return self.growing(draw, "ruler")

    def reading(self, column: int) -> list[Mark]:
        """A measurement's name and number. The number goes to its cell as the flower moves."""
        start, end = self._span(column)
        name = words(self.facts.data.features[column], 32, "muted", room=290)
        nearest = (end + (-50, 0), start + (-30, -66), end + (50, 0), end + (42, 66))[column]
        spot = nearest + (name.width / 2 * (1 if column // 2 else -1), 0)
        name = name.at(spot[0], spot[1] - 24, "centre")
        cell = self._cells(self._lines[EXAMPLE])[column].centre

        def draw() -> list[Shape]:
            x, y = mix(spot + (0, 22), cell, self.aside())
            return [self._number(EXAMPLE, column).at(x, y, "centre")]

        return [self.mark(lambda: [name], "name"), self.mark(draw, "number")]

    def headings(self) -> Mark:
        rule = self._heading.trim(bottom=4).corners
        shapes: list[Shape] = [Lines(rule[2], rule[3], "residual", 2)]
        for name, cell in zip(self.facts.data.features, self._cells(self._heading), strict=True):
            lines = paragraph(name, 32, "muted", cell.width * 0.8)
            if len(lines) > 2:
                lines = [words(name, 32, "muted", room=cell.width - 12)]
            for rise, line in enumerate(reversed(lines)):
                shapes.append(line.at(cell.centre[0], cell.bottom - 36 - 40 * rise, "centre"))
        return self.mark(lambda: shapes, "headings")

    def highlight(self) -> Mark:
        def draw() -> list[Shape]:
            first = self._lines[0]
            box = Box.at(first.centre + (0, first.height * self.row()), first.width, first.height)
            return [patch(box.inset(2, 6), "points", 0.16), frame(box.inset(2, 6), "points", 2)]

        return self.mark(draw, "highlight")

    def other_rows(self) -> list[Mark]:
        def line(place: int) -> Mark:
            cells = [*enumerate(self._cells(self._lines[place]))]
            return self.mark(
                lambda: [self._number(place, c).inside(at, "centre") for c, at in cells]
            )

        return [line(place) for place in range(len(SHOWN_ROWS)) if place != EXAMPLE]

    def _number(self, place: int, column: int) -> Text:
        """Bright while its row is the one that is drawn."""
        colour = ("ink", "residual", 0.8 * min(1, abs(self.row() - place)))
        return figures(fixed(self._shown[place, column], 1), 44, colour, True)

    def _centre(self) -> Array:
        return mix(STAGE.centre, BESIDE_TABLE, self.aside())

    def _sizes(self) -> Array:
        places = np.arange(len(SHOWN_ROWS))
        return np.array([np.interp(self.row(), places, column) for column in self._shown.T])

    def _span(self, column: int) -> tuple[Array, Array]:
        """The two ends of a measurement: on the sepal that points left, or the petal opposite."""
        length, width = SCALE * self._sizes().reshape(2, 2)[column // 2]
        tip = np.array([length if column // 2 else -length, 0])
        if column % 2 == 0:
            return self._centre(), self._centre() + tip
        widest = self._centre() + WIDEST_AT * tip
        return widest - (0, width / 2), widest + (0, width / 2)

    @staticmethod
    def _cells(line: Box) -> list[Box]:
        return line.columns(1, 1, 1, 1, gap=0)


class Wall(Region):
    """Every row of the table at once, each in two halves."""

    def __init__(self, facts: IntroFacts) -> None:
        super().__init__(STAGE)
        down = -(-len(facts.rows) // WALL_COLUMNS)
        blocks = STAGE.columns(*[1] * WALL_COLUMNS, gap=0)
        lines = [
            (line, tone)
            for block, tone in zip(blocks, cycle(("ink", "muted")))
            for line in block.rows(*[1] * down, gap=0)
        ]
        self._halves: list[list[Text]] = [[], []]
        for values, (line, tone) in zip(facts.measured, lines, strict=False):
            left, right = (" ".join(fixed(v, 1) for v in half) for half in values.reshape(2, 2))
            x, y = line.centre
            self._halves[0].append(figures(left, MIN_TEXT, tone).at(x - 4, y, "right"))
            self._halves[1].append(figures(right, MIN_TEXT, tone).at(x + 4, y))
        self.places = np.array([text.box.centre for text in self._halves[0]])
        """Of each row's first two numbers."""
        self._down = down

    def half(self, which: int) -> list[Mark]:
        """A mark for each block of rows."""
        texts = self._halves[which]

        def block(some: list[Text]) -> Mark:
            return self.mark(lambda: some, "wall")

        return [block(texts[at : at + self._down]) for at in range(0, len(texts), self._down)]
