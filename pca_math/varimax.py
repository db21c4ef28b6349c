"""Varimax: the kept components, turned until each column loads on few of them."""

from dataclasses import dataclass
from itertools import combinations
from typing import Any
from weakref import WeakKeyDictionary

import numpy as np

from pca_math.choosing import chance_of
from pca_math.dataset import Array, Dataset, Indices
from pca_math.fit import SIGN_TOLERANCE, Fit
from pca_math.flat_map import fit_of
from pca_math.links import correlations
from pca_math.pair import rotation

SALIENT = 0.4
"""The customary size from which a loading is read."""
SETTLED = 1e-6
"""Radians."""
MOST_SWEEPS = 1000
NOTHING = 1e-9


@dataclass(frozen=True, eq=False)
class Loadings:
    values: Array
    """Correlations, with a row for each column of the table and a column for each component."""
    variances: Array
    """How much of the table's variance each component accounts for."""
    shares: Array

    @property
    def communalities(self) -> Array:
        return (self.values**2).sum(axis=1)

    @property
    def homes(self) -> Indices:
        """The component on which each row loads most."""
        return np.abs(self.values).round(9).argmax(axis=1)

    def in_order(self, most: int) -> Indices:
        """Rows by their homes, the strongest first. Of too many, each home gives its strongest."""
        order = np.lexsort([-np.abs(self.values).max(axis=1).round(9), self.homes])
        homes = self.homes[order]
        ranks = np.arange(len(order)) - np.searchsorted(homes, homes)
        return order[np.sort(np.argsort(ranks, kind="stable")[:most])]


def is_salient(loadings: float | Array) -> Any:
    """As they are printed, to two places."""
    return np.abs(loadings).round(2) >= SALIENT


def number_kept(data: Dataset) -> int:
    """The teacher's number of components, or parallel analysis's."""
    return min(fit_of(data).rank, data.components or chance_of(data).keep)


def unrotated(fit: Fit, kept: int) -> Loadings:
    return Loadings(correlations(fit, kept).T, fit.variances[:kept], fit.shares[:kept])


_rotated: WeakKeyDictionary[Fit, dict[int, Loadings]] = WeakKeyDictionary()


def rotated(fit: Fit, kept: int) -> Loadings:
    """The strongest first, and each with its largest loading positive."""
    known = _rotated.setdefault(fit, {})
    if kept not in known:
        before = unrotated(fit, kept)
        turn = varimax(before.values)
        variances = before.variances @ turn**2
        order = np.argsort(-(variances / fit.total).round(12), kind="stable")
        values = before.values @ turn[:, order]
        sizes = np.abs(values)
        leading = (sizes >= sizes.max(axis=0) - SIGN_TOLERANCE).argmax(axis=0)
        values *= np.sign(values[leading, np.arange(kept)])
        known[kept] = Loadings(values, variances[order], variances[order] / fit.total)
    return known[kept]


def varimax(loadings: Array) -> Array:
    """The rotation, found as Kaiser did: each pair of axes in turn, until none needs to move."""
    count = loadings.shape[1]
    axes, turn = np.ascontiguousarray(normalised(loadings).T), np.eye(count)
    for _ in range(MOST_SWEEPS):
        settled = True
        for first, second in combinations(range(count), 2):
            pair = slice(first, second + 1, second - first)
            angle = best_angle(axes[pair].T)
            settled &= abs(angle) < SETTLED
            back = rotation(-angle)
            axes[pair], turn[pair] = back @ axes[pair], back @ turn[pair]
        if settled:
            break
    return turn.T


def normalised(loadings: Array) -> Array:
    """Kaiser's normalisation: rows of length one. A row of zeros has no direction, and no say."""
    lengths = np.linalg.norm(loadings, axis=1)
    return loadings[lengths > NOTHING] / lengths[lengths > NOTHING, None]


def criterion(rows: Array) -> float:
    """What varimax makes as large as it can: the columns' variances of squared loadings."""
    return float((rows**2).var(axis=0).sum())


def best_angle(pair: Array) -> float:
    """How far to turn two axes anticlockwise for the highest criterion: at most 45° either way."""
    # As complex numbers, the criterion at φ is a constant plus Re(wave × exp(−4iφ)) / 4.
    squares = (pair[:, 0] + 1j * pair[:, 1]) ** 2
    wave = squares @ squares / len(pair) - (squares.sum() / len(pair)) ** 2
    return float(np.angle(wave)) / 4 if abs(wave) > NOTHING else 0.0
