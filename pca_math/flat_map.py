"""A table seen on its first two components, and the facts that a lesson may state about it."""

import weakref
from collections.abc import Sequence

import numpy as np

from pca_math.cautions import MOST_DOMINANT
from pca_math.dataset import Array, Dataset, Indices
from pca_math.fit import Fit, fit_pca
from pca_math.samples import some_rows
from pca_math.views import ViewPath, column_view, mirrors, principal_view, seen

MOST_DRAWN = 100_000
MOST_SPOKES = 5

_fits: dict[tuple[int, bool], Fit] = {}
_drawn: weakref.WeakKeyDictionary[Fit, tuple[Indices, Array]] = weakref.WeakKeyDictionary()


def fit_of(data: Dataset, standardise: bool | None = None) -> Fit:
    """Fitted once for as long as the values live, which a Dataset's renamed copies share."""
    standardise = data.standardise if standardise is None else standardise
    key = (id(data.values), standardise)
    if key not in _fits:
        _fits[key] = fit_pca(data.values, standardise=standardise)
        weakref.finalize(data.values, _fits.pop, key)
    return _fits[key]


class FlatMap:
    """The signs are the fit's, but for the components in `flip`, counted from 0."""

    def __init__(self, data: Dataset, flip: Sequence[int] = ()) -> None:
        self.data = data
        self.fit = fit_of(data)
        for component in set(flip) & set(range(len(self.fit.components))):
            self.fit = self.fit.flipped(component)
        self.view = principal_view(self.fit)
        self.drawn, self.centred = _drawn_and_centred(data)
        self.spokes = self.varied(MOST_SPOKES)
        """The first two are across and up in `start`, so that the turn mirrors nothing."""
        if mirrors(self._first_two_spokes(), self.view):
            self.spokes[:2] = self.spokes[[1, 0]]
        self.start = self._first_two_spokes()
        self.path = ViewPath(self.start, self.view)
        self.groups = None if data.groups is None else data.groups[self.drawn]
        self.shapes = None if data.shapes is None else data.shapes[self.drawn]
        self.points = self.seen(self.view)

    def seen(self, view: Array) -> Array:
        return seen(self.centred, view)

    def on(self, components: Sequence[int]) -> Array:
        """The drawn points' scores on these components."""
        return self.seen(self.fit.components[list(components)].T)

    @property
    def presence(self) -> Array:
        """Each column's variance in the map."""
        return self.fit.variances[:2] @ self.fit.components[:2] ** 2

    def strongest(self, most: int) -> Indices:
        """The columns with the most variance in the map, in the table's order."""
        return np.sort(np.argsort(-self.presence, kind="stable")[:most])

    def varied(self, most: int) -> Indices:
        """Every column of a narrow table; else strong ones that repeat each other little.

        The very strongest are often near copies, whose plot is a bare line.
        """
        presence = self.presence
        if len(presence) <= most:
            return np.arange(len(presence))
        squares = np.einsum("ij,ij->j", self.centred, self.centred)
        lengths = np.sqrt(np.where(squares > 0, squares, 1))
        fresh = np.ones(len(presence))
        chosen: list[int] = []
        for _ in range(most):
            worth = presence * fresh
            worth[chosen] = -np.inf
            chosen.append(column := int(worth.argmax()))
            alike = self.centred[:, column] @ self.centred / lengths / lengths[column]
            fresh = np.minimum(fresh, 1 - alike**2)
        return np.array(chosen)

    def farthest(self, most: int, components: Sequence[int] = (0, 1)) -> Indices:
        """The drawn points that are farthest from the centre of the map."""
        return np.argsort(-np.linalg.norm(self.on(components), axis=1), kind="stable")[:most]

    def _first_two_spokes(self) -> Array:
        return column_view(len(self.data.features), self.spokes[:2].tolist())


def _drawn_and_centred(data: Dataset) -> tuple[Indices, Array]:
    """Shared by all maps of one fit, which on a large table saves time and memory."""
    fit = fit_of(data)
    if fit not in _drawn:
        rows = _rows_to_draw(data, fit)
        _drawn[fit] = rows, fit.centre(data.values[rows])
    return _drawn[fit]


def _rows_to_draw(data: Dataset, fit: Fit) -> Indices:
    """A sample keeps the few rows at the ends of each axis, which may be what set it."""
    sample = some_rows(data.rows, MOST_DRAWN)
    if len(sample) == data.rows:
        return sample
    weights = principal_view(fit) / fit.scale[:, None]
    reach = np.abs(data.values @ weights - fit.mean @ weights)
    ends = np.unique(np.argpartition(-reach, MOST_DOMINANT, axis=0)[:MOST_DOMINANT])
    others = sample[~np.isin(sample, ends)]
    return np.sort(np.concatenate([ends, others[: MOST_DRAWN - len(ends)]]))
