"""What varimax makes of an angle: how far apart the squared loadings lie."""

import numpy as np

from pca_math.samples import some_rows
from pca_math.varimax import criterion
from pca_scenes.factors.facts import FactorsFacts
from pca_scenes.factors.turning import RIGHT_ANGLE, Turning
from pca_stage.chart import Chart
from pca_stage.drawing.shapes import Dots, Lines, Shape
from pca_stage.formats import count, degrees, like
from pca_stage.knob import Knob, Step, then
from pca_stage.layout import STAGE
from pca_stage.mark import Region, show
from pca_stage.plane import dot_style
from pca_stage.text.lettering import figures, words

ROOM = STAGE._replace(right=980)
MOST_DOTS = 300


class Squares(Region):
    """A line from 0 to 1 for each axis, with a dot for each item."""

    def __init__(self, facts: FactorsFacts, turning: Turning) -> None:
        super().__init__(ROOM)
        self.facts, self.turning, self.raised = facts, turning, Knob()
        self.dots = self.mark(self._draw, "squares")

    def _draw(self) -> list[Shape]:
        squares = self.facts.stretched_on_axes(self.turning.angle()) ** 2
        squares = squares[some_rows(len(squares), MOST_DOTS)]
        heights = np.array([[370, 490, 620, 680], [232, 296, 356, 402]])
        title, *ys, scale = heights[0] + (heights[1] - heights[0]) * self.raised()
        zero, one = ROOM.left + 170, ROOM.right - 40
        shapes: list[Shape] = [words(self.facts.label("squares"), 30, "muted").at(ROOM.left, title)]
        for k, y in enumerate(ys):
            colour, xs = self.turning.colour(k), zero + (one - zero) * squares[:, k]
            shapes += [
                words(self.turning.names(k)[1], 32, colour, True, 150).at(ROOM.left, y),
                Lines(np.array([zero, y]), np.array([one, y]), "residual", 2),
                Dots(np.column_stack([xs, 0 * xs + y]), 1.4 * dot_style(len(xs))[0], colour),
            ]
        ticks = (
            figures(count(n), 28, "muted").at(x, scale, "centre") for n, x in enumerate((zero, one))
        )
        return [*shapes, *ticks]


class Criterion(Chart):
    def __init__(self, facts: FactorsFacts, turning: Turning) -> None:
        self.facts, self.turning = facts, turning
        self.angles = np.linspace(0, RIGHT_ANGLE, 91)
        self.heights = np.array([self._at(angle) for angle in self.angles])
        top = 1.05 * max(self.heights.max(), 0.01)
        super().__init__(
            ROOM._replace(top=432),
            (0, RIGHT_ANGLE),
            top,
            {angle: degrees(angle, 0) for angle in self.angles[::30]},
            like(top, 2),
            facts.label("angle"),
            facts.label("criterion"),
        )

    def open(self) -> Step:
        turned = self.turning.turned
        return [
            turned.to(0),
            show([self.axes, self.dot(turned, lambda: self._at(turned()), "ink")]),
        ]

    def sweep(self) -> Step:
        traced = Knob()
        curve = self.curve(self.angles, self.heights, "points", traced)
        return [curve.appear(0.1), self.turning.turned.to(RIGHT_ANGLE, 4), traced.to(1, 4)]

    def settle(self) -> Step:
        peak = self.turning.peak
        name = self.label(self.facts.label("peak"), peak, self._at(peak), "ink", lift=34)
        return then(self.turning.turned.to(peak, 2), name.appear())

    def _at(self, turned: float) -> float:
        return criterion(self.facts.stretched_on_axes(self.turning.way * turned))
