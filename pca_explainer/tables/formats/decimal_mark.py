"""Whether a table's decimal mark is the point or the comma."""

import math
from collections.abc import Iterable

from pca_explainer.tables.cells import Cell, Mark, as_number
from pca_explainer.tables.questions import Answer, Questions, doubt
from pca_explainer.tables.wording import quoted


def decimal_mark(columns: Iterable[Iterable[Cell]], separator: str | None = None) -> Mark:
    """The mark that most cells prove. 1,234 and 1.234 prove neither."""
    points = commas = 0
    doubtful = None
    for cells in columns:
        numbers = {c: n for c in cells if isinstance(c, str) and (n := as_number(c))}
        points += sum(math.isnan(number.with_comma) for number in numbers.values())
        commas += sum(math.isnan(number.with_point) for number in numbers.values())
        plain = [abs(n.with_point) for n in numbers.values() if n.with_point == n.with_comma]
        either = {cell: n for cell, n in numbers.items() if abs(n.with_point - n.with_comma) > 0}
        largest = max(plain, default=0)
        if separator == ",":
            # Here "1,234" is a thousand, unless the column's other numbers are nearer to 1.234.
            smallest = min((abs(n.with_point) for c, n in either.items() if "," in c), default=0)
            suspects = "," if 0 < largest * math.sqrt(1000) < smallest else ""
        else:
            # 1.234 is most often a decimal, but beside 987 or a semicolon it may well be 1234.
            suspects = ",." if largest >= 100 or separator == ";" else ","
        for cell, number in either.items():
            if any(mark in cell for mark in suspects):
                doubtful = doubtful or (cell, number)
    if points or commas:
        return "." if points >= commas else ","
    if doubtful:
        cell, number = doubtful
        raise Questions(
            doubt(
                f"The cell {quoted(cell)} could be {number.with_point:g} or "
                f"{number.with_comma:g}, and no other cell shows which.",
                Answer(f"It is {number.with_comma:g}", decimal=","),
                Answer(f"It is {number.with_point:g}", decimal="."),
            )
        )
    return "."
