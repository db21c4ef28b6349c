"""Words beside their numbers: a few with names, or hundreds as stripes."""

from collections.abc import Sequence

import numpy as np

from pca_math.dataset import Array
from pca_stage.drawing.shapes import Pixels, Shape, patch
from pca_stage.formats import fixed
from pca_stage.layout import STAGE
from pca_stage.mark import Mark
from pca_stage.text.lettering import figures, words


def table(
    headings: Sequence[str], names: Sequence[str], colours: Sequence[str], values: Array
) -> list[Mark]:
    """The headings, then a mark for each row. Values run from 0 to 1."""
    top, *rows = STAGE.rows(*[1] * (len(names) + 1), gap=6)
    widths = (1.1, *[1] * len(headings))
    tops = zip(headings, top.columns(*widths, gap=6)[1:], strict=True)
    heads = [words(h, 32, "muted", room=cell.width).inside(cell, "centre") for h, cell in tops]
    marks = [Mark(STAGE, lambda: heads)]
    for name, colour, numbers, row in zip(names, colours, values, rows, strict=True):
        first, *cells = row.columns(*widths, gap=6)
        shapes: list[Shape] = [words(name, 34, colour, True, first.width).inside(first)]
        for number, cell in zip(numbers, cells, strict=True):
            entry = figures(fixed(number, 1), 30, "ink" if number else "muted")
            shapes += [patch(cell, ("grid", "points", 0.36 * number)), entry.inside(cell, "centre")]
        marks.append(Mark(STAGE, shapes.copy))
    return marks


def stripes(names: Sequence[str], colours: Sequence[str], values: Array) -> list[Mark]:
    """A mark for each row: its name, then a stripe for every one of its numbers."""
    reach = np.quantile(np.abs(values), 0.98) or 1
    marks = []
    rows = STAGE.rows(*[1] * max(len(names), 6), gap=22)
    for name, colour, numbers, row in zip(names, colours, values, rows, strict=False):
        first, strip = row.columns(1.1, 8, gap=6)
        shapes: list[Shape] = [
            words(name, 34, colour, True, first.width).inside(first),
            Pixels(numbers[None] / reach, strip, "points", "negative"),
        ]
        marks.append(Mark(STAGE, shapes.copy))
    return marks
