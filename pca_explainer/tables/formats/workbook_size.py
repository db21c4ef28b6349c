"""Refusing a workbook that is too large, before it is loaded.

A small file can be a huge sheet: it is compressed, and calamine allocates every cell up to the
farthest one with content.
"""

import re
import zipfile
from collections.abc import Iterator
from pathlib import Path
from typing import IO

from pca_explainer.tables import limits
from pca_explainer.tables.formats import ods
from pca_math.errors import InputError

Place = tuple[int, int]
"""A cell's row and column, counted from 1."""

_XLSX_CORNER = re.compile(rb'<(?:\w+:)?dimension ref="\w+:([A-Z]+)(\d+)"')
_XLSX_CONTENT = re.compile(rb'<(?:\w+:)?c r="([A-Z]+)(\d+)"[^>]*>\s*<(?:\w+:)?(?:v|f|is)\b')


def check_workbook_size(path: Path) -> None:
    limits.check_bytes(path.stat().st_size, limits.MAX_WORKBOOK_BYTES, "The workbook")
    if not zipfile.is_zipfile(path):
        return
    with zipfile.ZipFile(path) as archive:
        unpacked = sum(part.file_size for part in archive.infolist())
        limits.check_bytes(unpacked, limits.MAX_WORKBOOK_BYTES, "Unpacked, the workbook")
        for name in archive.namelist():
            if name == ods.CONTENT:
                _check_span(ods.cells_with_content(archive.read(name)))
            elif re.fullmatch(r"xl/worksheets/[^/]+\.xml", name):
                with archive.open(name) as part:
                    _check_span(_xlsx_cells(part))


def _check_span(cells: Iterator[Place]) -> None:
    rows = columns = 0
    for row, column in cells:
        rows, columns = max(rows, row), max(columns, column)
        if rows * columns > limits.MAX_CELLS:
            raise InputError(
                f"A sheet has content as far out as row {rows:,} and column {columns:,}, and the "
                f"limit is {limits.MAX_CELLS:,} cells. Copy the table alone into a new file."
            )


def _xlsx_cells(part: IO[bytes]) -> Iterator[Place]:
    """The cells with content; none if the sheet declares a size within the limit."""
    start = part.read(4096)
    corner = _XLSX_CORNER.search(start)
    # Formatting alone widens the declared size, so a large one proves nothing.
    if not corner or int(corner[2]) * _column_number(corner[1]) > limits.MAX_CELLS:
        for cell in _XLSX_CONTENT.finditer(start + part.read()):
            yield int(cell[2]), _column_number(cell[1])


def _column_number(letters: bytes) -> int:
    return sum((letter - ord("A") + 1) * 26**place for place, letter in enumerate(letters[::-1]))
