"""How groups lie on a map, pair by pair, by the outlines that are drawn round them."""

from collections.abc import Mapping
from itertools import combinations
from typing import Literal

import numpy as np

from pca_math.dataset import Array, Indices

Meeting = Literal["apart", "little", "overlap", "mixed"]

UNLABELLED, POOLED = "missing", "other"
"""The names that a table gives to rows with a blank label, and to tiny groups taken together."""
FEWEST_OUTLINED = 3
LITTLE = 1 / 4
"""The share of a group's points that lie inside the other's outline."""
CLOSE, FAR = 1, 2
"""Between two groups' centres, in standard deviations within them (Mahalanobis's distance)."""


def outline(points: Array) -> Array:
    """The corners of the convex hull, in order; of points on a line, its two ends."""
    from scipy.spatial import ConvexHull, QhullError  # slow to import

    try:
        return points[ConvexHull(points).vertices]
    except QhullError:
        along = points[:, np.ptp(points, axis=0).argmax()]
        return points[[along.argmin(), along.argmax()]]


def meetings(groups: Mapping[int, Array]) -> dict[tuple[int, int], Meeting]:
    """Of each pair of these groups' points. Pairs of the earlier groups come first."""
    rims = {group: outline(points) for group, points in groups.items()}
    found: dict[tuple[int, int], Meeting] = {}
    for other, one in reversed([*combinations(reversed([*groups]), 2)]):
        inside = [_share_inside(groups[a], rims[b]) for a, b in ((one, other), (other, one))]
        gap = _between_centres(groups[one], groups[other])
        if not _touch(rims[one], rims[other]):
            found[one, other] = "apart"
        elif max(inside) <= LITTLE and gap >= FAR:
            found[one, other] = "little"
        else:
            found[one, other] = "mixed" if min(inside) > LITTLE and gap < CLOSE else "overlap"
    return found


def agreement(points: Array, groups: Indices) -> float:
    """How often a nearest neighbour is of the same group; equal points split the vote."""
    from scipy.spatial import KDTree

    rounded = np.round(points @ (1, 1j) / (np.abs(points).max() or 1), 9)
    places, place = np.unique(rounded, return_inverse=True)
    codes = np.unique(groups, return_inverse=True)[1]
    kinds = place * (codes.max() + 1) + codes
    crowd, spots = np.bincount(place), np.column_stack([places.real, places.imag])
    shared = crowd[place] > 1
    nearest = np.where(shared, place, KDTree(spots).query(spots, 2)[1][place, 1])
    wanted, kinds = nearest * (codes.max() + 1) + codes, np.sort(kinds)
    alike = np.searchsorted(kinds, wanted, "right") - np.searchsorted(kinds, wanted)
    return float(np.mean((alike - shared) / (crowd[nearest] - shared)))


def _directions(rim: Array) -> Array:
    """Along its edges and across them, and the map's own two."""
    edges = rim - np.roll(rim, 1, axis=0)
    return np.vstack([edges, edges[:, ::-1] * (1, -1), np.eye(2)])


def _span(rim: Array, directions: Array) -> tuple[Array, Array]:
    """Of its shadow in each direction, widened by rounding error."""
    shadows = rim @ directions.T
    slack = 1e-9 * np.abs(rim).max() * np.linalg.norm(directions, axis=1)
    return shadows.min(axis=0) - slack, shadows.max(axis=0) + slack


def _share_inside(points: Array, rim: Array) -> float:
    directions = _directions(rim)
    (low, high), shadows = _span(rim, directions), points @ directions.T
    return float(((low <= shadows) & (shadows <= high)).all(axis=1).mean())


def _touch(one: Array, other: Array) -> bool:
    """Convex shapes that are apart have shadows that are, across an edge of one of them."""
    directions = np.vstack([_directions(one), _directions(other)])
    (low, high), (start, end) = _span(one, directions), _span(other, directions)
    return bool(((low <= end) & (start <= high)).all())


def _between_centres(one: Array, other: Array) -> float:
    step, within = one.mean(axis=0) - other.mean(axis=0), (np.cov(one.T) + np.cov(other.T)) / 2
    return float(np.sqrt(abs(step @ np.linalg.pinv(within) @ step)))
