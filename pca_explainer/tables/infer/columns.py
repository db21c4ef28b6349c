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
from pca_math.dataset import Array
from pca_math.errors import InputError

MOST_COLUMNS = 100
"""Among more than this, some look like a counter, a year or a code by chance."""
COUNTER = "a row counter"
_DAY = re.compile(r"(19|20)\d\d(0[1-9]|1[012])(0[1-9]|[12]\d|3[01])")


def by_heading(view: View) -> Iterator[Finding]:
    """A heading removes a column only if its values bear it out, and never one of fractions."""
    has_x = any(name.casefold() == "x" for name in view.table.names)
    for index in (index for index, role in view.roles.items() if role in (NUMBERS, UNLISTED)):
        column, it = view.table.columns[index], (index + 1,)
        heading, is_open = column.heading, view.roles[index] == NUMBERS
        if says(heading, headings.CLASS) or (heading.casefold() == "y" and not has_x):
            if _are_few(values := column.present, limits.MAX_GROUPS if heading[1:] else 10):
                # Among ratings, "treatment" may be one more thing that was rated.
                is_clear = (
                    not is_open or _scales(view, view.guessed)[values.min(), values.max()] < 3
                )
                yield proof(CODES.reason, ignore=it) if is_clear else _codes_doubt(view, [index])
        elif not is_open or not says(heading, *_TELLING) or not is_whole(values := column.present):
            continue
        elif says(heading, headings.YEAR) and _within(values, 1500, 2100):
            yield proof("years", ignore=it)
        elif says(heading, headings.CALENDAR):
            is_date = "date" in heading.casefold() and values.min() > 20_000
            yield proof(DATES, ignore=it) if is_date else _doubt(view, index, "dates or times")
        elif says(heading, headings.ID, headings.MAYBE_ID) and heading != "NO":  # nitric oxide
            in_order = len(values) > 4 and (np.diff(values) > 0).all()
            is_id = in_order or (says(heading, headings.ID) and not _are_few(values, 12))
            yield proof("an id", ignore=it) if is_id else _doubt(view, index, "ids or codes")


_TELLING = (headings.YEAR, headings.CALENDAR, headings.ID, headings.MAYBE_ID)


def by_values(view: View) -> Iterator[Finding]:
    guessed, features = view.guessed, view.all(Kind.FEATURE)
    # In a table of just hours (1, 2, 3...) and marks, the hours are meant as a feature.
    if view.table.is_vectors or len(features) <= limits.MIN_FEATURES:
        return
    is_wide = len(features) > MOST_COLUMNS
    for index in guessed[: 1 if is_wide else None]:
        column, is_first = view.table.columns[index], index == features[0]
        if column.unread.any() or not is_whole(column.numbers[:20][column.filled[:20]]):
            continue
        if len(values := column.present) < 5 or not is_whole(values):
            continue
        count, steps = len(values), np.diff(values)
        rises = is_first and (steps > 0).all() and np.median(steps) == 1
        is_full = np.ptp(values) == count - 1 and len(np.unique(values)) == count
        if (rises and count >= 20) or (
            is_full and values.min() in (0, 1) and (rises or count > 11)
        ):
            yield proof(COUNTER, ignore=(index + 1,))
        elif all(_DAY.fullmatch(spelled(value)) for value in values[:50]):
            yield proof(DATES, ignore=(index + 1,))
        elif _within(values, 1900, 2100) and not is_wide:
            yield _doubt(view, index, "years")
        elif _is_like_an_id(view, index, 10_000 if is_first else 1_000_000):
            yield _doubt(view, index, "ids: long whole numbers that hardly repeat")


def _is_like_an_id(view: View, index: int, least: int) -> bool:
    """Measurements this large are rounded, vary in length or go with another column."""
    rows = sampled(view.table)
    values = np.nan_to_num(view.table.columns[index].numbers[rows])
    if len(values) < 10 or np.median(values) < least or np.mean(values % 10 == 0) >= 0.5:
        return False
    lengths = np.bincount(np.log10(np.maximum(values, 1)).astype(int))
    one_length = lengths.max() >= 0.95 * len(values) or not view.table.columns[index].heading
    others = [other for other in view.all(Kind.FEATURE)[:MOST_COLUMNS] if other != index]
    related = np.corrcoef(values, np.nan_to_num(view.table.numbers(others, rows)).T)[0, 1:]
    is_unrelated = not (np.abs(related) > max(0.5, 3 / len(values) ** 0.5)).any()
    return one_length and is_unrelated and len(np.unique(values)) >= 0.9 * len(values)


def codes_of_groups(view: View) -> Iterator[Finding]:
    """A few whole numbers among measurements: at an end, in sorted runs or headed as a kind."""
    table, guessed, half = view.table, view.guessed, MOST_COLUMNS // 2
    tried = guessed[:half] + guessed[half:][-half:]
    values = {index: table.columns[index].present[sampled(table)] for index in tried}
    levels = {index: np.unique(values[index]) for index in tried}
    # Among counts or ratings alone, some columns always take fewer values than the rest.
    usual = np.median([len(each) for each in levels.values()] or [0])
    is_counts = (
        len(guessed) > len(tried) and table.has_header and all(map(is_whole, levels.values()))
    )
    if table.is_vectors or is_counts or view.options.transform == "counts":
        return
    scales = _scales(view, tried)

    def is_sorted(index: int) -> bool:
        return int(np.count_nonzero(np.diff(values[index]))) < len(levels[index])

    def is_code(index: int) -> bool:
        column, own = table.columns[index], levels[index]
        if column.words or not 2 <= len(own) <= len(values[index]) / 3 or not is_whole(own):
            return False
        if len(own) > limits.FEW_GROUPS or scales[own[0], own[-1]] > max(2, len(tried) / 3):
            return False
        if min((values[index] == level).sum() for level in own) < 2:
            return False
        in_a_row = own[0] in (0, 1) and own[-1] - own[0] < len(own) + 2
        if not column.heading:
            return 3 * len(own) <= 2 * usual and (in_a_row or len(own) == 2)
        return in_a_row and 3 * len(own) <= usual and (len(own) <= 3 or is_sorted(index))

    ends = [*takewhile(is_code, tried), *takewhile(is_code, reversed(tried))]
    marked = (i for i in tried if is_sorted(i) or says(table.names[i], headings.KIND))
    codes = sorted({*ends, *filter(is_code, marked)})
    if codes and len(view.all(Kind.FEATURE)) - len(codes) >= limits.MIN_FEATURES:
        yield _codes_doubt(view, codes)


def outcomes_and_places(view: View) -> Iterator[Finding]:
    def headed(pattern: str) -> list[int]:
        return [i for i in view.guessed[:MOST_COLUMNS] if says(view.table.names[i], pattern)][:1]

    place = headed(headings.LATITUDE) + headed(headings.LONGITUDE)
    for found, what in (
        (headed(headings.OUTCOME), "each point's outcome"),
        (place * len(place[1:]), "where each point lies"),
    ):
        is_open = not says_no(view.options.supplementary)
        if found and is_open and len(view.guessed) - len(found) >= limits.MIN_FEATURES:
            positions = tuple(index + 1 for index in found)
            yield doubt(
                f"{' and '.join(map(view.name, found))} may give {what}.",
                Answer("Only set it against the components", supplementary=positions),
                Answer("Fit it, as a measurement", keep_columns=positions),
            )


def finished_pca(view: View) -> Iterator[Finding]:
    names, guessed = view.table.names, view.guessed
    scores = [index for index in guessed if says(names[index], headings.COMPONENT)]
    # Dim1 and Dim2 may as well be the dimensions of a box, so only PC1 is beyond doubt.
    is_sure = any(says(names[index], "(pca?|principal component) ?[01]") for index in scores)
    shown, positions = listed([names[i] for i in scores], 3), tuple(i + 1 for i in scores)
    if len(scores) > 1 and len(guessed) - len(scores) >= limits.MIN_FEATURES:
        yield doubt(
            f"{shown} are headed like the components of an earlier analysis.",
            Answer("Leave them out", ignore=positions),
            Answer("Fit them, as measurements", keep_columns=positions),
        )
    elif len(scores) > 1 and is_sure:
        raise InputError(
            f"The columns ({shown}) are headed like a finished PCA. A lesson works the PCA out "
            "itself: give the table of measurements that this came from. If these are the "
            f"measurements, add --columns {positions[0]}-{positions[-1]}."
        )


def _doubt(view: View, index: int, what: str) -> Finding:
    first = listed([spelled(value) for value in view.table.columns[index].present[:3]])
    return doubt(
        f"{view.name(index)} ({first}…) may hold {what}.",
        Answer("Leave it out", ignore=(index + 1,)),
        Answer("Fit it, as a measurement", keep_columns=(index + 1,)),
    )


def _codes_doubt(view: View, codes: list[int]) -> Finding:
    levels = {index: np.unique(view.table.columns[index].present) for index in codes[:4]}
    holds = (
        f"{view.name(i)} holds only {listed([*map(spelled, own)])}" for i, own in levels.items()
    )
    first, *rest = positions = tuple(index + 1 for index in codes)
    colour = Answer(
        f"Codes: colour the points by {view.name(codes[0])}", label=first, ignore=(*rest,)
    )
    return doubt(
        f"{'; '.join(holds)}: these may be the codes of groups.",
        *([colour] if view.options.label is None and not view.all(Kind.LABEL) else []),
        Answer("Codes: leave them out", ignore=positions),
        Answer("Measurements: fit them", keep_columns=positions),
    )


def _scales(view: View, columns: list[int]) -> Counter[tuple[float, float]]:
    """How many of these columns run between each pair of ends, as the items of a test do."""
    numbers = (view.table.columns[index].numbers for index in columns[:MOST_COLUMNS])
    return Counter((np.fmin.reduce(each), np.fmax.reduce(each)) for each in numbers)


def _are_few(values: Array, most: int) -> bool:
    return is_whole(values) and len(np.unique(values)) <= min(most, len(values) / 2)


def _within(values: Array, low: int, high: int) -> bool:
    return bool(low <= values.min() and values.max() <= high)
