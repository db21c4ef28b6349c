"""Flat views of many dimensions. A view is a p×2 matrix with orthonormal columns."""

import math
from collections.abc import Sequence

import numpy as np

from pca_math.dataset import Array, Indices
from pca_math.fit import Fit
from pca_math.pair import rotation


def column_view(dimensions: int, columns: Sequence[int]) -> Array:
    view = np.zeros((dimensions, len(columns)))
    view[list(columns), range(len(columns))] = 1
    return view


def principal_view(fit: Fit) -> Array:
    return fit.components[:2].T


def widest_view(rows: Array) -> Array:
    """The principal plane of rows about the origin, from their own products: no p×p matrix."""
    mixtures = np.linalg.eigh(rows @ rows.T).eigenvectors[:, :-3:-1]
    return np.linalg.qr(rows.T @ mixtures).Q


def heaviest_columns(view: Array, most: int) -> Indices:
    """The columns whose axes are longest in a view, in the table's order."""
    return np.sort(np.argsort(-np.linalg.norm(view, axis=1), kind="stable")[:most])


def seen(points: Array, view: Array) -> Array:
    # Transposed, so that each coordinate is contiguous: quicker on large clouds.
    return (view.T @ points.T).T


def share_in(fit: Fit, view: Array) -> float:
    return float((fit.shares @ (fit.components @ view) ** 2).sum())


def orbit(yaw: float, pitch: float) -> Array:
    """A camera circling a 3-D object. Its columns point right, up and towards the viewer."""
    spin, nod = np.eye(3), np.eye(3)
    spin[np.ix_([0, 2], [0, 2])] = rotation(yaw)
    nod[1:, 1:] = rotation(-pitch)
    return spin @ nod


def mirrors(start: Array, end: Array) -> bool:
    """Whether the shortest turn from one plane to the other lands on the mirror image of `end`."""
    return _alignment(start, end)[3]


def facing(view: Array, other: Array) -> Array:
    """The view, with the signs that let it turn into `other` without a flip."""
    view = view * (1 if view[:, 0] @ other[:, 0] >= 0 else -1, 1)
    return view * (1, -1 if mirrors(other, view) else 1)


def _alignment(start: Array, end: Array) -> tuple[Array, Array, Array, bool]:
    """Principal directions in each plane, the cosines between them, and whether they mirror."""
    left, cosines, right = np.linalg.svd(start.T @ end)
    if np.linalg.det(left) < 0:
        left[:, 1] *= -1
        right[1] *= -1
    mirrored = bool(np.linalg.det(right) < 0)
    if mirrored:  # the second direction goes the long way round
        right[1] *= -1
        cosines[1] *= -1
    # At a right angle, the long way is no longer than the short one.
    return left, cosines, right.T, mirrored and bool(cosines[1] < -1e-9)


class ViewPath:
    """The shortest turn of one view into another. Every view on the way is orthonormal."""

    def __init__(self, start: Array, end: Array) -> None:
        left, cosines, right, _ = _alignment(start, end)
        self._from = start @ left
        away = end @ right - self._from * cosines
        sines = np.linalg.norm(away, axis=0)
        if cosines[1] < 0 and sines[1] < 1e-9:
            raise ValueError("These views are mirror images; see facing().")
        self._angles = np.arctan2(sines, cosines)
        self._towards = away / np.where(sines > 1e-12, sines, np.inf)
        # The planes turn into each other while the picture rolls within its plane.
        roll = right.T @ left
        self._left, self._roll = left, math.atan2(roll[1, 0], roll[0, 0])

    def at(self, progress: float) -> Array:
        angles = self._angles * progress
        plane = self._from * np.cos(angles) + self._towards * np.sin(angles)
        return plane @ rotation(self._roll * progress) @ self._left.T
