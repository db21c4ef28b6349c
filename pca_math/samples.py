"""Seeded samples: which rows to draw, and data with exactly a chosen covariance."""

import numpy as np

from pca_math.dataset import Array, Indices
from pca_math.fit import covariance


def some_rows(rows: int, most: int, seed: int = 0) -> Indices:
    """Every row or, if there are too many, a fair sample in their own order."""
    if rows <= most:
        return np.arange(rows)
    return np.sort(np.random.default_rng(seed).choice(rows, most, replace=False))


def dealt(points: Array, size: int, hands: int, seed: int = 0) -> Array:
    """Small samples, dealt like cards from shuffled packs, so that every point has its turn."""
    random, per_pack = np.random.default_rng(seed), len(points) // size
    packs = [random.permutation(points)[: per_pack * size] for _ in range(-(-hands // per_pack))]
    return np.reshape(packs, (-1, size, points.shape[1]))[:hands]


def running_spread(samples: Array) -> Array:
    """Each sample's squared distances from its own mean, summed; then the average so far."""
    sums = ((samples - samples.mean(axis=1, keepdims=True)) ** 2).sum(axis=(1, 2))
    return np.cumsum(sums) / np.arange(1, len(sums) + 1)


def with_covariance(values: Array, variances: Array) -> Array:
    """The values centred and reshaped to be uncorrelated, with exactly these variances."""
    root = np.linalg.cholesky(covariance(values))
    white = np.linalg.solve(root, (values - values.mean(axis=0)).T).T
    return white * np.sqrt(variances)


def noise(shape: tuple[int, ...], deviation: float, seed: int = 0) -> Array:
    return np.random.default_rng(seed).normal(scale=deviation, size=shape)
