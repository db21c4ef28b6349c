"""A few points of the cloud, which look less spread from their own mean."""

from manim import linear

from pca_scenes.maths.plot import Plot
from pca_stage.framing import ORIGIN
from pca_stage.knob import Derived, Knob, Step
from pca_stage.mark import show

SAMPLES_SHOWN = 10


class Sample:
    def __init__(self, plot: Plot) -> None:
        self._plot, plane, samples = plot, plot.plane, plot.facts.samples
        self.taken, self._moved = Knob(), Knob()
        self.points = Derived(lambda: samples[int(self.taken() * SAMPLES_SHOWN)])
        self.hub = Derived(lambda: self.points().mean(axis=0) * self._moved())
        self.marks = [
            plane.cloud(self.points, size=1.3),
            plane.stubs(self.points, self.hub, "ink", 3),
            plane.cross(self.hub),
        ]

    def pick(self) -> Step:
        plot = self._plot
        closer = plot.shots.to(self.points(), ORIGIN, panel=True, margin=90)
        return [plot.cloud.dim_to(0.18), plot.cross.dim_to(0.4), closer, self.marks[0].appear()]

    def measure(self) -> Step:
        return show(self.marks[1:])

    def find_its_own_mean(self) -> Step:
        return self._moved.to(1, 3)

    def repeat(self) -> Step:
        return self.taken.to(1, 4, linear)
