"""What one cell holds: nothing, a number as people write it, a date or text."""

import math
import re
import unicodedata
from collections import Counter
from collections.abc import Iterable
from numbers import Real
from string import ascii_lowercase
from typing import Literal, NamedTuple

from pca_explainer.tables import limits
from pca_explainer.tables.wording import clean, listed, quoted

Cell = str | float
"""A float is a number that the source has already read; NaN is an empty cell."""
Mark = Literal[".", ","]

# fmt: off
_MISSING = {
    "", "na", "n/a", "n.a.", "n.a", "<na>", "nan", "-nan", "nat", "null", "none", "nil", "missing",
    "unknown", "no data", "nd", "n/d", "n.d.", "k.a.", "\\n", "?", ".", "..", "...", ":", "-", "--",
    "---", "–", "—", "#n/a", "#na", "#nv", "#div/0!", "#value!", "#wert!", "#ref!", "#num!",
    "#name?", "#null!",
    *(f".{letter}" for letter in ascii_lowercase),  # Stata's
}
# fmt: on

UNIT = (
    r"[kcmμn]?m[23]?|[kmμ]?g|[mdc]?[lL]|m?s|sec|min|h|hrs?|days?|years?|yrs?|ft|in|mi|lbs?|oz"
    r"|°[CF]?|k?cal|k?[JW]|kWh|[kMG]?Hz|[hk]?Pa|[kKMG]B|km/h|m/s|mph|bpm|ppm|mmHg|mg/d?[lL]"
)
_SIGN = (
    r"%|[A-Z]{0,2}[$£¥¢\u20a0-\u20bf]"
    r"|USD|EUR|GBP|CHF|JPY|SEK|NOK|DKK|PLN|kr\.?|zł|Kč|Ft|руб\.?|元|円"
)
_NUMBER = re.compile(
    rf"(?P<open>\()?(?P<sign>[-+])? ?(?P<before>{_SIGN})? ?(?P<inner>[-(])?"
    r"(?P<digits>[.,]?\d(?:[\d.,' ]*\d)?\.?)(?P<power>[eE][-+]?\d+)?(?P<trailing>-)?"
    rf" ?(?P<after>{_SIGN}|{UNIT})?(?P<close>\))?"
)
_PLAIN = re.compile(r"-?[0-9]{1,15}(\.[0-9]{1,2}|\.[0-9]{4,})?")
_LOOK_ALIKES = str.maketrans("−–’٫٬٪", "--'.'%")
_DIGITS = {
    # The third form is the Indian style, 1,23,456.
    ".": re.compile(r"(\d*|[1-9]\d{0,2}([,' ]\d{3})+|[1-9]\d?(,\d\d)+,\d{3})(\.\d*)?"),
    ",": re.compile(r"(\d*|[1-9]\d{0,2}([.' ]\d{3})+)(,\d*)?"),
}
_MONTH = r"(jan|feb|m[aä]r|apr|ma[yi]|jun|jul|aug|sep|o[ck]t|nov|de[cz])[a-z]*\.?"
_DATE = re.compile(
    r"(\d{1,4}([-/.]) ?\d{1,2}\2 ?\d{1,4}|\d{1,2}:\d\d|\d{4}年\d).*"
    r"|(19|20)\d\d[-/ ]?[qmw]\d\d?|(19|20)\d\d[-/]\d\d|\d\d?/(19|20)\d\d|q\d[- ]\d{4}"
    rf"|(\w+, )?(\d\w*\.?[- ]{_MONTH}([-, ]+\d.*)?|{_MONTH}[- ]\d.*)",
    re.IGNORECASE,
)


class Number(NamedTuple):
    """A cell's value under each decimal mark: NaN where that mark cannot be meant."""

    with_point: float
    with_comma: float
    unit: str = ""

    def value(self, mark: Mark) -> float:
        return self.with_point if mark == "." else self.with_comma


def as_cell(value: object) -> Cell:
    """A spreadsheet's or a DataFrame's value. Dates and truth values become text."""
    if isinstance(value, str | float):
        return value
    if isinstance(value, Real) and not isinstance(value, bool):
        return float(value)
    return "" if value is None else str(value)


def spelled(cell: Cell) -> str:
    if isinstance(cell, str):
        return clean(cell)
    return "" if math.isnan(cell) else f"{cell:.15g}"


def is_missing(cell: Cell) -> bool:
    return clean(cell).casefold() in _MISSING if isinstance(cell, str) else math.isnan(cell)


def is_bound(text: str) -> bool:
    """Such as <0.05, which a laboratory writes for what it could not measure."""
    return text.startswith(("<", ">", "≤", "≥")) and as_number(text[1:].lstrip("=")) is not None


def is_date(text: str) -> bool:
    return bool(_DATE.fullmatch(text))


def is_sign(unit: str) -> bool:
    """A percent or currency sign, which people often write in only some cells of a column."""
    return bool(re.fullmatch(_SIGN, unit))


def as_number(cell: Cell) -> Number | None:
    if not isinstance(cell, str):
        return Number(float(cell), float(cell)) if math.isfinite(cell) else None
    if _PLAIN.fullmatch(cell):  # most cells, and many times quicker
        return Number(float(cell), math.nan if "." in cell else float(cell))
    text = clean(cell)
    if not text.isascii():
        text = unicodedata.normalize("NFKC", text).translate(_LOOK_ALIKES)
    found = _NUMBER.fullmatch(text)
    if not found or ("(" in text) != bool(found["close"]):
        return None
    sign = "-" if "-" in (found["sign"], found["inner"], found["trailing"]) or "(" in text else ""
    point, comma = (_value(sign, found["digits"], found["power"] or "", mark) for mark in ".,")
    if not (math.isfinite(point) or math.isfinite(comma)):
        return None
    return Number(point, comma, found["before"] or found["after"] or "")


def ratings_in_words(columns: Iterable[Iterable[Cell]]) -> str:
    """What to say of a table whose columns share a few words in place of numbers, if they do."""
    uses: Counter[str] = Counter()
    for cells in columns:
        counts = Counter(spelled(c) for c in cells if not (is_missing(c) or as_number(c)))
        repeated = [word for word, count in counts.items() if count > 1]
        uses.update(repeated if len(repeated) <= limits.FEW_GROUPS else ())
    shared = [quoted(word) for word, count in uses.most_common() if count > 1]
    return (len(shared) > 1) * (
        f"The answers are words ({listed(shared)}), and PCA needs numbers. Export them as "
        "numeric values, or replace each word with its place on the scale: 1, 2, 3..."
    )


def _value(sign: str, digits: str, power: str, mark: str) -> float:
    if not _DIGITS[mark].fullmatch(digits):
        return math.nan
    whole, _, fraction = digits.partition(mark)
    if not whole.isdigit():
        whole = "".join(filter(str.isdigit, whole))
    return float(f"{sign}{whole}.{fraction}{power}")
