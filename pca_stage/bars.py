"""Named rows of bars."""

import math
from collections.abc import Callable, Sequence

import numpy as np

from pca_math.dataset import Array
from pca_stage.drawing.shapes import Layer, Lines, Shape, patch
from pca_stage.knob import Live, Step, now, then
from pca_stage.label import labels
from pca_stage.layout import MIN_TEXT, Box
from pca_stage.mark import GrowingMark, Mark, Region
from pca_stage.script.theme import Colour
from pca_stage.text.lettering import figures, words

HEADING, TALLEST_ROW = 56, 96
MOST_STACKED, MOST_WRAPPED = 7, 5
SECOND_LINE = 30


class Bars(Region):
    """One row for each name, with its bar beside the name or, if the names are long, below."""

    def __init__(self, box: Box, names: Sequence[str], widest_number: str) -> None:
        widest = max(words(name, MIN_TEXT, room=math.inf).width for name in names)
        self._wrapped = widest > box.width and len(names) <= MOST_WRAPPED
        tallest = TALLEST_ROW + SECOND_LINE * self._wrapped
        box = box.inset(0, max(0, box.height - HEADING - tallest * len(names)) / 2)
        super().__init__(box)
        # A row needs room for a number, and for a bar as long.
        room = box.width - 2 * figures(widest_number, MIN_TEXT).width - 40
        self._stacked = stacked = widest > room and len(names) <= MOST_STACKED
        self._gutter = min(widest, room)
        self._area = box.trim(left=0 if stacked else self._gutter + 20)
        self._height = height = min(tallest, (box.height - HEADING) / len(names))
        self._rows = box.top + HEADING + height * (np.arange(len(names)) + 0.5)
        self._middles = self._rows + 20 * stacked + SECOND_LINE / 2 * self._wrapped
        self._thickness = min(28 if stacked else 36, height * 0.56)
        self._names = self._name_the_rows(names)

    def rename(self, names: Sequence[str]) -> Step:
        old, self._names = self._names, self._name_the_rows(names)
        return then(old.hide(0.3), self._names.appear(0.3))

    def heading(self, content: str, colour: Colour = "muted") -> Mark:
        text = words(content, 32, colour, room=self.box.width).at(self.box.left, self.box.top + 24)
        return self.mark(lambda: [text])

    def sizes(
        self, values: Live[Array], form: Callable[[float], str], whole: float = 0
    ) -> GrowingMark:
        """Bars from the left: parts of a `whole`, or with the longest filling the room."""
        box = self._area
        room = box.width - 120

        def draw(grown: float) -> list[Shape]:
            shapes: list[Shape] = []
            for value, middle in zip(now(values), self._middles, strict=True):
                end = box.left + max(2, room * grown * value / (whole or now(values).max()))
                if whole:
                    shapes.append(self._bar(box.left, box.left + room, middle, "grid"))
                shapes.append(self._bar(box.left, end, middle, "points"))
                shapes.append(
                    figures(form(value), MIN_TEXT, "muted").at(box.right, middle, "right")
                )
            return shapes

        return self.growing(draw, "bars")

    def signed(
        self,
        values: Array,
        reach: float,
        form: Callable[[float], str],
        colour: str | Sequence[str],
    ) -> GrowingMark:
        """Bars to either side of zero, each with its number on the other side."""
        box = self._area
        zero, colours = box.centre[0], [colour] * len(values) if isinstance(colour, str) else colour
        ticks = np.column_stack(np.broadcast_arrays(zero, self._middles))

        def draw(grown: float) -> list[Shape]:
            shapes: list[Shape] = [Lines(ticks - (0, 20), ticks + (0, 20), "residual", 2)]
            for value, middle, own in zip(values, self._middles, colours, strict=True):
                number = figures(form(value), MIN_TEXT, "muted")
                shapes += [
                    self._bar(zero, zero + box.width / 2 * grown * value / reach, middle, own),
                    number.at(zero - 10, middle, "right")
                    if value >= 0
                    else number.at(zero + 10, middle),
                ]
            return shapes

        return self.growing(draw, "bars")

    def highlight(self, *rows: int) -> Mark:
        centres = [np.array([self.box.centre[0], self._rows[row]]) for row in rows]
        bands = [Box.at(centre, self.box.width + 10, self._height - 4) for centre in centres]
        return self.mark(lambda: [patch(band, "ink", 0.13, Layer.GRID) for band in bands])

    def _name_the_rows(self, names: Sequence[str]) -> Mark:
        box, gutter = self.box, self._gutter
        if self._stacked:
            named = labels(names, box.width - 20 * self._wrapped, most=1 + self._wrapped)
            rows = zip(named, self._rows, strict=True)
            texts = [text for name, y in rows for text in name.at(box.centre[0], y - 20, "centre")]
        else:
            texts = [
                words(name, MIN_TEXT, room=gutter).at(box.left + gutter, row, "right")
                for name, row in zip(names, self._rows, strict=True)
            ]
        return self.mark(lambda: texts, "names")

    def _bar(self, start: float, end: float, middle: float, colour: Colour) -> Shape:
        half = self._thickness / 2
        return patch(Box(min(start, end), middle - half, max(start, end), middle + half), colour)
