"""Rules for rows that the numbers show to be a sum, a mean or a spread of the other rows."""

import math
from collections.abc import Iterator, Sequence

import numpy as np

from pca_explainer.tables.infer.chance import HALF, LIKELY, PROVED, free_directions, last_digit
from pca_explainer.tables.infer.margins import no_points
from pca_explainer.tables.infer.view import SAMPLED_ROWS, View
from pca_explainer.tables.questions import Finding
from pca_math.dataset import Array

SAMPLED_COLUMNS = 12
MOST_CLOSING_ROWS = 10
LONGEST_SECTION = 500
FEWEST_ROWS = 4
SUM_SLACK = 2e-3
"""A total's terms were often rounded after it was taken."""


def subtotals(view: View) -> Iterator[Finding]:
    """Rows that cut the whole table into sections, each the sum or mean of its own."""
    yield from _sections(view, are_means=False)
    yield from _sections(view, are_means=True)


def _sections(view: View, are_means: bool) -> Iterator[Finding]:
    table, numeric = view.table, _numeric(view)
    ends, pairs, start = [], [], 0
    while numeric and start + 2 < len(table.places):
        section = table.numbers(numeric, slice(start, start + LONGEST_SECTION))
        known, sums = np.nan_to_num(section), np.nancumsum(section, axis=0) - np.nan_to_num(section)
        means = sums / (np.cumsum(section == section, axis=0) - 1)
        gaps = np.abs((means if are_means else sums) - section)
        hits = gaps <= (HALF * last_digit(known) if are_means else SUM_SLACK * np.abs(known))
        hits[:2] = False
        if not (end := int(_mostly(hits & (known != 0), known != 0).argmax())):
            break
        ends.append(start + end)
        pairs.append((section[[end]], [sums[end], means[end]]))
        start += end + 1
    if len(ends) > 1 and len(table.places) - start <= min(start / 4, MOST_CLOSING_ROWS):
        terms = table.numbers(numeric, np.delete(np.arange(start), ends)[:SAMPLED_ROWS])
        chance = float(np.prod([_chances(*pair, terms) for pair in pairs[:MOST_CLOSING_ROWS]]))
        if chance < LIKELY:
            yield no_points(view, ends, "a summary of a section", chance < PROVED)


def at_the_ends(view: View) -> Iterator[Finding]:
    """The longest closing run of statistics of the rows above; a first row, of those below."""
    if not (numeric := _numeric(view)):
        return
    values = view.table.numbers(numeric)
    count, whole = len(values), _powers(values)
    for size in range(min(MOST_CLOSING_ROWS, count - FEWEST_ROWS), 0, -1):
        if (chance := _chance_of_run(values[-size:], values[:-size], whole)) < LIKELY:
            rows = range(count - size, count)
            yield no_points(view, rows, "a summary of the rows above", chance < PROVED)
            values, whole = values[:-size], _powers(values[:-size])
            break
    if (chance := _chance_of_run(values[:1], values[1:], whole)) < LIKELY:
        yield no_points(view, [0], "a summary of the rows below", chance < PROVED)


def _numeric(view: View) -> list[int]:
    found = [index for index, c in enumerate(view.table.columns[:100]) if c.is_numeric]
    return found[:SAMPLED_COLUMNS] if found[1:] and len(view.table.places) > FEWEST_ROWS else []


def _powers(values: Array) -> Array:
    """From these, the moments of all but a few rows follow with no further pass over them."""
    known = np.where(gaps := np.isnan(values), 0, values)
    return np.array([(~gaps).sum(axis=0), known.sum(axis=0), (known**2).sum(axis=0)])


def _chance_of_run(run: Array, terms: Array, whole: Array) -> float:
    count, total, squares = whole - _powers(run)
    variance = (squares - total**2 / count) / (count - 1)
    statistics = [
        total,
        total / count,
        variance**0.5,
        (variance * (1 - 1 / count)) ** 0.5,
        variance,
    ]
    some = terms[:: 1 + len(terms) // SAMPLED_ROWS]
    # A top pupil may tie with the highest marks, so an extreme counts only where the rows after
    # it summarise those before it, and not it too.
    if (computed := _chances(run, statistics, some)).min() > 0.01:
        return 1
    if computed[0] > 0.01 and _chance_of_run(run[1:], np.r_[terms, run[:1]], whole) < LIKELY:
        return 1
    low, high = np.nanmin(terms, axis=0), np.nanmax(terms, axis=0)
    statistics += [low, high, high - low, np.nanmedian(terms, axis=0), count]
    return float(_chances(run, statistics, some).prod())


def _chances(rows: Array, statistics: Sequence[Array], terms: Array) -> Array:
    """Roughly, at most how often an ordinary row would come as near as each does to one of these.

    The first statistic is a sum. Infinite for a row that matches none.
    """
    slack = np.repeat(HALF * last_digit(rows)[:, None], len(statistics), axis=1)
    slack[:, 0] = np.maximum(slack[:, 0], SUM_SLACK * np.abs(rows))
    hits, compared = np.abs(np.array(statistics) - rows[:, None]) <= slack, ~np.isnan(rows)
    least = np.full(len(rows), np.inf)
    if not (matches := np.argwhere(_mostly(hits, compared[:, None]))).size:
        return least
    spread, highest = np.nanstd(terms, axis=0), np.nanmax(terms, axis=0)
    for row, kind in matches:
        hit, near, gaps = hits[row, kind], slack[row, kind], np.abs(terms - rows[row])
        each = np.maximum(near / np.nanmean(gaps, axis=0), np.mean(gaps <= near, axis=0))
        # On a coarse scale, such as ratings from 1 to 5, many a row is the rounded mean or spread.
        each[(near > 0.15 * spread) & (rows[row] <= highest)] = 1
        ways = math.comb(compared[row].sum(), hit.sum()) * len(statistics)
        telling = np.sort(np.minimum(each[hit], 1))
        if ways * telling.prod() < 1:
            telling = telling[: free_directions(terms[:, hit])]
        least[row] = min(least[row], ways * telling.prod())
    return least


def _mostly(hits: np.ndarray, compared: np.ndarray) -> np.ndarray:
    """A row of totals may have a mean, or anything, under an id or a rate."""
    return (hits.sum(axis=-1) >= 2) & (3 * hits.sum(axis=-1) >= 2 * compared.sum(axis=-1))
