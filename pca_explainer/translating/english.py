"""Every English text that a student sees or hears, with notes for its translator."""

import re
import tomllib
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

from babel.messages.catalog import Catalog

from pca_data.built_in import datasets
from pca_data.words import MODEL
from pca_explainer.choices import DEFAULT_VOICE
from pca_explainer.languages.translation import (
    JOINS,
    NAMES,
    NO_RULES,
    SPOKEN,
    VOICE,
    Translation,
    context_of,
)
from pca_explainer.lesson.questions import written_questions
from pca_explainer.lesson.scripts import SCRIPTS, SHARED, built_in_script
from pca_explainer.lesson.statements import statements
from pca_explainer.publish.exports import notebook
from pca_math.dataset import UNTITLED
from pca_math.groups import POOLED, UNLABELLED
from pca_scenes import catalogue
from pca_stage.script.words import placeholders_in

Examples = Mapping[str, Mapping[str, list[str]]]
"""By chapter and placeholder, some values that it takes."""

_RULES = "One rule a line, applied in order: REGULAR EXPRESSION => REPLACEMENT."
_OF_THE_LANGUAGE = {
    (VOICE, DEFAULT_VOICE): "The default voice: a Piper voice or kokoro:SPEAKER.",
    (SPOKEN, NO_RULES): f"How the voice says symbols, numbers and hard words. {_RULES}",
    (JOINS, NO_RULES): f"How a word changes before a value, whose start is written {{}}. {_RULES}",
}
_BY_PLACE = {
    r"\.headline$": "A headline: one line, best under 60 letters.",
    r"\.labels\.picture_": "Describes a picture for someone who cannot see it. Any length.",
}


class _Collector(Translation):
    def __init__(self, examples: Examples) -> None:
        super().__init__({})
        self.entries, self._examples = Catalog(), examples
        self.notes: dict[str, str] = {}

    def text(self, place: str, english: str) -> str:
        # Punctuation too differs by language, and a note may ask for words that English lacks.
        if re.sub(r"\{\w+\}", "", english).strip() or (english and place in self.notes):
            self.add(place, english, *self._notes_on(place, english))
        return english

    def add(self, place: str, english: str, *notes: str) -> None:
        self.entries.add(english, "", [(place, 0)], (), notes, context=context_of(place))

    def _notes_on(self, place: str, english: str) -> Iterator[str]:
        yield from (note for pattern, note in _BY_PLACE.items() if re.search(pattern, place))
        if place in self.notes:
            yield self.notes[place]
        values = self._examples.get(place.partition(".")[0], {})
        for name in sorted(placeholders_in([english]) & values.keys()):
            yield f"{{{name}}}: {' | '.join(values[name])}"


def english_entries(examples: Examples) -> Catalog:
    found = _Collector(examples)
    for (place, english), note in _OF_THE_LANGUAGE.items():
        found.add(place, english, note)
    for name, note in _names():
        found.add(NAMES, name, note)
    for name in ("common", *catalogue.ALL, *(name for name in SHARED if name != "common")):
        found.notes = _comments(SCRIPTS[name], name)
        found.script(built_in_script(name))
        if name in catalogue.ALL:
            found.questions(name, written_questions(catalogue.source(name)))
            found.formulas(name, _toml(name, "handout.toml").get("formulas", {}))
    for part in notebook.PARTS.values():
        found.cells("notebook", part)
    for name in catalogue.ALL:
        found.cells(f"notebook.{name}", _toml(name, "notebook.toml"))
    return found.entries


def _names() -> Iterator[tuple[str, str]]:
    """The word map's words are left out: they are what the language model was given."""
    yield POOLED, "In a key: the groups that are too small to name, taken together."
    yield UNLABELLED, "In a key: the rows that have no group."
    yield UNTITLED, "The name of a table that came from no file."
    for data in datasets():
        kinds = {
            "title": (data.title,),
            "column": (data.label or "", *data.features),
            "group": data.group_names,
        }
        for kind, names in kinds.items():
            for name in names:
                if name != MODEL and re.search("^[^_]*[a-z]{2}[^_]*$", name):
                    yield name, f"A {kind} of the built-in table '{data.title}'."


def _toml(chapter: str, name: str) -> dict[str, Any]:
    return tomllib.loads(catalogue.file(chapter, name).read_text(encoding="utf-8"))


def _comments(script: Path, name: str) -> dict[str, str]:
    """By place. A comment is about the keys under it, up to the next comment or empty line."""
    found, lines, is_open = {}, [""], False
    for statement in statements(script.read_text(encoding="utf-8")):
        is_comment = statement.text.startswith("#")
        if is_comment:
            lines = lines * is_open + [statement.text.strip("# \n")]
        elif not statement.key:
            lines = []
        elif any(lines):
            found[".".join(map(str, (name, *statement.table, *statement.key)))] = " ".join(lines)
        is_open = is_comment
    return found
