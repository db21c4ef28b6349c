"""Rows that the numbers prove to be a sum, a mean or a spread of the other rows."""

import numpy as np

from pca_explainer.tables.infer.rounding import last_digit
from pca_explainer.tables.table import Mask, Table
from pca_math.dataset import Array, Indices

SAMPLED_COLUMNS = 40
MOST_CLOSING_ROWS = 10
LONG_TABLE = 10_000
LONGEST_SECTION = 500
FEWEST_ROWS = 4
LIKELIEST_ACCIDENT = 1e-4
"""A match counts only if an ordinary row would make it less often than this."""


def summary_rows(table: Table, keep: Mask, footer: Indices) -> Indices:
    """Those among the rows in `keep`. `footer` is the rows below them, already set aside."""
    numeric = [index for index, c in enumerate(table.columns[:SAMPLED_COLUMNS]) if c.is_numeric]
    rows = np.flatnonzero(keep)
    if len(numeric) < 2 or len(rows) <= FEWEST_ROWS:
        return rows[:0]
    body = _Body(table, numeric, rows)
    subtotals = body.subtotals()
    body = _Body(table, numeric, np.setdiff1d(rows, subtotals)) if len(subtotals) else body
    closing = body.closing(has_footer=np.isfinite(table.numbers(numeric, footer)).sum() > 1)
    body = _Body(table, numeric, body.rows[: len(body.rows) - len(closing)]) if closing else body
    return np.array([*subtotals, *closing, *body.opening()], dtype=np.intp)


class _Body:
    def __init__(self, table: Table, numeric: list[int], rows: Indices) -> None:
        self.table, self.numeric, self.rows = table, numeric, rows

    def values(self, part: slice) -> Array:
        return self.table.numbers(self.numeric, self.rows[part])

    def subtotals(self) -> Indices:
        """Rows that cut the whole table into sections, each the sum of its own."""
        found: list[int] = []
        start = 0
        while len(section := np.nan_to_num(self.values(slice(start, start + LONGEST_SECTION)))) > 2:
            sums = np.cumsum(section, axis=0) - section
            matches = np.isclose(sums, section, rtol=2e-3, atol=0) & (section != 0)
            ends = np.flatnonzero(_most(matches.sum(axis=1), (section != 0).sum(axis=1))[2:])
            if not len(ends):
                break
            start += ends[0] + 3
            found.append(start - 1)
        reach_the_end = len(found) > 1 and len(self.rows) - start <= min(
            start / 4, MOST_CLOSING_ROWS
        )
        return self.rows[found if reach_the_end else []]

    def closing(self, has_footer: bool) -> list[int]:
        """The longest closing run of summaries of all the rows above it."""
        most = min(MOST_CLOSING_ROWS, len(self.rows) - FEWEST_ROWS)
        if most < 1:
            return []
        tail = self.values(slice(-most, None))
        if not (has_footer or self._may_summarise(tail, slice(None, -most))):
            return []
        for count in range(most, 0, -1):
            proofs = self._proofs(tail[-count:], slice(None, -count))
            named = map(self._has_a_word, self.rows[-count:])
            # A top pupil may tie with the highest marks, so extremes count only in company.
            if (has_footer or _SURE in proofs) and all(
                proof == _SURE or (proof and word)
                for proof, word in zip(proofs, named, strict=True)
            ):
                return self.rows[-count:].tolist()
        return []

    def opening(self) -> list[int]:
        first, others = self.values(slice(1)), slice(1, None)
        suspect = len(self.rows) > FEWEST_ROWS and self._may_summarise(first, others)
        return [self.rows[0]] if suspect and self._proofs(first, others) == [_SURE] else []

    def _may_summarise(self, suspects: Array, others: slice) -> bool:
        """A cheap test on two columns, to spare a long table the statistics of them all."""
        if len(self.rows) < LONG_TABLE:
            return True
        near = np.ones(len(suspects), dtype=bool)
        for index, values in zip(self.numeric[-2:], suspects.T[-2:, :, None], strict=True):
            terms = self.table.columns[index].take(self.rows[others]).present
            total, spread = terms.sum(), terms.std() if len(terms) else 0
            usual = np.array([total, total / max(1, len(terms)), spread])
            slack = np.minimum(last_digit(values), 0.15 * spread) + 0.005 * np.abs(usual)
            near &= (np.abs(values - usual) <= slack).any(axis=1) | np.isnan(values[:, 0])
        return bool(near.any())

    def _has_a_word(self, row: int) -> bool:
        """A name such as "Highest", and not an id such as R17."""
        texts = (str(c.cells[row]) for c in self.table.columns if c.unread[row])
        return not any(map(str.isdigit, next(texts, "0")))

    def _proofs(self, suspects: Array, others: slice) -> list[int]:
        shape = (len(suspects), len(_STATISTICS))
        matched, compared, accident = np.zeros(shape), np.zeros(shape), np.ones(shape)
        for index, value in zip(self.numeric, suspects.T, strict=True):
            terms = self.table.columns[index].numbers[self.rows[others]]
            terms = terms[~np.isnan(terms)]
            if len(terms) < FEWEST_ROWS or terms.min() == terms.max():
                continue
            with np.errstate(all="ignore"):  # an overflow matches nothing
                found = np.array([statistic(terms) for statistic in _STATISTICS])
                slack = np.tile(0.5001 * last_digit(value)[:, None], len(found))
                slack[:, 0] = 2e-3 * np.abs(value)  # a total's terms were often rounded after it
                hits = np.abs(found - value[:, None]) <= slack
                if hits[:, 0].any() and (np.count_nonzero(terms) <= 3 or _doubles(terms)):
                    hits[:, 0] = False
                mean, spread = found[1:3]
                chance = slack / spread * (np.abs(found - mean) < 3 * spread)
            # On a coarse scale, such as ratings from 1 to 5, many a row is the rounded mean.
            telling = slack < 0.15 * spread
            telling[:, 0] = True
            for row, kind in np.argwhere(hits & telling):
                alike = np.mean(np.abs(terms - value[row]) <= slack[row, kind])
                accident[row, kind] *= min(1, max(alike, chance[row, kind], 1e-3))
            matched += hits
            compared += ~np.isnan(value)[:, None]
        proved = _most(matched, compared) & (accident < LIKELIEST_ACCIDENT)
        return [_SURE if row[:_COMPUTED].any() else int(row.any()) for row in proved]


_SURE = 2
_COMPUTED = 5
"""The statistics before this one are values that no row of the table need have."""
_STATISTICS = (
    np.sum,
    np.mean,
    np.std,
    lambda terms: terms.std(ddof=1),
    lambda terms: terms.var(ddof=1),
    np.median,
    np.min,
    np.max,
    np.ptp,
    len,
)


def _doubles(terms: Array) -> bool:
    """In 1, 2, 4, 8... every term is nearly the sum of those before it."""
    ends = (terms[-3:], terms[2::-1])
    return any(np.allclose(end[1:], 2 * end[:-1], rtol=0.01, atol=0) and end.all() for end in ends)


def _most(matched: Array, compared: Array) -> Mask:
    return (matched >= 2) & (3 * matched >= 2 * compared)
