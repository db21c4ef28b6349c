"""What depends on a lesson's language: its sentences' ends, its plurals and its numbers."""

import re
from collections.abc import Sequence
from contextvars import ContextVar
from functools import cache
from itertools import pairwise

import sentencex
from babel import Locale, UnknownLocaleError

ORDINALS_TAKE_A_STOP = "bs cs da de et fi fo hr hu is lb lv nb nn no pl sk sl sr tr"
# What would mislead the splitter, and is shown to it as a word of the same length: a placeholder,
# a symbol or a "No" that ends a sentence, and an ordinal's stop that does not.
_STAND_INS = [r"\{\w+(:[^{}]*)?\}", r"(?<=[^.]) [^\W\d](?=\. (?!\w\.))", r"\bNo(?=\. \D)"]
_ORDINAL = r"(?<=\w )\d\d?\.(?= \w)"
_PLURALS = ("zero", "one", "two", "few", "many", "other")
_current = ContextVar("language", default="en")


def use_language(tag: str) -> None:
    """For the numbers that are formatted from now on."""
    _current.set(tag)


def primary(tag: str) -> str:
    return tag.lower().partition("-")[0]


def current_locale() -> Locale:
    return _locale(_current.get())


@cache
def _locale(tag: str) -> Locale:
    try:
        return Locale.parse(tag, sep="-")
    except (UnknownLocaleError, ValueError):
        return _locale(tag.rpartition("-")[0] or "en")


@cache
def number_marks(tag: str) -> tuple[str, str]:
    """Between thousands, and before decimals."""
    symbols = _locale(tag).number_symbols["latn"]
    # CLDR's plain Spanish is Spain's, whose 1.000 is one in Mexico. The academies advise a space.
    return "\u202f" if tag.lower() == "es" else symbols["group"], symbols["decimal"]


def current_marks() -> tuple[str, str]:
    return number_marks(_current.get())


def plural_form(count: str, forms: Sequence[str]) -> str:
    """For a written count. `forms` are in the order of CLDR's; the last serves for the rest."""
    rule = current_locale().plural_form
    kinds = [kind for kind in _PLURALS if kind in rule.tags or kind == "other"]
    kind = rule(int(digits)) if (digits := re.sub(r"\D", "", count)) else "other"
    return forms[min(kinds.index(kind), len(forms) - 1)]


def sentences(template: str, tag: str = "en") -> list[str]:
    """Split before filling, so that a full stop in a column's name ends no sentence."""
    plain = template
    for pattern in _STAND_INS + [_ORDINAL] * (primary(tag) in ORDINALS_TAKE_A_STOP.split()):
        plain = re.sub(
            pattern, lambda found: "Word".ljust(len(found[0]), "d")[: len(found[0])], plain
        )
    found = sentencex.get_sentence_boundaries(primary(tag), plain)
    starts = [0, *(sentence["start_index"] for sentence in found[1:]), len(template)]
    return [text for start, end in pairwise(starts) if (text := template[start:end].strip())]
