"""Things about a fit that a lesson must warn of."""

from typing import NamedTuple

import numpy as np

from pca_math.dataset import Array, Dataset, Indices
from pca_math.fit import Fit

# Neighbouring variances closer than this leave the directions between them unstable.
TIED = 0.9
# A point dominates with this share of the variance in view, and so many times an equal share.
DOMINANT_SHARE, DOMINANT_TIMES = 0.2, 8
# A few points dominate a component if together they make this share of it, and each makes at
# least a part of it that is so many times an equal share.
MOST_DOMINANT, FEW_SHARE = 5, 0.4
EACH_SHARE, EACH_TIMES = 0.02, 6
ALWAYS = 0.8
"""Enough for one point, however few there are. Of six, none can make more than 5/6."""
ALONE = 1 / 2
"""One such point that makes this much of a component is that component."""
# A column has a long tail if its skewness is above the first, and its top tenth starts so many
# times as far from the median as its bottom tenth: a lone outlier does only the former.
SKEWED, LOPSIDED = 1.5, 2
FEWEST_TO_SKEW = 15
SKEWED_PART = 1 / 3
"""Long tails are worth a warning in columns that make this much of the map."""


def map_hides_most(fit: Fit) -> bool:
    return fit.held(2) < 1 / 2


def first_tie(fit: Fit) -> int | None:
    """Which of the first two components, if either, holds hardly more than the next."""
    for component in range(min(2, fit.rank - 1)):
        if fit.variances[component + 1] > TIED * fit.variances[component]:
            return component
    return None


class DominantPoint(NamedTuple):
    row: int
    share: float


def dominant_point(points: Array, fit: Fit) -> DominantPoint | None:
    """A lone point that makes much of the variance in the plane of the first two components."""
    squares = (points**2).sum(axis=1)
    share = float(squares.max() / (fit.singular_values[:2] ** 2).sum())
    dominates = share > max(DOMINANT_SHARE, DOMINANT_TIMES / fit.rows)
    return DominantPoint(int(squares.argmax()), share) if dominates else None


class DominantFew(NamedTuple):
    component: int
    rows: Indices
    share: float
    """Of that component's variance."""


def dominant_few(scores: Array, fit: Fit, component: int) -> DominantFew | None:
    """A handful of points that make much of a component; or the one that makes most of it."""
    shares = (scores / fit.singular_values[component]) ** 2
    rows = np.argsort(-shares, kind="stable")[:MOST_DOMINANT]
    rows = rows[shares[rows] > np.clip(EACH_TIMES / fit.rows, EACH_SHARE, ALWAYS)]
    rows = rows[:1] if shares.max() > ALONE else rows
    share = float(shares[rows].sum())
    return DominantFew(component, rows, share) if share > FEW_SHARE else None


class LongTails(NamedTuple):
    columns: Indices
    """The most skewed first."""
    log_helps: bool
    """The table has logarithms, and they at least halve the skewness of most of these columns."""


def long_tails(data: Dataset, rows: Indices, presence: Array) -> LongTails | None:
    """Strong skew to the right, measured on these rows, in columns that shape the map."""
    if len(rows) < FEWEST_TO_SKEW:
        return None
    values = data.values[rows]
    skews = _skewness(values)
    columns = np.flatnonzero(skews > SKEWED)
    low, middle, high = np.quantile(values[:, columns], (0.1, 0.5, 0.9), axis=0)
    columns = columns[high - middle > LOPSIDED * (middle - low)]
    if presence[columns].sum() < SKEWED_PART * presence.sum():
        return None
    columns = columns[np.argsort(-skews[columns], kind="stable")]
    logged = any(step.name in ("log", "counts") for step in data.preparation)
    if logged or data.values.min() <= 0:
        return LongTails(columns, False)
    halved = np.abs(_skewness(np.log(values[:, columns]))) < skews[columns] / 2
    return LongTails(columns, bool(halved.mean() > 1 / 2))


def _skewness(values: Array) -> Array:
    centred = values - values.mean(axis=0)
    deviations = centred.std(axis=0)
    centred /= np.where(deviations > 0, deviations, 1)
    return np.einsum("ij,ij,ij->j", centred, centred, centred) / len(values)
