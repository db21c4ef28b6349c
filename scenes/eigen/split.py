"""The picture of this chapter: v, Cv, and Cv's parts along v and sideways."""

import math
from dataclasses import replace
from typing import Any

import numpy as np
from manim.utils.rate_functions import smoothstep

from pca_math.dataset import Array
from pca_math.pair import direction, directions
from pca_scenes.eigen.facts import EigenFacts
from pca_stage.callout import callout
from pca_stage.drawing.shapes import Layer, Lines, Shape, arrow
from pca_stage.framing import ORIGIN
from pca_stage.knob import Derived, Knob, mix
from pca_stage.layout import STAGE
from pca_stage.mark import Mark
from pca_stage.plane import Plane
from pca_stage.script.theme import Colour
from pca_stage.text.lettering import figures, formula, words

SIDEWAYS = "group1"
"""No group is ever in this picture."""


class Split:
    def __init__(self, facts: EigenFacts, plane: Plane) -> None:
        self.facts, self.plane = facts, plane
        self.angle, self.multiplied, self.in_valley = Knob(facts.start), Knob(), Knob()
        self.rounds = Knob()
        """Multiplications by C. Once they start, they turn v in place of `angle`."""
        heading = Derived(self._heading)
        self.parts = Derived(lambda: facts.parts(heading()))
        self.v = Derived(lambda: direction(heading()))
        self.left = Derived(lambda: direction(heading() + math.pi / 2))
        self.foot = Derived(lambda: self.v() * self.parts()[0] / facts.gain)
        self.image = Derived(lambda: facts.pair.covariance @ self.v() / facts.gain)
        self.tip = Derived(lambda: mix(self.v(), self.image(), self.multiplied()))

        dashes = directions(72)
        self.circle = plane.stubs(dashes[::2], dashes[1::2], width=3)
        self.along = plane.growing(self._band, "along")
        self.sideways = plane.arrows(self.image, SIDEWAYS, 8, start=self.foot)
        self.corner = plane.right_angle(
            self.foot, lambda: -self.v(), lambda: self.image() - self.foot()
        )
        self.cv_arrow = plane.mark(lambda: self._under_v(self.tip(), "points", 8), "Cv")
        self.trail = plane.mark(self._trail, "trail")
        self.v_arrow = plane.arrows(self.v, "ink", 8)
        self.v_name = self.name_v(-facts.uphill)

    def colour(self) -> Colour:
        return "pc1", "pc2", self.in_valley()

    def reach(self, *angles: float, beyond: float = 0) -> Array:
        """What a view must hold while v turns through these angles, with room past the foot."""
        held = [0.45 * directions(4)]
        for angle in np.linspace(min(angles), max(angles), 13):
            with self.angle.held_at(angle), self.rounds.held_at(0):
                held += [self.v(), self.foot() + beyond * self.v(), self.image()]
        return np.vstack(held)

    def name_v(self, side: float) -> Mark:
        """`side` is 1 for the left of the arrow, or −1."""
        name = formula("v", 64)
        return callout(self.plane, name, lambda: 0.55 * self.v(), lambda: side * self.left(), 18)

    def name_cv(self, side: float) -> Mark:
        name = formula("C v", 64, "points")
        return callout(self.plane, name, lambda: 0.7 * self.tip(), lambda: side * self.left(), 26)

    def equation(self, component: int) -> Mark:
        source = f"points(C v) = pc{component}(lambda_{component}) v"
        return callout(
            self.plane,
            formula(source, 76),
            lambda: 0.5 * self.image(),
            lambda: self.facts.uphill * self.left(),
            30,
        )

    def nudge(self, length: float) -> list[Mark]:
        """A short arrow, d, sideways from the tip of v as it stands."""
        tail, step = self.v(), length * self.facts.uphill * self.left()
        # Its name keeps to the end of d that v's line is not on.
        name = callout(self.plane, formula("d", 56), lambda: 2 * tail + step - self.v(), tail, 8)
        return [self.plane.arrows(tail + step, "ink", 5, start=tail), name]

    def reminder(self) -> Mark:
        """The formula being drawn, in the corner that the arrows leave free."""
        text = formula("pc1(v^top C v) = v dot points(C v)", 68)
        y = STAGE.top + 60 if self.facts.uphill > 0 else STAGE.bottom - 60
        return self.plane.mark(
            lambda: [text.on_plot(np.array([STAGE.left + text.width / 2 + 6, y]))]
        )

    def name_along(self, side: float) -> Mark:
        facts = self.facts
        text = Derived(lambda: facts.label("along_is", variance=facts.number(self.parts()[0])))
        return callout(
            self.plane,
            lambda: figures(text(), 36, self.colour(), bold=True),
            lambda: mix(self.v(), self.foot(), 0.6),
            lambda: side * self.left(),
            20,
        )

    def name_sideways(self, label: str) -> Mark:
        name = words(self.facts.label(label), 36, SIDEWAYS, bold=True, room=480)
        return callout(self.plane, name, lambda: (self.foot() + self.image()) / 2, self.v, 20)

    def _heading(self) -> float:
        if not self.rounds():
            return self.angle()
        done, phase = divmod(self.rounds(), 1)
        before, after = (self.facts.iterates[int(done) + step] for step in (0, phase > 0))
        return mix(before, after, smoothstep(2 * phase - 1))

    def _trail(self) -> list[Shape]:
        """Where v has been, and this round's Cv: it grows out of v, then shrinks to length one."""
        done, phase = divmod(self.rounds(), 1)
        facts = self.facts
        past = [direction(angle) for angle in facts.iterates[: int(done) + 1]]
        shapes = [shape for v in past for shape in self._under_v(v, "residual", 4)]
        *earlier, image = (facts.pair.covariance @ v / facts.gain for v in past)
        shapes += [shape for cv in earlier for shape in self._under_v(cv, "points", 3)]
        if phase:
            grown = mix(past[-1], image, smoothstep(2.5 * phase))
            tip = mix(grown, image / np.linalg.norm(image), smoothstep(2 * phase - 1))
            shapes += self._under_v(tip, "points", 8)
        return shapes

    def _under_v(self, tip: Array, colour: Colour, width: float) -> list[Shape]:
        parts: list[Any] = arrow(self.plane.pixels(ORIGIN), self.plane.pixels(tip), colour, width)
        return [replace(part, layer=Layer.DOTS) for part in parts]

    def _band(self, grown: float) -> list[Shape]:
        ends = self.plane.pixels(np.array([ORIGIN, self.foot() * grown]))
        return [Lines(ends[0], ends[1], self.colour(), 22, 0.7)]
