"""A camera's tour of a table: round three columns, to rest on two, then on to the best view."""

import math
from functools import cached_property
from itertools import combinations, product

import numpy as np

from pca_math.dataset import Array
from pca_math.flat_map import FlatMap
from pca_math.views import column_view, orbit, seen

_STEPS = np.linspace(0, 1, 21)


class Tour:
    STOPS = (0.15, 0.45, 0.72, 0.86)
    """Places to pause while circling, at which no column's axis points at the camera."""

    def __init__(self, flat: FlatMap) -> None:
        self._map = flat
        self.columns = flat.spokes[:3]
        self._space = column_view(len(flat.data.features), self.columns.tolist())
        self._solid = flat.centred[:, self.columns]
        # Every view of the tour lies in these few dimensions, however wide the table is.
        self._span = np.linalg.qr(np.hstack([self._space, flat.view])).Q
        self._points, self._components = flat.seen(self._span), flat.fit.components @ self._span

    def view(self, circled: float, turned: float) -> Array:
        if turned > 0:
            return self._map.path.at(turned)
        return self._space @ self._camera(circled)[:, :2]

    def seen(self, view: Array) -> Array:
        """The drawn points in one of the tour's views."""
        return seen(self._points, self._span.T @ view)

    def shares_in(self, view: Array) -> Array:
        """Of the variance, across and up one of the tour's views."""
        return self._map.fit.shares @ (self._components @ (self._span.T @ view)) ** 2

    def dimensions(self) -> Array:
        """Orthonormal columns that hold every view of the tour and no more, the three first."""
        beyond = self._map.view - self._space @ (self._space.T @ self._map.view)
        directions, lengths, _ = np.linalg.svd(beyond, full_matrices=False)
        return np.hstack([self._space, directions[:, lengths > 1e-9]])

    def nearness(self, circled: float) -> Array:
        """A size for each point: nearer ones look larger, until the camera comes to rest."""
        depth = self._solid @ self._camera(circled)[:, 2] / np.abs(self._solid).max()
        return 1 + 0.35 * np.clip(depth, -1, 1) * min(1, 5 * (1 - circled))

    def box_edges(self) -> tuple[Array, Array]:
        """The two ends of each edge of the box round the three columns."""
        corners = np.array(list(product(*zip(self._solid.min(0), self._solid.max(0), strict=True))))
        edges = [(a, b) for a, b in combinations(corners, 2) if (a != b).sum() == 1]
        starts, ends = np.swapaxes(edges, 0, 1) @ self._space.T
        return starts, ends

    def extent_while_circling(self) -> Array:
        return self._while_circling(np.vstack(self.box_edges()))

    def axes_while_circling(self) -> Array:
        """Where the tips of the three unit axes go."""
        return self._while_circling(self._space.T)

    def _while_circling(self, points: Array) -> Array:
        return np.vstack([points @ self.view(step, 0) for step in np.linspace(0, 1, 73)])

    @cached_property
    def reach_while_turning(self) -> Array:
        """The cloud's reach across and up, at even steps of the turn."""
        views = (self._map.path.at(step) for step in _STEPS)
        return np.array([np.abs(self.seen(view)).max(axis=0) for view in views])

    def reach_at(self, turned: float) -> Array:
        return np.array([np.interp(turned, _STEPS, side) for side in self.reach_while_turning.T])

    @staticmethod
    def _camera(circled: float) -> Array:
        """Most of a full circle, seen from a little above until it levels out."""
        left = 1 - circled
        return orbit(
            math.radians(200) * left, math.radians(20) * math.sin(min(1, 4 * left) * math.pi / 2)
        )
