"""The lesson's English words, exchanged for those of a catalogue."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import Any

from pca_explainer.choices import DEFAULT_VOICE
from pca_explainer.languages import catalogue_of
from pca_stage.script.idiom import Idiom, Rules
from pca_stage.script.questions import Asking
from pca_stage.script.words import Script, Wording

NAMES = "names"
VOICE, SPOKEN, JOINS = "language.voice", "language.spoken", "language.joins"
NO_RULES = "# No rules."
"""The English of the entries that hold rules."""


class Translation:
    """Each text is found by its place, such as "rotation.beats.turn.say", and its English.

    So one whose English has changed is not found, and is given in English.
    """

    def __init__(self, entries: Mapping[tuple[str, str], str]) -> None:
        self._entries = entries

    def find(self, place: str, english: str) -> str | None:
        return self._entries.get((context_of(place), english))

    def text(self, place: str, english: str) -> str:
        return self.find(place, english) or english

    def script(self, script: Script) -> Script:
        return replace(
            script,
            title=self.text(f"{script.id}.title", script.title),
            summary=self.text(f"{script.id}.summary", script.summary),
            labels=self._each(f"{script.id}.labels", script.labels),
            beats={n: self._beat(f"{script.id}.beats.{n}", b) for n, b in script.beats.items()},
        )

    def questions(self, chapter: str, written: Mapping[str, Asking]) -> dict[str, Asking]:
        return {n: self._question(f"{chapter}.questions.{n}", q) for n, q in written.items()}

    def formulas(self, chapter: str, formulas: Mapping[str, str]) -> dict[str, str]:
        """The handout's. Typst has a formula's words in quotes."""
        worded = {name: source for name, source in formulas.items() if '"' in source}
        return {**formulas} | self._each(f"{chapter}.formulas", worded)

    def cells(self, place: str, part: Mapping[str, Any]) -> dict[str, Any]:
        """A part of a notebook.toml: its prose, but not its code."""

        def prose(table: Mapping[str, Any], *keys: str) -> dict[str, Any]:
            return {**table} | self._each(place, {k: table[k].strip() for k in keys if k in table})

        return {
            **part,
            "steps": [prose(step, "text") for step in part["steps"]],
            "exercise": prose(part.get("exercise", {}), "ask", "hint"),
            "replies": self._each(place, part.get("replies", {})),
        }

    @property
    def idiom(self) -> Idiom:
        names = {name: text for (where, name), text in self._entries.items() if where == NAMES}
        return Idiom(names, rules_in(self.text(JOINS, NO_RULES)))

    @property
    def voice(self) -> str | None:
        return self.find(VOICE, DEFAULT_VOICE)

    @property
    def spoken(self) -> Rules:
        return rules_in(self.text(SPOKEN, NO_RULES))

    def _each(self, place: str, texts: Mapping[str, str]) -> dict[str, str]:
        return {name: self.text(f"{place}.{name}", text) for name, text in texts.items()}

    def _all(self, place: str, texts: Sequence[str]) -> list[str]:
        return [self.text(place, text) for text in texts]

    def _beat(self, place: str, beat: Wording) -> Wording:
        headline = self.text(f"{place}.headline", beat.headline)
        say = self.text(f"{place}.say", beat.say)
        english = None if say == beat.say else beat.say
        return replace(beat, headline=headline, say=say, reworded_from=english)

    def _question(self, place: str, asking: Asking) -> Asking:
        return replace(
            asking,
            ask=self.text(f"{place}.ask", asking.ask),
            choices=self._all(f"{place}.choices", asking.choices),
            why=self._all(f"{place}.why", asking.why),
        )


class Lacking(Translation):
    """Leaves only the English that a translation has no words for."""

    def __init__(self, of: Translation) -> None:
        super().__init__(of._entries)

    def text(self, place: str, english: str) -> str:
        return "" if self.find(place, english) else english


def context_of(place: str) -> str:
    """A chapter's equal sentences share an entry. Equal labels may differ in meaning, so do not."""
    first, *rest = place.split(".")
    return place if first == "language" or rest[:1] in (["labels"], ["title"]) else first


def rules_in(text: str) -> Rules:
    """From lines of `PATTERN => REPLACEMENT`."""
    lines = (line for line in text.splitlines() if line.strip() and not line.startswith("#"))
    halves = (line.partition(" =>") for line in lines)
    return tuple((pattern, replacement.removeprefix(" ")) for pattern, _, replacement in halves)


def translation(language: str) -> Translation:
    """For a language with no catalogue, one that changes nothing."""
    return _read(catalogue_of(language))


@cache
def _read(path: Path | None) -> Translation:
    if path is None:
        return Translation({})
    from babel.messages.pofile import read_po

    with path.open("rb") as file:
        done = (m for m in read_po(file, ignore_obsolete=True) if m.id and m.string and not m.fuzzy)
        return Translation({(m.context or "", str(m.id)): str(m.string) for m in done})
