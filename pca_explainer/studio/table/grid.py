"""One page of the table's cells, with each column's role and each row that is left out."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from pca_explainer.studio.table.examined import Examined
from pca_explainer.tables.infer.view import Kind, View
from pca_explainer.tables.read import Reading
from pca_explainer.tables.wording import shortened
from pca_math.dataset import Indices

ROWS, COLUMNS = 50, 60
LONGEST_CELL = 80


def grid(found: Examined, first_row: int, first_column: int) -> dict[str, Any] | None:
    """Rows and columns count from 0, and blank rows are passed over."""
    if (view := found.view) is None:
        return None
    filled, table = np.flatnonzero(view.whole.filled), view.table
    rows, columns = (
        _page(first_row, ROWS, len(filled)),
        _page(first_column, COLUMNS, len(table.columns)),
    )
    places = view.whole.places[filled[rows]]
    reasons = {
        int(place): why
        for why, left in left_out(found).items()
        for place in np.intersect1d(left, places, assume_unique=True)
    }
    roles = found.result.roles if isinstance(found.result, Reading) else {}
    headings = []
    for index in columns:
        role = roles.get(table.names[index], view.roles[index])
        texts, unread = _cells(view, index, filled[rows])
        wrong = np.flatnonzero(unread).tolist() if role.kind == Kind.FEATURE else []
        about = {"name": table.titles[index], "role": role.kind, "why": plainly(role.reason)}
        headings.append(about | {"cells": texts, "wrong": wrong})
    is_kept = np.isin(places, table.places)
    return {
        "rows": {"first": rows.start, "step": ROWS, "all": len(filled)},
        "columns": {"first": columns.start, "step": COLUMNS, "all": len(table.columns)},
        "headings": headings,
        "lines": [
            # A row that goes only when the gaps are dealt with cannot be brought back alone.
            {
                "place": place,
                "why": plainly(reasons.get(place, "")),
                "isFixed": kept and place in reasons,
            }
            for place, kept in zip(places.tolist(), is_kept.tolist(), strict=True)
        ],
    }


def left_out(found: Examined) -> Mapping[str, Indices]:
    if isinstance(found.result, Reading):
        return found.result.left_out
    return found.view.left_out if found.view else {}


def plainly(reason: str) -> str:
    """The account gives a teacher's own choice by its flag, and adds flags as advice."""
    reason = reason.partition("; see --")[0]
    return "your choice" if reason.startswith(("--", "not in --")) else reason


def _page(first: int, step: int, count: int) -> range:
    first = max(0, min(first, count - 1)) // step * step
    return range(first, min(first + step, count))


def _cells(view: View, index: int, rows: Indices) -> tuple[list[str], Any]:
    """A sample sheet's columns have no cells for the rows that are left out."""
    whole, table = view.whole, view.table
    is_there = np.ones(len(rows), dtype=bool)
    if index < len(whole.columns):
        column = whole.columns[index].take(rows)
    else:
        at = np.searchsorted(table.places, whole.places[rows]).clip(max=len(table.places) - 1)
        column, is_there = table.columns[index].take(at), table.places[at] == whole.places[rows]
    texts = np.where(is_there, column.texts, "")
    return [shortened(text, LONGEST_CELL) for text in texts], column.unread & is_there
