"""The turn of the first two axes, which the table, the plot and the chart all follow."""

import math

from pca_math.dataset import Array
from pca_math.pair import rotation
from pca_scenes.factors.facts import FactorsFacts
from pca_stage.knob import Derived, Knob, Step
from pca_stage.script.theme import PC_ROLES, Colour, group_style

MISS, RIGHT_ANGLE = math.radians(20), math.pi / 2


class Turning:
    def __init__(self, facts: FactorsFacts) -> None:
        self.facts, self.peak = facts, abs(facts.angle)
        self.first_try = self.peak + (MISS if self.peak < 1.6 * MISS else -MISS)
        """Well short of the peak or well past it, so that there is still something to find."""
        self.way = math.copysign(1, facts.angle)
        self.turned, self.renamed = Knob(), Knob()
        """How far the axes have gone that way, and how far they have left their old names."""
        self.loadings = Derived(lambda: facts.on_axes(self.angle()))

    def angle(self) -> float:
        """Anticlockwise."""
        return self.way * self.turned()

    def axes(self) -> Array:
        """A unit vector in each row."""
        return rotation(self.angle()).T

    def colour(self, axis: int) -> Colour:
        return PC_ROLES[axis], group_style(axis)[0], self.renamed()

    def names(self, axis: int) -> tuple[str, str]:
        return self.facts.label(PC_ROLES[axis]), self.facts.name_of(axis, "turned")

    def start(self) -> Step:
        return [self.turned.to(self.first_try, 3), self.renamed.to(1, 1.2)]
