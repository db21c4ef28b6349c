"""The kept variance as a bar, divided among the components before the turn and after it."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from pca_math.dataset import Array
from pca_scenes.factors.facts import FactorsFacts
from pca_stage.drawing.shapes import Layer, Lines, Shape, patch
from pca_stage.knob import Knob, Step, mix, then
from pca_stage.layout import STAGE, Box
from pca_stage.mark import Region
from pca_stage.script.theme import PC_ROLES, Colour, group_style
from pca_stage.text.lettering import figures, words

UPPER, LOWER, HEIGHT = 330, 670, 150
REST = 250
"""The least room that is left for the variance that is not kept, and for the total."""


class Shares(Region):
    def __init__(self, facts: FactorsFacts) -> None:
        super().__init__(STAGE)
        self.facts, kept = facts, range(facts.kept)
        self._old = [PC_ROLES[k] if k < 2 else "muted" for k in kept]
        self._new = [group_style(k)[0] for k in kept]
        self._width = STAGE.width - REST

    def before(self) -> Step:
        facts, edge = self.facts, STAGE.left + self._width
        names = [facts.name_of(k, "principal") for k in range(facts.kept)]
        total: list[Shape] = [
            Lines(
                np.array([edge, UPPER - 30]),
                np.array([edge, LOWER + HEIGHT + 30]),
                "ink",
                3,
                dashed=True,
            ),
            figures(facts.values["total"], 56, bold=True).at(edge + 24, 550),
            words(facts.label("in_all"), 32, "muted", room=REST - 24).at(edge + 24, 606),
        ]

        def draw(grown: float) -> list[Shape]:
            return self._bar(
                "before", UPPER, facts.before.shares, self._old, names, grown**4, grown
            )

        return then(self.growing(draw, "shares").appear(), self.mark(lambda: total).appear())

    def after(self) -> Step:
        facts, lowered, turned = self.facts, Knob(), Knob()
        names = [facts.name_of(k) for k in range(facts.kept)]

        def draw() -> list[Shape]:
            shares = mix(facts.before.shares, facts.after.shares, turned())
            colours = [(a, b, turned()) for a, b in zip(self._old, self._new, strict=True)]
            return self._bar(
                "after", mix(UPPER, LOWER, lowered()), shares, colours, names, turned()
            )

        return then([self.mark(draw, "shares").appear(0.2), lowered.to(1)], turned.to(1, 1.8))

    def _bar(
        self,
        title: str,
        top: float,
        shares: Array,
        colours: Sequence[Colour],
        names: Sequence[str],
        legible: float,
        grown: float = 1,
    ) -> list[Shape]:
        edges = STAGE.left + grown * self._width * np.cumsum([0, *shares]) / shares.sum()
        texts = [words(self.facts.label(title), 34, "muted").at(STAGE.left, top - 40)]
        shapes: list[Shape] = []
        for left, right, share, colour, name in zip(
            edges, edges[1:], shares, colours, names, strict=False
        ):
            part = Box(left, top, max(left, right - 4), top + HEIGHT)
            shapes.append(patch(part, colour, layer=Layer.FILL))
            size = 48 if part.width > 200 else 28
            lines = (
                words(name, size, "background", True),
                figures(self.facts.part(share), size, "background"),
            )
            if max(line.width for line in lines) + 8 < part.width:
                x, y = part.centre
                texts += [
                    line.at(x, y + size * dy, "centre")
                    for line, dy in zip(lines, (-0.6, 0.6), strict=True)
                ]
        return shapes + [replace(text, alpha=legible) for text in texts]
