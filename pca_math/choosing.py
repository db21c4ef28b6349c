"""How many components to keep: parallel analysis, and the error of keeping k."""

from dataclasses import dataclass

import numpy as np

from pca_math.dataset import Array, Dataset
from pca_math.fit import Fit

CHANCE_QUANTILE = 0.95
SHUFFLES = (20, 200)
"""The fewest, for a huge table, and the most."""
_CELLS_TO_SHUFFLE = 40_000_000


@dataclass(frozen=True)
class ParallelAnalysis:
    chance: Array
    """For each component, the share of variance that shuffled columns rarely exceed."""
    keep: int
    """How many components, counting from the first, beat that."""
    shuffles: int
    example: Array
    """The shares from one shuffle."""


def parallel_analysis(data: Dataset, fit: Fit, seed: int = 0) -> ParallelAnalysis:
    """Horn's test. Shuffling each column alone keeps its spread and destroys all correlation."""
    random = np.random.default_rng(seed)
    columns = np.ascontiguousarray(fit.centre(data.values).T)
    shuffles = int(np.clip(_CELLS_TO_SHUFFLE // columns.size, *SHUFFLES))
    shares = []
    for _ in range(shuffles):
        random.permuted(columns, axis=1, out=columns)
        short = columns if len(columns) <= data.rows else columns.T  # no p×p matrix for wide data
        squares = np.linalg.eigvalsh(short @ short.T)[::-1]
        shares.append(squares / squares.sum())
    chance = np.quantile(shares, CHANCE_QUANTILE, axis=0)
    beats_chance = fit.shares > chance + 1e-12
    return ParallelAnalysis(chance, int(np.cumprod(beats_chance).sum()), shuffles, shares[0])


def rebuild_errors(fit: Fit, values: Array, truth: Array) -> Array:
    """For k = 0, 1, 2...: the RMS difference between `truth` and `values` rebuilt from k."""
    rebuilt = np.broadcast_to(fit.mean, values.shape).copy()
    errors = [rms(rebuilt - truth)]
    for scores, component in zip(fit.transform(values).T, fit.components, strict=True):
        rebuilt += np.outer(scores, component * fit.scale)
        errors.append(rms(rebuilt - truth))
    return np.array(errors)


def rebuilt_partly(fit: Fit, values: Array, k: float) -> Array:
    """From k components, where a fractional k fades the next one in."""
    weights = np.clip(k - np.arange(len(fit.variances)), 0, 1)
    return fit.inverse(fit.transform(values) * weights)


def numbers_stored(fit: Fit, k: int) -> int:
    """k scores for each row, the k components, and the mean."""
    return fit.rows * k + len(fit.mean) * (k + 1)


def rms(values: Array) -> float:
    return float(np.sqrt(np.mean(values**2)))
