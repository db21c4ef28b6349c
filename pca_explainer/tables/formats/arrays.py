"""NumPy arrays, nested lists and DataFrames, in memory or in an .npy file."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from pca_explainer.tables import limits
from pca_explainer.tables.cells import Mark, as_cell, spelled
from pca_explainer.tables.formats.decimal_mark import decimal_mark
from pca_explainer.tables.formats.rows import HEAD_CELLS
from pca_explainer.tables.table import Cells, Table, read_column
from pca_explainer.tables.wording import clean
from pca_math.errors import InputError

_NOT_A_TABLE = {
    "fit": "a model. A lesson fits its own PCA, so pass the table that you would give to fit()",
    "obs_names": "an AnnData. Pass adata.to_df(), with labels=adata.obs[...] to colour the points",
    "toarray": "a sparse matrix. PCA centres the columns, which fills it, so pass matrix.toarray()",
}
"""By an attribute that gives each away."""


def read_npy(path: Path) -> Table:
    try:
        # Mapped, so that its shape is checked before anything is loaded.
        array = np.load(path, mmap_mode="r", allow_pickle=False)
    except (ValueError, EOFError) as error:
        raise InputError(
            "The .npy file is damaged or holds Python objects, which are never loaded. "
            "Save a plain array: numpy.save(path, array.astype(float))."
        ) from error
    return read_array(array)


def read_array(
    data: ArrayLike | pd.DataFrame, features: Sequence[str] | None = None, mark: Mark | None = None
) -> Table:
    for attribute, instead in _NOT_A_TABLE.items():
        if hasattr(type(data), attribute):
            raise InputError(f"The data is {instead}.")
    if isinstance(data, np.ndarray) and data.dtype.names and data.ndim == 1:
        limits.check_shape(len(data), len(data.dtype.names))
        data = pd.DataFrame(data)
    if isinstance(data, dict):
        data = pd.DataFrame(data)
    is_frame = isinstance(data, pd.DataFrame)
    frame = data if isinstance(data, pd.DataFrame) else _as_frame(data)
    rows, width = frame.shape
    limits.check_shape(rows, width)
    if features is not None:
        headings = [clean(str(name)) for name in features]
    elif isinstance(frame.columns, pd.RangeIndex):
        headings = [""] * width
    else:
        headings = [spelled(cell) for cell in cells_of(frame.columns)]
    if len(headings) != width:
        raise InputError(
            f"`features` has {len(headings)} names, but the data has {width} columns. "
            "Give one name for each column."
        )
    cells = [cells_of(values) for _, values in frame.items()]
    mark = mark or decimal_mark(c[: HEAD_CELLS // width + 1] for c in cells if c.dtype == object)
    columns = [read_column(*column, mark) for column in zip(headings, cells, strict=True)]
    if frame.index.dtype.kind not in "iuf":
        heading = clean(str(frame.index.name or "row names"))
        columns.append(
            replace(read_column(heading, cells_of(frame.index)), is_index=True, is_about=True)
        )
    source = "a DataFrame" if is_frame else "an array"
    return Table(columns, np.arange(rows) + 1, source, mark=mark, is_vectors=not is_frame)


def cells_of(values: Iterable[object]) -> Cells:
    if isinstance(values, pd.Series) and values.dtype.kind in "iuf":
        return values.to_numpy(dtype=float, na_value=np.nan)
    if isinstance(values, pd.MultiIndex):
        values = (" ".join(map(str, parts)) for parts in values)
    return np.array([as_cell(value) for value in values], dtype=object)


def _as_frame(data: ArrayLike) -> pd.DataFrame:
    # As objects, so that one text column does not turn the numbers into text.
    array = np.asanyarray(data, dtype=object if isinstance(data, list | tuple) else None)
    if array.ndim != 2:
        raise InputError(
            f"The data has shape {array.shape}, but PCA needs rows of equal length, one for each "
            "point. For images, use array.reshape(len(array), -1)."
        )
    if array.dtype.kind == "c":
        raise InputError("The array holds complex numbers. Use its real part or its magnitude.")
    limits.check_shape(*array.shape)
    if array.dtype.kind in "biuf":
        return pd.DataFrame(array.astype(float, copy=False), copy=False)
    return pd.DataFrame(array).infer_objects()
