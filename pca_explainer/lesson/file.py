"""Reads lesson.toml, and places its mistakes by line."""

import tomllib
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from pca_explainer.lesson import advice
from pca_explainer.lesson.edits import Addition, beats_named
from pca_explainer.lesson.fields import MistakeAt, Place, check_known
from pca_explainer.lesson.model import FORMAT, Lesson
from pca_explainer.lesson.questions import questions_of
from pca_explainer.lesson.scripts import SCRIPTS, built_in_script
from pca_explainer.lesson.statements import Statement, statements, within
from pca_math.errors import InputError
from pca_scenes import catalogue
from pca_stage.script.words import Script

LARGEST_FILE = 1_000_000


def chosen_lesson(
    lesson: str | Path | None, chapters: Sequence[str | Path] | None, **options: Any
) -> Lesson:
    saved = read(Path(lesson)) if lesson else Lesson()
    return saved.overridden(chapters=tuple(map(str, chapters)) if chapters else None, **options)


def read(path: Path) -> Lesson:
    text = text_of(path)
    try:
        return lesson_in(content_of(text, path), path)
    except MistakeAt as mistake:
        found = _statement_at(mistake.place, text)
        line, told = (found.line, advice.on_mistake(mistake, found)) if found else (1, mistake)
        raise InputError(f"{path}, line {line}: {told}") from mistake


def lesson_in(content: dict[str, Any], path: Path) -> Lesson:
    version = content.get("format")
    if isinstance(version, int) and version > FORMAT:
        raise InputError(f"{path} was written by a newer pca-explainer. Upgrade to open it.")
    lesson = Lesson.checked(content, path.parent)
    _check_names(lesson)
    return lesson


def _check_names(lesson: Lesson) -> None:
    """Here, where a mistake can be given its line, and for chapters not in the lesson too."""
    # Only built-in chapters: opening a colleague's lesson must not run their code.
    for chapter in lesson.chapters or ():
        check_known(chapter.lower(), catalogue.ALL, ("chapters",), "chapter")
    for name, edit in lesson.words.items():
        check_known(name, SCRIPTS, ("words", name), "chapter")
        questions_of(catalogue.source(name), edit.applied_to(built_in_script(name)), edit, ())
    for number, slide in enumerate(lesson.slides):
        beats_named(slide.after, _script_of(slide, ("slides", number)), ("slides", number, "after"))
    for number, question in enumerate(lesson.questions):
        question.asking(_script_of(question, ("questions", number)), ("questions", number))


def _script_of(addition: Addition, place: Place) -> Script:
    check_known(addition.chapter, catalogue.ALL, (*place, "after"), "chapter")
    return built_in_script(addition.chapter)


def text_of(path: Path) -> str:
    try:
        if path.stat().st_size > LARGEST_FILE:
            raise InputError(f"{path} is over 1 MB, too large for a lesson file.")
        return path.read_text(encoding="utf-8-sig")
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror}. Check the path.") from error
    except UnicodeDecodeError as error:
        raise InputError(f"{path} is not UTF-8 text. Save it again as UTF-8.") from error


def content_of(text: str, path: Path) -> dict[str, Any]:
    try:
        return _with_lower_keys(tomllib.loads(text))
    except tomllib.TOMLDecodeError as error:
        mend = advice.on_syntax(error, text)
        raise InputError(f"{path} is not valid TOML: {error}. {mend}") from error


def _with_lower_keys(table: dict[str, Any]) -> dict[str, Any]:
    """Keys may be typed in any case, but for those of [names], which are the data's own."""
    folded: dict[str, Any] = {}
    for key, value in table.items():
        if key.lower() in folded:
            raise InputError(f"'{key}' is given twice, in different letter case. Keep one.")
        if isinstance(value, list):
            value = [_with_lower_keys(item) if isinstance(item, dict) else item for item in value]
        nested = isinstance(value, dict) and key.lower() != "names"
        folded[key.lower()] = _with_lower_keys(value) if nested else value
    return folded


def _statement_at(place: Place, text: str) -> Statement | None:
    """The first that holds this place, or lies in it."""
    found = statements(text)
    return next(
        (s for s in found if within(s.place, place) or (s.key and within(place, s.place))), None
    )
