"""Text that may be about a person, and so is never chosen to be shown."""

import pkgutil
import re
from collections.abc import Callable, Iterable
from functools import cache
from importlib import import_module
from statistics import fmean

from pca_explainer.tables.wording import words_of

_PERSON = (
    "student|pupil|patient|participant|respondent|person|child|employee|customer|client|player"
    "|athlete|candidate|teacher|tutor|instructor|marker|supervisor|doctor|author|owner|user|parent"
    "|schüler(in)?|lehrer(in)?|élève|étudiante?|alumn[oa]|estudiante|alun[oa]|leerling|ученик|学生"
)
_PART_OF_NAME = (
    r"(first|given|last|family|sur|fore|nick|user) ?name|vorname|nachname|pr[ée]nom|nom|apellidos?"
)
_NAME = (
    rf"{_PART_OF_NAME}|(full )?names?|who"
    "|nombre|nome|cognome|naam|navn|namn|nimi|imię|nazwisko|имя|фамилия|фио|姓名|名前|氏名"
)
_PEOPLE = re.compile(rf"({_PERSON})s?( ({_NAME}))?|{_NAME}|.+ ({_PART_OF_NAME})")
_ADDRESS_HEADING = re.compile(r"(.* )?(e ?mail|address|adresse|dirección|street|post ?code)( \d)?")
_ADDRESS = re.compile(
    r"\S@\S+\.\w|://|^\d+\w?,? .*\b(st|street|rd|road|ave|avenue|lane|drive|way|close|rue)\b"
    r"|(straße|strasse|str\.|weg|straat|gatan) \d|^(\d{1,3}\.){3}\d",
    re.IGNORECASE,
)
_REMARK_HEADING = re.compile(r"(.* )?(comment|note|remark|feedback|kommentar|bemerkung)(s|e|en)?")
_TITLE = re.compile(r"(Mr|Mrs|Ms|Miss|Mx|Dr|Prof|Herr|Frau|Mme|Sr|Sra)\.? \w")
_SPECIES = re.compile(r"[A-Z][a-z]+[-_ ][a-z]+")
_YES_OR_NO = {"yes", "no", "y", "n", "true", "false", "ja", "nein", "oui", "non", "sí"}
# Kinds of place and thing that are written like a person's name: North America, Group B.
_NOT_A_PERSON = re.compile(
    r"\b((north|south|east|west)+(ern)?|central|middle|new|united|group|class|type|site|school)\b",
    re.IGNORECASE,
)
# Kinds of group whose members share their names with people: Summer, Georgia, Rose.
_NOT_OF_PEOPLE = re.compile(
    r"(.* )?(season|month|country|nation|continent|region|state|city|town|location|site|island"
    r"|species|variety|cultivar|flower|colou?r|brand|make|model|type)"
)


def are_people(heading: str, values: Iterable[str]) -> bool:
    """However often they repeat. "student: yes" is no person, nor "Name: Iris-setosa"."""
    values = list(values)
    if _PEOPLE.fullmatch(words_of(heading)):
        return not all(v.casefold() in _YES_OR_NO or _SPECIES.fullmatch(v) for v in values)
    if _mostly(_TITLE.match, values):
        return True
    is_plain = len(values) > 3 and not any(map(_NOT_A_PERSON.search, values))
    return is_plain and _mostly(_is_full_name, values)


def start_with_first_names(heading: str, values: Iterable[str]) -> bool:
    """Most of their different first words are someone's name. Only a list tells Ann from Elm."""
    starts = {word for value in values for word in words_of(value).split()[:1]}
    if len(starts) < 2 or _NOT_OF_PEOPLE.fullmatch(words_of(heading)):
        return False
    return 2 * len(starts & _first_names()) > len(starts)


def are_addresses(heading: str, values: Iterable[str]) -> bool:
    return bool(_ADDRESS_HEADING.fullmatch(words_of(heading))) or _mostly(_ADDRESS.search, values)


def is_free_text(heading: str, values: Iterable[str]) -> bool:
    is_remark = _REMARK_HEADING.fullmatch(words_of(heading))
    return fmean(len(value.split()) for value in values) > (1 if is_remark else 5)


@cache
def _first_names() -> frozenset[str]:
    """Faker's, of every country that it knows: some 30,000."""
    from faker.providers import person

    countries = pkgutil.iter_modules(person.__path__, f"{person.__name__}.")
    lists = (
        getattr(import_module(country.name).Provider, f"first_names{which}", ())
        for country in countries
        for which in ("", "_female", "_male")
    )
    return frozenset(n.casefold() for names in lists if isinstance(names, Iterable) for n in names)


def _is_full_name(text: str) -> bool:
    """Ann Lee; LEE, Ann; A. van der Lee."""
    words = [word for word in re.split(r"[ ,.]+", text) if word]
    capitals = len(words) > 1 and words[0][0].isupper() and words[-1][0].isupper()
    return capitals and len(words) <= 4 and not any(map(str.isdigit, text))


def _mostly(test: Callable[[str], object], values: Iterable[str]) -> bool:
    return fmean(bool(test(value)) for value in values) > 0.7
