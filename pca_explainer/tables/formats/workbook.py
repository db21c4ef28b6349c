"""Spreadsheets: .xlsx, .xls and .ods."""

import zipfile
import zlib
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path

import numpy as np
from python_calamine import (
    CalamineError,
    CalamineWorkbook,
    MergedCellsNotSupported,
    SheetTypeEnum,
    SheetVisibleEnum,
)

from pca_explainer.tables import limits
from pca_explainer.tables.cells import as_cell
from pca_explainer.tables.choose import Chooser
from pca_explainer.tables.formats import ods
from pca_explainer.tables.formats.decimal_mark import decimal_mark
from pca_explainer.tables.formats.rows import FindLayout, NoTableError, Row, columns_of, head_of
from pca_explainer.tables.formats.workbook_hidden import hidden_in
from pca_explainer.tables.formats.workbook_size import check_workbook_size
from pca_explainer.tables.options import TableOptions
from pca_explainer.tables.table import HIDDEN, Table, read_column
from pca_explainer.tables.wording import clean, listed, quoted
from pca_math.errors import InputError


def read_workbook(path: Path, options: TableOptions, find_layout: FindLayout) -> Table:
    try:
        check_workbook_size(path)
        # Given a stream, calamine tells the format from the content, whatever the file is called.
        with path.open("rb") as stream, CalamineWorkbook.from_filelike(stream) as book:
            return _chosen_table(
                book, options, partial(_read_sheet, path, book, options, find_layout)
            )
    except (CalamineError, zipfile.BadZipFile, zlib.error) as error:
        raise InputError(
            "The file is damaged, protected by a password, or not a spreadsheet. "
            "Save the data again as .xlsx, .ods or CSV."
        ) from error


def _chosen_table(
    book: CalamineWorkbook, options: TableOptions, read_sheet: Callable[[int], Table]
) -> Table:
    names = [clean(name) for name in book.sheet_names]
    if options.sheet is not None:
        return read_sheet(Chooser(names, "sheet").find(options.sheet, "--sheet"))
    shown = [
        index
        for index, sheet in enumerate(book.sheets_metadata)
        if sheet.typ == SheetTypeEnum.WorkSheet and sheet.visible == SheetVisibleEnum.Visible
    ]
    if len(shown) == 1:
        return read_sheet(shown[0])
    for index in shown:
        try:
            table = read_sheet(index)
        except NoTableError:
            continue
        numeric = sum(column.is_numeric for column in table.columns)
        if len(table.places) >= limits.MIN_FEATURES and numeric >= limits.MIN_FEATURES:
            return table
    raise InputError(
        f"No sheet ({listed(names)}) has a table of numbers. PCA needs at least "
        f"{limits.MIN_FEATURES} columns of them; a hidden sheet is read only with --sheet."
    )


def _read_sheet(
    path: Path, book: CalamineWorkbook, options: TableOptions, find_layout: FindLayout, index: int
) -> Table:
    try:
        sheet = book.get_sheet_by_index(index, load_merged_cells=True)
        merged = sheet.merged_cell_ranges
    except MergedCellsNotSupported:
        sheet = book.get_sheet_by_index(index, load_merged_cells=False)
        with zipfile.ZipFile(path) as archive:
            xml = archive.read(ods.CONTENT) if ods.CONTENT in archive.namelist() else b""
        merged = list(ods.merged_ranges(xml, index))
    last_row, last_column = sheet.end or (0, 0)
    limits.check_shape(last_row + 1, last_column + 1)
    # The empty area stays, so that rows and columns have the numbers that the user sees.
    rows: list[Row] = [list(map(as_cell, row)) for row in sheet.to_python(skip_empty_area=False)]
    head = head_of(rows)
    layout = find_layout(head)
    mark = options.decimal or decimal_mark(columns_of(head[layout.start :]))
    body = np.array(rows[layout.start :], dtype=object).reshape(-1, last_column + 1)
    # A cell that is merged down several rows speaks for each of them.
    for (top, left), (bottom, right) in merged:
        if left == right <= last_column and layout.start <= top < len(rows):
            body[top - layout.start : bottom - layout.start + 1, left] = rows[top][left]
    headings = layout.headings or [""] * body.shape[1]
    columns = [read_column(*column, mark) for column in zip(headings, body.T, strict=True)]
    places = np.arange(layout.start, len(rows)) + 1
    hidden = hidden_in(path, index, len(rows), len(columns))
    table = Table(columns, places, f"sheet {quoted(sheet.name)}", layout.notes, mark, layout=layout)
    table = table.declaring({column: {"aside": HIDDEN} for column in hidden.columns})
    rows_hidden, sheets = tuple(row + 1 for row in hidden.rows), tuple(map(clean, book.sheet_names))
    return replace(table, hidden=rows_hidden, sheet=index + 1, sheets=sheets)
