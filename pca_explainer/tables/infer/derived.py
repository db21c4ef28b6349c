"""Columns that were worked out from others: totals, means, spreads and ranks.

Fitted, such a column counts its terms twice, so it becomes supplementary.
"""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
import pandas as pd

from pca_explainer.tables import limits
from pca_explainer.tables.infer.guess import COUNTER, FEATURE, Kind, Role
from pca_explainer.tables.infer.roles import IGNORED, Roles
from pca_explainer.tables.infer.rounding import last_digit
from pca_explainer.tables.table import Table
from pca_explainer.tables.wording import shortened
from pca_math.dataset import Array, Indices

SAMPLED_ROWS = 200
MOST_COLUMNS_SEARCHED = 60
"""In a wider table, only the columns at its ends are tried."""
FEWEST_ROWS = 6


@dataclass(frozen=True)
class Derived:
    proved: dict[int, Role]
    likely: dict[int, float]
    """Columns that the others predict all but exactly, and the share that they predict."""


def derived_columns(table: Table, roles: Roles) -> Derived:
    pool = [
        index
        for index, role in sorted(roles.by_column.items())
        if (role.kind in (Kind.FEATURE, Kind.SUPPLEMENTARY) or role in (IGNORED, COUNTER))
        and table.columns[index].is_numeric
    ]
    features = [index for index in pool if roles.by_column[index] == FEATURE]
    if len(features) <= limits.MIN_FEATURES:
        return Derived({}, {})
    rows = _complete_sample(table, pool)
    if len(rows) < FEWEST_ROWS:
        return Derived({}, {})
    how = {c: text for c, text in _of_runs(table, pool, rows).items() if c in features}
    likely: dict[int, float] = {}
    if len(pool) <= MOST_COLUMNS_SEARCHED:
        open_to_proof = [c for c in pool if c in features or roles.by_column[c] == COUNTER]
        scores = pool + [c for c in roles.all(Kind.LABEL) if table.columns[c].is_numeric]
        ranked = dict(_ranks(table, roles, open_to_proof, scores, rows))
        how |= {rank: f"the rank by {shortened(table.names[by])}" for rank, by in ranked.items()}
        rest = [index for index in features if index not in how]
        if found := _predicted(table.numbers(rest, rows)):
            column, share, is_exact = rest[found[0]], *found[1:]
            if is_exact:
                how[column] = "a weighted sum of other columns"
            elif column in ranked.values():
                how[column] = f"a score: the others predict {share:.2%} of it, and it is ranked"
            else:
                likely[column] = share
    # Where most columns follow from their neighbours, the table is a smooth curve.
    left = len(set(features) - how.keys())
    if left < max(limits.MIN_FEATURES, len(how)):
        return Derived({}, {})
    proved = {column: Role(Kind.SUPPLEMENTARY, text) for column, text in sorted(how.items())}
    return Derived(proved, likely)


def _complete_sample(table: Table, columns: list[int]) -> Indices:
    """Rows without gaps, from all over the table."""
    complete = np.ones(len(table.places), dtype=bool)
    for index in columns:
        complete &= ~np.isnan(table.columns[index].numbers)
    rows = np.flatnonzero(complete)
    if len(rows) > SAMPLED_ROWS:  # not every nth, which may fall in step with a long format
        return np.sort(np.random.default_rng(0).choice(rows, SAMPLED_ROWS, replace=False))
    return rows


def _of_runs(table: Table, pool: list[int], rows: Indices) -> dict[int, str]:
    """Columns that are a statistic of a run of neighbouring columns."""
    values = table.numbers(pool, rows)
    count = len(pool)
    is_wide = count > MOST_COLUMNS_SEARCHED
    tried = [*range(count - 1, count - 5, -1), 0] if is_wide else range(count - 1, -1, -1)
    suspects = {c: _Suspect(values[:, c]) for c in tried if len(np.unique(values[:, c])) >= 5}
    found: dict[int, tuple[str, range]] = {}
    # Along a smooth curve, such as a spectrum, any value is the mean of some short run.
    is_curve = (
        count > 20 and np.median(np.diff(values).std(axis=0)) < 0.2 * values.std(axis=0).mean()
    )
    shortest = count - 5 if is_curve else 2
    with np.errstate(all="ignore"):
        for start in range(2 if is_wide else count - 1):
            for name, running, blur in _running(values[:, start:]):
                for suspect in suspects:
                    stop = suspect if suspect > start else count
                    if suspect in found or suspect == start:
                        continue
                    size = suspects[suspect].matching_run(running[:, : stop - start], blur)
                    run = range(start, start + size)
                    if size >= shortest and not suspects[suspect].copies_one_of(values[:, run]):
                        found[suspect] = name, run
    # Given low, high and their range, high is also a sum; the rightmost is the one worked out.
    for suspect in sorted(found):
        if any(c > suspect and suspect in found[c][1] for c in found[suspect][1] if c in found):
            del found[suspect]
    names = [shortened(table.names[index], 24) for index in pool] if found else []
    return {
        pool[suspect]: f"the {name} of "
        + (" to " if run[2:] else " and ").join(names[i] for i in (run[0], run[-1]))
        for suspect, (name, run) in found.items()
    }


def _running(terms: Array) -> Iterator[tuple[str, Array, Array]]:
    """Each statistic of the first 1, 2, 3... columns, and how far their rounding may move it."""
    sizes = np.arange(1, terms.shape[1] + 1)
    digit = last_digit(terms[:20]).min(axis=0)
    blur = np.sqrt(np.cumsum(np.where(digit < 1, digit, 0) ** 2))
    sums = terms.cumsum(axis=1)
    yield "sum", sums, blur
    yield "mean", sums / sizes, blur / sizes
    highest, lowest = np.maximum.accumulate(terms, axis=1), np.minimum.accumulate(terms, axis=1)
    yield "range", highest - lowest, 0 * blur
    squares = (terms**2).cumsum(axis=1) - sums**2 / sizes
    yield "standard deviation", np.sqrt(squares / (sizes - 1)), blur / sizes


class _Suspect:
    """A column that may be a statistic of others."""

    def __init__(self, values: Array) -> None:
        self._values = values[:, None]
        self._digit, self._spread = last_digit(values).min(), values.std()
        # Rows of zeros match any run, so they earn no slips.
        self._slips = (len(values) - np.unique(values, return_counts=True)[1].max() + 1) // 10

    def matching_run(self, running: Array, blur: Array) -> int:
        """The size of the run that gives it, but for rounding and a slip in ten rows."""
        slack = np.minimum(0.5001 * self._digit + blur[: running.shape[1]], 0.15 * self._spread)
        misses = (~(np.abs(running - self._values) <= slack)).sum(axis=0)[1:]
        return int(misses.argmin()) + 2 if len(misses) and misses.min() <= self._slips else 0

    def copies_one_of(self, terms: Array) -> bool:
        """Then the other terms prove nothing."""
        gaps = np.abs(terms - self._values).mean(axis=0)
        return bool(gaps.min() < max(self._digit / 2, 0.05 * self._spread))


def _ranks(
    table: Table, roles: Roles, suspects: list[int], pool: list[int], rows: Indices
) -> Iterator[tuple[int, int]]:
    """Each rank and the column that it ranks, over the whole table or within a grouping."""
    texts = [column for column in table.columns if column.filled.any() and not column.is_numeric]
    for suspect in suspects:
        whole, ranks = table.columns[suspect].numbers, table.columns[suspect].numbers[rows]
        is_index = suspect == pool[0] and roles.by_column[suspect] == COUNTER
        if is_index or len(rows) < 8 or (2 * ranks % 1).any() or not 1 <= np.nanmin(whole) <= 2:
            continue
        for cells in (np.zeros(len(whole)), *(column.cells for column in texts)):
            codes = pd.factorize(cells, use_na_sentinel=False)[0]
            # Within its group, a rank seldom repeats, and goes about as high as the group's size.
            if 5 * codes.max() >= len(rows) or np.nanmax(whole) > 2 * np.bincount(codes).max():
                continue
            if len(pd.unique(whole + 2 * len(whole) * codes)) < 0.6 * len(whole):
                continue
            groups = codes[rows]
            order = np.lexsort((ranks, groups))
            others = [index for index in pool if index != suspect]
            within = np.diff(groups[order]) == 0
            steps = np.diff(table.numbers(others, rows[order]), axis=0)[within]
            one_way = (steps >= 0).all(axis=0) | (steps <= 0).all(axis=0)
            is_copy = (table.numbers(others, rows) == ranks[:, None]).all(axis=0)
            follows = np.flatnonzero(one_way & (np.mean(steps != 0, axis=0) > 0.5) & ~is_copy)
            # If several columns keep step with it, it is more likely time than a rank.
            if len(follows) == 1:
                yield suspect, others[follows[0]]
                break


def _predicted(values: Array) -> tuple[int, float, bool] | None:
    """The column that the others predict, the share that they do, and whether that is exact."""
    rows, count = values.shape
    if count < 3 or rows < count + 10 or not (spreads := values.std(axis=0)).all():
        return None
    standard = (values - values.mean(axis=0)) / spreads
    variances, directions = np.linalg.eigh(standard.T @ standard / rows)
    column = int(np.abs(directions[:, 0]).argmax())
    weights = np.delete(-directions[:, 0] / directions[column, 0], column)
    unexplained = max(variances[0], 0) / directions[column, 0] ** 2
    terms = weights[np.abs(weights) > 0.03]
    # Where the others predict each other too, no one column stands out as the result.
    if unexplained > 0.005 or variances[1] < max(0.01, 20 * variances[0]) or len(terms) < 2:
        return None
    slack = 0.4 * last_digit(values[:, column]).min() / spreads[column] + 1e-6
    if (terms > 0).all() and unexplained**0.5 <= slack:
        return column, 1 - unexplained, True
    # Shares of a whole, such as percentages, each follow from the rest with negative weights.
    is_a_share = -terms[terms < 0].sum() > 0.8 * np.abs(terms).sum()
    is_score = len(terms) >= 4 and np.abs(terms).max() < 0.75 and not is_a_share
    return (column, 1 - unexplained, False) if is_score else None
