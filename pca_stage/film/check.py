"""Finds what a viewer would wince at: things out of place, text over text, tiny text."""

from collections.abc import Iterator, Sequence
from itertools import combinations
from typing import NamedTuple

from manim import Mobject

from pca_stage.drawing.shapes import NOWHERE, Shape
from pca_stage.layout import MIN_TEXT, Box
from pca_stage.mark import Mark
from pca_stage.script.names import CUT
from pca_stage.text.lettering import Text
from pca_stage.text.typeset import typesetter

# Half a line's width, or a marker's edge, may cross a region's border.
SLACK = 6
OF_NAMES = {"names", "tags", "line", "shape key", "first plot"}
"""The marks that show a table's names."""


class Fault(NamedTuple):
    what: str
    where: Box


def layout_faults(mobjects: Sequence[Mobject]) -> list[Fault]:
    faults = [
        Fault(f"{_name(shape, mark)} leaves its region", shape.box)
        for shape, mark in _seen(mobjects)
        if shape.box != NOWHERE and not mark.region.inset(-SLACK).holds(shape.box)
    ]
    for text in undrawable_texts(mobjects):
        faults.append(Fault(f"no installed font can draw all of '{text.content}'", text.box))
    texts = _texts(mobjects)
    for text in texts:
        if text.size < MIN_TEXT:
            faults.append(Fault(f"'{text.content}' is under {MIN_TEXT} px", text.box))
    for first, second in combinations(texts, 2):
        if first.box.inset(1).overlaps(second.box.inset(1)):
            what = f"'{first.content}' overlaps '{second.content}'"
            faults.append(Fault(what, first.box.union(second.box)))
    return faults


def shortened_texts(mobjects: Sequence[Mobject]) -> list[Fault]:
    """Names lose words before they are set; a teacher's own headline may just trail off."""
    seen = ((shape, mark) for shape, mark in _seen(mobjects) if isinstance(shape, Text))
    cut = (t for t, mark in seen if t.shortened or (CUT in t.content and mark.name in OF_NAMES))
    return [Fault(f"'{text.content}' is cut short to fit", text.box) for text in cut]


def undrawable_texts(mobjects: Sequence[Mobject]) -> list[Text]:
    return [text for text in _texts(mobjects) if text.content in typesetter().undrawable]


def _seen(mobjects: Sequence[Mobject]) -> Iterator[tuple[Shape, Mark]]:
    for mark in (m for m in mobjects if isinstance(m, Mark) and m.opacity.value > 0):
        for shape in mark.shapes():
            if not isinstance(shape, Text) or (shape.alpha and shape.content):
                yield shape, mark


def _texts(mobjects: Sequence[Mobject]) -> list[Text]:
    return [shape for shape, _ in _seen(mobjects) if isinstance(shape, Text)]


def _name(shape: Shape, mark: Mark) -> str:
    return f"'{shape.content}'" if isinstance(shape, Text) else mark.name
