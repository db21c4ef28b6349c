"""A table seen on its first two components, and the facts that a lesson may state about it."""

import numpy as np

from pca_math.dataset import Array, Dataset, Indices
from pca_math.fit import fit_pca
from pca_math.samples import some_rows
from pca_math.views import ViewPath, column_view, principal_view, seen, unmirrored

MOST_DRAWN = 100_000
MOST_SPOKES = 5


class FlatMap:
    """PC2's sign is chosen so that turning from two raw columns does not mirror the picture."""

    def __init__(self, data: Dataset) -> None:
        self.data = data
        self.fit = fit_pca(data.values, standardise=data.standardise)
        self.spokes = self.strongest(MOST_SPOKES)
        self.start = column_view(len(data.features), self.spokes[:2].tolist())
        self.fit = unmirrored(self.fit, self.start)
        self.view = principal_view(self.fit)
        self.path = ViewPath(self.start, self.view)
        self.drawn = some_rows(data.rows, MOST_DRAWN)
        self.centred = self.fit.centre(data.values[self.drawn])
        self.groups = None if data.groups is None else data.groups[self.drawn]
        self.points = self.seen(self.view)

    def seen(self, view: Array) -> Array:
        return seen(self.centred, view)

    def strongest(self, most: int) -> Indices:
        """The columns with the most variance in the map, in the table's order."""
        presence = self.fit.variances[:2] @ self.fit.components[:2] ** 2
        return np.sort(np.argsort(-presence, kind="stable")[:most])

    def farthest(self, most: int) -> Indices:
        """The drawn points that are farthest from the centre of the map."""
        return np.argsort(-np.linalg.norm(self.points, axis=1), kind="stable")[:most]
