"""Which of a script's labels a finished picture shows, and where."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import reduce

from manim import Mobject

from pca_explainer.job.tasks import SeenLabel
from pca_math.errors import InputError
from pca_stage.layout import FRAME, HEADLINE, KICKER, Box
from pca_stage.mark import Mark
from pca_stage.script.facts import Facts
from pca_stage.text.lettering import Text

MOST_LINES = 4


class LabelsSeen:
    """Listens in on the facts, since only a scene knows the values that it gives a label."""

    def __init__(self, facts: Facts) -> None:
        self._filled: dict[str, tuple[str, dict[str, str]]] = {}
        label = facts.label

        def noted(name: str, **values: str) -> str:
            text = label(name, **values)
            self._filled[text] = name, facts.values | values
            return text

        facts.label = noted  # type: ignore[method-assign]
        for name in (*facts.setting.common.labels, *facts.script.labels):
            with suppress(InputError):  # the facts may have filled it in already
                noted(name)

    def among(self, mobjects: Sequence[Mobject]) -> list[SeenLabel]:
        marks = (mark for mark in mobjects if isinstance(mark, Mark) and mark.opacity.value > 0)
        shapes = (s for m in marks if m.region != HEADLINE for s in m.shapes())
        texts = [s for s in shapes if isinstance(s, Text) and s.alpha and not KICKER.holds(s.box)]
        seen: dict[str, SeenLabel] = {}
        for content, box in _phrases(texts):
            if content in self._filled:
                name, values = self._filled[content]
                seen.setdefault(name, SeenLabel(name, values, _as_fractions(box)))
        return list(seen.values())


def _as_fractions(box: Box) -> list[float]:
    sizes = (FRAME.width, FRAME.height) * 2
    return [float(edge / size) for edge, size in zip(box, sizes, strict=True)]


def _phrases(texts: list[Text]) -> Iterator[tuple[str, Box]]:
    """Each text, each part of one, and each run of lines that may be one text wrapped."""
    for start, text in enumerate(texts):
        for part in (*re.split(r"\s+·\s+", text.content), *re.split("[,:] ", text.content)):
            yield part, text.box
        for end in range(start + 1, min(start + MOST_LINES, len(texts)) + 1):
            run = texts[start:end]
            yield " ".join(line.content for line in run), reduce(Box.union, (t.box for t in run))
