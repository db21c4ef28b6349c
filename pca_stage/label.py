"""A name beside what it names: on one line or, if it is long, on a few."""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from pca_math.dataset import Array
from pca_stage.layout import MIN_TEXT
from pca_stage.script.names import shortened
from pca_stage.script.theme import Colour
from pca_stage.text.lettering import Align, Text, figures, words

MOST_LINES = 3


class Label:
    def __init__(self, *lines: Text) -> None:
        self.lines, self.colour = lines, lines[0].colour
        self.width, self.size = max(line.width for line in lines), lines[0].size
        # Far enough apart for tails and accents, and for the plate behind each line.
        steps = [
            max(1.2 * self.size, upper.box.bottom - lower.box.top + 5)
            for upper, lower in pairwise(lines)
        ]
        self._drops = np.cumsum([0, *steps]) - sum(steps) / 2
        self.depth = sum(steps)
        """From the middle of its first line to that of its last."""

    def at(self, x: float, middle: float, align: Align) -> list[Text]:
        placed = zip(self.lines, self._drops, strict=True)
        return [line.at(x, middle + drop, align) for line, drop in placed]

    def on_plot(self, centre: Array, alpha: float = 1) -> list[Text]:
        placed = zip(self.lines, self._drops, strict=True)
        return [line.on_plot(centre + (0, drop), alpha) for line, drop in placed]


def labels(
    names: Sequence[str],
    room: float,
    size: float = MIN_TEXT,
    colour: str | Sequence[Colour] = "ink",
    bold: bool | Sequence[bool] = False,
    among: Sequence[str] = (),
    most: int = MOST_LINES,
) -> list[Label]:
    """Names that are shown together. One too long for `most` lines keeps what sets it apart."""
    colours = [colour] * len(names) if isinstance(colour, str) else colour
    bolds, heavy = np.broadcast_to(bold, len(names)).tolist(), bool(np.any(bold))

    def fits(name: str) -> bool:
        lines = _broken(name, room, heavy)
        return len(lines) <= most and all(_width(line, heavy) <= room for line in lines)

    found = []
    for name, tone, thick in zip(shortened(names, fits, among), colours, bolds, strict=True):
        lines = _evenly_broken(name, room, heavy)
        own = size if len(lines) == 1 else MIN_TEXT
        found.append(Label(*(words(line, own, tone, thick, room) for line in lines)))
    return found


def _width(line: str, bold: bool) -> float:
    """Word by word, for each new text is slow to set."""
    space = figures(" ", MIN_TEXT).width
    return sum(words(word, MIN_TEXT, bold=bold).width + space for word in line.split()) - space


def _broken(name: str, room: float, bold: bool) -> list[str]:
    lines = name.split()[:1] or [""]
    for word in name.split()[1:]:
        if _width(longer := f"{lines[-1]} {word}", bold) <= room:
            lines[-1] = longer
        else:
            lines.append(word)
    return lines


def _evenly_broken(name: str, room: float, bold: bool) -> list[str]:
    """Into as few lines as the room allows, and those as narrow as can be."""
    lines = _broken(name, room, bold)
    if len(lines) == 1:
        return [name]
    tries = (_broken(name, room * part, bold) for part in np.linspace(0.5, 1, 11))
    return next(even for even in tries if len(even) == len(lines))
