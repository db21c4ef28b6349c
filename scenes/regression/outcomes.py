"""The leaves' two outcomes: age, whose sheet rocks as they are resampled, and shade."""

from itertools import chain

import numpy as np
from manim import linear

from pca_math.dataset import Array
from pca_math.pair import direction
from pca_math.regression import Linear, least_squares, on_components
from pca_scenes.regression.facts import DRAWS, MAGNIFIED, RegressionFacts
from pca_scenes.regression.terrain import LENGTH, REACH, WIDTH, Terrain, between
from pca_stage.callout import callout
from pca_stage.framing import ORIGIN
from pca_stage.knob import Knob, Step, mix, then
from pca_stage.mark import Mark, hide, passing, show
from pca_stage.plane import ACROSS, UP
from pca_stage.text.lettering import words

RADIUS = 9
NEW_LEAVES = ("ink", "diamond"), ("negative", "square")
TURN, TILT, NEARLY_EDGE_ON = 4, 66, 84


class Age(Terrain):
    name, unit, tallest, half_width = "age", 0.075, 3.9, 2.0

    def __init__(self, facts: RegressionFacts) -> None:
        super().__init__(facts, facts.age)
        self._draw, self.dropped = Knob(), Knob()
        self.predicted: list[Mark] = []
        self.arrows: list[Mark] = []
        """Those that climb the sheet."""

    def fitted(self) -> Linear:
        sample = self.facts.sides, self.outcome, self._counts()
        on_pc1 = on_components(self.facts.fit, 1, *sample)
        return between(least_squares(*sample), on_pc1, self.dropped())

    def radii(self) -> Array:
        return RADIUS * np.sqrt(self._counts())

    def name_the_correlation(self) -> Step:
        text = words(self.facts.label("correlation_is"), 36, bold=True)
        return callout(self.plane, text, np.array([-2.0, 1.5]), UP).passing().appear()

    def lay_down(self) -> Step:
        return self.floor.view(TURN, TILT)

    def sway(self) -> Step:
        return then(self.floor.view(TURN + 12, TILT, 2), self.floor.view(TURN, TILT, 2))

    def look_along_the_cloud(self) -> Step:
        return self.floor.view(86 - self.tilt_of_pc1, 76, 3)

    def climb_a_column(self, column: int) -> Step:
        return self._climb(2.4 * np.eye(2)[column], (LENGTH, WIDTH)[column])

    def climb_a_component(self, rank: int) -> Step:
        climbing = self._climb(self.facts.axes[rank] * (3.6, 2)[rank], f"pc{rank + 1}")
        return [self.draw_component(rank), climbing]

    def resample(self, draw: int, seconds: float) -> Step:
        """Through each resample in turn, as far as this one."""
        return self._draw.to(draw, seconds, linear)

    def predict(self, rank: int) -> Step:
        """A marker on the sheet, for one of the two new leaves."""
        sides = self.facts.new_leaves[rank]
        self.predicted.append(self.plane.markers(lambda: self.on_sheet(sides), [NEW_LEAVES[rank]]))
        return self.predicted[-1].appear()

    def drop_pc2(self) -> Step:
        return self.dropped.to(1, 2.5)

    def _counts(self) -> Array:
        """Between two resamples, each leaf's count eases from one to the next."""
        draw = min(int(self._draw()), DRAWS - 1)
        onwards, (this, following) = self._draw() - draw, self.facts.counts[draw : draw + 2]
        return mix(this, following, onwards**2 * (3 - 2 * onwards))

    def _climb(self, step: Array, colour: str) -> Step:
        on_sheet = self.on_sheet
        arrow = self.plane.arrows(lambda: on_sheet(step), colour, 7, lambda: on_sheet(ORIGIN))
        self.arrows.append(arrow)
        return arrow.appear()


class Shade(Terrain):
    name, unit, tallest, half_width = "shade", 0.06, 6.0, 0.8

    def __init__(self, facts: RegressionFacts) -> None:
        super().__init__(facts, facts.shade)
        self._restored, self._shrunk, self._sized = Knob(), Knob(), Knob()

    def fitted(self) -> Linear:
        whole = between(self.facts.on_both, self.facts.ridge, self._shrunk())
        return between(self.facts.on_pc1, whole, self._restored())

    def radii(self) -> Array:
        levels = (self.outcome - self.outcome.min()) / np.ptp(self.outcome)
        return mix(RADIUS, 5 + 14 * levels, self._sized())

    def open(self) -> Step:
        plotting = [self.plot_the_leaves(), self.draw_component(0), self.draw_component(1)]
        return then(self.stand_aside(0.01), plotting)

    def put_pc1_across(self) -> Step:
        (_, name), pc2 = self.components
        turning = self.floor.view(-self.tilt_of_pc1, NEARLY_EDGE_ON)
        naming = show(passing(self._name_the_ends(0, "small", "large")))
        return then([hide([*self.sides, name, *pc2]), turning], naming)

    def put_pc2_across(self) -> Step:
        (pc1, _), (pc2, _) = self.components
        turning = self.floor.view(-self.tilt_of_pc1 - 90, NEARLY_EDGE_ON, 3)
        self._ends = self._name_the_ends(1, "slim", "broad")
        magnifying: Step = [self.magnified.to(MAGNIFIED, 1.5), show(self._ends)]
        return then([pc1.hide(), pc2.appear(), turning], magnifying)

    def restore_pc2(self) -> Step:
        return self._restored.to(1, 2.5)

    def shrink(self) -> Step:
        return self._shrunk.to(1, 2.5)

    def look_from_above(self) -> Step:
        """A leaf's size takes over from its height."""
        flattening = [self.magnified.to(1), self.raised.to(0), self._sized.to(1)]
        return then(
            [hide([self.sheet, *self.upright, *self._ends]), flattening],
            self.floor.view(0, 0, 2),
            show(chain(self.sides, *self.components)),
        )

    def point_pls(self) -> Step:
        """An arrow that swings from PC1 to the axis that PLS picks."""
        angle, (across, up) = Knob(np.radians(self.tilt_of_pc1)), self.facts.pls
        arrow = self.plane.arrows(lambda: 2 * direction(angle()), "ink")
        text = words(self.facts.label("pls_axis"), 34, bold=True)
        named = callout(self.plane, text, 1.6 * self.facts.pls, -ACROSS, 44)
        return then(arrow.appear(), angle.to(np.arctan2(up, across), 2.5), named.appear())

    def _name_the_ends(self, rank: int, low: str, high: str) -> list[Mark]:
        """Under a component that runs across the frame."""
        name, reach = f"pc{rank + 1}", REACH[rank]
        texts = (
            words(self.facts.label(word), 34, name, word == name) for word in (low, name, high)
        )
        placed = zip(texts, (-reach, 0, reach), strict=True)
        return [callout(self.plane, text, x * ACROSS, -UP, 24) for text, x in placed]
