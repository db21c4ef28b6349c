"""What surrounds every picture: chapter title, credit, logo, headline, footnote and captions."""

from collections.abc import Sequence

from manim import Animation

from pca_stage.drawing.picture import Picture
from pca_stage.drawing.shapes import Shape
from pca_stage.knob import Knob, then
from pca_stage.layout import CAPTIONS, FOOTNOTE, HEADLINE, KICKER, MIN_TEXT, Aside, Box
from pca_stage.mark import Mark
from pca_stage.script.captions import cues
from pca_stage.script.record import Sentence
from pca_stage.text.lettering import Align, words

LOGO = Aside(1584, 32, 1824, 104)


class Titles:
    def __init__(self, title: str, credit: str, logo: bytes | None) -> None:
        corner = [Picture.inside(logo, LOGO, to_the_right=1)] if logo else []
        kicker = KICKER._replace(right=corner[0].box.left - 24) if corner else KICKER
        credit_room = min(words(credit, MIN_TEXT).width + 1, kicker.width * 0.7)
        title_box, credit_box = kicker.columns(kicker.width - 48 - credit_room, credit_room)
        self.top_row = [
            _line(title.upper(), title_box, MIN_TEXT, "muted", bold=True),
            _line(credit, credit_box, MIN_TEXT, "muted", align="right"),
            Mark(LOGO, lambda: corner, "logo"),
        ]
        self._lines: dict[Box, tuple[str, Mark]] = {}

    def headline(self, content: str) -> list[Animation]:
        return self._swap(content, headline_mark(content))

    def footnote(self, *parts: str) -> list[Animation]:
        """A line under the picture that says which data it shows."""
        content = _joined(parts)
        return self._swap(content, _line(content, FOOTNOTE, MIN_TEXT, "muted"))

    def _swap(self, content: str, mark: Mark) -> list[Animation]:
        shown, old = self._lines.get(mark.region, (None, None))
        if content == shown:
            return []
        self._lines[mark.region] = (content, mark)
        return then([] if old is None else old.hide(0.2), mark.appear(0.3))


def fits_in_footnote(*parts: str) -> bool:
    return not words(_joined(parts), MIN_TEXT, room=FOOTNOTE.width).shortened


def headline_mark(content: str) -> Mark:
    return _line(content, HEADLINE, 56, "ink", bold=True)


def captions_mark(spoken: Sequence[Sentence], clock: Knob) -> Mark:
    rows = CAPTIONS.trim(top=8, bottom=22).rows(1, 1, gap=0)
    timed: list[tuple[float, float, list[Shape]]] = []
    for cue in reversed(cues(spoken)):
        lines = zip(cue.lines, rows, strict=False)
        shapes: list[Shape] = [words(line, 38).inside(row, "centre") for line, row in lines]
        timed.append((cue.start, cue.end + 0.3, shapes))
    return Mark(
        CAPTIONS, lambda: next((s for start, end, s in timed if start <= clock() < end), [])
    )


def _joined(parts: Sequence[str]) -> str:
    return "  ·  ".join(filter(None, parts))


def _line(
    content: str, box: Box, size: float, colour: str, bold: bool = False, align: Align = "left"
) -> Mark:
    return Mark(box, lambda: [words(content, size, colour, bold, box.width).inside(box, align)])
