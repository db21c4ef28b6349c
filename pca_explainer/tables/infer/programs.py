"""Tables that carry the marks of the program that wrote them, and so prove their own layout."""

import re
from collections.abc import Iterable

from pca_explainer.tables.cells import spelled
from pca_explainer.tables.formats.rows import Row
from pca_explainer.tables.table import DATES, Layout

_QUALTRICS_OWN = re.compile(
    r"(Start|End|Recorded)Date|Status|IPAddress|Progress|Duration \(in seconds\)|Finished"
    r"|ResponseI[dD]|Recipient\w+|External\w*Reference|Location\w+|DistributionChannel"
    r"|UserLanguage|Q_\w+"
)
_ORANGE_TYPES = {"c", "continuous", "d", "discrete", "s", "string", "text", "t", "time"}
_ORANGE_FLAGS = re.compile(r"((c|class|m|meta|i|ignore|w|weight|\S+=\S+) ?)*")
_FEATURE_COUNTS = ["Geneid", "Chr", "Start", "End", "Strand", "Length"]


def marked_layout(head: list[Row]) -> Layout | None:
    leads = [spelled(row[0]) if row else "" for row in head]
    for row, lead in enumerate(leads):
        if row < 3 and lead.startswith('{"ImportId"'):
            return _qualtrics(_texts(head[0]), row + 1)
        if lead == "Geneid" and _texts(head[row][:6]) == _FEATURE_COUNTS:
            return _feature_counts(_texts(head[row]), row + 1)
        if lead == "ID_REF" and leads[row - 1] == "!series_matrix_table_begin":
            return _geo([_texts(each) for each in head[:row]], _texts(head[row]))
    if len(head) > 3 and 2 * sum(c in _ORANGE_TYPES for c in _texts(head[1])) > len(head[1]) > 1:
        return _orange(*map(_texts, head[:3]))
    return None


def _orange(headings: list[str], types: list[str], flags: list[str]) -> Layout | None:
    """Three rows: names, types (or a list of the values), and what each column is for."""
    if not all(map(_ORANGE_FLAGS.fullmatch, flags)):
        return None
    declared: dict[int, dict[str, object]] = {}
    for index, (kind, flag) in enumerate(zip(types, flags + [""] * len(types), strict=False)):
        marks = {word[0] for word in flag.split() if "=" not in word}
        declared[index] = {
            "is_nominal": kind not in ("c", "continuous", ""),
            "is_about": bool(marks),
        }
        if kind in ("t", "time") or "i" in marks:
            declared[index] = {"aside": "marked to be ignored" if "i" in marks else DATES}
    return Layout(
        headings, 3, ("Orange's format, so the data starts in row 4.",), declared=declared
    )


def _qualtrics(headings: list[str], start: int) -> Layout:
    own = [index for index, heading in enumerate(headings) if _QUALTRICS_OWN.fullmatch(heading)]
    note = f"Exported by Qualtrics, so the answers start in row {start + 1}."
    return Layout(headings, start, (note,), declared=_aside(own, "Qualtrics' own record"))


def _feature_counts(headings: list[str], start: int) -> Layout:
    return Layout(
        headings,
        start,
        ("Written by featureCounts: counts, with the samples in columns (see --no-transpose).",),
        declared=_aside(range(1, len(_FEATURE_COUNTS)), "the gene's position"),
        implied={"transpose": True, "transform": "counts"},
    )


def _geo(preamble: list[list[str]], headings: list[str]) -> Layout:
    about: dict[str, list[str]] = {}
    for row in preamble:
        if len(row) == len(headings) and row[0] == "!Sample_title":
            about["title"] = row
        elif len(row) == len(headings) and row[0].startswith("!Sample_characteristics"):
            # Each cell is "tissue: liver", though not every sample need have the same key.
            for index, cell in enumerate(row[1:], 1):
                key, _, value = cell.rpartition(": ")
                about.setdefault(key or "characteristics", [""] * len(row))[index] = value
    note = "A GEO series matrix, with the samples in columns (see --no-transpose)."
    start = len(preamble) + 1
    return Layout(headings, start, (note,), implied={"transpose": True}, about_columns=about)


def _aside(columns: Iterable[int], why: str) -> dict[int, dict[str, str]]:
    return {index: {"aside": why} for index in columns}


def _texts(row: Row) -> list[str]:
    return [spelled(cell) for cell in row]
