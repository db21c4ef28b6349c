"""Two columns: the case in which every step of PCA can be drawn as it is."""

import math
import weakref

import numpy as np

from pca_math.cautions import dominant_point
from pca_math.dataset import Array, Dataset, Indices
from pca_math.fit import centring, covariance, fit_pca
from pca_math.samples import dealt, some_rows

MOST_DRAWN = 2000
# The search for a pair forms a correlation matrix, so wide tables offer only their strongest.
MOST_SEARCHED = 500
WELL_CORRELATED = 0.5
MERE_COPY = 0.995
TIE = 1e-11

# By the id of a table's values, for as long as they live: renamed copies of a table share them.
_searched: dict[int, list[tuple[int, int]]] = {}


def rotation(angle: float) -> Array:
    cos, sin = math.cos(angle), math.sin(angle)
    return np.array([[cos, -sin], [sin, cos]])


def direction(angle: float) -> Array:
    return np.array([math.cos(angle), math.sin(angle)])


def directions(count: int, start: float = 0.0) -> Array:
    """Unit vectors evenly round the circle."""
    return np.array([direction(start + math.tau * step / count) for step in range(count)])


def mapped(points: Array, matrix: Array) -> Array:
    return points @ matrix.T


def shadows(points: Array, along: Array) -> Array:
    """Each point's orthogonal projection on the line through the origin along a unit vector."""
    return np.multiply.outer(points @ along, along)


def best_pair(data: Dataset) -> tuple[int, int]:
    """The two best-correlated columns, passing over a column's mere copy in other units.

    The order of the table's rows and columns has no say in which they are.
    """
    values = data.values
    if id(values) not in _searched:
        _searched[id(values)] = _best_pairs(values)
        weakref.finalize(values, _searched.pop, id(values))
    return min(_searched[id(values)], key=lambda pair: sorted(data.features[c] for c in pair))


def _best_pairs(values: Array) -> list[tuple[int, int]]:
    """All that tie: in correlation, and then in spread."""
    _, centred, deviations = centring(values)
    lengths = deviations * math.sqrt(len(values) - 1)
    centred /= np.where(lengths > 0, lengths, 1)
    columns = np.arange(len(lengths))
    if len(columns) > MOST_SEARCHED:
        columns = _heaviest_in_pc1(centred)
        centred = centred[:, columns]
    among = np.triu_indices(len(columns), 1)
    strength, pairs = np.abs(centred.T @ centred)[among], columns[np.transpose(among)]
    # Copies rank between the well and the poorly correlated, the least exact of them first.
    copies = strength > MERE_COPY
    merit = np.where(copies, 2 - strength, strength + 2 * (strength > WELL_CORRELATED - TIE))
    pairs = pairs[merit > merit.max() - TIE]
    spread = lengths[pairs].sum(axis=1)
    return [(first, second) for first, second in pairs[spread >= spread.max() * (1 - TIE)].tolist()]


def _heaviest_in_pc1(standardised: Array) -> Indices:
    from scipy.sparse.linalg import svds  # slow to import, and only wide tables need it

    start = np.random.default_rng(0).normal(size=min(standardised.shape))
    weights = svds(standardised, k=1, v0=start)[2][0]
    return np.sort(np.argsort(-np.abs(weights))[:MOST_SEARCHED])


class Pair:
    """PC1 points to the right and PC2 is a quarter turn on, so the axes are never mirrored."""

    def __init__(self, data: Dataset) -> None:
        columns = list(best_pair(data))
        self.data = data
        self.names = (data.features[columns[0]], data.features[columns[1]])
        values = data.values[:, columns]
        fit = fit_pca(values, standardise=data.standardise)
        if fit.components[0, 0] < 0:
            fit = fit.flipped(0)
        self.fit = fit if np.linalg.det(fit.components) > 0 else fit.flipped(1)
        centred = self.fit.centre(values)
        self.covariance = covariance(centred)
        drawn = some_rows(data.rows, MOST_DRAWN)
        self.dominant = dominant_point(centred, self.fit)
        """Judged on every row, and always among the points drawn."""
        if self.dominant:
            if self.dominant.row not in drawn:
                drawn[0] = self.dominant.row
            self.dominant = self.dominant._replace(row=drawn.tolist().index(self.dominant.row))
        self.points = centred[drawn]
        self.mean = self.fit.mean / self.fit.scale
        self.pc1, self.pc2 = self.fit.components
        self.tilt = math.atan2(self.pc1[1], self.pc1[0])
        self.correlation = float(self.covariance[0, 1] / np.prod(self.deviations))

    @property
    def well_correlated(self) -> bool:
        return abs(self.correlation) > WELL_CORRELATED - TIE

    @property
    def deviations(self) -> Array:
        return np.sqrt(np.diag(self.covariance))

    @property
    def axes(self) -> Array:
        """The principal axes as rows, each √λ long."""
        return self.fit.components * self.fit.spreads[:, None]

    def covariance_after(self, matrix: Array) -> Array:
        return matrix @ self.covariance @ matrix.T

    def error_along(self, unit: Array) -> float:
        """The squared distances to a line, summed and divided by N − 1."""
        return self.fit.variance_along([-unit[1], unit[0]])

    def turn(self, turned: float, dropped: float = 0.0) -> Array:
        """Turns PC1 flat, then presses the plane onto it; each by a fraction from 0 to 1."""
        return np.diag([1, 1 - dropped]) @ rotation(-self.tilt * turned)

    @property
    def turns(self) -> list[Array]:
        """Steps of that turn, for a camera that must hold them all."""
        return [self.turn(step / 12) for step in range(13)]

    def whitening(self, turned: float, first: float, second: float) -> Array:
        """Turns, then divides each score by √λ raised to these powers: at (1, 1, 1) it whitens."""
        return np.diag(self.fit.spreads ** -np.array([first, second])) @ self.turn(turned)

    def score(self, point: Array) -> float:
        return float(point @ self.pc1)

    def example(self) -> Array:
        """A point that is easy to follow: well along PC1, and clear of it."""
        return self.nearest_point(self.axes[0] * 1.4 + self.axes[1] * 1.9)

    def nearest_point(self, wanted: Array) -> Array:
        return self.points[np.linalg.norm(self.points - wanted, axis=1).argmin()]

    def blurred_points(self) -> tuple[Array, Array]:
        """A few points along PC1, and the half-axes of a small circle of noise round each."""
        spots = [self.nearest_point(self.axes[0] * along) for along in (-1.5, -0.5, 0.5, 1.5)]
        return np.array(spots), np.eye(2) * min(self.fit.spreads * (0.2, 0.9))

    def ends_of_pc1(self) -> Array:
        """The outermost shadows on PC1."""
        scores = self.points @ self.pc1
        return np.outer([scores.min(), scores.max()], self.pc1)

    def handful(self, count: int = 4) -> Array:
        """A typical small sample: its own mean hides close to the average share of its spread."""
        count = min(count, len(self.points) - 1)

        def unusual(draw: Array) -> float:
            kept = squared_distances(draw, draw.mean(axis=0)) / squared_distances(draw, np.zeros(2))
            return abs(kept - (count - 1) / count)

        return min(dealt(self.points, count, 60), key=unusual)


def squared_distances(points: Array, centre: Array) -> float:
    return float(((points - centre) ** 2).sum())
