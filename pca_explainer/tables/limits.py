"""How small and how large a table may be. docs/data.md states the same numbers."""

from pca_math.errors import InputError

MIN_ROWS = 3
MIN_FEATURES = 2
MAX_ROWS = 5_000_000
MAX_COLUMNS = 100_000
MAX_CELLS = 50_000_000
MAX_GROUPS = 100
FEW_GROUPS = 12
"""The most that a guessed label has; numbers with more values make a colour scale."""
SMALLEST_GROUP = 3
"""In a label that the teacher did not choose, a smaller group might give a person away."""
MAX_TEXT_BYTES = 1_000_000_000
MAX_R_BYTES = 500_000_000
MAX_WORKBOOK_BYTES = 500_000_000
MAX_VECTOR_BYTES = 10_000_000_000
DEFAULT_WORDS = 1_000


def check_shape(rows: int, columns: int) -> None:
    for count, limit, what in (
        (rows, MAX_ROWS, "rows"),
        (columns, MAX_COLUMNS, "columns"),
        (rows * columns, MAX_CELLS, "cells"),
    ):
        if count > limit:
            raise InputError(
                f"The table spans {count:,} {what}, and the limit is {limit:,}. "
                "Save a part of it as a new file."
            )


def check_bytes(size: int, limit: int, what: str) -> None:
    if size > limit:
        raise InputError(
            f"{what} takes {size / 1e6:,.0f} MB, and the limit is {limit / 1e6:,.0f} MB. "
            "Save a part of it as a new file."
        )
