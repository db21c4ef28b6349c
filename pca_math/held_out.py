"""Rows that a fit has not seen: setting them aside, and how far from its map they lie."""

import numpy as np

from pca_math.dataset import Array, Indices
from pca_math.fit import Fit


def split(rows: int, training: int, seed: int = 0) -> tuple[Indices, Indices]:
    """So many rows at random, and the rest."""
    shuffled = np.random.default_rng(seed).permutation(rows)
    return shuffled[:training], shuffled[training:]


def reconstruction_errors(fit: Fit, values: Array, k: int) -> Array:
    """Each row's distance from what k components rebuild, in the fit's units."""
    return np.linalg.norm((values - fit.reconstruct(values, k)) / fit.scale, axis=-1)


def scores_like(fit: Fit, other: Fit, values: Array, k: int) -> Array:
    """Scores under another fit, whose axes are pointed the way of this one's."""
    return other.transform(values, k) * fit.signs_of(other.components[:k])
