"""Saves the page's changes to lesson.toml: all or none, and over nothing that it has not seen."""

from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import Annotated

from pydantic import BaseModel, Field, JsonValue

from pca_explainer import cache
from pca_explainer.lesson.fields import MistakeAt, Place
from pca_explainer.lesson.file import LARGEST_FILE, content_of
from pca_explainer.lesson.model import Lesson
from pca_explainer.lesson.rewrite import rewritten, value_at
from pca_explainer.lesson.statements import folded, within
from pca_explainer.studio.desk import Desk, files_in, reading_of
from pca_explainer.tables.questions import Questions
from pca_math.errors import InputError


class Change(BaseModel):
    """None stands for no value. An item of a list is put in or taken out, never replaced."""

    place: Annotated[Place, Field(min_length=1, max_length=8)]
    was: JsonValue = None
    value: JsonValue = None


class Conflict(MistakeAt):
    def __init__(self, place: Place) -> None:
        super().__init__(place, "this was changed somewhere else meanwhile, so yours is not saved.")


def save(desk: Desk, changes: Sequence[Change]) -> None:
    while True:
        before = after = desk.text()
        for change in changes:
            after = _changed(after, change, desk.path)
        if after == before:
            return
        if len(after.encode()) > LARGEST_FILE:
            raise InputError("The lesson would be over 1 MB, too large for a lesson file.")
        _check(desk, after, changes)
        if desk.replace(before, after):
            return


def check_recording(path: Path) -> None:
    from pca_explainer.voice.narration import Narration

    try:
        Narration(None, cache.Cache(cache.home())).seconds(path)
    except InputError as error:
        raise InputError(str(error).replace(str(path), "The recording")) from error


def _changed(text: str, change: Change, path: Path) -> str:
    place, value = folded(change.place), change.value
    found = value_at(content_of(text, path), place)
    if found == value:  # also when it is sent again, because the answer was lost
        return text
    puts_in = isinstance(place[-1], int) and change.was is None
    if found != change.was and not puts_in:
        raise Conflict(place)
    with suppress(LookupError, TypeError, ValueError, AttributeError):
        text = rewritten(text, place, value)
        if value is None or value_at(content_of(text, path), place) == value:
            return text
    raise MistakeAt(place, "the lesson has no place for this. Reload the page.")


def _check(desk: Desk, text: str, changes: Sequence[Change]) -> None:
    """A lesson that already has a mistake elsewhere takes changes, or it could never be mended."""
    places = [change.place for change in changes]
    try:
        desk.own_files.update(files_in(desk.lesson()))
    except InputError:
        if all(change.value is None for change in changes):
            return
        raise
    lesson = desk.lesson(text)
    _check_files_are_its_own(desk, lesson, places[0])
    try:
        _try_out(desk, lesson, places)
    except Questions:
        return
    except InputError as mistake:
        at = mistake.place if isinstance(mistake, MistakeAt) else None
        if any(within(at, place) for place in places) or _works(desk, places):
            raise


def _check_files_are_its_own(desk: Desk, lesson: Lesson, place: Place) -> None:
    for file in set(files_in(lesson)) - desk.own_files:
        if not file.resolve().is_relative_to(desk.files.resolve()):
            raise MistakeAt(place, "only a file that you choose or record here can be added.")


def _works(desk: Desk, places: list[Place]) -> bool:
    try:
        _try_out(desk, desk.lesson(), places)
    except InputError:
        return False
    return True


def _try_out(desk: Desk, lesson: Lesson, places: list[Place]) -> None:
    """As much of a render as these places could upset."""
    if all(place[0] == "data" for place in places):
        reading_of(lesson)
        return
    for planned in desk.plan(lesson).chapters:
        if any(within(place, ("words", planned.id)) for place in places):
            facts = desk.facts(planned)
            for beat in facts.played:
                facts.headline(beat)
                facts.sentences(beat)
