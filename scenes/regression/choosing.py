"""Choosing k on real wines: the folds, each hidden in turn, and the curves of error."""

import numpy as np

from pca_math.dataset import Array
from pca_scenes.regression.facts import FOLDS, RegressionFacts
from pca_stage.chart import Chart
from pca_stage.drawing.shapes import Curve, Shape, frame
from pca_stage.formats import count, fixed
from pca_stage.knob import Knob, Step, then
from pca_stage.layout import STAGE, Box
from pca_stage.mark import Mark, Region, hide, show
from pca_stage.plane import first_part
from pca_stage.text.lettering import words

FITTED, HIDDEN = "points", "ink"
SHELVES, CHART = STAGE._replace(right=700), STAGE._replace(left=780)
_BOWL = np.array([[13, -30], [16, -14], [14, -4], [8, 3], [1.5, 6], [1.5, 25], [12, 29]])
GLASS = np.vstack([_BOWL, _BOWL[::-1] * (-1, 1)])


class Cellar(Region):
    """A shelf of wines for each fold."""

    def __init__(self, facts: RegressionFacts) -> None:
        super().__init__(SHELVES)
        self.facts, self.hidden = facts, Knob(-1)
        self._shelves = SHELVES.trim(top=40, bottom=40).rows(*[1] * FOLDS, gap=14)

    def wines(self) -> Step:
        return then(*(self._shelf(fold).appear() for fold in range(FOLDS)), overlap=0.7)

    def hide_a_fold(self) -> Step:
        name = words(self.facts.label("hidden"), 32, HIDDEN, True, 130)

        def draw() -> list[Shape]:
            first, second = self._shelves[:2]
            centre = first.centre + (second.centre - first.centre) * max(0, self.hidden())
            box = Box.at(centre, first.width, first.height)
            return [frame(box, HIDDEN), name.inside(box.inset(16), "right")]

        self._frame = self.mark(draw, "hidden fold")
        return [self._frame.appear(), self.hidden.to(0, 0.6)]

    def show_them_all(self) -> Step:
        return then(self._frame.hide(), self.hidden.to(FOLDS, 0.4))

    def _shelf(self, fold: int) -> Mark:
        wines = int((self.facts.folds == fold).sum())
        cells = self._shelves[fold].trim(left=12, right=150).columns(*[1] * wines, gap=0)

        def draw() -> list[Shape]:
            colour = (FITTED, HIDDEN, max(0, 1 - abs(self.hidden() - fold)))
            return [Curve(cell.centre + 1.35 * GLASS, colour, 0) for cell in cells]

        return self.mark(draw, "wines")


class Choosing:
    def __init__(self, facts: RegressionFacts) -> None:
        self.facts, self.cellar = facts, Cellar(facts)
        self.ks = np.arange(1.0, len(facts.errors) + 1)
        self.chart = Chart(
            CHART,
            (0.6, self.ks[-1] + 0.4),
            float(facts.fold_errors.max()) * 1.03,
            {k: count(k) for k in self.ks},
            lambda error: fixed(error, 1),
            facts.label("k"),
            facts.label("error"),
        )

    def open(self) -> Step:
        return [self.cellar.wines(), self.chart.axes.appear()]

    def training_curve(self) -> Step:
        errors = self.facts.training_errors
        self._name = self.chart.label(self.facts.label("on_fitted"), 9, errors[8], FITTED, -44)
        self._curve = self.chart.curve(self.ks, errors, FITTED, dots=True)
        return then(self._curve.appear(3), self._name.appear())

    def first_fold(self) -> Step:
        self._folds = [self._thin(errors) for errors in self.facts.fold_errors]
        return [self._name.hide(), self._curve.dim_to(0.3), self._folds[0].appear(2)]

    def other_folds(self) -> Step:
        turns = enumerate(self._folds[1:], start=1)
        return then(*(then(self.cellar.hidden.to(n, 0.4), own.appear(0.8)) for n, own in turns))

    def average(self) -> Step:
        errors = self.facts.errors
        curve = self.chart.curve(self.ks, errors, HIDDEN, dots=True)
        name = self.chart.label(self.facts.label("on_hidden"), 9, errors[-1], HIDDEN, 36)
        fading = [own.dim_to(0.25) for own in self._folds]
        return then(
            [fading, curve.appear(2)],
            [hide(self._folds), show([name, self._name]), self._curve.dim_to(1)],
        )

    def ring_the_best(self) -> Step:
        best, lowest = self.facts.best, float(self.facts.errors.min())
        name = self.chart.label(self.facts.label("best_is"), best, lowest, HIDDEN, 56)
        return show([self.chart.ring(best, lowest), name])

    def _thin(self, errors: Array) -> Mark:
        points = self.chart.pixels(self.ks, errors)
        return self.chart.growing(lambda grown: [Curve(first_part(points, grown), "muted", 2.5)])
