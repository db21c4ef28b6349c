"""The rule for columns that were worked out from others: totals, means, spreads, ranks, copies.

Fitted, such a column counts its terms twice, so it becomes supplementary.
"""

import math
from collections.abc import Iterator, Sequence

import numpy as np
import pandas as pd

from pca_explainer.tables import limits
from pca_explainer.tables.choose import indices
from pca_explainer.tables.infer import headings
from pca_explainer.tables.infer.chance import HALF, LIKELY, PROVED, free_directions, last_digit
from pca_explainer.tables.infer.roles import IGNORED
from pca_explainer.tables.infer.view import Kind, View
from pca_explainer.tables.options import says_no
from pca_explainer.tables.questions import Answer, Finding, doubt, proof
from pca_explainer.tables.wording import listed, shortened
from pca_math.dataset import Array

SAMPLED_ROWS = 200
RUN_ROWS = 50
MOST_COLUMNS = 60
"""In a wider table, only the columns at its ends are tried."""
FEWEST_ROWS = 6


def worked_out(view: View) -> Iterator[Finding]:
    is_off = says_no(view.options.supplementary) or view.options.transform == "counts"
    if is_off or view.table.is_vectors or len(view.guessed) <= limits.MIN_FEATURES:
        return
    if len((sample := _Sample(view)).rows) < FEWEST_ROWS:
        return
    is_narrow = len(sample.pool) <= MOST_COLUMNS
    for search in (_of_runs, _ranks, _copies, _predicted) if is_narrow else (_of_runs,):
        for finding in search(sample):
            taken = {*indices(finding.answers[0].options["supplementary"])}
            if len(sample.open - taken) >= limits.MIN_FEATURES:
                sample.open -= taken
                yield finding


class _Sample:
    """Some complete rows of the numbers. A column here is a place in `pool`."""

    def __init__(self, view: View) -> None:
        self.view, table = view, view.table
        self.open, self.ranked = set(view.guessed), set[int]()
        used = (i for i, role in view.roles.items() if role.kind != Kind.UNUSED or role == IGNORED)
        self.pool = sorted(index for index in used if table.columns[index].is_numeric)
        rows = np.flatnonzero(~np.any([np.isnan(table.columns[i].numbers) for i in self.pool], 0))
        # Not every nth, which may fall in step with a long format.
        self.rows = np.random.default_rng(0).choice(rows, min(len(rows), SAMPLED_ROWS), False)
        self.values = table.numbers(self.pool, self.rows)
        self.digits = last_digit(self.values[:20]).min(axis=0, initial=1)
        # Along a spectrum, any value is a copy of the next, or the mean of some run.
        alike = np.abs(np.diag(np.corrcoef(self.values[:, :MOST_COLUMNS].T), 1))
        self.is_curve = np.sum(alike > 0.9) > max(2, len(alike) / 2)

    def is_open(self, column: int) -> bool:
        return self.pool[column] in self.open

    def name(self, column: int) -> str:
        return shortened(self.view.table.names[self.pool[column]], 24)

    def chance(self, column: int, closeness: float, matches: int) -> float:
        """That so many rows each match by accident, as rows with the commonest value easily do."""
        commonest = np.unique(self.values[:, column], return_counts=True)[1].max() / len(self.rows)
        return float(min(1, max(closeness, commonest * (commonest > 0.25))) ** matches)

    def finding(self, reason: str, proved: bool, *suspects: Sequence[int]) -> Finding:
        """Each of the `suspects` is columns that could be the derived ones, likeliest first."""
        ways = {
            " and ".join(map(self.name, way)): tuple(self.pool[column] + 1 for column in way)
            for way in suspects
            if all(map(self.is_open, way))
        }
        name, first = next(iter(ways.items()))
        if proved:
            return proof(reason, supplementary=first)
        return doubt(
            f"'{name}' is {reason}. Using them all would count the same thing twice.",
            *(Answer(f"Set {names} aside", supplementary=way) for names, way in ways.items()),
            Answer("Use them all", keep_columns=tuple(sorted({*sum(ways.values(), ())}))),
        )


def _of_runs(sample: _Sample) -> Iterator[Finding]:
    matches = sorted(_matching_runs(sample), key=lambda match: -match[0])
    found = {column: (name, run, chance < PROVED) for chance, column, name, run in matches}
    # Of a total and its two parts, each part is a range too.
    for column in sorted(found, key=lambda column: (found[column][0] != "sum", -column)):
        name, run, is_proved = found[column]
        rivals = [c for c in run if c in found and column in found[c][1]]
        if 2 * len(found) > len(sample.pool) + 1 or not all(map(sample.is_open, rivals)):
            continue
        ends = (" to " if run[2:] else " and ").join(map(sample.name, (run[0], run[-1])))
        is_total = name == "sum" and not headings.says(ends, headings.DIFFERENCE)
        if run[2:] or is_total:
            yield sample.finding(f"the {name} of {ends}", is_proved, [column])
        elif name == "mean" and all(map(sample.is_open, run)):  # such as a score and its bounds
            yield sample.finding(f"the mean of {ends}", False, [column], run)
        elif all(map(sample.is_open, run)):  # each of the three follows from the other two
            *terms, last = sorted([column, *run])
            reason = f"given exactly by {' and '.join(map(sample.name, terms))}"
            yield sample.finding(reason, False, [last], terms[1:], terms[:1])


def _matching_runs(sample: _Sample) -> Iterator[tuple[float, int, str, range]]:
    """Columns that are a statistic of some neighbouring columns, but for a slip in ten rows."""
    rows, count = (values := sample.values[:RUN_ROWS]).shape
    is_wide = count > MOST_COLUMNS
    suspects = np.array([0, *range(count - 4 if is_wide else 1, count)])
    is_open = np.array([*map(sample.is_open, suspects)])
    shortest = count // 2 if sample.is_curve and count > 10 else 0
    starts = range(2 if is_wide else count - 1)
    most = free_directions(values[:, :MOST_COLUMNS]) if sample.is_curve else rows
    for start in starts:
        ends = np.arange(start, count)[:, None]
        is_outside = (ends > start + shortest) & ((suspects < start) | (suspects > ends)) & is_open
        for name, running, blur in _running(values[:, start:], sample.digits[start:]):
            slack = HALF * sample.digits[suspects] + blur[:, None]
            hits = (np.abs(running[..., None] - values[:, None, suspects]) <= slack).sum(axis=0)
            for size, suspect in np.argwhere(is_outside & (10 * hits >= 9 * rows)).tolist():
                column, hit = suspects[suspect], hits[size, suspect]
                run = range(start, start + size + 1)
                # A match tells only as much as it is closer than any one term comes.
                gaps = np.abs(values[:, run] - values[:, [column]]).mean(axis=0)
                closeness = slack[size, suspect] / min(values[:, column].std(), gaps.min())
                chance = sample.chance(column, closeness, min(most, hit)) * math.comb(rows, hit)
                if (chance := chance * len(starts) * count * len(suspects)) < LIKELY:
                    yield chance, int(column), name, run


def _running(terms: Array, digits: Array) -> Iterator[tuple[str, Array, Array]]:
    """Each statistic of the first 1, 2, 3... columns, and how far their rounding may move it."""
    sizes, sums = np.arange(1, terms.shape[1] + 1), terms.cumsum(axis=1)
    blur = np.sqrt(np.cumsum(np.where(digits < 1, digits, 0) ** 2))
    yield "sum", sums, blur
    yield "mean", sums / sizes, blur / sizes
    yield "range", np.maximum.accumulate(terms, 1) - np.minimum.accumulate(terms, 1), 0 * blur
    squares = (terms**2).cumsum(axis=1) - sums**2 / sizes
    yield "standard deviation", np.sqrt(squares / (sizes - 1)), blur / sizes


def _ranks(sample: _Sample) -> Iterator[Finding]:
    """Columns that rank another, over the whole table or within a grouping."""
    table = sample.view.table
    texts = [column.cells for column in table.columns if column.is_nominal or not column.is_numeric]
    for column, index in enumerate(sample.pool):
        whole, ranks = table.columns[index].numbers, sample.values[:, column]
        is_counter = column == 0 and (np.diff(whole[:SAMPLED_ROWS]) == 1).all()
        if is_counter or not sample.is_open(column) or (2 * ranks % 1).any() or ranks.min() < 1:
            continue
        for cells in (np.zeros(len(whole)), *texts):
            codes = pd.factorize(cells, use_na_sentinel=False)[0]
            # Within its group, a rank seldom repeats, and goes about as high as the group's size.
            is_small = np.nanmin(whole) <= 2 and np.nanmax(whole) <= 2 * np.bincount(codes).max()
            if not is_small or len(pd.unique(whole + 2 * len(whole) * codes)) < 0.6 * len(whole):
                continue
            order = np.lexsort((ranks, groups := codes[sample.rows]))
            steps = np.diff(sample.values[order], axis=0)[np.diff(groups[order]) == 0]
            one_way = (steps >= 0).all(axis=0) | (steps <= 0).all(axis=0)
            moves = np.count_nonzero(steps * steps[:, [column]], axis=0)
            follows = np.flatnonzero(one_way & (moves > 6) & (ranks != sample.values.T).any(axis=1))
            # If several columns keep step with it, it is more likely time than a rank.
            if (
                len(follows)
                and sum(map(sample.is_open, follows.tolist())) < 2
                and 5 * codes.max() < len(ranks)
            ):
                sample.ranked.add(by := int(follows[0]))
                is_proved = len(sample.pool) / math.factorial(moves[by]) < PROVED
                yield sample.finding(f"the rank by {sample.name(by)}", is_proved, [column])
                break


def _copies(sample: _Sample) -> Iterator[Finding]:
    """The same thing in another unit. Nothing in the numbers tells which was measured."""
    rounding = sample.digits / sample.values.std(axis=0)
    apart = np.sqrt(np.abs(1 - np.corrcoef(sample.values.T) ** 2))
    alike = apart <= np.minimum(0.4 * np.hypot.outer(rounding, rounding), 0.02) + 1e-6
    for first, copy in [] if sample.is_curve else np.argwhere(np.triu(alike, 1)).tolist():
        chance = sample.chance(copy, 0.02, len(sample.rows) - 2) * alike.size
        is_open = sample.is_open(first) and sample.is_open(copy)
        if is_open and alike[copy].sum() < 4 and chance < LIKELY:
            reason = f"a copy of '{sample.name(first)}', perhaps in another unit"
            yield sample.finding(reason, False, [copy], [first])


def _predicted(sample: _Sample) -> Iterator[Finding]:
    """A column that the others give all but exactly, by weights of any size."""
    columns = np.array([*filter(sample.is_open, range(len(sample.pool)))])
    values = sample.values[:, columns]
    spare = len(values) - len(columns)
    if len(columns) < 3 or spare < 10 or not (spreads := values.std(axis=0)).all():
        return
    variances, directions = np.linalg.eigh(np.nan_to_num(np.corrcoef(values.T)))
    weights = directions[:, 0] / directions[top := np.abs(directions[:, 0]).argmax(), 0]
    unexplained, column = max(variances[0], 0) / directions[top, 0] ** 2, int(columns[top])
    involved = [c for c in np.argsort(-np.abs(weights)) if abs(weights[c]) > 0.03 and c != top]
    terms = -weights[involved]
    chance = sample.chance(column, unexplained**0.5, spare) * 2 ** len(columns)
    # Where the others predict each other too, no one column stands out as the result.
    if unexplained > 0.005 or variances[1] < max(0.01, 20 * variances[0]) or chance > LIKELY:
        return
    # Shares of a whole, such as percentages, each follow from the rest with negative weights.
    if len(terms) < 2 or -terms[terms < 0].sum() > 0.8 * np.abs(terms).sum():
        return
    if unexplained**0.5 <= 0.4 * sample.digits[column] / spreads[top] + 1e-6:
        reason = f"a weighted sum of {listed([*map(sample.name, sorted(columns[involved]))], 4)}"
        is_proved = len(terms) > 2 and (terms > 0).all() and chance < PROVED
        yield sample.finding(reason, is_proved, [column], *([c] for c in columns[involved][:4]))
    elif len(terms) >= 4 and np.abs(terms).max() < 0.75:
        reason = f"a score, it seems: the others predict {1 - unexplained:.2%} of it"
        yield sample.finding(reason, column in sample.ranked, [column])
