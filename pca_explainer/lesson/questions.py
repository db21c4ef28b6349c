"""A chapter's questions as a teacher has reworded, dropped and added them."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from string import ascii_lowercase
from typing import Annotated

from pydantic import BeforeValidator

from pca_explainer.languages.translation import translation
from pca_explainer.lesson.edits import Addition, Choices, ScriptEdit, beats_named
from pca_explainer.lesson.fields import (
    MistakeAt,
    Place,
    Words,
    check_known,
    check_placeholders,
    literally,
)
from pca_stage.script.questions import Asking, load_questions
from pca_stage.script.words import Script


class OwnQuestion(Addition):
    ask: Words
    choices: Annotated[
        Choices,
        BeforeValidator(lambda given: [*map(str, given)] if isinstance(given, list) else given),
    ]
    answer: str | bool | int | float
    """The right choice: its text, its letter, or its place counted from 1."""
    why: Words | tuple[Words, ...] = ""
    """Of the right choice, or of each."""

    def asking(self, script: Script, place: Place) -> Asking:
        """Its text has no placeholders."""
        answer = self._answer((*place, "answer"))
        why = self.why
        if isinstance(why, str):
            why = tuple(why * (rank == answer) for rank in range(len(self.choices)))
        _check_one_why_each(self.choices, why, place)
        return Asking(
            after=([""] + beats_named(self.after, script, (*place, "after")))[-1],
            ask=literally(self.ask),
            choices=tuple(map(literally, self.choices)),
            why=tuple(map(literally, why)),
            answer=answer,
            teachers=True,
        )

    def _answer(self, place: Place) -> int:
        given = str(self.answer).strip().casefold()
        readings = {
            rank
            for rank, choice in enumerate(self.choices)
            if given in (choice.strip().casefold(), ascii_lowercase[rank])
            or (type(self.answer) is int and self.answer == rank + 1)
        }
        if len(readings) != 1:
            problem = "could be more than one choice" if readings else "is none of the choices"
            raise MistakeAt(
                place,
                f"{self.answer!r} {problem}. Give its text in quotes, its letter or its place.",
            )
        return readings.pop()


def questions_of(
    source: Path, script: Script, edit: ScriptEdit, own: Sequence[OwnQuestion], language: str = "en"
) -> dict[str, Asking]:
    """Those written beside a chapter's scene, edited, and the teacher's own for that chapter."""
    written = written_questions(source, language)
    for name, change in edit.questions.items():
        place = ("words", script.id, "questions", name)
        check_known(name, written, place, "question")
        reworded = replace(written[name], **change.model_dump(exclude={"skip"}, exclude_none=True))
        _check_one_why_each(reworded.choices, reworded.why, place)
        for text in (reworded.ask, *reworded.choices, *reworded.why):
            check_placeholders(text, written[name].placeholders | script.shared_values, place)
        written[name] = reworded
        if change.skip:
            del written[name]
    for number, question in enumerate(own):
        if question.chapter == script.id.lower():
            written[f"own-{number + 1}"] = question.asking(script, ("questions", number))
    return written


def written_questions(source: Path, language: str = "en") -> dict[str, Asking]:
    if source.name != "scene.py":
        return {}
    written = load_questions(source.with_name("questions.toml"))
    return translation(language).questions(source.parent.name, written)


def _check_one_why_each(choices: Sequence[str], why: Sequence[str], place: Place) -> None:
    if len(why) != len(choices):
        raise MistakeAt(place, f"it has {len(choices)} choices, so `why` needs as many lines.")
