"""A sample sheet: a second table about the points, joined by name or else by position."""

import re
from collections import Counter
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path

import numpy as np

from pca_explainer.tables.formats.file import read_file
from pca_explainer.tables.infer import headings
from pca_explainer.tables.infer.layout import first_wide_row
from pca_explainer.tables.options import TableOptions
from pca_explainer.tables.table import Column, Mask, Table
from pca_explainer.tables.wording import counted, listed, quoted
from pca_math.dataset import Indices
from pca_math.errors import InputError, nearest_hint

_ALIGNMENT = re.compile(r"(\.sorted)?\.(bam|sam|cram|cel|fastq|fq)(\.gz)?$")


def with_samples(table: Table, wanted: Mask, path: Path) -> Table:
    """Rows that are not `wanted` need no entry in the sheet."""
    try:
        return _joined(table, wanted, path)
    except InputError as error:
        raise InputError(f"--samples: {error}") from error


def _joined(table: Table, wanted: Mask, path: Path) -> Table:
    sheet = _read(path, has_header=True)
    if _header_is_a_row(sheet, table):
        sheet = _read(path, has_header=False)
    keys = [column for column in sheet.columns if _names_rows(column)]
    own = [column for column in table.columns if _names_rows(column)]
    matches = [
        (sum(spelling(text) in known for text in names.texts), key, names, spelling)
        for spelling in (str, _loosely)
        for key in (column for column in sheet.columns if column.filled.any())
        if (known := set(map(spelling, key.texts)) - {""})
        for names in own
        if not key.is_numeric or key in keys or known >= set(map(spelling, names.texts))
    ]
    count, key, names, spelling = max(matches, key=lambda m: m[0], default=(0, None, None, str))
    if key and names and count:
        rows, how = _by_name(names, key, wanted, spelling), "name"
    elif keys:
        points = listed(own[0].texts.tolist(), 3) if own else "they have none; see --header"
        raise InputError(
            f"none of its names ({listed(keys[0].texts.tolist(), 3)}) is a point's ({points}). "
            "Spell them alike; or, to join by position, remove the sheet's column of names."
        )
    elif len(sheet.places) == len(table.places):
        rows, how, key = np.arange(len(table.places)), "position", None
    else:
        raise InputError(
            f"it has {counted(len(sheet.places), 'row')} for {len(table.places):,} points, "
            "and no names to join them by. Give one row for each point, in the same order."
        )
    note = f"Joined {quoted(path.name)} by {how}."
    if spare := len(sheet.places) - len(set(rows[wanted].tolist())):
        note += f" Not used: {counted(spare, 'row')} of it."
    columns = [
        replace(c.take(rows), is_about=True, is_index=False) for c in sheet.columns if c is not key
    ]
    return table.with_columns(*columns).noting(note)


def _read(path: Path, has_header: bool) -> Table:
    find_layout = partial(first_wide_row, has_header=has_header)
    # A header is declared so that a sheet is never taken for word vectors.
    sheet = read_file(path, TableOptions.model_validate({"header": 1}), find_layout)
    return sheet.take(sheet.filled & ~np.isin(sheet.places, sheet.hidden))


def _header_is_a_row(sheet: Table, table: Table) -> bool:
    """A heading is a point's name, or recurs in its own column."""
    names = {text for column in table.columns if _names_rows(column) for text in column.texts}
    return any(c.heading and (c.heading in names or c.heading in c.texts) for c in sheet.columns)


def _names_rows(column: Column) -> bool:
    if column.is_numeric and not headings.says(column.heading, headings.ID, headings.MAYBE_ID):
        return False
    return 2 * len(column.counts) > len(column.cells) + 2 or len(column.counts) == len(column.cells)


def _loosely(name: str) -> str:
    """Equal for "Ctl-1", R's "Ctl.1" and an aligner's "out/ctl_1.bam"; for 101 and X101."""
    stem = _ALIGNMENT.sub("", name.casefold())
    if stem != name.casefold():
        stem = re.split(r"[/\\]", stem)[-1]
    return re.sub(r"[\W_]+", "_", re.sub(r"^x(?=\d)", "", stem))


def _by_name(names: Column, key: Column, wanted: Mask, spelling: Callable[[str], str]) -> Indices:
    known = [spelling(text) for text in key.texts]
    own = [spelling(text) for text in names.texts]
    uses = Counter(filter(None, known))
    if absent := [names.texts[row] for row in np.flatnonzero(wanted) if not uses[own[row]]]:
        spare = set(key.texts) - set(names.texts)
        raise InputError(
            f"it has no row for {listed([quoted(name) for name in absent])}. "
            f"{nearest_hint(absent[0], spare) + ' ' if spare else ''}"
            "Correct the sheet, or leave such points out with --drop-rows."
        )
    if twice := [names.texts[row] for row in np.flatnonzero(wanted) if uses[own[row]] > 1]:
        raise InputError(f"it has more than one row for {quoted(twice[0])}. Keep one.")
    row_of = {name: row for row, name in enumerate(known)}
    return np.array([row_of.get(name, 0) for name in own], dtype=np.intp)
