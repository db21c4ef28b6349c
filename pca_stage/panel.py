"""A column of readouts, formulas and notes. Each call takes the next free rows."""

from collections.abc import Callable, Sequence

import numpy as np

from pca_math.dataset import Array
from pca_stage.drawing.shapes import Curve, Dots, Lines, Shape, patch
from pca_stage.knob import Live, now
from pca_stage.layout import STAGE, WIDE_PANEL, Aside, Box
from pca_stage.mark import Mark, Region
from pca_stage.script.theme import Colour
from pca_stage.text.lettering import LINE_HEIGHT, Align, figures, formula, paragraph, words


class Panel(Region):
    def __init__(self, box: Box, align: Align = "left") -> None:
        is_a_side_column = box.left >= WIDE_PANEL.left and box.height > STAGE.height / 2
        # One that is centred heads a picture of its own.
        super().__init__(Aside(*box) if is_a_side_column and align == "left" else box)
        self.align = align
        self._top = box.top

    def take(self, height: float) -> Box:
        self._top += height
        return self.box._replace(top=self._top - height, bottom=self._top)

    def skip(self, height: float = 28) -> None:
        self.take(height)

    def rest(self) -> Box:
        return self.take(self.box.bottom - self._top)

    def title(self, content: str, colour: Colour = "muted", bold: bool = False) -> Mark:
        row = self.take(52)
        line = words(content, 36 if bold else 34, colour, bold, row.width).inside(row, self.align)
        return self.mark(lambda: [line])

    def note(self, content: str, colour: Colour = "muted", size: float = 32) -> Mark:
        lines = paragraph(content, size, colour, self.box.width)
        placed = [line.inside(self.take(size * LINE_HEIGHT), self.align) for line in lines]
        return self.mark(lambda: placed)

    def big(self, value: Live[str], colour: Live[Colour] = "ink") -> Mark:
        row = self.take(124)

        def draw() -> list[Shape]:
            size = min(108, 108 * row.width / figures(now(value), 108, bold=True).width)
            return [figures(now(value), size, now(colour), bold=True).inside(row, self.align)]

        return self.mark(draw, "readout")

    def row(
        self, name: str, value: Live[str], colour: Live[Colour] = "ink", widest: str = ""
    ) -> Mark:
        """Give the `widest` value, if that is much wider than the first."""
        row = self.take(58)
        room = row.width - figures(widest or now(value)).width - 30

        def draw() -> list[Shape]:
            return [
                words(name, 34, now(colour), room=room).inside(row),
                figures(now(value), 34, now(colour)).inside(row, "right"),
            ]

        return self.mark(draw, "row")

    def total(self, name: str, value: Live[str]) -> list[Mark]:
        rule = self.take(14)
        ends = rule.inset(0, rule.height / 2).corners
        return [self.mark(lambda: [Lines(ends[0], ends[1], "residual", 2)]), self.row(name, value)]

    def bar(self, shares: Live[Sequence[float] | Array], colours: Live[Sequence[Colour]]) -> Mark:
        """Parts of a whole, side by side on an empty track."""
        track = self.take(52).inset(0, 13)

        def draw() -> Sequence[Shape]:
            edges = track.left + track.width * np.cumsum([0, *now(shares)])
            parts = zip(edges, edges[1:], now(colours), strict=False)
            return [patch(track, "grid")] + [
                patch(track._replace(left=left, right=max(left, right - 2)), colour)
                for left, right, colour in parts
            ]

        return self.mark(draw, "bar")

    def key(self, content: str, colour: Colour) -> Mark:
        """What a stub means."""
        row = self.take(54)
        top, bottom = np.array([[row.left + 8, row.top + 10], [row.left + 8, row.bottom - 6]])
        text = words(content, 32, "muted", room=row.width - 36).inside(row.trim(left=36))
        return self.mark(
            lambda: [Lines(top, bottom, colour, 3), Dots(top[None], 5, colour, rim=0), text]
        )

    def marker(self, content: str, colour: Colour, marker: str) -> Mark:
        """What a kind of point means."""
        row = self.take(54)
        dot = Dots(np.array([[row.left + 14, row.centre[1]]]), 9, colour, marker=marker)
        text = words(content, 32, colour, room=row.width - 44).inside(row.trim(left=44))
        return self.mark(lambda: [dot, text])

    def formula(self, source: str, size: float = 56) -> Mark:
        text = formula(source, size, room=self.box.width)
        row = self.take(max(text.box.height, size) + 40)
        middle = text.inside(row, self.align).box.centre[0]
        placed = text.standing_on(middle, row.centre[1] + text.box.height / 2)
        return self.mark(lambda: [placed])

    def gloss(self, source: str, meaning: str, size: float = 44) -> Mark:
        """A symbol or formula, and beside it what it stands for."""
        row, symbol = self.take(size + 16), formula(source, size)
        indent = max(symbol.width, size)
        text = words(meaning, 32, "muted", room=row.width - indent - 24)
        shapes = [
            symbol.standing_on(row.left + indent / 2, row.centre[1] + symbol.box.height / 2),
            text.inside(row.trim(left=indent + 24)),
        ]
        return self.mark(lambda: shapes)

    def matrix(
        self,
        values: Live[Array],
        form: Callable[[float], str],
        colours: Live[Sequence[Colour]] = ("ink", "ink", "ink"),
    ) -> Mark:
        """A symmetric 2×2 matrix. `colours` are for the two diagonal entries and the others."""
        box = self.take(200).inset(2, 14)
        box = box._replace(right=min(box.right, box.left + 460))
        cells = [cell for row in box.inset(22, 8).rows(1, 1) for cell in row.columns(1, 1, gap=0)]
        widest = figures(form(-np.abs(now(values)).sum()), 100, bold=True).width
        size = min(58, 100 * (cells[0].width - 22) / widest)

        def draw() -> list[Shape]:
            first, second, off = now(colours)
            entries = zip(now(values).flat, (first, off, off, second), cells, strict=True)
            return [
                *brackets(box),
                *(
                    figures(form(value), size, colour, True).inside(cell.trim(right=20), "right")
                    for value, colour, cell in entries
                ),
            ]

        return self.mark(draw, "matrix")


def brackets(box: Box) -> list[Shape]:
    left, top, right, bottom = box
    return [
        Curve(np.array([[x + lip, top], [x, top], [x, bottom], [x + lip, bottom]]), "muted", 3)
        for x, lip in ((left, 16), (right, -16))
    ]
