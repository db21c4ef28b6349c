"""A table as every source hands it over: named columns whose cells are read as numbers."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from pca_explainer.tables.cells import (
    Mark,
    Number,
    as_number,
    is_bound,
    is_missing,
    is_sign,
    spelled,
)
from pca_math.dataset import Array, Indices

Mask = NDArray[np.bool_]
Cells = NDArray[Any]
"""Floats, or objects that are each a `Cell`."""

HIDDEN = "hidden in the workbook"
DATES = "dates or times"


@dataclass(frozen=True)
class Layout:
    """What the rows above the data say."""

    headings: list[str] = field(default_factory=list)
    """Empty if there is no header."""
    start: int = 0
    """The index of the first row of data."""
    notes: tuple[str, ...] = ()
    row_of_groups: str = ""
    """The name of a row whose words sort the columns into groups, if there is one."""
    declared: Mapping[int, Mapping[str, Any]] = field(default_factory=dict)
    """What the header says of each column, as fields of Column."""
    implied: Mapping[str, object] = field(default_factory=dict)
    """Options that such a program's files always need."""
    about_columns: Mapping[str, list[str]] = field(default_factory=dict)
    """Rows above the header that describe each column."""


@dataclass(frozen=True, eq=False)
class Column:
    heading: str
    """As in the file, so possibly empty or repeated."""
    cells: Cells
    numbers: Array
    """NaN where the cell is missing or unread."""
    unread: Mask
    """Cells that hold something other than a number of this column."""
    number_like: Mask
    """Cells that are a number, if perhaps with the wrong unit or decimal mark."""
    aside: str = ""
    """Why it is used only if an option names it."""
    is_index: bool = False
    """The row names of a DataFrame or an R table, which come after its columns."""
    is_about: bool = False
    """It describes the points, as a sample sheet does, and is no feature."""
    words: Mapping[float, str] | None = None
    """What its codes stand for, where the file says so."""
    is_nominal: bool = False
    """Those codes stand for groups, not for the steps of a scale."""
    title: str = ""
    """The name to show, where the file gives one besides the heading."""

    @cached_property
    def filled(self) -> Mask:
        return self.number_like | self.unread

    @cached_property
    def is_numeric(self) -> bool:
        count = np.count_nonzero(self.number_like)
        if 2 * count >= np.count_nonzero(self.filled):
            return bool(count)
        return bool(count) and all(map(is_bound, set(self.texts[self.filled & ~self.number_like])))

    @cached_property
    def texts(self) -> Cells:
        codes, distinct = pd.factorize(self.cells, use_na_sentinel=False)
        words = self.words or {}
        return np.array([spelled(words.get(cell, cell)) for cell in distinct], dtype=object)[codes]

    @cached_property
    def counts(self) -> Counter[str]:
        """How often each text occurs, in order of appearance."""
        return Counter(self.texts[self.filled].tolist())

    @property
    def present(self) -> Array:
        return self.numbers[~np.isnan(self.numbers)]

    def take(self, rows: Mask | Indices) -> "Column":
        numbers = self.numbers[rows]
        cells = numbers if self.cells is self.numbers else self.cells[rows]
        unread, number_like = self.unread[rows], self.number_like[rows]
        return replace(self, cells=cells, numbers=numbers, unread=unread, number_like=number_like)

    def emptied(self, rows: Mask) -> "Column":
        if not rows.any():
            return self
        return replace(
            self,
            cells=np.where(rows, np.nan, self.cells),
            numbers=np.where(rows, np.nan, self.numbers),
            unread=self.unread & ~rows,
            number_like=self.number_like & ~rows,
        )


@dataclass(frozen=True, eq=False)
class Table:
    columns: list[Column]
    places: Indices
    """Each row's number in the source, counted from 1."""
    source: str
    """What was read, for the account."""
    notes: tuple[str, ...] = ()
    mark: Mark = "."
    place_word: str = "row"
    """What `places` counts: "column" once the table is transposed."""
    is_vectors: bool = False
    """All columns share one unit, so by default they are not standardised."""
    has_words: bool = False
    sheet: int | None = None
    sheets: tuple[str, ...] = ()
    """The names of all of them, or of the tables in an R file."""
    layout: Layout = field(default_factory=Layout)
    hidden: tuple[int, ...] = ()
    """The places of the rows that the file hides."""
    why_hidden: str = HIDDEN

    @cached_property
    def has_header(self) -> bool:
        return any(column.heading for column in self.columns)

    @cached_property
    def names(self) -> list[str]:
        """The headings, with a name for each empty one and a number after each repeat."""
        noun = "dimension" if self.is_vectors else "column"
        first = 0 if self.has_words else 1
        taken = {column.heading for column in self.columns}
        uses: Counter[str] = Counter()
        names = []
        for position, column in enumerate(self.columns, first):
            name = stem = column.heading or f"{noun} {position}"
            uses[stem] += 1
            if uses[stem] > 1:
                while (name := f"{stem} ({uses[stem]})") in taken:
                    uses[stem] += 1
            names.append(name)
        return names

    @cached_property
    def titles(self) -> list[str]:
        """The names to show. A title that would not tell its column apart is not used."""
        uses = Counter([*self.names, *(column.title for column in self.columns)])
        pairs = zip(self.columns, self.names, strict=True)
        return [c.title if c.title and uses[c.title] == 1 else name for c, name in pairs]

    @cached_property
    def filled(self) -> Mask:
        """The rows that are not blank."""
        found = np.zeros(len(self.places), dtype=bool)
        for column in self.columns:
            found |= column.filled
        return found

    def numbers(self, columns: Sequence[int], rows: Mask | Indices | slice = slice(None)) -> Array:
        return np.array([self.columns[index].numbers[rows] for index in columns]).T

    def declaring(self, fields: Mapping[int, Mapping[str, Any]]) -> "Table":
        """With these fields set in its columns, by index."""
        columns = [
            replace(c, **fields[i]) if i in fields else c for i, c in enumerate(self.columns)
        ]
        return replace(self, columns=columns) if fields else self

    def with_columns(self, *more: Column) -> "Table":
        return replace(self, columns=[*self.columns, *more])

    def take(self, rows: Mask | Indices) -> "Table":
        if rows.dtype == bool and rows.all():
            return self
        columns = [column.take(rows) for column in self.columns]
        return replace(self, columns=columns, places=self.places[rows])

    def noting(self, *notes: str) -> "Table":
        return replace(self, notes=self.notes + notes)


def read_column(heading: str, cells: Cells, mark: Mark = ".") -> Column:
    if cells.dtype != object:
        cells = cells.astype(float, copy=False)
        infinite = np.isinf(cells)
        numbers = np.where(infinite, np.nan, cells) if infinite.any() else cells
        return Column(heading, cells, numbers, infinite, ~np.isnan(cells))
    codes, distinct = pd.factorize(cells, use_na_sentinel=False)
    found = [as_number(cell) for cell in distinct]
    number_like = np.array([number is not None for number in found], dtype=bool)
    numbers = _in_one_unit(found, np.bincount(codes), mark)
    unread = np.isnan(numbers)
    unread[unread] = [not is_missing(cell) for cell in distinct[unread]]
    return Column(heading, cells, numbers[codes], unread[codes], number_like[codes])


def text_column(heading: str, texts: Sequence[str]) -> Column:
    """Names, which stay text even when they are numbers, such as years."""
    cells = np.array(texts, dtype=object)
    nothing = np.zeros(len(cells), dtype=bool)
    return Column(heading, cells, np.full(len(cells), np.nan), cells != "", nothing)


def _in_one_unit(found: list[Number | None], counts: Indices, mark: Mark) -> Array:
    """The values, with NaN for any whose unit is not the column's: 900 g is not 900 kg."""
    units: Counter[str] = Counter()
    for number, count in zip(found, counts.tolist(), strict=True):
        if number:
            units[number.unit] += count
    usual = next(
        (u for u, count in units.most_common() if u and (is_sign(u) or count >= units[""])), ""
    )
    values = np.array([n.value(mark) if n and n.unit in ("", usual) else np.nan for n in found])
    if usual == "%":
        # Beside 12%, a bare 0.15 may mean 15%.
        signed = np.array([bool(number and number.unit) for number in found])
        if (np.abs(values[signed]) > 1).all():
            values[~signed & (values != 0) & (np.abs(values) < 1)] = np.nan
    return values
