"""Unit arrows all round, which C carries off their lines: all but two."""

import math

import numpy as np

from pca_math.pair import directions, mapped
from pca_scenes.maths.plot import Plot, Reading
from pca_stage.callout import callout
from pca_stage.framing import ORIGIN
from pca_stage.knob import Derived, Knob, Step, mix, then
from pca_stage.mark import Mark, hide, passing, show
from pca_stage.plane import ACROSS
from pca_stage.text.lettering import formula

FAN = 20


class Fan:
    def __init__(self, plot: Plot) -> None:
        pair, plane, self._plot = plot.pair, plot.plane, plot
        self._applied, self._unit = Knob(), math.sqrt(plot.facts.gain)
        self._stretch = pair.covariance / plot.facts.gain
        self._units = units = self._unit * directions(FAN, pair.tilt)
        self._map = Derived(lambda: mix(np.eye(2), self._stretch, self._applied()))
        self._eigen = Derived(lambda: mapped(self._unit * pair.fit.components, self._map()))
        self._one = Derived(lambda: mapped(self._unit * ACROSS, self._map()))
        self._arrows: list[Mark] = [
            plane.arrows(lambda: mapped(units, self._map()), "muted", 3.5),
            plane.stubs(ORIGIN, units, "residual", 1.5),
            plane.arrows(self._one, "ink", 8),
        ]
        self._circle = plane.ellipse(self._unit * np.eye(2), "residual")
        self._half = units[np.arange(-(FAN // 4), FAN // 4 + 1)]
        """What the close-up holds, to set off the two arrows that stay."""
        self._swinging = plane.arrows(lambda: mapped(self._half, self._map()), "residual", 2.5)

    def open(self) -> Step:
        whole = self._plot.shots.to(self._units, mapped(self._units, self._stretch), panel=True)
        return then(whole, show([*self._arrows, self._circle]))

    def multiply(self, seconds: float = 2.5) -> Step:
        return self._applied.to(1, seconds)

    def rewind(self) -> Step:
        return self._applied.to(0)

    def read_one_arrow(self) -> Reading:
        plot = self._plot
        guides, numbers = plot.chapter.coordinates(
            plot.plane, self._one, lambda value: plot.facts.number(value * self._unit), "ink"
        )
        return Reading(show(passing(guides, numbers)), numbers)

    def find_those_that_stay(self) -> Step:
        plot, held = self._plot, mapped(self._half, self._stretch)
        staying = passing(self._circle, self._staying(0), self._staying(1))
        return then(
            [self.rewind(), hide(self._arrows), show([self._swinging, *staying])],
            [plot.shots.to(self._units, held, panel=True, seconds=2), self.multiply(3)],
        )

    def name(self) -> Step:
        return [self._swinging.hide(1), show(passing(self._name(0), self._name(1)))]

    def _staying(self, j: int) -> list[Mark]:
        plane, role = self._plot.plane, f"pc{j + 1}"
        return [
            plane.arrows(lambda: self._eigen()[j], role, 9),
            plane.line(self._plot.pair.fit.components[j], role, dashed=True, width=2),
        ]

    def _name(self, j: int) -> Mark:
        text, tips = formula(f"pc{j + 1}(lambda_{j + 1} v_{j + 1})", 56), self._eigen()
        clear_of_axes = max(0.8, 0.5 * self._unit / float(np.hypot(*tips[j])))
        return callout(
            self._plot.plane, text, lambda: clear_of_axes * self._eigen()[j], -tips[1 - j], 20
        )
