"""How many components to keep: the elbow, Kaiser's rule, chance, and the error of keeping k."""

from dataclasses import dataclass
from weakref import WeakKeyDictionary

import numpy as np

from pca_math.dataset import Array, Dataset, Indices
from pca_math.fit import Fit
from pca_math.flat_map import fit_of

CHANCE_QUANTILE = 0.95
CHANCE_MARGIN = 1.02
"""Times the highest, for a table too large to shuffle often, whose shuffles hardly differ."""
FEWEST_SHUFFLES, ENOUGH_SHUFFLES, MOST_SHUFFLES = 2, 20, 200
_STEPS_TO_SHUFFLE = 30_000_000_000
SCREE_LENGTH = 15
SHARP = 0.2
"""How far an elbow lies below the straight line, as a fraction of the first share."""
NEAR = 0.05


@dataclass(frozen=True)
class ParallelAnalysis:
    chance: Array
    """For each component, the share of variance that shuffled columns rarely exceed."""
    keep: int
    """How many components, counting from the first, beat that."""
    shuffles: int
    example: Array
    """The shares from one shuffle."""


_tested: WeakKeyDictionary[Fit, ParallelAnalysis] = WeakKeyDictionary()


def chance_of(data: Dataset) -> ParallelAnalysis:
    """Worked out once for each fit, however many chapters ask."""
    fit = fit_of(data)
    if fit not in _tested:
        _tested[fit] = parallel_analysis(data, fit)
    return _tested[fit]


def parallel_analysis(data: Dataset, fit: Fit, seed: int = 0) -> ParallelAnalysis:
    """Horn's test. Shuffling each column alone keeps its spread and destroys all correlation."""
    shares = _shuffled_shares(_sorted_columns(data.values, fit), seed)
    if len(shares) >= ENOUGH_SHUFFLES:
        chance = np.quantile(shares, CHANCE_QUANTILE, axis=0)
    else:
        chance = CHANCE_MARGIN * shares.max(axis=0)
    keep = int(np.cumprod(fit.shares - 1e-9 > chance).sum())  # an exact tie is no win
    return ParallelAnalysis(chance, keep, len(shares), shares[0])


def _sorted_columns(values: Array, fit: Fit) -> Array:
    """Centred, as rows in a sorted order, so that the table's own order decides nothing."""

    def copied(order: Indices) -> Array:
        columns = np.ascontiguousarray(values.T[order], float)
        columns -= fit.mean[order, None]
        columns /= fit.scale[order, None]
        columns.sort()
        return columns

    # Made twice, so that a huge table never has two copies at once.
    sample = copied(np.arange(values.shape[1]))[:, :: -(-len(values) // 16)].round(9)
    return copied(np.lexsort(sample.T))


def _shuffled_shares(columns: Array, seed: int) -> Array:
    side = min(columns.shape)
    steps = columns.size * (400 + side) + 2 * side**3
    random, shares = np.random.default_rng(seed), []
    for _ in range(np.clip(_STEPS_TO_SHUFFLE // steps, FEWEST_SHUFFLES, MOST_SHUFFLES)):
        random.permuted(columns, axis=1, out=columns)
        short = columns if len(columns) == side else columns.T  # no p×p matrix for wide data
        squares = np.linalg.eigvalsh(short @ short.T)[::-1]
        shares.append(squares / squares.sum())
    return np.array(shares)


def shuffled_in_turn(centred: Array, view: Array, turns: list[Indices], seed: int = 0) -> Array:
    """The points in a view: as they are, and as each further set of columns is shuffled."""
    random, stages = np.random.default_rng(seed), [centred @ view]
    for columns in turns:
        values = centred[:, columns]
        stages.append(stages[-1] + (random.permuted(values, axis=0) - values) @ view[columns])
    return np.array(stages)


def before_the_elbow(fit: Fit) -> int | None:
    """How many come before the point where the scree plot sags most, if there is one such."""
    shares = fit.shares[: min(fit.rank, SCREE_LENGTH)]
    sag = np.linspace(shares[0], shares[-1], len(shares)) - shares
    if sag.max() < SHARP * shares[0] or np.ptp(np.flatnonzero(sag >= (1 - NEAR) * sag.max())) > 1:
        return None
    return int(sag.argmax())


def kaiser(data: Dataset, fit: Fit) -> tuple[int, int | None] | None:
    """How many variances exceed 1, and the index of one that is all but 1.

    None where that says nothing: without standardising, or with no more rows than columns.
    """
    if not data.standardise or data.rows <= len(data.features):
        return None
    nearest = int(np.abs(fit.variances - 1).argmin())
    close = nearest if abs(fit.variances[nearest] - 1) < NEAR else None
    return int((fit.variances > 1 + 1e-9).sum()), close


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
