"""Functions that are copied into a notebook, to read a teacher's file with NumPy and pandas alone.

They decide nothing: every position and option is given. Each `read_` function returns all of a
file's cells, with rows and columns numbered from 1, and any headings of a data frame as row 0.
"""

import bz2
import csv
import gzip
import lzma
import re
import unicodedata
from collections.abc import Sequence
from importlib.util import find_spec
from itertools import islice
from pathlib import Path
from sys import intern
from typing import IO, Any

import numpy as np
import pandas as pd


def numbered(cells: pd.DataFrame, first_row: int = 1) -> pd.DataFrame:
    cells = cells.set_axis(range(first_row, first_row + len(cells)))
    return cells.set_axis(range(1, cells.shape[1] + 1), axis=1)


def with_headings(frame: pd.DataFrame) -> pd.DataFrame:
    if frame.index.dtype.kind not in "iuf":  # row names come last
        frame = frame.assign(**{"row names": list(map(str, frame.index))})
    rows = np.vstack([np.array(list(frame.columns), object), frame.to_numpy(object)])
    return numbered(pd.DataFrame(rows, dtype=object), 0)


def opened(file: str | Path, encoding: str) -> IO[str]:
    with Path(file).open("rb") as stream:
        packed: Any = {b"\x1f\x8b\x08": gzip, b"BZh": bz2, b"\xfd7z": lzma}.get(stream.read(3))
    return (packed.open if packed else open)(file, "rt", encoding=encoding)


def read_text(file: str | Path, encoding: str, separator: str) -> pd.DataFrame:
    with opened(file, encoding) as stream:
        lines = (x.replace("\t", " ").strip() for x in stream) if separator == " " else stream
        reader = csv.reader(lines, delimiter=separator, skipinitialspace=True)
        rows = [tuple(map(intern, row)) for row in reader]  # equal cells share their memory
    width = max(map(len, rows))
    return numbered(pd.DataFrame([row + ("",) * (width - len(row)) for row in rows], dtype=object))


def read_sheet(file: str | Path, sheet: int) -> pd.DataFrame:
    engine = "calamine" if find_spec("python_calamine") else None
    cells = pd.read_excel(
        file, sheet - 1, header=None, engine=engine, dtype=object, na_filter=False
    )
    return numbered(cells)


def read_vectors(file: str | Path, encoding: str, dimensions: int, lines: str) -> pd.DataFrame:
    wanted = set(spans(lines))
    with opened(file, encoding) as stream:
        rows = {
            number: line.rstrip().rsplit(" ", dimensions)
            for number, line in enumerate(islice(stream, max(wanted)), 1)
            if number in wanted
        }
    return numbered(pd.DataFrame(list(rows.values()), dtype=object)).set_axis(list(rows))


def read_npy(file: str | Path) -> pd.DataFrame:
    return with_headings(pd.DataFrame(np.load(file)))


def read_parquet(file: str | Path) -> pd.DataFrame:
    return with_headings(pd.read_parquet(file))


def read_labelled(file: str | Path, reader: str, **options: Any) -> pd.DataFrame:
    """SPSS or Stata. A coded cell becomes a pair: its number, and what that stands for."""
    import pyreadstat

    frame, about = getattr(pyreadstat, reader)(str(file), **options)
    for name, words in about.variable_value_labels.items():
        frame[name] = [(code, words.get(code, code)) for code in frame[name]]
    return with_headings(frame)


def read_r(file: str | Path, place: int, encoding: str) -> pd.DataFrame:
    import rdata

    content = rdata.conversion.convert(rdata.parser.parse_file(file), default_encoding=encoding)
    objects = content.values() if isinstance(content, dict) else [content]
    chosen = [each for each in objects if getattr(each, "ndim", None) == 2][place - 1]
    return with_headings(
        chosen.to_pandas() if hasattr(chosen, "to_pandas") else pd.DataFrame(chosen)
    )


def spans(text: str) -> list[int]:
    """For example, "2-4 7" is 2, 3, 4 and 7."""
    ends = ([int(end) for end in span.split("-")] for span in text.split())
    return [number for end in ends for number in range(end[0], end[-1] + 1)]


def word(cell: Any) -> str:
    cell = cell[1] if isinstance(cell, tuple) else cell
    if pd.isna(cell):
        return ""
    return f"{cell:.15g}" if isinstance(cell, float) else " ".join(str(cell).split())


def number(cell: Any, mark: str) -> float:
    """A number as people write it, such as $1,200, (3.5) or 12 %. Anything else is missing."""
    cell = cell[0] if isinstance(cell, tuple) else cell
    if not isinstance(cell, str):
        return float(cell) if isinstance(cell, int | float | np.number) else np.nan
    text = unicodedata.normalize("NFKC", cell).translate(str.maketrans("−–’٫٬", "--'.'")).strip()
    found = re.search(r"([.,]?\d(?:[\d.,' ]*\d)?)([eE][-+]?\d+)?(-?)", text)
    if not found or text.startswith("#"):
        return np.nan
    digits = re.sub(rf"[^\d{mark}]", "", found[1]).replace(",", ".")
    negative = found[3] or re.search("[-(]", text[: found.start()])
    return (
        float(f"{'-' if negative else ''}{digits}{found[2] or ''}")
        if digits.count(".") < 2
        else np.nan
    )


def numbers(cells: pd.DataFrame, mark: str = ".", missing: Sequence[Any] = ()) -> np.ndarray:
    codes, distinct = pd.factorize(cells.to_numpy(object).ravel(), use_na_sentinel=False)
    gaps = {word(code).casefold() for code in missing}
    values = np.array([np.nan if word(c).casefold() in gaps else number(c, mark) for c in distinct])
    values[np.isin(values, [number(code, mark) for code in missing if number_alone(code)])] = np.nan
    return values[codes].reshape(cells.shape)


def number_alone(code: Any) -> bool:
    return not isinstance(code, str) or bool(re.fullmatch(r"[-+−]?[\d.,]+", code))


def groups(
    cells: pd.Series, blanks: Sequence[str] = ("",), merged: bool = False, loosely: bool = False
) -> tuple[np.ndarray, list[str]]:
    """Each row's group, and the groups' names: numbers by size, and words as they come."""
    texts = pd.Series([word(cell) for cell in cells], dtype=object)
    if merged:  # a cell that spans several rows
        texts = texts.mask(texts == "").ffill().fillna("")
    if loosely:  # "Adelie" and "adelie." take the commoner spelling
        key = texts.str.normalize("NFKC").str.casefold().str.rstrip(".")
        texts = texts.groupby(key).transform(lambda same: same.value_counts().idxmax())
    texts = texts.mask(texts.isin(blanks), "missing")
    sizes = pd.to_numeric(pd.Series([c[0] if isinstance(c, tuple) else c for c in cells]), "coerce")
    by_size = sizes[texts != "missing"].notna().all()
    order = texts.iloc[np.argsort(sizes.to_numpy(float))] if by_size else texts
    names = sorted(dict.fromkeys(order), key=lambda name: name == "missing")
    return texts.map({name: k for k, name in enumerate(names)}).to_numpy(int), names
