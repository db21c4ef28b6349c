"""Seeded samples: which rows to draw, and data with exactly a chosen covariance."""

import numpy as np

from pca_math.dataset import Array, Indices
from pca_math.fit import covariance


def some_rows(rows: int, most: int, seed: int = 0) -> Indices:
    """Every row or, if there are too many, a fair sample in their own order."""
    if rows <= most:
        return np.arange(rows)
    return np.sort(np.random.default_rng(seed).choice(rows, most, replace=False))


def with_covariance(values: Array, variances: Array) -> Array:
    """The values centred and reshaped to be uncorrelated, with exactly these variances."""
    root = np.linalg.cholesky(covariance(values))
    white = np.linalg.solve(root, (values - values.mean(axis=0)).T).T
    return white * np.sqrt(variances)


def noise(shape: tuple[int, ...], deviation: float, seed: int = 0) -> Array:
    return np.random.default_rng(seed).normal(scale=deviation, size=shape)
