"""The numbers of the chapter `newdata`."""

import numpy as np

from pca_data.tables import iris
from pca_math.fit import fit_pca
from pca_math.held_out import reconstruction_errors, scores_like, split
from pca_scenes.newdata import program
from pca_stage.formats import count, fixed, percent
from pca_stage.script.facts import Facts

TRAINING, SEED = 90, 21
EXAMPLE, MISTYPED = 137, 50
"""Two rows of the test set. The first one's sums come out right in the digits that are shown."""
LENGTHS_SWAPPED = [2, 1, 0, 3]
SMALL_KIND = 0
USUAL = 0.95
"""The share of the training errors that lies under the line."""


class NewdataFacts(Facts):
    def work_out(self) -> None:
        self.data = data = self.table(iris)
        assert data.groups is not None
        self.training_rows, self.test_rows = split(data.rows, TRAINING, SEED)
        self.training, self.test = data.values[self.training_rows], data.values[self.test_rows]
        self.fit = fit_pca(self.training, standardise=True)
        self.example, self.odd = data.values[EXAMPLE], data.values[MISTYPED, LENGTHS_SWAPPED]
        self.small = data.groups[self.test_rows] == SMALL_KIND
        """Which of the test flowers have tiny petals."""
        score1, score2 = self.fit.transform(self.example, 2)
        self.tell(
            rows=count(data.rows),
            training=count(len(self.training)),
            test=count(len(self.test)),
            small=count(self.small.sum()),
            score1=fixed(score1),
            score2=fixed(score2),
        )
        self._fit_again()
        self._find_the_odd_one()

    def _fit_again(self) -> None:
        every, small = self.data.values, self.test[self.small]
        self.refitted = scores_like(self.fit, fit_pca(every, standardise=True), every, 2)
        self.small_alone = scores_like(self.fit, fit_pca(small, standardise=True), small, 2)

    def _find_the_odd_one(self) -> None:
        self.errors = reconstruction_errors(self.fit, self.data.values, 2)
        self.odd_error = float(reconstruction_errors(self.fit, self.odd, 2))
        self.rebuilt = self.fit.reconstruct(self.odd, 2)
        self.line = float(np.quantile(self.errors[self.training_rows], USUAL))
        self.flagged = self.test_rows[self.errors[self.test_rows] > self.line]
        self.tell(
            error=fixed(self.odd_error),
            usual=percent(USUAL, 0),
            line=fixed(self.line),
            false_alarms=count(len(self.flagged)),
            printed=program.printed(self.training, np.vstack([self.test, self.odd]), USUAL),
        )
