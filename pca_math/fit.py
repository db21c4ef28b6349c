"""The fit: centre, optionally standardise, then find the principal axes."""

from dataclasses import dataclass, replace
from typing import Literal

import numpy as np
from numpy.typing import ArrayLike

from pca_math.dataset import Array
from pca_math.errors import InputError

Solver = Literal["auto", "covariance", "svd"]

# Weights this close count as equal in the sign rule: two standardised columns tie exactly,
# and rounding must not pick the winner.
SIGN_TOLERANCE = 1e-9
# A variance below this fraction of the largest is rounding noise.
RANK_TOLERANCE = 1e-12


@dataclass(frozen=True, eq=False)
class Fit:
    """min(rows, columns) components, largest variance first. Variances are over N − 1."""

    mean: Array
    scale: Array
    """What each centred column is divided by: its standard deviation, or 1."""
    components: Array
    """One unit vector per row."""
    variances: Array
    rows: int

    def __post_init__(self) -> None:
        for array in (self.mean, self.scale, self.components, self.variances):
            array.setflags(write=False)

    @property
    def total(self) -> float:
        return float(self.variances.sum())

    @property
    def shares(self) -> Array:
        return self.variances / self.total if self.total else np.zeros_like(self.variances)

    @property
    def spreads(self) -> Array:
        """The standard deviation along each component, √λ."""
        return np.sqrt(self.variances)

    @property
    def singular_values(self) -> Array:
        return np.sqrt(self.variances * (self.rows - 1))

    @property
    def rank(self) -> int:
        return int((self.variances > RANK_TOLERANCE * self.variances[0]).sum())

    def held(self, k: int) -> float:
        """The share of the variance in the first k components."""
        return float(self.shares[:k].sum())

    def centre(self, values: ArrayLike) -> Array:
        """The values as the fit sees them: centred, and standardised if it was."""
        centred = np.asarray(values, dtype=float) - self.mean
        centred /= self.scale  # in place, since the table may be huge
        return centred

    def transform(self, values: ArrayLike, k: int | None = None) -> Array:
        return self.centre(values) @ self.components[:k].T

    def inverse(self, scores: Array) -> Array:
        return self.mean + (scores @ self.components[: scores.shape[-1]]) * self.scale

    def reconstruct(self, values: ArrayLike, k: int) -> Array:
        return self.inverse(self.transform(values, k))

    def variance_along(self, direction: ArrayLike) -> float:
        vector = np.asarray(direction, dtype=float)
        return float(self.variances @ (self.components @ vector) ** 2 / (vector @ vector))

    def signs_of(self, components: Array) -> Array:
        """±1 for each of another solver's leading components, to point it the way of ours."""
        return np.where((components * self.components[: len(components)]).sum(axis=1) < 0, -1, 1)

    def flipped(self, component: int) -> "Fit":
        """The same fit with one component's sign reversed."""
        components = self.components.copy()
        components[component] *= -1
        return replace(self, components=components)


def fit_pca(values: ArrayLike, *, standardise: bool = False, solver: Solver = "auto") -> Fit:
    """Fit every component. "auto" takes the SVD for wide data, so no p×p matrix is formed."""
    matrix = _checked(values)
    rows, columns = matrix.shape
    mean, centred, deviations = centring(matrix)
    scale = np.ones(columns)
    if standardise:
        scale = np.where(deviations > 0, deviations, 1.0)
        centred /= scale
    if solver == "svd" or (solver == "auto" and columns > rows):
        variances, components = _by_svd(centred)
    else:
        variances, components = _by_covariance(centred)
    return Fit(mean, scale, _with_sign_rule(components), variances, rows)


def covariance(values: Array) -> Array:
    # Centre first: subtracting the means from XᵀX afterwards cancels on large offsets.
    centred = values - values.mean(axis=0)
    return centred.T @ centred / (len(values) - 1)


def _checked(values: ArrayLike) -> Array:
    try:
        matrix = np.asarray(values, dtype=float)
    except (TypeError, ValueError) as error:
        raise InputError(f"PCA needs a table of numbers: {error}.") from error
    if matrix.ndim != 2 or matrix.shape[1] == 0:
        raise InputError(f"PCA needs rows and columns, but the data has shape {matrix.shape}.")
    if len(matrix) < 2:
        raise InputError(f"PCA needs at least two rows, but the data has {len(matrix)}.")
    if not np.isfinite(matrix).all():
        row, column = np.argwhere(~np.isfinite(matrix))[0]
        what = "NaN" if np.isnan(matrix[row, column]) else "infinite"
        raise InputError(
            f"The value in row {row + 1}, column {column + 1} is {what}. "
            "Remove that row or give it a number."
        )
    return matrix


def centring(matrix: Array) -> tuple[Array, Array, Array]:
    """The mean, the centred values and each column's standard deviation."""
    with np.errstate(over="ignore", invalid="ignore"):
        # Measuring from the first row makes a constant column exactly zero.
        centred = matrix - matrix[0]
        offset = centred.mean(axis=0)
        centred -= offset
        squares = np.einsum("ij,ij->j", centred, centred)
        if not np.isfinite(squares.sum()):  # LAPACK can hang on infinities
            raise InputError("The values are too large to square. Use larger units.")
    return matrix[0] + offset, centred, np.sqrt(squares / (len(matrix) - 1))


def _by_covariance(centred: Array) -> tuple[Array, Array]:
    variances, vectors = np.linalg.eigh(centred.T @ centred / (len(centred) - 1))
    count = min(centred.shape)
    return np.maximum(variances[::-1][:count], 0), vectors.T[::-1][:count]


def _by_svd(centred: Array) -> tuple[Array, Array]:
    # The transpose of wide data is tall and in Fortran order, which LAPACK is quickest on.
    vectors, singular_values, _ = np.linalg.svd(centred.T, full_matrices=False)
    return singular_values**2 / (len(centred) - 1), vectors.T


def _with_sign_rule(components: Array) -> Array:
    """Make each component's largest weight positive; of tied weights, the first."""
    sizes = np.abs(components)
    leading = (sizes >= sizes.max(axis=1, keepdims=True) - SIGN_TOLERANCE).argmax(axis=1)
    return components * np.sign(components[np.arange(len(components)), leading])[:, None]
