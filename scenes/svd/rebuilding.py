"""The cloud rebuilt from a round one: large, as it happens, and as three stages side by side."""

from functools import partial

import numpy as np

from pca_math.dataset import Array
from pca_math.pair import directions, mapped, rotation
from pca_scenes.svd.facts import SvdFacts
from pca_stage.cloud_chapter import OUTLINE_SPREADS
from pca_stage.drawing.shapes import Shape
from pca_stage.framing import Framing
from pca_stage.knob import Derived, Knob, Live, Step, mix, then
from pca_stage.layout import STAGE, Box
from pca_stage.mark import Mark, hide, show
from pca_stage.plane import Plane
from pca_stage.text.lettering import formula, words

CAPTION = 56
ROUND_WIDTH = 0.45
"""Of the stretched cloud beside it: a U that filled its plot would seem to be squashed."""


class Rebuilding(Plane):
    """U, multiplied by as much of Σ and Vᵀ as its knobs say."""

    def __init__(
        self, box: Live[Box], facts: SvdFacts, stage: int = 0, widest: float = np.inf
    ) -> None:
        """At stage 0 the cloud is round, at 1 stretched, and at 2 turned.

        Magnified, U is at most `widest` times as wide as the stretched cloud is drawn.
        """
        self.facts, self._widest = facts, widest
        self.round, self.stretches, _ = facts.cloud
        self.stretched = [Knob(stage > 0), Knob(stage > 0)]
        self.turned, self.magnified = Knob(stage > 1), Knob()
        self.matrix = Derived(self._matrix)
        self.radius = OUTLINE_SPREADS / np.sqrt(facts.cloud_data.rows - 1)
        self.data = self.round * self.stretches @ facts.cloud.right
        self._round_extent = np.vstack([self.round, self.radius * directions(24)])
        turns = (rotation(facts.tilt * part) for part in np.linspace(0, 1, 7))
        corners = [
            Box.around(mapped(self._round_extent * self.stretches, t)).corners for t in turns
        ]
        self._extent = np.vstack(corners)
        super().__init__(box, self._framing)
        self.dots = self.cloud(
            lambda: mapped(self.round, self.matrix()),
            size=lambda: (self.box.height / STAGE.height) ** 0.75,
        )

    def _matrix(self) -> Array:
        stretches = mix(1, self.stretches, np.array([knob() for knob in self.stretched]))
        return rotation(self.facts.tilt * self.turned()) * stretches

    def _framing(self) -> Framing:
        """Holds the data, and U too: in small units, U is the larger."""
        present = mapped(self._round_extent, self.matrix())
        whole = Framing.around_origin(self.box, self._extent, present, margin=14).scale
        close = Framing.around_origin(self.box, present, margin=14).scale
        of_data = Framing.around_origin(self.box, self._extent, margin=14).scale
        close = min(close, self._widest * self.stretches[0] * of_data)
        return Framing(whole * (close / whole) ** self.magnified())

    def outline(self) -> Mark:
        return self.ellipse(lambda: self.radius * self.matrix().T, "muted")

    def own_axes(self) -> list[Mark]:
        """Two arrows that the stretch and the turn carry along."""
        return [self.arrows(partial(self._tip, axis), f"pc{axis + 1}") for axis in (0, 1)]

    def final_axes(self) -> list[Mark]:
        """Where those arrows end up."""
        tips = self.radius * self.stretches[:, None] * self.facts.cloud.right
        return [self.arrows(tip, f"pc{j}") for j, tip in enumerate(tips, start=1)]

    def _tip(self, axis: int) -> Array:
        return self.radius * self.matrix()[:, axis]

    def stretch(self, seconds: float) -> list[Step]:
        return [knob.to(1, seconds) for knob in self.stretched]


class Stages:
    """Three small plots, which give up the top of the stage to the algebra."""

    def __init__(self, facts: SvdFacts) -> None:
        self.facts, self.lowered = facts, Knob()
        self.planes = [
            Rebuilding(partial(self._plot, k), facts, max(0, k - 1), ROUND_WIDTH) for k in range(3)
        ]
        self.planes[0].magnified.value = self.planes[1].magnified.value = 1
        self.pictures = [[plane.dots, plane.outline(), *plane.own_axes()] for plane in self.planes]
        names = (("U", "round"), ("U Sigma", "stretched"), ("U Sigma V^top", "turned"))
        self.captions = [self._caption(k, source, name) for k, (source, name) in enumerate(names)]

    def appear(self) -> Step:
        first, second, third = (
            show([*p, c]) for p, c in zip(self.pictures, self.captions, strict=True)
        )
        stretching: Step = [self.planes[1].stretch(1.2), self.planes[1].magnified.to(0, 1.2)]
        turning = self.planes[2].turned.to(1, 1.2)
        return then(first, then(second, stretching), then(third, turning), overlap=0.4)

    def hide(self) -> Step:
        """And stand ready to appear again."""
        second, third = self.planes[1:]
        undoing: Step = [
            knob.to(0, 0.05) for knob in (*second.stretched, third.turned, self.lowered)
        ]
        marks = [*self.captions, *(mark for picture in self.pictures for mark in picture)]
        self.captions[1] = self._caption(1, "U Sigma", "stretched")
        return then(hide(marks), [undoing, second.magnified.to(1, 0.05)])

    def pick_out(self, stage: int | None) -> Step:
        pictures = enumerate(self.pictures)
        return [m.dim_to(1 if stage in (k, None) else 0.25) for k, marks in pictures for m in marks]

    def rename(self, stage: int, source: str, name: str) -> Step:
        old, self.captions[stage] = self.captions[stage], self._caption(stage, source, name)
        return then(old.hide(), self.captions[stage].appear())

    def _slot(self, stage: int) -> Box:
        return STAGE.trim(top=mix(170, 350, self.lowered())).columns(4, 5, 5, gap=24)[stage]

    def _plot(self, stage: int) -> Box:
        return self._slot(stage).trim(bottom=CAPTION)

    def _caption(self, stage: int, source: str, name: str) -> Mark:
        slot, symbol = self._slot(stage), formula(source, 46)
        text = words(self.facts.label(name), 32, "muted", room=slot.width - symbol.width - 24)
        left, middle = slot.centre[0] - (symbol.width + 24 + text.width) / 2, slot.bottom - 24
        shapes: list[Shape] = [
            symbol.at(left, middle),
            text.at(left + symbol.width + 24, middle + 4),
        ]
        return Mark(STAGE, shapes.copy, "caption")
