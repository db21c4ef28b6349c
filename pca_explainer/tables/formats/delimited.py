"""CSV, TSV and other delimited text."""

import csv
import re
import warnings
from collections.abc import Iterable, Iterator
from itertools import islice
from pathlib import Path
from typing import TextIO

import numpy as np
import pandas as pd

from pca_explainer.tables import limits
from pca_explainer.tables.cells import Mark, as_number, is_missing, spelled
from pca_explainer.tables.formats.decimal_mark import decimal_mark
from pca_explainer.tables.formats.rows import FindLayout, Row, columns_of, head_of, too_many_cells
from pca_explainer.tables.formats.text_file import open_text, survey
from pca_explainer.tables.options import TableOptions
from pca_explainer.tables.table import Table, read_column
from pca_explainer.tables.wording import quoted
from pca_math.errors import InputError

SEPARATORS = {"\t": "tab", ";": "semicolon", ",": "comma", "|": "bar", " ": "space"}
_QUOTE_MEND = (
    'Look for a quotation mark (") that is never closed, or give the separator with --sep.'
)


def read_delimited(path: Path, options: TableOptions, find_layout: FindLayout) -> Table:
    encoding, lines = survey(path, options.encoding)
    with open_text(path, encoding) as stream:
        separator = _given_separator(options.sep) if options.sep else _find_separator(stream)
        head = head_of(_records(_rewound(stream), separator))
        width = max(map(len, head), default=0)
        limits.check_shape(0, width)
        layout = find_layout(head)
        limits.check_shape(lines - layout.start, width)
        sample = columns_of(head[layout.start :])
        mark = options.decimal or decimal_mark(sample, separator)
        # Reading past the header leaves the stream at the data, which pandas takes from there.
        list(islice(_records(_rewound(stream), separator), layout.start))
        frame = _read_body(stream, separator, mark, sample, layout.start, width)

    headings = layout.headings + [""] * width
    columns = [read_column(headings[i], cells.to_numpy(), mark) for i, cells in frame.items()]
    source = f"{SEPARATORS.get(separator, quoted(separator))}-separated text"
    source += ", decimal comma" if mark == "," else ""
    places = np.arange(len(frame)) + layout.start + 1
    table = Table(columns, places, source, layout.notes, mark, layout=layout)
    if not (options.encoding or encoding.lower().startswith("utf")):
        table = table.noting(f"Read as {encoding}. If names look wrong, give --encoding.")
    return table


def _rewound(stream: TextIO) -> TextIO:
    stream.seek(0)
    return stream


def _records(lines: Iterable[str], separator: str) -> Iterator[Row]:
    if separator == " ":  # which stands for any run of spaces and tabs
        lines = (line.replace("\t", " ").strip(" \n") + "\n" for line in lines)
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True)
    try:
        yield from reader
    except csv.Error as error:
        raise InputError(
            f"A cell near line {reader.line_num} is too long. {_QUOTE_MEND}"
        ) from error


def _given_separator(text: str) -> str:
    by_name = {name: separator for separator, name in SEPARATORS.items()} | {"\\t": "\t"}
    separator = by_name.get(text.casefold(), text)
    if len(separator) != 1 or not separator.isascii() or separator in '"\r\n':
        raise InputError(f"--sep takes one character, 'tab' or 'space', not {quoted(text)}.")
    return separator


def _find_separator(stream: TextIO) -> str:
    """The separator that leaves the most text in cells that are numbers."""
    lines = [line[:500] for line in islice(filter(str.strip, stream), 200)]
    split = {s: [row for line in lines for row in _records([line], s)] for s in SEPARATORS}
    widths = {s: {len(row) for row in rows[1:]} for s, rows in split.items()}

    def merit(separator: str) -> tuple[float, int]:
        rows = [row for row in split[separator] if len(row) > 1]
        freed = sum(len(spelled(cell)) for row in rows for cell in row if as_number(cell))
        # Spaces also occur within cells, as in "Sample 12", so they must do much better.
        return freed / (2 if separator == " " else 1), min(widths[separator], default=0) > 1

    best = max(SEPARATORS, key=merit)
    # Tabs that only line the columns up leave rows of unequal length.
    return " " if best == "\t" and len(widths[" "]) == 1 < len(widths["\t"]) else best


def _read_body(
    stream: TextIO, separator: str, mark: Mark, sample: list[Row], start: int, width: int
) -> pd.DataFrame:
    """Columns that start with plain numbers are converted by pandas; the others stay as text."""
    plain = re.compile(rf"[-+]?(0|[1-9][0-9]*)?([{mark}][0-9]+)?([eE][-+]?[0-9]+)? *")
    as_text = dict.fromkeys(range(width), object)
    gaps = {"", "NA"}
    for index, cells in enumerate(sample):
        others = {str(cell) for cell in cells if not plain.fullmatch(str(cell))}
        if all(map(is_missing, others)) and not all(map(is_missing, cells)):
            del as_text[index]
            gaps |= others
    try:
        with warnings.catch_warnings():
            # A late typo leaves a column part floats and part text, which `read_column` takes.
            warnings.simplefilter("ignore", pd.errors.DtypeWarning)
            return pd.read_csv(
                stream,
                sep=r"\s+" if separator == " " else separator,
                decimal=mark,
                header=None,
                names=range(width),
                index_col=False,
                dtype=as_text,
                na_values={i: gaps for i in range(width) if i not in as_text},
                keep_default_na=False,
                skipinitialspace=True,
                skip_blank_lines=False,
            )
    except pd.errors.ParserError as error:
        if found := re.search(r"fields in line (\d+)", str(error)):
            raise too_many_cells(start + int(found[1])) from error
        raise InputError(f"The file cannot be split into cells. {_QUOTE_MEND}") from error
