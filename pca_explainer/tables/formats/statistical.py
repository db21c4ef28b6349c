"""Files that declare what their columns are: SPSS, Stata, ARFF and Parquet.

Each library is imported only when needed.
"""

import re
import sys
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace
from importlib.util import find_spec
from io import StringIO
from itertools import accumulate, takewhile
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from pca_explainer.tables import limits
from pca_explainer.tables.formats.arrays import read_array
from pca_explainer.tables.formats.packing import too_large_unpacked
from pca_explainer.tables.formats.text_file import open_text, survey
from pca_explainer.tables.options import TableOptions
from pca_explainer.tables.questions import as_typed
from pca_explainer.tables.table import DATES, Table
from pca_explainer.tables.wording import clean, quoted
from pca_math.errors import InputError

_DATE_FORMAT = re.compile(
    r"%-?(t[cCdwmqhyb]|d).*"  # Stata's
    r"|([AEJS]?DATE|DATETIME|YMDHMS|[DM]?TIME|QYR|MOYR|WKYR|WKDAY|MONTH)[\d.]*"
)
_FILTER = "filter_$"
_ATTRIBUTE = re.compile(r"""\s*@attribute\s+(?:(['"])(.*?)\1|([^\s{]+))\s*(.*)""", re.IGNORECASE)
_ARFF_CELLS = {"quotechar": "'", "escapechar": "\\", "comment": "%", "skipinitialspace": True}


class Variable(NamedTuple):
    name: str
    values: pd.Series
    title: str = ""
    words: Mapping[Any, str] = {}
    measure: str = ""
    aside: str = ""
    is_nominal: bool = False


def declared_table(variables: Sequence[Variable], source: str, rows: Sequence[str] = ()) -> Table:
    frame = pd.DataFrame({index: each.values for index, each in enumerate(variables)})
    table = read_array(frame.set_axis(rows) if rows else frame, [each.name for each in variables])
    # Items of one questionnaire share their first words; a grouping has its own.
    scales = Counter(tuple(each.words.values())[:2] for each in variables)
    declared: dict[int, dict[str, Any]] = {}
    for index, (_, _, title, words, measure, aside, is_nominal) in enumerate(variables):
        if words:
            codes = np.unique(table.columns[index].present)
            is_item = scales[tuple(words.values())[:2]] > 2
            is_scale = is_item or (len(codes) > 3 and measure in ("ordinal", "scale"))
            is_nominal = not is_scale and all(code in words for code in codes)
        fields = {"title": clean(title), "aside": aside, "words": words, "is_nominal": is_nominal}
        declared[index] = fields
    return replace(table.declaring(declared), source=source)


def read_labelled(path: Path, options: TableOptions, reader: str, source: str) -> Table:
    import pyreadstat

    def read(**settings: Any) -> tuple[pd.DataFrame, Any]:
        with or_damaged(source), path.open("rb") as stream:
            return getattr(pyreadstat, reader)(stream, encoding=options.encoding, **settings)

    about = read(metadataonly=True)[1]
    limits.check_shape(about.number_rows or 0, about.number_columns)
    # A file need not state its number of rows; one row too many is enough to refuse it by.
    most = min(limits.MAX_ROWS, limits.MAX_CELLS // max(1, about.number_columns))
    frame, about = read(**({} if about.number_rows else {"row_limit": most + 1}))
    formats = about.original_variable_types
    aside = {name: DATES for name in formats if _DATE_FORMAT.fullmatch(formats[name] or "")}
    variables = [
        Variable(
            name,
            values,
            about.column_names_to_labels[name] or "",
            about.variable_value_labels.get(name, {}),
            about.variable_measure.get(name, ""),
            "SPSS's filter" if name == _FILTER else aside.get(name, ""),
        )
        for name, values in frame.items()
    ]
    table = declared_table(variables, source)
    excluded = table.places[frame[_FILTER].fillna(0) == 0].tolist() if _FILTER in frame else []
    return replace(table, hidden=tuple(excluded), why_hidden="excluded by SPSS's filter")


def read_arff(path: Path, options: TableOptions) -> Table:
    encoding, lines = survey(path, options.encoding)
    with open_text(path, encoding) as stream, or_damaged("an ARFF file"):
        header = takewhile(lambda line: not line.strip().lower().startswith("@data"), stream)
        attributes = [found.groups() for found in map(_ATTRIBUTE.match, header) if found]
        limits.check_shape(lines - len(attributes), len(attributes))
        # Weka quotes with either mark.
        body = stream.read().replace('"', "'")
        if re.search(r"^[ \t]*\{", body, re.MULTILINE):
            raise InputError("This ARFF file is sparse. In Weka, save it as CSV.")
        frame = pd.read_csv(StringIO(body), header=None, na_filter=False, **_ARFF_CELLS)
        variables = []
        for (_, in_quotes, name, kind), (_, values) in zip(attributes, frame.items(), strict=True):
            aside, is_nominal = DATES * kind.lower().startswith("date"), kind.startswith("{")
            variables.append(
                Variable(in_quotes or name, values, aside=aside, is_nominal=is_nominal)
            )
    return declared_table(variables, "an ARFF file")


def read_parquet(path: Path) -> Table:
    try:
        from pyarrow import parquet
    except ImportError as error:
        python = sys.executable  # uv's environments have no pip of their own
        pip, uv = [python, "-m", "pip", "install"], ["uv", "pip", "install", "--python", python]
        command = as_typed([*(pip if find_spec("pip") else uv), "pyarrow"])
        raise InputError(f"Parquet needs one more library. Install it: {command}") from error
    with or_damaged("a Parquet file"), path.open("rb") as stream:
        file = parquet.ParquetFile(stream)
        about = file.metadata
        limits.check_shape(about.num_rows, about.num_columns)
        size = sum(about.row_group(i).total_byte_size for i in range(about.num_row_groups))
        limits.check_bytes(size, limits.MAX_TEXT_BYTES, "Unpacked, the file")
        # That size counts a repeated text once, so the true one shows only on unpacking.
        texts = [c.path for c in file.schema if "BYTE" in c.physical_type or c.max_repetition_level]
        sizes = accumulate(batch.nbytes for batch in file.iter_batches(256, columns=texts))
        if texts and any(size > limits.MAX_TEXT_BYTES for size in sizes):
            raise too_large_unpacked(limits.MAX_TEXT_BYTES)
        frame = file.read().to_pandas()
    return replace(read_array(frame), source="a Parquet file")


@contextmanager
def or_damaged(source: str) -> Iterator[None]:
    try:
        yield
    except (InputError, MemoryError):
        raise
    except Exception as error:  # these parsers meet bad bytes with errors of every class
        raise InputError(
            f"This seems to be {source}, but it is damaged or of a kind that cannot be read "
            f"({quoted(str(error))}). Save the table again, or as CSV."
        ) from error
