"""A chapter's questions, and its pictures in words, filled in from its facts."""

import hashlib
import tomllib
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from pca_stage.formats import like
from pca_stage.script.facts import Facts
from pca_stage.script.record import Choice, Question
from pca_stage.script.words import placeholders_in


@dataclass(frozen=True)
class Asking:
    """As written in questions.toml, where the right choice is the first."""

    after: str
    """A beat, or a claim."""
    ask: str
    choices: Sequence[str]
    why: Sequence[str]
    """One for each choice."""
    taught_by: Sequence[str] = ()
    """Beats or claims, any one of which gives the answer, if `after` does not.

    One of another chapter is written "chapter.beat".
    """
    when: str = ""
    """A wording that must be true of the data."""
    unless: str = ""
    """One that must not be."""
    answer: int = 0
    teachers: bool = False
    """A teacher's own keeps its order of choices, and is asked even if its beat is not played."""

    @property
    def placeholders(self) -> set[str]:
        return placeholders_in([self.ask, *self.choices, *self.why])


def load_questions(path: Path) -> dict[str, Asking]:
    content = tomllib.loads(path.read_text(encoding="utf-8")) if path.exists() else {}
    return {name: Asking(**asking) for name, asking in content.items()}


def asked(written: Mapping[str, Asking], facts: Facts, more: Mapping[str, str]) -> list[Question]:
    """Those that hold for this data. `more` has values that only the questions need."""
    played, outline, found = facts.played, facts.outline, []
    for name, asking in written.items():
        beat = _beat_of(asking, facts)
        if beat is None or asking.when not in ("", *outline) or asking.unless in outline:
            continue
        if question := _filled(name, beat, asking, facts, more):
            found.append(question)
    return sorted(found, key=lambda question: played.index(question.after))


def described(facts: Facts, more: Mapping[str, str]) -> dict[str, str]:
    """By beat: the label `picture_BEAT` or `picture_CLAIM`, where the data has its values."""
    labels, found = facts.script.labels, {}
    for beat in facts.played:
        values, claim = facts.values_for(beat) | dict(more), facts.script.beats[beat].claim
        template = labels.get(f"picture_{beat}") or labels.get(f"picture_{claim}")
        if template and placeholders_in([template]) <= values.keys():
            found[beat] = facts.fill(template, values)
    return found


def clear_choices(form: Callable[[float], str], gap: float, **numbers: float) -> dict[str, str]:
    """Values for numeric choices, the right one first, less any within `gap` of an earlier one.

    A student who rounds on the way, or reads a plot by eye, must still land on one choice.
    """
    kept: dict[str, float] = {}
    for name, number in numbers.items():
        if all(abs(number - other) > gap for other in kept.values()):
            kept[name] = number
    return {name: form(number) for name, number in kept.items()}


def three_digits(number: float) -> str:
    """For choices of very different sizes, where shared places would show one as zero."""
    return like(number)(number)


def _beat_of(asking: Asking, facts: Facts) -> str | None:
    beats, played = facts.script.beats, facts.played
    names = list(beats)
    wanted = [name for name in names if asking.after in (name, beats[name].claim)]
    if asking.teachers and played:
        end = names.index(wanted[-1]) + 1 if wanted and asking.after else len(names)
        # It is asked over a picture, which a slide of text alone is not.
        pictured = [n for n in played if not (slide := beats[n].slide) or slide.picture] or played
        return next((name for name in reversed(names[:end]) if name in pictured), pictured[0])
    return next((name for name in wanted if name in played), None)


def _filled(
    name: str, beat: str, asking: Asking, facts: Facts, more: Mapping[str, str]
) -> Question | None:
    """A wrong choice is left out if it lacks a value, or comes out like another."""
    values, fill = facts.values_for(beat) | dict(more), facts.fill
    pairs = list(zip(asking.choices, asking.why, strict=True))
    if not placeholders_in([asking.ask, *pairs[asking.answer]]) <= values.keys():
        return None
    filled = {
        rank: Choice(text=fill(text, values), why=fill(why, values))
        for rank, (text, why) in enumerate(pairs)
        if placeholders_in([text, why]) <= values.keys()
    }
    choices, right, ask = list(filled.values()), filled[asking.answer], fill(asking.ask, values)
    if not asking.teachers:
        distinct = {choice.text: choice for choice in [*reversed(choices), right]}
        choices = sorted(distinct.values(), key=lambda choice: lot(ask, choice.text))
    if len(choices) < 2:
        return None
    return Question(id=name, after=beat, ask=ask, choices=choices, answer=choices.index(right))


def lot(*texts: str) -> bytes:
    """An order that says nothing of the answer, and is the same in every render."""
    return hashlib.sha256(ascii(texts).encode()).digest()
