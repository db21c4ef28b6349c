"""R's .rds and .rda files. Each column is read by its own attributes, which say what it is."""

import warnings
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from pca_explainer.tables import limits
from pca_explainer.tables.choose import Chooser
from pca_explainer.tables.formats.packing import unpacked
from pca_explainer.tables.formats.statistical import Variable, declared_table, or_damaged
from pca_explainer.tables.options import TableOptions
from pca_explainer.tables.table import DATES, Table
from pca_explainer.tables.wording import clean, quoted
from pca_math.errors import InputError

_DATES = {"Date", "POSIXt", "hms", "times", "dates", "yearmon", "yearqtr"}
_FITS = {"prcomp", "princomp", "PCA", "pca", "principal", "dudi", "rda"}
_VECTORS = ("LGL", "INT", "REAL", "STR")


def read_r(path: Path, options: TableOptions) -> Table:
    from rdata import conversion, parser

    data = unpacked(path, limits.MAX_R_BYTES)
    with or_damaged("an R file"), warnings.catch_warnings():
        warnings.simplefilter("ignore")  # of each class, since none is given a constructor
        parsed = parser.parse_data(data, extension=".rda" if data.startswith(b"RD") else ".rds")
        converter = conversion.SimpleConverter({}, default_encoding=options.encoding or "utf-8")
        root = _Object(parsed.object, converter)
        objects = root.members() or {"": root}
        tables = {clean(name): each for name, each in objects.items() if each.is_table}
        if not tables:
            raise _no_table(set().union(*(each.classes for each in objects.values())))
        names = tuple(tables)
        index = Chooser(names, "object").find(options.sheet or 1, "--sheet")
        rows, variables = tables[names[index]].as_table()
        source = f"R's {quoted(names[index])}" if names[index] else "an R file"
        return replace(declared_table(variables, source, rows), sheet=index + 1, sheets=names)


def _no_table(classes: set[str]) -> InputError:
    what = "holds no data frame or matrix. In R, save one: saveRDS(table, file)"
    if classes & _FITS:
        what = "holds a finished PCA. A lesson needs the table that it was fitted to: save that"
    elif any(name.endswith("Matrix") for name in classes):
        what = "holds a sparse matrix. In R, save a plain one: saveRDS(as.matrix(x), file)"
    return InputError(f"The R file {what}.")


class _Object:
    """Converted only as far as it is asked, so that a function beside the table does no harm."""

    def __init__(self, node: Any, converter: Any) -> None:
        self.node, self.converter = node.referenced_object or node, converter
        self.type = self.node.info.type.name
        self.attributes = dict(self._pairs(self.node.attributes))
        self.classes = set(self.list_of("class"))
        is_matrix = self.type in _VECTORS and len(self.list_of("dim")) == 2
        self.is_table = is_matrix or "data.frame" in self.classes

    def _pairs(self, node: Any) -> Iterator[tuple[str, Any]]:
        while node is not None and node.info.type.name == "LIST":
            yield str(node.tag and self.converter.convert(node.tag)), node.value[0]
            node = node.value[1]

    def _child(self, node: Any) -> "_Object":
        return _Object(node, self.converter)

    def values(self) -> pd.Series:
        if self.type == "STR":
            return pd.Series([*map(self.converter.convert, self.node.value)], dtype=object)
        values = self.node.value
        if "integer64" in self.classes:  # whole numbers in a double's bits; the least means NA
            values = np.ma.masked_equal(np.asarray(values, "=f8").view(np.int64), -(2**63))
        return pd.Series(np.ma.filled(np.ma.asarray(values).astype(float), np.nan))

    def list_of(self, attribute: str) -> list[Any]:
        found = attribute in self.attributes and self._child(self.attributes[attribute])
        return found.values().tolist() if found and found.type in _VECTORS else []

    def members(self) -> dict[str, "_Object"]:
        """Of a workspace, or of a list that is not itself a table or a fit."""
        pairs = dict(self._pairs(self.node))
        if self.type == "VEC" and not (self.is_table or self.classes & _FITS):
            pairs = dict(zip(self.list_of("names"), self.node.value, strict=False))
        return {str(name): self._child(node) for name, node in pairs.items()}

    def as_table(self) -> tuple[list[Any], list[Variable]]:
        """The row names, if they are words, and the columns."""
        if self.type == "VEC":
            pairs = zip(self.list_of("names"), map(self._child, self.node.value), strict=True)
            rows = self.list_of("row.names")
            variables = [each for name, column in pairs for each in column.as_columns(str(name))]
            return rows * any(isinstance(name, str) for name in rows[:1]), variables
        sides = self.attributes["dimnames"].value if "dimnames" in self.attributes else ()
        words = [[*side.values()] if side.type == "STR" else [] for side in map(self._child, sides)]
        matrix = self.values().to_numpy().reshape(int(self.list_of("dim")[1]), -1)
        rows, names = words or ([], [])
        return rows, [*map(Variable, names or [""] * len(matrix), map(pd.Series, matrix))]

    def as_columns(self, name: str) -> list[Variable]:
        if self.is_table:  # as scale() leaves, or a spectrum kept in one column
            parts = self.as_table()[1]
            ends = [f" {part.name or n}" for n, part in enumerate(parts, 1)] if parts[1:] else [""]
            return [part._replace(name=name + end) for part, end in zip(parts, ends, strict=False)]
        if self.type not in _VECTORS:
            return [Variable(name, pd.Series(dtype=float), aside="not plain values")]
        values, title = self.values(), "".join(map(str, self.list_of("label")[:1]))
        values = values.mask(values.isin(self.list_of("na_values")))
        if ends := self.list_of("na_range"):
            values = values.mask(values.between(*ends))
        words: dict[Any, str] = dict(enumerate(self.list_of("levels"), 1))
        if "labels" in self.attributes:
            labels = self._child(self.attributes["labels"])
            words = dict(zip(labels.values(), labels.list_of("names"), strict=False))
        if is_nominal := self.type == "LGL" or self.classes & {"factor", "ordered"} == {"factor"}:
            values, words = values.map(words or {0: "FALSE", 1: "TRUE"}), {}
        aside = DATES * bool(self.classes & _DATES)
        return [Variable(name, values, title, words, aside=aside, is_nominal=is_nominal)]
