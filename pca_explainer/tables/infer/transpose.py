"""Turning a table that has its samples in columns."""

from collections.abc import Mapping
from dataclasses import replace

import numpy as np

from pca_explainer.tables import limits
from pca_explainer.tables.infer import headings
from pca_explainer.tables.table import HIDDEN, Table, read_column, text_column
from pca_explainer.tables.wording import listed
from pca_math.dataset import Indices
from pca_math.errors import InputError


def transposed(table: Table, margins: Mapping[str, Indices]) -> Table:
    """The first column that is no sample names the features; the header becomes a column.

    Of the `margins`, notes go, and rows of numbers become the last columns, set aside.
    """
    aside = {place: reason for reason, places in margins.items() for place in places.tolist()}
    is_margin = np.isin(table.places, [*aside])
    has_numbers = np.any([column.number_like for column in table.columns], axis=0)
    order = np.r_[
        np.flatnonzero(table.filled & ~is_margin), np.flatnonzero(is_margin & has_numbers)
    ]
    table, aside = table.take(order), aside | dict.fromkeys(table.hidden, table.why_hidden)
    samples, others = samples_and_others(table)
    if not samples:
        raise InputError("No column holds numbers, so --transpose has nothing to turn.")
    limits.check_shape(len(samples), len(table.places))

    numbered = ["" if table.is_vectors else f"row {place}" for place in table.places]
    features = table.columns[others[0]].texts if others else numbered
    parts = [table.columns[index] for index in samples]
    cells = np.stack([column.cells if column.unread.any() else column.numbers for column in parts])
    columns = [read_column(*column, table.mark) for column in zip(features, cells.T, strict=True)]
    for row in np.flatnonzero(np.isin(table.places, [*aside])):
        columns[row] = replace(columns[row], aside=aside[table.places[row]])
    if table.has_header:
        names = [column.heading for column in parts]
        # Above distinct names the corner cell describes the first column, not the header.
        corner = table.columns[others[0]].heading if others and len(set(names)) < len(names) else ""
        columns.insert(0, text_column(corner or "sample", names))
    for heading, texts in table.layout.about_columns.items():
        about = np.array([texts[index] for index in samples], dtype=object)
        columns.append(replace(read_column(heading, about), is_about=True))
    if left := [i for i, c in enumerate(table.columns) if c.aside not in ("", HIDDEN)] + others[1:]:
        table = table.noting(f"Not samples: {listed([table.names[i] for i in left])}.")
    hidden = tuple(index + 1 for index in samples if table.columns[index].aside)
    turned = replace(table, columns=columns, places=np.array(samples) + 1, place_word="column")
    return replace(turned, hidden=hidden, why_hidden=HIDDEN)


def samples_and_others(table: Table) -> tuple[list[int], list[int]]:
    samples: list[int] = []
    others: list[int] = []
    for index, column in enumerate(table.columns):
        if column.is_index:
            others.insert(0, index)
        elif column.filled.any() and column.aside in ("", HIDDEN):
            naming = (headings.ID, headings.MAYBE_ID, headings.MEASURED_THING, "")
            is_id = not samples and table.has_header and headings.says(column.heading, *naming)
            # A sample may have a few text cells, such as its group.
            if 4 * column.number_like.sum() >= column.filled.sum() and not is_id:
                samples.append(index)
            elif not column.aside:
                others.append(index)
    return samples, others
