"""Where the header is and where the data starts, judged from a table's first rows."""

import re
from collections import Counter
from itertools import zip_longest

import numpy as np

from pca_explainer.tables.cells import UNIT, as_number, is_missing, ratings_in_words, spelled
from pca_explainer.tables.formats.rows import NoTableError, Row, columns_of
from pca_explainer.tables.infer.headings import MEASURED_THING, says
from pca_explainer.tables.infer.programs import marked_layout
from pca_explainer.tables.options import TableOptions
from pca_explainer.tables.questions import Answer, Questions, doubt
from pca_explainer.tables.table import Layout
from pca_explainer.tables.wording import listed, quoted
from pca_math.errors import InputError

_UNIT_CELL = re.compile(rf"[(\[].*[)\]]|(in )?({UNIT}|µ[mg]|[%$€£])|units?|-|\w+/\w+")
_EMPTY = "The file is empty. Save the table again, with its rows."
MOST_ROWS_OF_GROUPS = 30


def find_layout(head: list[Row], options: TableOptions) -> Layout:
    if options.header is None and (marked := marked_layout(head)):
        return marked
    grid = _Grid(head)
    if isinstance(options.header, int):
        header: int | None = options.header - 1
        if not 0 <= options.header - 1 < len(head) or not grid.filled[options.header - 1].any():
            raise InputError(
                f"--header {options.header} names a row that is empty or not near the top. "
                "Rows count from 1; for a table without column names, use --header none."
            )
    else:
        header = None if options.header == "none" else _find_header(grid, bool(options.transpose))

    headings = [] if header is None else _headings(head[header], head[header + 1 :])
    used = {header}
    if header is None:
        start = int(np.argmax(grid.is_wide & grid.number.any(axis=1)))
    else:
        start = header + 1
        if options.header is None and (joined := _joined_with_years(headings, grid, start)):
            headings, used, start = joined, {header, start}, start + 1
        # Units or descriptions under the names. In a transposed table such a row is the label.
        while start < grid.first and not options.transpose and grid.is_wordy(start):
            start += 1
    skipped = [row + 1 for row in range(start) if row not in used and grid.filled[row].any()]
    notes = []
    if header is None:
        notes.append("No header was read, so the columns are numbered (--header ROW sets one).")
    if skipped:
        notes.append(f"Skipped above the data: row {listed(skipped)}.")
    return Layout(headings, start, tuple(notes), _row_of_groups(grid, header))


def first_wide_row(head: list[Row], has_header: bool) -> Layout:
    """The layout of a table that need hold no numbers, such as a sample sheet."""
    sizes = [sum(bool(spelled(cell)) for cell in row) for row in head]
    if not any(sizes):
        raise NoTableError(_EMPTY)
    usual = np.median([size for size in sizes if size])
    # One short will do: a column of row names often has no heading.
    top = next(
        row
        for row, size in enumerate(sizes)
        if size and (size >= usual or (size == usual - 1 and (size > 1 or len(head[row]) > 1)))
    )
    return Layout(_headings(head[top], head[top + 1 :]), top + 1) if has_header else Layout([], top)


class _Grid:
    """Which of the first rows' cells are numbers and which are text."""

    def __init__(self, head: list[Row]) -> None:
        columns = columns_of(head)
        shape = (len(columns), len(head))
        self.head = head
        self.values = np.array([_values(cells) for cells in columns]).reshape(shape).T
        self.filled = np.array([[not is_missing(c) for c in cs] for cs in columns], dtype=bool)
        self.filled = self.filled.reshape(shape).T
        self.number = ~np.isnan(self.values)
        self.text = self.filled & ~self.number
        if not self.filled.any():
            raise NoTableError(_EMPTY)
        counts = self.number.sum(axis=1)
        if not counts.any():
            raise NoTableError(
                ratings_in_words(columns)
                or "No numbers were found, and PCA needs at least 2 columns of them, with one row "
                "for each point. If the file has some, name what separates them with --sep."
            )
        body = counts >= min(2, counts.max())
        sizes = self.filled.sum(axis=1)
        self.is_wide = 2 * sizes > np.median(sizes[body])
        self.numeric = 2 * self.number[body].sum(axis=0) > self.filled[body].sum(axis=0)
        self.first = int(np.argmax(body & self.is_wide))
        """The first row that is plainly data, unless it is a header made of numbers."""

    def is_wordy(self, row: int) -> bool:
        """Blank, or with words and no numbers where the numbers belong."""
        words = self.text[row, self.numeric].any() and not self.number[row, self.numeric].any()
        return bool(words or not self.filled[row].any())


def _values(cells: Row) -> list[float]:
    """NaN for text, and for a heading such as 100m above numbers that have no such unit."""
    numbers = [as_number(cell) for cell in cells]
    units = Counter(number.unit for number in numbers if number)
    return [
        (n.with_point if n.with_point == n.with_point else n.with_comma)
        if n and (not n.unit.isalpha() or units[n.unit] > 1)
        else np.nan
        for n in numbers
    ]


def _find_header(grid: _Grid, transposed: bool) -> int | None:
    def merit(row: int) -> tuple[int, ...]:
        """No row of units; then the most names, the most distinct, and nearest the data."""
        texts = [spelled(cell) for cell in grid.head[row] if spelled(cell)]
        units = sum(bool(_UNIT_CELL.fullmatch(text)) for text in texts)
        names = int(named[row, in_use].sum())
        return 2 * units <= len(texts), names, len(set(texts)), -row if transposed else row

    # "Na" and "ND" are missing values in the data, but names in a header.
    named = np.zeros_like(grid.filled)
    for row in range(grid.first):
        named[row, : len(grid.head[row])] = [bool(spelled(cell)) for cell in grid.head[row]]
    named &= ~grid.number
    in_use = grid.filled[grid.first :].any(axis=0)
    candidates = [
        row
        for row in range(grid.first)
        if 2 * named[row, grid.numeric].sum() >= grid.numeric.sum()
        and grid.text[row, grid.numeric].any()
        and (named[row].sum() > 1 or in_use.sum() < 2 or grid.number[row].any())
    ]
    verdict = _numbers_are_headings(grid)
    if verdict is False and not candidates:
        verdict = _numbers_name_samples(grid, transposed)
    if candidates and not (verdict and _are_years(grid.values[grid.first, grid.numeric])):
        return max(candidates, key=merit)
    if verdict is None:
        line = ", ".join(spelled(cell) for cell in grid.head[grid.first][:8])
        raise Questions(
            doubt(
                f"Row {grid.first + 1} ({quoted(line)}) could be column names or data.",
                Answer("It names the columns", header=grid.first + 1),
                Answer("It is data", header="none"),
            )
        )
    return grid.first if verdict else None


def _numbers_are_headings(grid: _Grid) -> bool | None:
    """Whether the first row of numbers names the columns, as years do. None: it may."""
    row = grid.first
    top = grid.values[row, grid.numeric]
    below = grid.values[row + 1 :, grid.numeric]
    used = ~np.isnan(top) & ~np.isnan(below).all(axis=0)
    top, below = top[used], below[:, used]
    words = grid.text[row] & grid.numeric
    if len(top) < 2:
        return bool(words.any())
    low, high = np.nanmin(below, axis=0), np.nanmax(below, axis=0)
    margin = (high - low) * (1 + 10 / len(below))
    far = np.mean((top < low - margin) | (top > high + margin)) > 0.5
    whole_above_fractions = (top % 1 == 0).all() and np.mean(below % 1 > 0) > 0.5
    steps = np.diff(top)
    ordered = (steps > 0).all() or (steps < 0).all()
    unlike_the_rest = np.mean((np.diff(below) * steps > 0).all(axis=1)) < 0.5
    from_zero = (top == np.arange(len(top))).all()
    series = ordered and (
        from_zero or _are_years(top) or (len(top) > 2 and np.allclose(steps, steps[0]))
    )
    if words.any():
        sure = series or far or words[0] or 2 * words.sum() >= grid.numeric.sum()
        return True if sure else None
    blank_corner = not spelled(grid.head[row][0]) and grid.filled[row + 1 :, 0].all()
    if series and (far or whole_above_fractions or blank_corner):
        return True
    if ordered and unlike_the_rest and len(top) >= (5 if series else 9):
        return True
    return None if (series and unlike_the_rest) or (far and len(below) > 2) else False


def _numbers_name_samples(grid: _Grid, transposed: bool) -> bool | None:
    """Samples may be numbered in any order, so only the corner cell can tell."""
    corner, top = spelled(grid.head[grid.first][0]), grid.values[grid.first, grid.numeric]
    if grid.numeric[0] or (top % 1).any() or len(set(top)) < len(top):
        return False
    if says(corner, MEASURED_THING, "id|name|sample|"):
        return True
    return None if transposed else False


def _are_years(values: np.ndarray) -> bool:
    years = values[~np.isnan(values)]
    return bool(((years >= 1800) & (years <= 2100) & (years % 1 == 0)).all() and len(years) > 1)


def _joined_with_years(headings: list[str], grid: _Grid, row: int) -> list[str] | None:
    """GDP and GDP, or GDP and a merged cell, above 2019 and 2020: a header in two rows."""
    if row != grid.first or grid.text[row].any() or len(headings) < len(grid.head[row]):
        return None
    over = [headings[index] for index in np.flatnonzero(grid.number[row])]
    if len(set(over) - {""}) == len(over) or not _are_years(grid.values[row]):
        return None
    if _are_years(grid.values[row + 1 :]):
        return None
    joined, above = [], ""
    for heading, cell in zip_longest(headings, grid.head[row], fillvalue=""):
        above = str(heading) or above
        joined.append(f"{above} {spelled(cell)}".strip() if spelled(cell) else str(heading))
    return joined


def _row_of_groups(grid: _Grid, header: int | None) -> str:
    """The name of a row below the header with a few words, each repeated, over the numbers."""
    for row in range(0 if header is None else header + 1, len(grid.head))[:MOST_ROWS_OF_GROUPS]:
        cells = grid.head[row]
        words = [
            spelled(cells[index])
            for index in np.flatnonzero(grid.text[row] & grid.numeric).tolist()
        ]
        if (
            len(words) == grid.numeric.sum()
            and 4 <= 2 * len(set(words)) <= len(words)
            and not any(map(_UNIT_CELL.fullmatch, words))
            and not grid.numeric[0]
        ):
            return spelled(cells[0])
    return ""


def _headings(header: Row, body: list[Row]) -> list[str]:
    headings = [spelled(cell) for cell in header]
    if headings[0] == "#" and all(len(row) < len(header) for row in body):
        del headings[0]  # NumPy writes its header as a comment
    elif not headings[0].startswith("# of "):
        headings[0] = headings[0].removeprefix("# ")
    # R writes no heading for its row names, so its header is one cell short.
    rows = [row for row in body if len(row) > 1]
    longer = [row for row in rows if len(row) == len(headings) + 1]
    names = [spelled(row[0]) for row in longer]
    if (
        2 * len(longer) > len(rows)
        and any(spelled(row[-1]) for row in longer)
        and len(set(names)) == len(names)
        and not all(re.fullmatch(r"-?\d*[.,]\d+", name) for name in names)
    ):
        return ["", *headings]
    return headings
