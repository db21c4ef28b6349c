"""Which rows are points: not the margins, nor those that the workbook or the user leaves out."""

from dataclasses import dataclass

import numpy as np

from pca_explainer.tables.choose import span
from pca_explainer.tables.declared import Place
from pca_explainer.tables.formats.rows import too_many_cells
from pca_explainer.tables.infer.margins import margin_rows
from pca_explainer.tables.options import TableOptions
from pca_explainer.tables.table import Mask, Table
from pca_explainer.tables.wording import clean, listed, quoted
from pca_math.errors import InputError, nearest_hint


@dataclass(frozen=True, eq=False)
class Rows:
    table: Table
    """Without its blank rows and margins."""
    wanted: Mask
    """Those of its rows that are neither hidden nor dropped."""
    options: TableOptions
    """With each row as its number."""


def choose_rows(table: Table, options: TableOptions) -> Rows:
    dropped = _named(table, options.drop_rows, "--drop-rows")
    kept = _named(table, options.keep_rows, "--keep-rows")
    margins = margin_rows(table) & ~kept
    listed_rows = table.filled & ~margins
    hidden = np.isin(table.places, table.hidden) & listed_rows & ~kept
    for rows, why in (
        (margins, "Skipped as a total, a summary, a note or a header (see --keep-rows)"),
        (hidden, "Left out as hidden in the workbook (see --keep-rows)"),
        (dropped, "Left out by --drop-rows"),
    ):
        if rows.any():
            table = table.noting(
                f"{why}: {table.place_word} {listed(table.places[rows].tolist())}."
            )
    numbers = {
        "drop_rows": tuple(table.places[dropped].tolist()),
        "keep_rows": tuple(table.places[kept].tolist()),
    }
    wanted = ~(hidden | dropped)[listed_rows]
    return Rows(table.take(listed_rows), wanted, options.model_copy(update=numbers))


def check_no_wider_than_header(table: Table) -> None:
    """A row that overruns the header has its cells in the wrong columns."""
    width = len(table.layout.headings)
    for column in table.columns[width:] if width else ():
        if column.filled.any() and (overrun := column.filled & ~margin_rows(table)).any():
            raise too_many_cells(table.places[overrun.argmax()])


def _named(table: Table, wanted: tuple[Place, ...], flag: str) -> Mask:
    """A name is looked for in each column of text in turn, and wins over a number."""
    found = np.zeros(len(table.places), dtype=bool)
    if not wanted:
        return found
    columns = [c for c in table.columns if c.unread.any() and not c.is_numeric]
    columns.sort(key=lambda column: not column.is_index)
    numbers = [place for place in wanted if isinstance(place, int)]
    found |= np.isin(table.places, numbers)
    absent: list[Place] = [*sorted(set(numbers) - set(table.places[found].tolist()))]
    for name in (clean(each) for each in wanted if isinstance(each, str)):
        rows = _rows_called(name, [column.texts for column in columns])
        if rows is None and (several := span(name)):
            rows = (table.places >= several.start) & (table.places < several.stop)
        if rows is None or not rows.any():
            absent.append(name)
        else:
            found |= rows
    if absent:
        word = table.place_word
        hint = f"Those with data are {listed(table.places[table.filled].tolist(), 3)}."
        if columns and not span(absent[0]):
            hint = nearest_hint(str(absent[0]), columns[0].texts[:20_000])
        raise InputError(f"{flag}: there is no {word} {quoted(str(absent[0]))}. {hint}")
    return found


def _rows_called(name: str, columns: list[np.ndarray]) -> Mask | None:
    """As typed, or failing that in any letter case."""
    for spelling in (str, str.casefold):
        for texts in columns:
            rows = np.array([spelling(text) == spelling(name) for text in texts], dtype=bool)
            if rows.any():
                return rows
    return None
