"""How columns and groupings, fitted or not, go with the components."""

from collections.abc import Sequence
from typing import Any, Literal, NamedTuple

import numpy as np

from pca_math.dataset import Array, Dataset, Indices
from pca_math.fit import Fit

MOST_DESCRIBED = 10
STRONG = 0.25
"""The share of a component's variance that something accounts for."""
SIGNIFICANT = 0.05


def correlations(fit: Fit, most: int) -> Array:
    """Of each leading component, one to a row, with each fitted column."""
    deviations = np.sqrt(np.einsum("k,kj,kj->j", fit.variances, fit.components, fit.components))
    loadings = fit.components[:most] * fit.spreads[:most, None]
    return np.divide(loadings, deviations, out=np.zeros_like(loadings), where=deviations > 0)


def correlations_with(scores: Array, values: Array) -> Array:
    """Of each column of scores with a column that was not fitted, over the rows that have it."""
    present = ~np.isnan(values)
    x, y = (part[present] - part[present].mean(axis=0) for part in (scores, values))
    lengths = np.linalg.norm(x, axis=0) * np.linalg.norm(y)
    return np.divide(y @ x, lengths, out=np.zeros_like(lengths), where=lengths > 0)


def column_measures(data: Dataset, fit: Fit) -> dict[str, Any]:
    """FactoMineR's measures of the columns, as fractions, with a row for each leading component."""
    most = min(fit.rank, MOST_DESCRIBED)
    found = correlations(fit, most)
    scores = fit.transform(data.values, most) if data.supplementary else np.empty(0)
    return {
        "correlations": found.tolist(),
        "contributions": (fit.components[:most] ** 2).tolist(),
        "cos2": (found**2).tolist(),
        "supplementary_correlations": {
            name: correlations_with(scores, values).tolist()
            for name, values in data.supplementary.items()
        },
    }


class Link(NamedTuple):
    """How something that was not fitted goes with one component."""

    component: int
    share: float
    """Of that component's variance: r² for numbers, η² for groups."""
    p: float
    """Of the F test, multiplied by the number of `tests` (Bonferroni's correction)."""
    tests: int

    @property
    def verdict(self) -> Literal["strong", "weak", "none"]:
        return "none" if self.p >= SIGNIFICANT else "strong" if self.share >= STRONG else "weak"


def links_of_numbers(
    scores: Array, components: Sequence[int], values: Array, among: int = 1
) -> list[Link]:
    """The closest first. `among` is how many columns are tried, of which some will be lucky."""
    shares = correlations_with(scores[:, components], values) ** 2
    return _tested(components, shares, int((~np.isnan(values)).sum()), 1, among)


def links_of_groups(scores: Array, components: Sequence[int], groups: Indices) -> list[Link]:
    """The closest first, by a one-way analysis of variance."""
    _, codes, sizes = np.unique(groups, return_inverse=True, return_counts=True)
    centred = scores[:, components] - scores[:, components].mean(axis=0)
    between = np.array([(np.bincount(codes, column) ** 2 / sizes).sum() for column in centred.T])
    total = (centred**2).sum(axis=0)
    shares = np.divide(between, total, out=np.zeros_like(total), where=total > 0)
    return _tested(components, shares, len(groups), len(sizes) - 1)


def _tested(
    components: Sequence[int], shares: Array, rows: int, terms: int, among: int = 1
) -> list[Link]:
    from scipy.special import betainc

    spare, shares, tests = rows - terms - 1, np.minimum(shares, 1), among * len(components)
    p = betainc(spare / 2, terms / 2, 1 - shares) if spare > 0 else np.ones(len(shares))
    found = zip(components, shares.tolist(), np.minimum(1, tests * p).tolist(), strict=True)
    return sorted((Link(*each, tests) for each in found), key=lambda link: -round(link.share, 9))
