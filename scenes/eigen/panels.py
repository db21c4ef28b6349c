"""What stands beside the arrows."""

import math

import numpy as np

from pca_scenes.eigen.facts import EigenFacts
from pca_scenes.eigen.split import SIDEWAYS, Split
from pca_stage.chart import Chart
from pca_stage.drawing.shapes import Layer, Lines, Shape
from pca_stage.formats import count, degrees, like
from pca_stage.knob import Knob, Step
from pca_stage.layout import STAGE
from pca_stage.mark import Mark
from pca_stage.panel import Panel
from pca_stage.text.lettering import figures, formula

PLOT, PANEL = STAGE._replace(right=1210), STAGE._replace(left=1270)
TANGENT = 75
"""Pixels to either side of the point that it touches."""
MOST_ROWS = 6
POINT = "tilde(bold(x))_i"
GAIN = ("(v + d)^top C (v + d)", "approx pc1(v^top C v) + 2 d^top points(C v)")


class MatrixPanel(Panel):
    """C, and under it, line by line, the variance along v."""

    def __init__(self, facts: EigenFacts) -> None:
        super().__init__(PANEL)
        self.title(facts.label("matrix"))
        self.matrix(facts.pair.covariance, facts.number)
        self.entries = self.appear()
        self.skip(8)
        self.formula(f"z_i = v^top points({POINT})", 54)
        self.place = self.appear()
        products = f"(sum points({POINT} {POINT}^top)) / (N - 1)"
        self.formula(f"(sum z_i^2) / (N - 1) = v^top underbrace({products}, C) v", 50)
        self.squares = self.appear()
        self.result = self.formula("pc1(= v^top C v)", 64)


class HillPanel(Panel):
    """The variance at every angle, and its slope where v stands."""

    def __init__(self, facts: EigenFacts, split: Split) -> None:
        super().__init__(PANEL)
        label, number, total = facts.label, facts.number, facts.pair.fit.total
        self._split = split
        self.row(label("along"), lambda: number(split.parts()[0]), split.colour)
        self.row(label("sideways"), lambda: number(split.parts()[1]), SIDEWAYS)
        self.skip(12)
        ticks = {angle: degrees(angle, 0) for angle in (facts.pair.tilt, facts.valley)}
        span = facts.angles[0], facts.angles[-1]
        names = label("angle"), label("variance")
        self._chart = chart = Chart(self.take(396), span, total, ticks, like(total, 1), *names)
        chart.curve(facts.angles, facts.variances, "muted")
        chart.dot(split.angle, lambda: split.parts()[0], split.colour)
        self.hill: Step = [self.appear(), chart.appear()]
        self.marks += chart.marks
        self.tangent = self.mark(self._tangent, "tangent")
        slot = self.rest()  # the formula's, and then the rule's that follows from it
        lines = zip(GAIN, slot.trim(top=20).rows(1, 1, gap=0), strict=True)
        gain = [formula(source, 58).inside(row, "centre") for source, row in lines]
        self.gain = self.mark(lambda: gain)
        self.rule = Panel(slot.trim(top=40)).title(label("slope"), SIDEWAYS, bold=True)
        self.marks.append(self.rule)

    def _tangent(self) -> list[Shape]:
        angle, (along, sideways) = self._split.angle(), self._split.parts()
        touch = self._chart.pixels(angle, along)
        run = self._chart.pixels(angle + 1, along + 2 * sideways) - touch
        run *= TANGENT / np.linalg.norm(run)
        return [Lines(touch - run, touch + run, SIDEWAYS, 6, layer=Layer.LINES)]


class RoundsPanel(Panel):
    """The angle of v after each multiplication; the last row counts on through any more."""

    def __init__(self, facts: EigenFacts, rounds: Knob) -> None:
        super().__init__(PANEL)
        self._facts, self._rounds = facts, rounds
        self.skip(20)
        self.formula("v <- points(C v) / norm(points(C v))", 64)
        self.skip(12)
        self.row(facts.label("round"), facts.label("angle"), "muted")
        self.row(facts.label("start"), degrees(facts.iterates[0]))
        self.opening = self.appear()
        last = len(facts.iterates) - 1
        rows = min(last, MOST_ROWS - 1)
        self.rows = [self._round(row, last if row == rows else row) for row in range(1, rows + 1)]

    def _round(self, first: int, last: int) -> Mark:
        box, iterates = self.take(58), self._facts.iterates

        def draw() -> list[Shape]:
            shown = min(math.floor(self._rounds()), last)
            colour = "pc1" if shown == len(iterates) - 1 else "ink"
            cells = [
                figures(count(shown), 34, colour).inside(box),
                figures(degrees(iterates[shown]), 34, colour).inside(box, "right"),
            ]
            return [*cells] if shown >= first else []

        return self.mark(draw, "round")
