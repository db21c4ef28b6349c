"""What a table's columns share: whether there is any, and a factor model of it."""

from typing import NamedTuple

import numpy as np

from pca_math.dataset import Array, Dataset
from pca_math.flat_map import fit_of

MOST_ROUNDS = 1000
SETTLED = 1e-9
UNCORRELATED = 1e-20
"""A sum of squared correlations that is only rounding error."""


class Bartlett(NamedTuple):
    """The test of sphericity, whose null hypothesis is that no two columns correlate."""

    chi_square: float
    df: int
    p: float


class Adequacy(NamedTuple):
    kmo: float | None
    """The Kaiser-Meyer-Olkin measure; None, for 0/0, if no two columns correlate at all."""
    bartlett: Bartlett


def adequacy(data: Dataset) -> Adequacy | None:
    """None if the correlation matrix has no inverse, which both measures need."""
    from scipy.special import chdtrc

    rows, columns = data.values.shape
    if rows <= columns or (fit := fit_of(data, standardise=True)).rank < columns:
        return None
    roots = fit.components * fit.spreads[:, None]
    inverse_roots = fit.components / fit.spreads[:, None]
    # Scaled so, the inverse holds the partial correlations, but for their signs.
    inverse_roots /= np.linalg.norm(inverse_roots, axis=0)
    plain, partial = (np.sum(np.triu(m.T @ m, 1) ** 2) for m in (roots, inverse_roots))
    chi_square = max(0.0, -(rows - 1 - (2 * columns + 5) / 6) * np.log(fit.variances).sum())
    df = columns * (columns - 1) // 2
    return Adequacy(
        float(plain / (plain + partial)) if plain > UNCORRELATED else None,
        Bartlett(float(chi_square), df, float(chdtrc(df, chi_square))),
    )


def principal_axis_factors(values: Array, count: int) -> Array:
    """Loadings, a row for each column: PCA again and again, with communalities on the diagonal."""
    matrix = np.atleast_2d(np.corrcoef(values.T))
    shared = 1 - 1 / np.diag(np.linalg.inv(matrix))
    for _ in range(MOST_ROUNDS):
        np.fill_diagonal(matrix, shared)
        variances, vectors = np.linalg.eigh(matrix)
        loadings = (vectors * np.sqrt(np.maximum(variances, 0)))[:, ::-1][:, :count]
        before, shared = shared, (loadings**2).sum(axis=1)
        if np.abs(shared - before).max() < SETTLED:
            break
    return loadings


def explained_by(causes: Array, values: Array) -> Array:
    """Each column's R², in a regression on the causes."""
    causes, values = causes - causes.mean(axis=0), values - values.mean(axis=0)
    return (causes @ np.linalg.lstsq(causes, values, rcond=None)[0]).var(axis=0) / values.var(
        axis=0
    )
