"""Words, numbers and formulas as shapes that fit the room they are given."""

import re
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Literal

from pca_math.dataset import Array
from pca_stage.drawing.brush import Brush
from pca_stage.drawing.shapes import Layer, patch
from pca_stage.layout import FRAME, MIN_TEXT, Box
from pca_stage.script.theme import Colour
from pca_stage.text.typeset import EM, Outline, typesetter

Align = Literal["left", "centre", "right"]

_FRACTION_BEFORE = {"left": 0.0, "centre": 0.5, "right": 1.0}
_HALF_CAP_HEIGHT = 0.36
LINE_HEIGHT = 1.3
# Chinese and Japanese break between any two characters; other scripts at spaces.
_BREAKABLE = re.compile(r"(?:[\u3040-\u9fff]|[^ \t\n\u3040-\u9fff]+) ?")


@dataclass(eq=False)
class Text:
    content: str
    outline: Outline
    size: float
    colour: Colour
    x: float = 0
    """The left end of the baseline."""
    y: float = 0
    alpha: float = 1
    backed: bool = False
    """On a plate of background colour, for text inside a plot."""
    is_formula: bool = False
    layer: Layer = Layer.TEXT
    shortened: bool = False

    @property
    def width(self) -> float:
        return self.outline.advance * self.size / EM

    @cached_property
    def box(self) -> Box:
        scale = self.size / EM
        top, bottom = self.y + self.outline.top * scale, self.y + self.outline.bottom * scale
        ink = Box(self.x, top, self.x + self.width, bottom)
        return ink.inset(-4, -3) if self.backed else ink

    def at(self, x: float, middle: float, align: Align = "left") -> "Text":
        """Placed so that the middle of its capitals is level with `middle`."""
        left = x - self.width * _FRACTION_BEFORE[align]
        return replace(self, x=left, y=middle + _HALF_CAP_HEIGHT * self.size)

    def inside(self, box: Box, align: Align = "left") -> "Text":
        return self.at(box.left + box.width * _FRACTION_BEFORE[align], box.centre[1], align)

    def standing_on(self, middle: float, bottom: float) -> "Text":
        """Placed by its ink, for a formula, whose baseline says little."""
        lift = self.outline.bottom * self.size / EM
        return replace(self, x=middle - self.width / 2, y=bottom - lift)

    def on_plot(self, centre: Array, alpha: float = 1) -> "Text":
        placed = self.at(centre[0], centre[1], "centre")
        if self.is_formula:
            placed = self.standing_on(centre[0], centre[1] + self.box.height / 2)
        return replace(placed, backed=True, alpha=alpha)

    def paint(self, brush: Brush) -> None:
        if self.backed:
            patch(self.box, "background", 0.82 * self.alpha).paint(brush)
        for role, path in self.outline.fills.items():
            brush.dip(role or self.colour, self.alpha)
            brush.stencil(path, self.x, self.y, self.size / EM)


def words(
    content: str,
    size: float = 32,
    colour: Colour = "ink",
    bold: bool = False,
    room: float = FRAME.width,
) -> Text:
    """One line. To fit `room` it shrinks, as far as the smallest size, then loses its middle."""
    outline = typesetter().words(content, bold)
    size = _size_to_fit(outline, size, room)
    shown, keep = content, len(content)
    while outline.advance * size / EM > room + 0.5 and keep > 2:
        keep = max(2, min(keep - 1, int(keep * room / (outline.advance * size / EM))))
        shown = f"{content[: keep - keep // 3]}…{content[len(content) - keep // 3 :]}"
        outline = typesetter().words(shown, bold)
    return Text(shown, outline, size, colour, shortened=shown != content)


def figures(content: str, size: float = 34, colour: Colour = "ink", bold: bool = False) -> Text:
    """A number that may change in every frame."""
    return Text(content, typesetter().figures(content, bold), size, colour)


def formula(source: str, size: float = 52, colour: Colour = "ink", room: float = 1728) -> Text:
    outline = typesetter().formula(source)
    return Text(source, outline, _size_to_fit(outline, size, room), colour, is_formula=True)


def paragraph(content: str, size: float, colour: Colour, room: float) -> list[Text]:
    space = figures(" ", size).width
    lines: list[list[str]] = []
    used = room
    for word in _BREAKABLE.findall(content):
        width = words(word.strip(), size).width
        if used + width > room:
            lines.append([])
            used = 0
        lines[-1].append(word)
        used += width + space * word.endswith(" ")
    return [words("".join(line).strip(), size, colour, room=room) for line in lines]


def _size_to_fit(outline: Outline, size: float, room: float) -> float:
    return max(min(size, room * EM / max(outline.advance, 1)), min(size, MIN_TEXT))
