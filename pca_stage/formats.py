"""Numbers as they are shown and said."""

import math
from collections.abc import Callable, Iterable
from copy import copy
from decimal import Decimal
from functools import partial

from babel.numbers import NumberPattern, get_group_symbol, parse_decimal

from pca_math.dataset import Array
from pca_stage.script.language import current_locale, current_marks

MINUS = "−"
NEGLIGIBLE = 1e-9
"""A share that is only rounding error."""
_DIRECTION_MARKS = "\u200e\u200f\u061c"


def fixed(value: float, places: int = 2) -> str:
    """With a real minus sign, and never a negative zero."""
    return _written(f"{value:z.{places}f}", current_locale().decimal_formats[None])


def percent(share: float, places: int = 1) -> str:
    """Takes more places rather than round a part to the whole, or to nothing."""
    while places < 3 and 1e-5 < share < 1 - 1e-5 and round(100 * share, places) in (0, 100):
        places += 1
    return _written(f"{100 * share:z.{places}f}", current_locale().percent_formats[None], -2)


def _written(digits: str, pattern: NumberPattern, power: int = 0) -> str:
    """Rounded digits, times a power of ten, with the marks of the lesson's language."""
    places, number = len(digits.partition(".")[2]), Decimal(digits).scaleb(power)
    pattern = copy(pattern)
    pattern.frac_prec = (places, places)
    written = pattern.apply(number, current_locale()).replace("-", MINUS)
    written = written.replace(get_group_symbol(current_locale()), current_marks()[0])
    return "".join(letter for letter in written if letter not in _DIRECTION_MARKS)


def as_written(number: str) -> float:
    """The value of a formatted number, such as a student reads it."""
    plain = number.replace(MINUS, "-").replace(current_marks()[0], "")
    return float(parse_decimal(plain, current_locale()))


def adds_up(parts: Array, form: Callable[[float], str]) -> bool:
    """Whether the parts as they are written make their sum as it is written."""
    return math.isclose(sum(as_written(form(p)) for p in parts), as_written(form(parts.sum())))


def share_to(places: int, share: float) -> str:
    """A percentage with just so many places, or a bound if they would make it all or nothing."""
    least = 10.0 ** -(places + 2)
    if NEGLIGIBLE < share < least / 2:
        return f"<{percent(least, places)}"
    if NEGLIGIBLE < 1 - share < least / 2:
        return f">{percent(1 - least, places)}"
    return percent(share, places)


def degrees(radians: float, places: int = 1) -> str:
    return f"{fixed(math.degrees(radians), places)}°"


def count(number: float) -> str:
    return fixed(number, 0)


def scientific(value: float, places: int = 1) -> str:
    if not value:
        return count(0)
    digits, exponent = f"{value:z.{places}e}".split("e")
    return f"{fixed(float(digits), places)}e{exponent.lstrip('+').replace('-', MINUS)}"


def power_of_ten(value: float) -> str:
    digits, exponent = f"{value:.1e}".split("e")
    raised = str(int(exponent)).translate(str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹"))
    return f"{fixed(float(digits), 1)} × 10{raised}" if value else "0"


def as_drawn(points: Array) -> list[tuple[float, float]]:
    """Rounded to a small fraction of a pixel."""
    return points.round(5 - int(math.log10(abs(points).max()))).tolist()


def parting(*numbers: str) -> str:
    """What stands between them: a semicolon, where a comma could be part of a number."""
    return ";" if "," in current_marks()[1] + "".join(numbers) else ","


def in_brackets(coordinates: Iterable[str]) -> str:
    x, y = coordinates
    return f"({x}{parting(x, y)} {y})"


def column(values: Iterable[float], form: Callable[[float], str]) -> str:
    """A column vector, for a formula."""
    entries = ", ".join(f'"{form(value)}"' for value in values)
    return f"vec({entries}, align: #right)"


def matrix(values: Array, form: Callable[[float], str]) -> str:
    """A matrix, for a formula."""
    rows = "; ".join(", ".join(f'"{form(value)}"' for value in row) for row in values)
    return f"mat(align: #right, {rows})"


def like(largest: float, digits: int = 3) -> Callable[[float], str]:
    """A format that gives `largest` so many digits, and smaller numbers the same places."""
    magnitude = math.floor(math.log10(abs(largest) * (1 + 1e-9))) if largest else 0
    if not -3 <= magnitude <= 5:
        return partial(_scientific_above, abs(largest) * 1e-12)
    return partial(fixed, places=max(0, digits - 1 - magnitude))


def _scientific_above(noise: float, value: float) -> str:
    return scientific(value if abs(value) > noise else 0)
