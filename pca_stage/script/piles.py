"""Points that lie exactly on one another, as ratings do."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from pca_math.dataset import Array, Indices

FEWEST_DISTINCT = 0.8
"""With a smaller share of its points in places of their own, a plot shows how they pile up."""
MOST_PILES = 5000


class Piles(NamedTuple):
    """The tallest first."""

    rows: Indices
    """One point of each."""
    counts: Indices
    tallest: int = 0
    """Of the whole plot, of which these may be a part."""

    def among(self, wanted: NDArray[np.bool_]) -> "Piles":
        kept = wanted[self.rows]
        return self._replace(rows=self.rows[kept], counts=self.counts[kept])


NO_PILES = Piles(np.zeros(0, np.intp), np.zeros(0, np.intp))


def piles_of(points: Array, kinds: Indices | int = 0) -> Piles:
    """None, if they would hide few points. Points of different kinds make different piles."""
    places = np.round(points @ (1, 1j) / (np.abs(points).max(initial=0) or 1), 9)
    # Many times quicker than np.unique, and most clouds go no further.
    if np.count_nonzero(np.diff(np.sort(places))) + 1 >= FEWEST_DISTINCT * len(places):
        return NO_PILES
    tallest = np.unique(places, return_counts=True)[1].max()
    _, rows, counts = np.unique(places + 4 * kinds, return_index=True, return_counts=True)
    order = np.argsort(-counts, kind="stable")[: min(MOST_PILES, int((counts > 1).sum()))]
    return Piles(rows[order], counts[order], int(tallest))
