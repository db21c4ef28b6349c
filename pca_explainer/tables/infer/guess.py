"""What a column is, judged by its heading and its values."""

import re
from collections import Counter
from collections.abc import Iterable
from enum import StrEnum
from typing import NamedTuple

import numpy as np
import pandas as pd

from pca_explainer.tables import limits
from pca_explainer.tables.cells import Cell, as_number, is_date, is_missing, spelled
from pca_explainer.tables.infer import personal
from pca_explainer.tables.table import Column
from pca_explainer.tables.wording import listed, quoted, words_of
from pca_math.dataset import Array


class Kind(StrEnum):
    FEATURE = "feature"
    SUPPLEMENTARY = "supplementary"
    LABEL = "label"
    SHAPE = "shape"
    NAME = "name"
    UNUSED = "unused"


class Role(NamedTuple):
    kind: Kind
    reason: str


FEATURE = Role(Kind.FEATURE, "numbers")
COUNTER = Role(Kind.UNUSED, "a row counter")
LONG_ID = Role(Kind.UNUSED, "an id: long whole numbers, all different")
YEARS = Role(Kind.UNUSED, "a date or a year, by its values")
CONSTANT = Role(Kind.UNUSED, "constant")
PEOPLE = Role(Kind.NAME, "names")

# These match a whole heading, as lower-case words with single spaces.
_THING = (
    "row|obs|observation|case|record|entry|sample|subject|participant|respondent|patient|student"
    "|pupil|person|individual|specimen|customer|user|passenger|employee|player|item|product|order"
    "|serial|roll|account|ticket|invoice|phone|zip|postal|post|area code|country|s|sr|sl|lfd"
)
_IDENTIFIER = re.compile(
    r"(.* )?(id|uid|uuid|pid|identifier)|id .*|unnamed \d+|level \d|(row ?)?names?"
    r"|index|idx|no|nr|num|number|nummer|numéro|número|n°|№|#|key|code|zip|postcode|fips|isbn"
    r"|plz|(tele)?phone|mobile|matrikel\w*|matr nr|candidate|uin|username|login"
    r"|row|obs|observation|case|record|sample|subject|participant|respondent|patient|student"
    rf"|номер|编号|序号|番号|({_THING}) ?(id|no|nr|num|number|#|index|code|code number)"
)
_CLASS = re.compile(
    r"(\w+ )?(class|label|cluster|category|species)( (id|no|number|code))?"
    r"|(target|group|type)( (id|no|number|code))?|(age|treatment|study) group|\w+ type"
    r"|targets|labels|classes|clusters|outcome|diagnosis|variety|cultivar|digit|segment|treatment"
    r"|condition|batch|y (true|pred)|klasse|gruppe|classe|groupe|clase|grupo|класс|группа|类别"
)
_YEAR_WORD = "year|yr|jahr|année|annee|año|ano|anno|jaar|år|rok|год|年|年份"
_DATE = re.compile(
    rf"(model |birth |fiscal )?({_YEAR_WORD})|month|day|week|weekday|quarter|day of (week|year)"
    r"|(\w+ ){0,2}(date|datetime|timestamp|time stamp|datum|fecha|дата|日期)"
    r"|date .*|dob|monat|mois|mes"
)
_MAY_BE_YEAR = re.compile(rf"(?!.*\bper\b).*\b({_YEAR_WORD}|born|built|vintage|season)\b.*")
_MAY_BE_TIME = re.compile(r"(.* )?(time|epoch|ts|at|created|updated)( .*)?")


def is_identifier(heading: str) -> bool:
    return bool(_IDENTIFIER.fullmatch(words_of(heading)))


def without_variation(column: Column) -> Role | None:
    if not column.filled.any():
        return Role(Kind.UNUSED, "empty")
    values = (column.texts if column.unread.any() else column.numbers)[column.filled]
    return CONSTANT if (values == values[0]).all() else None


def guess_text(column: Column) -> Role:
    distinct = pd.unique(column.texts[column.filled])
    filled = np.count_nonzero(column.filled)
    if np.mean([is_date(text) for text in distinct[:200]]) > 0.5:
        return Role(Kind.UNUSED, "dates or times")
    if personal.are_addresses(column.heading, distinct[:200]):
        return Role(Kind.UNUSED, "addresses")
    if personal.is_free_text(column.heading, distinct[:200]):
        return Role(Kind.UNUSED, "free text")
    if personal.are_people(column.heading, distinct[:200]):
        return PEOPLE
    if 2 * len(distinct) <= filled:
        if 5 * filled >= len(column.cells):
            role = _label_if_few(len(distinct), column, "text with few values")
            if role.kind == Kind.LABEL and personal.start_with_first_names(
                column.heading, distinct
            ):
                return Role(Kind.NAME, "first names, it seems; if they are groups, see --label")
            return role
    elif 2 * len(distinct) > len(column.cells):
        return Role(Kind.NAME, "mostly distinct text")
    mostly_empty = 2 * filled <= len(column.cells)
    return Role(Kind.UNUSED, "mostly empty" if mostly_empty else "text with many values")


def guess_by_heading(column: Column, has_x: bool) -> Role:
    """The role of a numeric column. `has_x`: a column called y is then a coordinate."""
    words = words_of(column.heading)
    if column.is_nominal:
        return guess_text(column)
    if _CLASS.fullmatch(words) or (words == "y" and not has_x):
        values = column.present
        count = len(np.unique(values))
        repeats = 2 * count <= len(values)
        small = count <= 10 if words == "y" else count <= limits.MAX_GROUPS
        if is_whole(values) and small and (repeats or (count < 10 and words != "y")):
            return _label_if_few(count, column, "a numeric class")
        if words in ("target", "label", "outcome"):
            return Role(Kind.UNUSED, "an outcome with too many values to colour by")
    # NO may be nitric oxide and ID an inner diameter, but those have fractions.
    if _IDENTIFIER.fullmatch(words) and column.heading != "NO" and is_whole(column.present):
        return Role(Kind.UNUSED, "an id")
    if _DATE.fullmatch(words) and not words.endswith(" to date"):
        return Role(Kind.UNUSED, "a date or a year")
    if _MAY_BE_YEAR.fullmatch(words) and _within(column.present, 1500, 2100):
        return Role(Kind.UNUSED, "a date or a year")
    if _MAY_BE_TIME.fullmatch(words) and column.present.min(initial=np.inf) > 1e9:
        return Role(Kind.UNUSED, "dates or times")
    return FEATURE


def guess_by_values(column: Column, leftmost: bool) -> Role:
    """The role of a numeric column whose heading gives nothing away."""
    values = column.present
    if column.unread.any() or not is_whole(values):
        return FEATURE
    count, low, high = len(values), values.min(), values.max()
    steps = np.diff(values)
    in_order = leftmost and low in (0, 1) and (steps == 1).all()
    shuffled = count >= 10 and high - low == count - 1 and len(np.unique(values)) == count
    with_gaps = leftmost and count >= 20 and (steps > 0).all() and np.median(steps) == 1
    if count >= 5 and _within(values, 1900, 2100):
        return YEARS
    if in_order or with_gaps or (shuffled and (low in (0, 1) or leftmost or count >= 30)):
        return COUNTER
    if _within(values, 1900_01_01, 2100_12_31) and all(
        re.fullmatch(r"\d{4}(0[1-9]|1[012])(0[1-9]|[12]\d|3[01])", spelled(v)) for v in values[:50]
    ):
        return Role(Kind.UNUSED, "dates or times")
    # Measurements this large are rounded, or vary in length; student numbers do neither.
    same_length = low >= 1e6 and len(spelled(low)) == len(spelled(high))
    if same_length and 10 <= count == len(np.unique(values)) and np.mean(values % 10 == 0) < 0.5:
        return LONG_ID
    return FEATURE


def ratings_in_words(columns: Iterable[Iterable[Cell]]) -> str:
    """What to say of a table whose columns share a few words in place of numbers, if they do."""
    uses: Counter[str] = Counter()
    for cells in columns:
        counts = Counter(spelled(c) for c in cells if not (is_missing(c) or as_number(c)))
        repeated = [word for word, count in counts.items() if count > 1]
        uses.update(repeated if len(repeated) <= limits.FEW_GROUPS else ())
    shared = [quoted(word) for word, count in uses.most_common() if count > 1]
    if len(shared) < 2:
        return ""
    return (
        f"The answers are words ({listed(shared)}), and PCA needs numbers. Export them as "
        "numeric values, or replace each word with its place on the scale: 1, 2, 3..."
    )


def _label_if_few(count: int, column: Column, reason: str) -> Role:
    if count + (not column.filled.all()) > limits.FEW_GROUPS:
        return Role(Kind.UNUSED, f"more than {limits.FEW_GROUPS} groups; see --label")
    return Role(Kind.LABEL, reason)


def is_whole(values: Array) -> bool:
    return bool((values == np.rint(values)).all())


def _within(values: Array, low: int, high: int) -> bool:
    return bool(((values >= low) & (values <= high)).all())
