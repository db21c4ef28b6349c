"""The numbers of the chapter `regression`."""

import numpy as np

from pca_data.leaves import leaves
from pca_data.tables import wine
from pca_math.dataset import Array
from pca_math.fit import fit_pca
from pca_math.regression import (
    errors_by_fold,
    errors_by_k,
    least_squares,
    on_components,
    pls_direction,
    resamples,
)
from pca_math.samples import some_rows
from pca_stage.formats import count, fixed, percent
from pca_stage.script.facts import Facts

DRAWS, WINES, FOLDS = 20, 40, 5
MAGNIFIED = 4
"""How many times PC2 is stretched, to show the outcome that follows it."""
PENALTY = 3.0
"""Ridge's, on the sum of the squared slopes."""


class RegressionFacts(Facts):
    def work_out(self) -> None:
        table = leaves()
        self.sides, self.age, self.shade = table[:, :2], table[:, 2], table[:, 3]
        self.fit = fit = fit_pca(self.sides)
        self.axes = fit.components * np.sign(fit.components[:, [1]])
        """PC1 towards large leaves, and PC2 towards broad ones."""
        self.tell(
            leaves=count(len(table)),
            correlation=fixed(np.corrcoef(*self.sides.T)[0, 1]),
            share=percent(fit.shares[0], 0),
        )
        self._resample()
        self._choose_k()
        self._predict_the_shade()

    def _resample(self) -> None:
        sides, age = self.sides, self.age
        self.counts = np.vstack([np.ones(len(age)), resamples(len(age), DRAWS)])
        """The sample itself, and then each resample."""
        plain = [least_squares(sides, age, counts) for counts in self.counts]
        self.slopes = np.array([model.slopes for model in plain])
        self.steady_slopes = np.array(
            [on_components(self.fit, 1, sides, age, counts).slopes for counts in self.counts]
        )
        self.new_leaves = self.axes * 2
        """One that is large, in line with the others; and one that is short and wide."""
        self.predictions = np.array([model(self.new_leaves) for model in plain])
        self.tell(
            draws=count(DRAWS),
            by_length=fixed(self.slopes[0, 0], 1),
            by_width=fixed(self.slopes[0, 1], 1),
        )
        self._tell_range("width", self.slopes[:, 1], 1)
        self._tell_range("steady", self.steady_slopes[:, 1], 1)
        self._tell_range("age", self.predictions[:, 0], 0)
        self._tell_range("odd", self.predictions[:, 1], 0)

    def _tell_range(self, name: str, values: Array, places: int) -> None:
        low, high = fixed(values.min(), places), fixed(values.max(), places)
        self.tell(**{f"{name}_low": low, f"{name}_high": high})

    def _choose_k(self) -> None:
        self.data = data = self.table(wine)
        self.wines = data.values[some_rows(data.rows, WINES, seed=1)]
        alcohol, others, every = self.wines[:, 0], self.wines[:, 1:], np.arange(WINES)
        self.folds = every % FOLDS
        self.training_errors = errors_by_k(others, alcohol, every, every)
        self.fold_errors = errors_by_fold(others, alcohol, self.folds)
        self.errors = self.fold_errors.mean(axis=0)
        self.best = int(self.errors.argmin()) + 1
        self.tell(
            wines=count(WINES),
            predictors=count(others.shape[1]),
            folds=count(FOLDS),
            best=count(self.best),
        )

    def _predict_the_shade(self) -> None:
        sides, shade = self.sides, self.shade
        self.on_pc1 = on_components(self.fit, 1, sides, shade)
        self.on_both = least_squares(sides, shade)
        self.pls = pls_direction(sides, shade)
        self.ridge = least_squares(sides, shade, penalty=PENALTY)
        kept = (self.ridge.slopes @ self.axes[1]) / (self.on_both.slopes @ self.axes[1])
        along_pls = (sides @ self.pls)[:, None]
        self.explained = {
            "by_pc1": self.on_pc1.explained(sides, shade),
            "by_both": self.on_both.explained(sides, shade),
            "by_ridge": self.ridge.explained(sides, shade),
            "by_pls": least_squares(along_pls, shade).explained(along_pls, shade),
        }
        self.tell(**{name: percent(share, 0) for name, share in self.explained.items()})
        self.tell(magnified=count(MAGNIFIED), ridge_keeps=percent(kept, 0))
