"""Rules for rows whose words say that they are no points: headers, totals, notes, full marks."""

import re
from collections.abc import Iterator, Sequence

import numpy as np
import pandas as pd

from pca_explainer.tables.cells import spelled
from pca_explainer.tables.infer.view import SAMPLED_ROWS, Kind, View
from pca_explainer.tables.questions import Answer, Finding, doubt, proof
from pca_explainer.tables.table import Table
from pca_explainer.tables.wording import listed

FOOTER_ROWS = 40
LEADING_COLUMNS = 3
_SUBTOTAL = re.compile(r"sub-?total\b.*|(.+) (?:sub-?)?total", re.IGNORECASE)
_FULL_MARKS = re.compile(
    r"((points|marks) (possible|available)|(max(imum|\.)?|possible|full) (points|marks|score)"
    r"|out of|max\.? punkte)\W*",
    re.IGNORECASE,
)
# STAR's and HTSeq's tallies of the reads that they gave to no gene.
_UNASSIGNED = re.compile(
    "N_(unmapped|multimapping|noFeature|ambiguous)"
    "|__(no_feature|ambiguous|too_low_aQual|not_aligned|alignment_not_unique)"
)
_SUMMARY = re.compile(
    r"((grand|column|overall|class|group|course|cohort) )?"
    r"(totals?|sums?|means?|averages?|avg|medians?)( \(.*\))?\W*"
    r"|(gesamt|insgesamt|summe|mittelwert|durchschnitt|somme|moyenne|totale|totaal|suma|promedio"
    r"|итого|всего|среднее|合计|总计|合計|平均)\W*",
    re.IGNORECASE,
)
# These are names too (Max, SD), so they count only below one of the words above.
_FURTHER_SUMMARY = re.compile(
    r"(min(imum)?|max(imum)?|s\.?d|st(an)?d(ard)?\W*(dev\w*)?|var(iance)?|n|count|range)\W*",
    re.IGNORECASE,
)
_NOTE = re.compile(r"(sources?|notes?|quelle|fuente)\b|[#*©]\D|.*:( |$)", re.IGNORECASE)


def no_points(view: View, rows: Sequence[int] | np.ndarray, what: str, proved: bool) -> Finding:
    places = tuple(view.table.places[rows].tolist())
    if proved:
        return proof(what, drop_rows=places)
    return doubt(
        f"{view.table.place_word.capitalize()} {listed(places)} may be {what}.",
        Answer("Leave it out", drop_rows=places),
        Answer("Keep it, as a point like the others", keep_rows=places),
    )


def named_rows(view: View) -> Iterator[Finding]:
    """The header again; "Subtotal", or "East Total" where "East" leads others; and the like."""
    table = view.table
    repeats = np.full(len(table.places), table.has_header)
    for position, column in enumerate(table.columns):
        if column.heading and not column.is_index and repeats.any():
            repeats &= column.cells == column.heading if column.cells.dtype == object else False
        if (position < LEADING_COLUMNS or column.is_index) and column.unread.any():
            texts = column.counts
            totals = filter(None, map(_SUBTOTAL.fullmatch, texts))
            for what, names in (
                ("named as a subtotal", [m[0] for m in totals if not m[1] or m[1] in texts]),
                ("named as full marks", [*filter(_FULL_MARKS.fullmatch, texts)]),
                ("reads that belong to no gene", [*filter(_UNASSIGNED.fullmatch, texts)]),
            ):
                if names:
                    yield no_points(view, pd.Index(column.texts).isin(names), what, proved=True)
    yield no_points(view, repeats, "the header again", proved=True)


def closing_notes(view: View, summaries_too: bool = False) -> Iterator[Finding]:
    table = view.table
    end = count = len(table.places)
    for row in range(count - 1, max(0, count - 1 - FOOTER_ROWS), -1):
        cells = [column for column in table.columns if column.filled[row]]
        cells.sort(key=lambda column: not column.is_index)
        lead = spelled(cells[0].cells[row])
        numbers = sum(column.number_like[row] for column in cells)
        apart = table.places[row - 1] < table.places[row] - 1
        misplaced = any(column.is_numeric and column.unread[row] for column in cells)
        sparse = 2 * len(cells) <= len(table.columns)
        if view.options.transpose and not sparse:  # a row of words will be a column of groups
            is_note: object = False
        elif numbers == 0:
            is_note = len(cells) == 1 or misplaced or apart or _NOTE.match(lead)
        else:
            is_note = numbers == 1 and (_NOTE.match(lead) or (sparse and (apart or misplaced)))
        # "Average" that also occurs higher up is a rating, not a summary.
        if is_note or (summaries_too and _SUMMARY.fullmatch(lead) and cells[0].counts[lead] == 1):
            end = row
        elif numbers and not (summaries_too and _FURTHER_SUMMARY.fullmatch(lead)):
            break
    if summaries_too and end == count - 1 and _is_a_point_called_total(table):
        yield no_points(view, [end], "a total, by its name but not by its numbers", proved=False)
    else:
        what = "named as a summary" if summaries_too else "a note below the table"
        yield no_points(view, range(end, count), what, proved=True)


def _is_a_point_called_total(table: Table) -> bool:
    """The oil company has numbers like those of the rows above it, which a sum has not."""
    numbers = (column.numbers for column in table.columns[:100] if column.number_like[-1])
    is_usual = [np.nanmin(each[:-1]) <= each[-1] <= np.nanmax(each[:-1]) for each in numbers]
    return any(c.cells[-1] == "Total" for c in table.columns[:3]) and np.mean(is_usual).item() > 0.5


def closing_summaries(view: View) -> Iterator[Finding]:
    return closing_notes(view, summaries_too=True)


def full_marks(view: View) -> Iterator[Finding]:
    """Or weights, which a gradebook keeps above its pupils."""
    features = view.all(Kind.FEATURE)[:100]
    if len(view.table.places) < 8 or len(features) < 3 or view.table.is_vectors:
        return
    values = view.table.numbers(features, slice(SAMPLED_ROWS))
    top, highest, lowest = values[0], np.fmax.reduce(values[1:]), np.fmin.reduce(values[1:])
    first, second = (spelled(cell) for cell in view.table.columns[features[0]].cells[:2])
    shown = listed([spelled(value) for value in top])
    if (top >= highest).all() and (top % 5 == 0).all() and (top > highest).any():
        yield no_points(view, [0], f"full marks ({shown}): no other goes beyond it", False)
    elif "%" in first and "%" not in second:
        yield no_points(view, [0], f"weights ({shown}): it alone is in per cent", False)
    elif np.mean(top < lowest) > 0.7 and np.isclose(top.sum(), [1, 100]).any():
        yield no_points(view, [0], f"weights ({shown}): it adds up to {top.sum():g}", False)
