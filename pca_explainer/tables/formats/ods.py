"""What calamine does not tell of an .ods file, from the tags of its content.xml."""

import re
from collections.abc import Iterator
from typing import NamedTuple

CONTENT = "content.xml"

_TAG = re.compile(rb"<table:(?:covered-)?table(?:-(row|column|cell))?([\s/][^>]*|)>")
_HIDDEN = re.compile(rb'visibility="(?:collapse|filter)"')
_REPEATED = re.compile(rb'-repeated="(\d+)"')
_ROWS_SPANNED = re.compile(rb'rows-spanned="(\d+)"')
_COLUMNS_SPANNED = re.compile(rb'columns-spanned="(\d+)"')

Corner = tuple[int, int]
"""A cell's row and column, counted from 0."""


class _Tag(NamedTuple):
    sheet: int
    kind: bytes
    attributes: bytes
    rows: range
    columns: range
    """Counted from 0. One tag stands for a run of rows, columns or cells that are alike."""


def cells_with_content(xml: bytes) -> Iterator[tuple[int, int]]:
    """In any sheet, by row and column counted from 1; of a run, only the last."""
    return ((t.rows.stop, t.columns.stop) for t in _tags(xml) if b"value-type" in t.attributes)


def hidden_runs(xml: bytes, sheet: int) -> Iterator[tuple[bool, range]]:
    """Whether each is of rows, and its indices."""
    for tag in _tags_with(_HIDDEN, xml, sheet):
        yield (True, tag.rows) if tag.kind == b"row" else (False, tag.columns)


def merged_ranges(xml: bytes, sheet: int) -> Iterator[tuple[Corner, Corner]]:
    for tag in _tags_with(_ROWS_SPANNED, xml, sheet):
        top, left = tag.rows.start, tag.columns.start
        down, across = (_count(s, tag.attributes) for s in (_ROWS_SPANNED, _COLUMNS_SPANNED))
        yield (top, left), (top + down - 1, left + across - 1)


def _tags_with(attribute: re.Pattern[bytes], xml: bytes, sheet: int) -> Iterator[_Tag]:
    tags = _tags(xml) if attribute.search(xml) else ()
    return (tag for tag in tags if tag.sheet == sheet and attribute.search(tag.attributes))


def _tags(xml: bytes) -> Iterator[_Tag]:
    sheet, rows, columns = -1, range(0), range(0)
    for found in _TAG.finditer(xml):
        kind, attributes = found.groups()
        count = _count(_REPEATED, attributes)
        if kind is None:
            sheet, rows, columns = sheet + 1, range(0), range(0)
        elif kind == b"row":
            rows, columns = range(rows.stop, rows.stop + count), range(0)
        else:
            columns = range(columns.stop, columns.stop + count)
        yield _Tag(sheet, kind, attributes, rows, columns)


def _count(attribute: re.Pattern[bytes], attributes: bytes) -> int:
    found = attribute.search(attributes)
    return int(found[1]) if found else 1
