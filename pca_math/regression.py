"""Predicting an outcome from columns: by least squares, on components, by ridge and by PLS."""

from typing import NamedTuple

import numpy as np

from pca_math.dataset import Array, Indices
from pca_math.fit import Fit, fit_pca


class Linear(NamedTuple):
    intercept: float
    slopes: Array
    """One for each column, in the column's own units."""

    def __call__(self, values: Array) -> Array:
        return self.intercept + values @ self.slopes

    def error(self, values: Array, outcome: Array) -> float:
        """The mean of the squared misses."""
        return float(np.mean((self(values) - outcome) ** 2))

    def explained(self, values: Array, outcome: Array) -> float:
        """R²: the share of the outcome's variance that it accounts for."""
        return 1 - self.error(values, outcome) / float(outcome.var())


def least_squares(
    values: Array, outcome: Array, counts: Array | None = None, penalty: float = 0
) -> Linear:
    """Each row is used as often as `counts` says. A `penalty` on squared slopes makes it ridge."""
    counts = np.ones(len(values)) if counts is None else counts
    mean, level = np.average(values, 0, counts), np.average(outcome, 0, counts)
    weighed = (values - mean).T * counts
    products = weighed @ (values - mean) + penalty * np.eye(len(mean))
    slopes = np.linalg.solve(products, weighed @ (outcome - level)).astype(float)
    return Linear(float(level - mean @ slopes), slopes)


def on_components(
    fit: Fit, k: int, values: Array, outcome: Array, counts: Array | None = None
) -> Linear:
    """Least squares on the first k scores, written out again in the columns."""
    intercept, by_score = least_squares(fit.transform(values, k), outcome, counts)
    slopes = by_score @ fit.components[:k] / fit.scale
    return Linear(float(intercept - fit.mean @ slopes), slopes)


def pls_direction(values: Array, outcome: Array) -> Array:
    """The unit vector whose scores have the largest covariance with the outcome."""
    covariances = values.T @ (outcome - outcome.mean())
    return covariances / np.linalg.norm(covariances)


def resamples(rows: int, draws: int, seed: int = 0) -> Array:
    """For each draw of as many rows, with replacement: how often each row came up."""
    return np.random.default_rng(seed).multinomial(rows, [1 / rows] * rows, draws).astype(float)


def errors_by_k(values: Array, outcome: Array, fitted: Indices, scored: Indices) -> Array:
    """For k = 1, 2, 3...: the error on the `scored` rows, when all is learnt from the `fitted`."""
    fit = fit_pca(values[fitted], standardise=True)
    ks = range(1, values.shape[1] + 1)
    models = (on_components(fit, k, values[fitted], outcome[fitted]) for k in ks)
    return np.array([model.error(values[scored], outcome[scored]) for model in models])


def errors_by_fold(values: Array, outcome: Array, folds: Indices) -> Array:
    """A row of `errors_by_k` for each fold, which is left out of its own fit."""
    hidden = (folds == fold for fold in np.unique(folds))
    return np.array(
        [errors_by_k(values, outcome, np.flatnonzero(~h), np.flatnonzero(h)) for h in hidden]
    )
