"""Formulas written term by term, so that a term can travel: from line to line, or off a picture.

A sheet lays terms out, which only tells each where it belongs; `arrive` then brings them there.
"""

import math
from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import pairwise
from typing import Literal, NamedTuple

from manim import Animation

from pca_stage.drawing.shapes import Shape
from pca_stage.knob import Knob, Step, mix, then
from pca_stage.layout import MIN_TEXT, STAGE, Aside, Box
from pca_stage.mark import Mark, Region
from pca_stage.panel import Panel
from pca_stage.script.theme import Colour
from pca_stage.text.lettering import Text, figures, formula

INSTANT = 0.01
ARCH = 50
"""How far a number rises in flight, in pixels."""
FIGURES = 0.8
"""A picture's bold figures, at this share of a formula's size, look as large as its own."""
# In ems.
SPACE, MATRIX_ROW, MATRIX_GAP = 0.24, 1.3, 0.7
_HUG_NEXT, _HUG_LAST = {"\\(", "det"}, {"\\)", "comma"}


class Term(Mark):
    def __init__(self, region: Box, text: Text, ingredients: Sequence["Term"] = ()) -> None:
        self.place = text
        """Where it stands once it has arrived."""
        self.ingredients = ingredients
        self.relative_size = 1.0
        self.travels = False
        """It comes from where it stood before, rather than out of nothing."""
        self._knobs = x, y, size = Knob(text.x), Knob(text.y), Knob(text.size)
        super().__init__(region, lambda: [replace(text, x=x(), y=y(), size=size())], "term")

    def glide(self, seconds: float) -> Step:
        moves = [knob.to(value, seconds) for knob, value in self._goals()]
        return [self.appear(0.05), moves]

    def dissolve_into(self, other: "Term", seconds: float) -> Step:
        place = other.place
        self.place = replace(self.place, y=place.y, size=place.size)
        self.place.x = place.x + (place.width - self.place.width) / 2
        return then(self.glide(seconds), self.hide(0.3 * seconds), overlap=0.3)

    def come_into_being(self, seconds: float) -> Step:
        for knob, value in self._goals():
            knob.value = value
        self.travels = True
        mixing = [term.dissolve_into(self, seconds) for term in self.ingredients]
        return then(mixing, self.appear(0.4), overlap=0.2)

    def _goals(self) -> Iterable[tuple[Knob, float]]:
        return zip(self._knobs, (self.place.x, self.place.y, self.place.size), strict=True)


class Matrix(NamedTuple):
    rows: Sequence[Sequence[Sequence[Term]]]
    """Each entry is a run of terms."""
    brackets: Sequence[Term]


Part = str | Term | Matrix
"""A string is Typst maths, for a term that needs no name."""


class Sheet(Region):
    def term(self, source: str, *ingredients: Term, colour: Colour = "ink") -> Term:
        """As it arrives, its `ingredients` fly in and dissolve into it."""
        return self.placed(formula(source, colour=colour), *ingredients)

    def placed(self, text: Text, *ingredients: Term) -> Term:
        term = Term(self.box, text, ingredients)
        self.marks.append(term)
        return term

    def copy(self, original: Term) -> Term:
        """It sets out from where the original stands."""
        term = self.placed(original.place)
        term.travels = True
        return term

    def matrix(self, *rows: Sequence[Term | Sequence[Term]]) -> Matrix:
        height = f"#{MATRIX_ROW * len(rows) - 0.25}em"
        brackets = [self.term(f"stretch(\\{b}, size: {height})", colour="muted") for b in "[]"]
        return Matrix([[[e] if isinstance(e, Term) else e for e in row] for row in rows], brackets)

    def line(
        self,
        parts: Iterable[Part],
        x: float,
        middle: float,
        size: float,
        align: Literal["left", "centre", "right"] = "left",
    ) -> list[Term]:
        """Lay these out side by side, with the middle of their digits at this height."""
        items = [self.term(part) if isinstance(part, str) else part for part in parts]
        spaces = [size * SPACE * _spaced(*neighbours) for neighbours in pairwise(items)]
        runs = [self._matrix(i, size) if isinstance(i, Matrix) else _alone(i, size) for i in items]
        widths = [_width(run) for run in runs]
        x -= (sum(widths) + sum(spaces)) * {"left": 0, "centre": 0.5, "right": 1}[align]
        for run, width, space in zip(runs, widths, [*spaces, 0], strict=True):
            _shift(run, x, middle)
            x += width + space
        return [term for run in runs for term in run]

    def clear(self, *but: Term) -> list[Animation]:
        shown = (m for m in self.marks if isinstance(m, Term) and m.travels and m.wanted)
        return [move for term in shown if term not in but for move in term.hide()]

    def _matrix(self, matrix: Matrix, size: float) -> list[Term]:
        terms = _alone(matrix.brackets[0], size)
        for column in zip(*matrix.rows, strict=True):
            left = _width(terms) + size * (MATRIX_GAP if len(terms) > 1 else 0.1)
            heights = [size * MATRIX_ROW * (r - (len(column) - 1) / 2) for r in range(len(column))]
            entries = [self.line(e, 0, y, size) for e, y in zip(column, heights, strict=True)]
            widest = max(map(_width, entries))
            # Lone numbers line up on the right, and longer entries are centred.
            before = 1 if all(len(entry) == 1 for entry in entries) else 0.5
            for entry in entries:
                _shift(entry, left + before * (widest - _width(entry)), 0)
                terms += entry
        closing = _alone(matrix.brackets[1], size)
        _shift(closing, _width(terms) + size * 0.1, 0)
        return terms + closing


class Numbers(NamedTuple):
    """A number, or in brackets a column or a matrix, read row by row."""

    entries: Sequence[str]
    colour: Colour = "ink"
    columns: int = 1


class Equation(Sheet):
    """The next line of a panel, whose numbers are set as a picture's and can fly in from one."""

    def __init__(self, panel: Panel, *parts: str | Numbers, size: float = 56) -> None:
        super().__init__(panel.box)
        self._figures: list[Term] = []
        items = [self.term(part) if isinstance(part, str) else self._set(part) for part in parts]
        size *= min(1, panel.box.width / _width(self.line(items, 0, 0, size)))
        rows = max(len(item.rows) if isinstance(item, Matrix) else 1 for item in items)
        row = panel.take(size * (0.3 + MATRIX_ROW * rows))
        terms = self.line(items, row.left, row.centre[1], size)
        symbols = [term.place for term in terms if term not in self._figures]
        self.symbols = panel.mark(lambda: symbols, "symbols")
        self.numbers = [panel.mark([term.place].copy, "number") for term in self._figures]
        panel.appear()  # they have entrances of their own

    def filled_from(self, *sources: Mark | None, seconds: float = 1.2) -> Step:
        """Its symbols appear, and each number flies in from its source or, with None, fades in."""
        arrivals = (
            number.appear() if source is None else fly(source, number, seconds)
            for source, number in zip(sources, self.numbers, strict=False)
        )
        return [self.symbols.appear(), then(*arrivals, overlap=0.75)]

    def _set(self, numbers: Numbers) -> Term | Matrix:
        entries, colour, columns = numbers
        terms = [self.placed(figures(entry, colour=colour, bold=True)) for entry in entries]
        for term in terms:
            term.relative_size = FIGURES
        self._figures += terms
        rows = (terms[start : start + columns] for start in range(0, len(terms), columns))
        return self.matrix(*rows) if len(terms) > 1 else terms[0]


def arrive(terms: Iterable[Term], seconds: float = 1.0) -> list[Animation]:
    """Terms from elsewhere glide to their places; new ones appear as those land."""
    flying: list[Step] = []
    fresh: list[Step] = []
    for term in terms:
        if term.travels:
            flying.append(term.glide(seconds))
        else:
            (flying if term.ingredients else fresh).append(term.come_into_being(seconds))
    return then(flying, fresh, overlap=0.25)


def fly(source: Mark, target: Mark, seconds: float = 1.2) -> Step:
    """A copy of one mark's text travels to another's place, and that mark appears as it lands."""
    flown = Knob()

    def draw() -> list[Shape]:
        flights = zip(_texts(source)[-1:], _texts(target)[-1:], strict=False)
        return [_between(start, end, flown()) for start, end in flights]

    copy = Mark(Aside(*STAGE) if target.is_aside else STAGE, draw, "flight")
    return then(
        copy.appear(INSTANT), flown.to(1, seconds), [target.appear(INSTANT), copy.hide(INSTANT)]
    )


def _between(start: Text, end: Text, flown: float) -> Text:
    centre = mix(start.box.centre, end.box.centre, flown)
    rise = min(ARCH * math.sin(math.pi * flown), max(0, centre[1] - STAGE.top - end.size))
    colour = start.colour if flown < 0.5 else end.colour
    sized = replace(end, size=mix(start.size, end.size, flown), colour=colour)
    return sized.on_plot(centre - (0, rise))


def _texts(mark: Mark) -> list[Text]:
    return [shape for shape in mark.shapes() if isinstance(shape, Text)]


def _spaced(first: Term | Matrix, second: Term | Matrix) -> bool:
    hugs = isinstance(first, Term) and first.place.content in _HUG_NEXT
    return not (hugs or (isinstance(second, Term) and second.place.content in _HUG_LAST))


def _alone(term: Term, size: float) -> list[Term]:
    term.place = replace(term.place, size=max(size * term.relative_size, MIN_TEXT)).at(0, 0)
    return [term]


def _width(run: Sequence[Term]) -> float:
    return max(term.place.x + term.place.width for term in run)


def _shift(run: Sequence[Term], x: float, y: float) -> None:
    for term in run:
        term.place = replace(term.place, x=term.place.x + x, y=term.place.y + y)
