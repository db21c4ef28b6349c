"""Rules for numbers that may be no measurements: ids, dates, codes of groups, scores, places."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import takewhile

import numpy as np

from pca_explainer.tables import limits
from pca_explainer.tables.cells import spelled
from pca_explainer.tables.infer import headings
from pca_explainer.tables.infer.chance import is_whole
from pca_explainer.tables.infer.headings import says
from pca_explainer.tables.infer.roles import CODES
from pca_explainer.tables.infer.view import NUMBERS, UNLISTED, Kind, View, sampled
from pca_explainer.tables.options import says_no
from pca_explainer.tables.questions import Answer, Finding, doubt, proof
from pca_explainer.tables.table import DATES
from pca_explainer.tables.wording import listed
from pca_math.errors import InputError

MOST_COLUMNS = 100
"""Among more than this, some look like a counter, a year or a code by chance."""
_DAY = re.compile(r"(19|20)\d\d(0[1-9]|1[012])(0[1-9]|[12]\d|3[01])")


def by_heading(view: View) -> Iterator[Finding]:
    """A heading removes a column only if its values bear it out, and never one of fractions."""
    telling = (headings.CLASS, headings.YEAR, headings.CALENDAR, headings.ID, headings.MAYBE_ID)
    has_x = any(name.casefold() == "x" for name in view.table.names)
    for index, role in view.roles.items():
        column = view.table.columns[index]
        heading = "label" if column.heading in ("y", "Y") and not has_x else column.heading
        if role not in (NUMBERS, UNLISTED) or not says(heading, *telling) or heading == "NO":
            continue  # NO is nitric oxide
        if not is_whole(values := column.present):
            continue
        levels = len(np.unique(values))
        are_few = levels <= min(limits.FEW_GROUPS, len(values) / 2)
        if says(heading, headings.CLASS) and are_few:
            # Among ratings, "treatment" may be one more thing that was rated.
            is_item = role == NUMBERS and _scales(view)[values.min(), values.max()] > 2
            yield _codes(view, [index]) if is_item else _aside(view, index, CODES.reason, True)
        elif role == UNLISTED:
            continue
        elif says(heading, headings.CLASS) and 2 * levels <= len(values):
            yield _aside(view, index, CODES.reason, False)
        elif says(heading, headings.YEAR) and 1500 <= values.min() <= values.max() <= 2100:
            yield _aside(view, index, "years", True)
        elif says(heading, headings.CALENDAR):  # a spreadsheet counts days from 1900
            yield _aside(view, index, DATES, values.min() > 20_000)
        elif says(heading, headings.ID, headings.MAYBE_ID):
            rises = len(values) > 4 and all(np.diff(values) > 0)
            yield _aside(view, index, "ids", rises or (says(heading, headings.ID) and not are_few))


def by_values(view: View) -> Iterator[Finding]:
    features = view.all(Kind.FEATURE)
    # In a table of just hours (1, 2, 3...) and marks, the hours are meant as a feature.
    if view.table.is_vectors or len(features) <= limits.MIN_FEATURES:
        return
    is_wide = len(features) > MOST_COLUMNS
    for index in view.guessed[: 1 if is_wide else None]:
        column, is_first = view.table.columns[index], index == features[0]
        if column.unread.any() or len(values := column.present) < 5 or not is_whole(values):
            continue
        count, steps, low, high = len(values), np.diff(values), values.min(), values.max()
        rises = is_first and (steps > 0).all() and np.median(steps) == 1
        is_full = low in (0, 1) and high - low + 1 == count == len(np.unique(values))
        if (rises and (is_full or count >= 20)) or (is_full and count > 11):
            # A short series may be ages or doses, unless its heading says nothing.
            yield _aside(view, index, "a row counter", count > 30 or len(column.heading) < 3)
        elif all(_DAY.fullmatch(spelled(value)) for value in values[:50]):
            yield _aside(view, index, DATES, True)
        elif low >= 1900 and high <= 2100 and not is_wide:
            yield _aside(view, index, "years", False)
        elif np.median(values) >= (1e4 if is_first else 1e6) and _is_like_an_id(view, index):
            yield _aside(view, index, "ids: long whole numbers that hardly repeat", False)


def _is_like_an_id(view: View, index: int) -> bool:
    """Measurements this large are rounded, vary in length or go with another column."""
    others = [other for other in view.all(Kind.FEATURE)[:MOST_COLUMNS] if other != index]
    values, *rest = np.nan_to_num(view.table.numbers([index, *others], sampled(view.table))).T
    lengths, count = np.bincount(np.log10(np.maximum(values, 1)).astype(int)), len(values)
    one_length = lengths.max() >= 0.95 * count or not view.table.columns[index].heading
    is_related = (np.abs(np.corrcoef(values, rest)[0, 1:]) > max(0.5, 3 / count**0.5)).any()
    is_varied = len(np.unique(values)) >= max(10, 0.9 * count) and np.mean(values % 10 == 0) < 0.5
    return bool(one_length and is_varied and not is_related)


def codes_of_groups(view: View) -> Iterator[Finding]:
    """A few whole numbers among measurements: at an end, in sorted runs or headed as a kind."""
    table, guessed, half = view.table, view.guessed, MOST_COLUMNS // 2
    tried = guessed[:half] + guessed[half:][-half:]
    values = {index: table.columns[index].present[sampled(table)] for index in tried}
    levels = {index: np.unique(values[index]) for index in tried}
    if table.is_vectors or (
        tried != guessed and table.has_header and all(map(is_whole, levels.values()))
    ):
        return  # among many counts, some are always small
    usual, scales = np.median([len(each) for each in levels.values()] or [0]), _scales(view)

    def is_marked(index: int) -> bool:
        is_sorted = int(np.count_nonzero(np.diff(values[index]))) < len(levels[index])
        return is_sorted or says(table.names[index], headings.KIND)

    def is_code(index: int) -> bool:
        column, own, rows = table.columns[index], levels[index], len(values[index])
        if (
            column.words
            or not is_whole(own)
            or not 2 <= len(own) <= min(limits.FEW_GROUPS, rows / 3)
        ):
            return False
        is_item = scales[own[0], own[-1]] > max(2, len(tried) / 3)
        if is_item or min((values[index] == level).sum() for level in own) < 2:
            return False
        in_a_row = own[0] in (0, 1) and own[-1] - own[0] < len(own) + 2
        if not column.heading:
            return 3 * len(own) <= 2 * usual and (in_a_row or len(own) == 2)
        return in_a_row and 3 * len(own) <= usual and (len(own) <= 3 or is_marked(index))

    ends = [*takewhile(is_code, tried), *takewhile(is_code, reversed(tried))]
    codes = sorted({*ends, *filter(is_code, filter(is_marked, tried))})
    if codes and len(view.all(Kind.FEATURE)) - len(codes) >= limits.MIN_FEATURES:
        yield _codes(view, codes)


def results_and_places(view: View) -> Iterator[Finding]:
    """Columns that are headed like something to set against the components."""
    names = view.table.names
    for pattern, fewest, what in (
        (headings.COMPONENT, 2, "the components of an earlier analysis"),
        (headings.OUTCOME, 1, "an outcome"),
        (headings.COORDINATE, 2, "where each point lies"),
    ):
        found = [index for index in view.guessed if says(names[index], pattern)]
        shown, them = listed([*map(view.name, found)], 3), tuple(index + 1 for index in found)
        if len(found) < fewest or says_no(view.options.supplementary):
            continue
        if len(view.all(Kind.FEATURE)) - len(found) >= limits.MIN_FEATURES:
            yield doubt(
                f"The table seems to give {what}, under {shown}. Should that shape the map?",
                Answer("No, only compare it with the result", supplementary=them),
                Answer("Yes, use it as a measurement", keep_columns=them),
            )
        elif says(names[found[0]], headings.FIRST_COMPONENT):
            raise InputError(
                f"The columns ({shown}) are headed like a finished PCA. A lesson works the PCA out "
                "itself: give the table of measurements that this came from. If these are the "
                f"measurements, add --columns {them[0]}-{them[-1]}."
            )


def _aside(view: View, index: int, what: str, is_proved: bool) -> Finding:
    if is_proved:
        return proof(what, ignore=(index + 1,))
    values = view.table.columns[index].present
    span = f"{spelled(values.min())} to {spelled(values.max())}"
    return doubt(
        f"Is {view.name(index)} ({span}) a measurement? It may hold {what}.",
        Answer("No, leave it out", ignore=(index + 1,)),
        Answer("Yes, use it", keep_columns=(index + 1,)),
    )


def _codes(view: View, codes: list[int]) -> Finding:
    levels = (listed([*map(spelled, np.unique(view.table.columns[i].present))]) for i in codes)
    holds = [f"{view.name(i)} holds only {own}" for i, own in zip(codes[:4], levels, strict=False)]
    them = tuple(index + 1 for index in codes)
    colour = Answer(f"Yes, colour by {view.name(codes[0])}", label=them[0], ignore=them[1:])
    return doubt(
        f"{'; '.join(holds)}. Are these the codes of groups?",
        *([colour] if view.options.label is None and not view.all(Kind.LABEL) else []),
        Answer("Yes, leave them out", ignore=them),
        Answer("No, use them as measurements", keep_columns=them),
    )


def _scales(view: View) -> Counter[tuple[float, float]]:
    """How many columns run between each pair of ends, as the items of a test do."""
    numbers = (view.table.columns[index].numbers for index in view.guessed[:MOST_COLUMNS])
    return Counter((np.fmin.reduce(each), np.fmax.reduce(each)) for each in numbers)
