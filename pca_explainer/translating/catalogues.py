"""Brings a catalogue up to date with the English, and finds what is wrong in one."""

import re
from collections.abc import Iterator
from pathlib import Path

from babel.messages.catalog import Catalog
from babel.messages.pofile import read_po, write_po

from pca_explainer.files import replacing
from pca_explainer.languages.translation import JOINS, SPOKEN, rules_in
from pca_stage.script.pacing import QUESTION_MARKS
from pca_stage.script.words import CUE, placeholders_in, without_cues


def read(path: Path) -> Catalog:
    with path.open("rb") as file:
        return read_po(file, abort_invalid=True)


def write(path: Path, catalogue: Catalog) -> None:
    for message in catalogue:  # Babel guesses these, and Poedit would then refuse {step 2}
        message.flags -= {"python-format", "python-brace-format"}
    with replacing(path) as draft, draft.open("wb") as file:
        write_po(file, catalogue, width=0, ignore_obsolete=True, include_previous=True)


def update(path: Path, english: Catalog) -> None:
    """An entry whose English has changed keeps its translation, and is marked fuzzy."""
    catalogue = read(path) if path.exists() else _new(path.stem)
    catalogue.update(english, update_creation_date=False)
    write(path, catalogue)


def _new(locale: str) -> Catalog:
    heading = "# The lesson of pca-explainer, translated. See docs/languages.md."
    blank = dict.fromkeys(("msgid_bugs_address", "last_translator", "language_team"), " ")
    return Catalog(
        locale,
        None,
        heading,
        "pca-explainer",
        " ",
        fuzzy=False,
        **blank,
    )


def faults(path: Path, english: Catalog) -> Iterator[str]:
    catalogue = read(path)
    for wanted in (message for message in english if message.id):
        place, entry = wanted.locations[0][0], catalogue.get(wanted.id, wanted.context)
        if entry is None or not entry.string:
            yield f"{place} is missing."
        elif entry.fuzzy:
            yield f"{place} is stale: its English has changed."
        elif fault := _fault(place, str(wanted.id), str(entry.string)):
            yield f"{place} {fault}."
    for entry in catalogue:
        if entry.id and english.get(entry.id, entry.context) is None:
            yield f"{entry.context} no longer says '{entry.id}'."


def _fault(place: str, english: str, text: str) -> str | None:
    if place in (SPOKEN, JOINS):
        return _fault_in_rules(text)
    if place.startswith("notebook"):  # whose braces are mostly LaTeX's
        wanted, found = ({*re.findall(r"\$ask|(?<= )\{\w+\}", each)} for each in (english, text))
        return None if wanted == found else f"has {sorted(found)}, and needs {sorted(wanted)}"
    wanted, found = (placeholders_in([without_cues(each)]) for each in (english, text))
    if wanted != found:
        return f"has the placeholders {sorted(found)}, and needs {sorted(wanted)}"
    if CUE.findall(english) != CUE.findall(text):
        return "needs the same {step} marks as the English, in order"
    # The lesson waits after a question.
    if place.endswith(".say") and english.endswith("?") != text.endswith(QUESTION_MARKS):
        return "must end in a question if the English does, and only then"
    return None


def _fault_in_rules(text: str) -> str | None:
    for pattern, replacement in rules_in(text):
        try:
            re.sub(pattern, replacement, "")
        except (re.error, IndexError) as error:
            return f"has a rule that cannot be used, '{pattern}': {error}"
    return None
