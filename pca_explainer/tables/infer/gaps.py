"""Missing values: the numbers, such as -999, that stand for them, and what they would cost."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from pca_explainer.tables import limits
from pca_explainer.tables.cells import as_number, spelled
from pca_explainer.tables.infer.view import Kind, View
from pca_explainer.tables.options import says_no
from pca_explainer.tables.questions import Answer, Finding, doubt
from pca_explainer.tables.table import Table
from pca_explainer.tables.wording import clean, counted, listed
from pca_math.dataset import Array

FEWEST_ROWS = 8
MOST_ROWS_LOST = 0.2
# fmt: off
_USUAL = frozenset({
    -1, -7, -8, -9, -77, -88, -98, -99, -99.9, -99.99, -888, -999, -999.9, -999.25, -9999, -99999,
    8, 9, 77, 88, 97, 98, 99, 777, 888, 997, 998, 999, 999.9, 9998, 9999, 99999, 999999,
})
# fmt: on


def without_codes(table: Table, codes: tuple[str | float, ...]) -> Table:
    """With the cells emptied that hold one of the user's codes."""
    if not codes or says_no(codes):
        return table
    words = {spelled(code).casefold() for code in codes}
    numbers = [n.value(table.mark) for n in map(as_number, codes) if n and not n.unit]
    columns, emptied = [], 0
    for column in table.columns:
        found = np.isin(column.numbers, numbers)
        if column.unread.any() or column.words:
            found |= np.array([clean(text).casefold() in words for text in column.texts], bool)
        emptied += int(found.sum())
        columns.append(column.emptied(found))
    note = f"Read {listed([*map(spelled, codes)])} as missing, in {counted(emptied, 'cell')}."
    return replace(table, columns=columns).noting(note)


def missing_values(view: View) -> Iterator[Finding]:
    """What the gaps would cost is known only once any codes are settled."""
    features = view.all(Kind.FEATURE)
    if len(features) >= limits.MIN_FEATURES and len(view.table.places) >= limits.MIN_ROWS:
        yield from [*_codes(view, features)] or _many_gaps(view, features)


def _codes(view: View, features: list[int]) -> Iterator[Finding]:
    table, options = view.table, view.options
    if options.na or options.transform == "counts" or len(table.places) < FEWEST_ROWS:
        return
    found: defaultdict[float, list[int]] = defaultdict(list)
    for index in features:
        values = table.columns[index].numbers
        low, high = np.fmin.reduce(values), np.fmax.reduce(values)
        if low in _USUAL or high in _USUAL or (low <= -10 and low % 10 == 0):
            for code in _codes_in(values[~np.isnan(values)]):
                found[code].append(index)
    # Among thousands of columns, a few hold such a number by chance.
    codes = [code for code in found if 50 * len(found[code]) >= len(features)]
    evidence = []
    for code in codes:
        far = listed([*map(view.name, found[code])], 3)
        evidence.append(f"{spelled(code)} lies far from every other value of {far}")
        also = [i for i in features if i not in found[code] and code in table.columns[i].numbers]
        if also:
            evidence[-1] += f" (and would be missing in {listed([*map(view.name, also)], 3)} too)"
    if codes:
        yield doubt(
            f"{'; '.join(evidence)}: it may be a code for a missing value.",
            Answer('It means "missing"', na=tuple(map(spelled, codes))),
            Answer("It is a true value", na=("none",)),
        )


def _many_gaps(view: View, features: list[int]) -> Iterator[Finding]:
    gaps = np.array([~view.table.columns[index].filled for index in features])
    lost, counts, word = gaps.any(axis=0), gaps.sum(axis=1), view.table.place_word
    if view.options.missing is not None or lost.mean() <= MOST_ROWS_LOST:
        return
    worst = [i for i in np.argsort(-counts, kind="stable") if 4 * counts[i] >= counts.max()]
    gapped, width = int(np.count_nonzero(counts)), len(features)
    # By the share of the table that each loses. Made-up values are as bad as losing half.
    losses = {Answer("Fill each gap with its feature's mean", missing="mean"): 0.5}
    if (~lost).sum() >= limits.MIN_ROWS:
        losses[Answer(f"Lose those {word}s", missing="drop")] = lost.mean()
    if width - gapped >= limits.MIN_FEATURES:
        losses[Answer(f"Lose {counted(gapped, 'feature')}", missing="columns")] = gapped / width
    if len(worst) < min(gapped, 7, width / 2):
        ignore = tuple(features[i] + 1 for i in worst)
        loss = len(worst) / width + np.delete(gaps, worst, axis=0).any(axis=0).mean()
        losses[Answer("Leave out the worst columns", ignore=ignore, missing="drop")] = loss
    blamed = listed([f"{view.name(features[i])} ({counts[i]:,})" for i in worst])
    yield doubt(
        f"{lost.sum():,} of {counted(lost.size, word)} have a missing value, which is more than a "
        f"fifth. Most gaps are in {blamed}.",
        *sorted(losses, key=losses.__getitem__),
    )


def _codes_in(values: Array) -> list[float]:
    levels, counts = np.unique(values, return_counts=True)
    is_usual = np.isin(levels, list(_USUAL))
    # Any round negative number will do, if it recurs where nothing else is near.
    is_usual[0] |= levels[0] <= -10 and levels[0] % 10 == 0 and counts[0] >= 3
    for _ in range(2):  # after 7 and 8, a 9 is only the next
        is_usual &= ~np.isin(levels - 1, levels[~is_usual])
    ordinary = levels[~is_usual]
    if len(ordinary) < 2:
        return []
    low, high = ordinary[0], ordinary[-1]
    beyond = np.maximum(low - levels, levels - high) / (high - low)
    # A lone 9 or 99 may be a true outlier, so it must lie farther out than one that recurs.
    enough = np.where(counts >= 3, 0.75, np.where(np.abs(levels) < 10, np.inf, 2))
    is_scale = len(ordinary) > 2 and len(values) >= 30
    is_far = (beyond >= enough) & ((np.abs(levels) >= 10) | is_scale)
    impossible = (low >= 0) & (levels <= -9)
    return levels[is_usual & (is_far | impossible)].tolist()
