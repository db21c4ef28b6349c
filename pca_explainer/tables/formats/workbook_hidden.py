"""The rows and columns that a sheet hides, which calamine does not tell."""

import io
import re
import zipfile
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple
from xml.etree import ElementTree

from pca_explainer.tables.formats import ods

Span = tuple[bool, range]
"""A hidden run: whether it is of rows, and its indices."""

_XLSX_TAG = re.compile(rb"<(?:\w+:)?(row|col)(\s[^>]*|)>")
_XLSX_HIDDEN = re.compile(rb"""\shidden=["'](?:1|true)""")


class Hidden(NamedTuple):
    """Indices, counted from 0."""

    rows: list[int]
    columns: list[int]


def hidden_in(path: Path, sheet: int, rows: int, columns: int) -> Hidden:
    hidden = Hidden([], [])
    for is_row, run in _spans(path, sheet):
        found, most = (hidden.rows, rows) if is_row else (hidden.columns, columns)
        found.extend(range(run.start, min(run.stop, most)))
    return hidden


def _spans(path: Path, sheet: int) -> Iterable[Span]:
    with path.open("rb") as stream:
        if stream.read(2) != b"PK":
            return _xls_spans(path, sheet)
    with zipfile.ZipFile(path) as archive:
        if ods.CONTENT in archive.namelist():
            return ods.hidden_runs(archive.read(ods.CONTENT), sheet)
        if "xl/workbook.xml" in archive.namelist():
            return _xlsx_spans(archive.read(_xlsx_part(archive, sheet)))
    return ()


def _xlsx_part(archive: zipfile.ZipFile, sheet: int) -> str:
    entry = ElementTree.fromstring(archive.read("xl/workbook.xml")).findall(".//{*}sheet")[sheet]
    link = next(value for key, value in entry.items() if key.endswith("}id"))
    links = ElementTree.fromstring(archive.read("xl/_rels/workbook.xml.rels"))
    target = next(each.attrib["Target"] for each in links if each.get("Id") == link)
    name = "xl/" + target.lstrip("/").removeprefix("xl/")
    return next(part for part in archive.namelist() if part.casefold() == name.casefold())


def _xlsx_spans(xml: bytes) -> Iterator[Span]:
    def number(name: bytes, attributes: bytes, otherwise: int) -> int:
        found = re.search(rb"""\s%s=["'](\d+)""" % name, attributes)
        return int(found[1]) if found else otherwise

    row = 0
    for kind, attributes in _XLSX_TAG.findall(xml) if b"hidden=" in xml else ():
        if kind == b"row":
            first = last = row = number(b"r", attributes, row + 1)
        else:
            first, last = number(b"min", attributes, 1), number(b"max", attributes, 0)
        if _XLSX_HIDDEN.search(attributes):
            yield kind == b"row", range(first - 1, last)


def _xls_spans(path: Path, sheet: int) -> Iterator[Span]:
    import xlrd

    book = xlrd.open_workbook(
        file_contents=path.read_bytes(), formatting_info=True, logfile=io.StringIO()
    )
    found = book.sheet_by_index(sheet)
    for is_row, infos in ((True, found.rowinfo_map), (False, found.colinfo_map)):
        yield from ((is_row, range(i, i + 1)) for i, info in infos.items() if info.hidden)
