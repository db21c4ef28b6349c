"""Writes the commented lesson.toml that `init` gives a teacher."""

import os
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import asdict
from pathlib import Path
from typing import Any

import tomlkit

from pca_explainer.languages import offered
from pca_explainer.lesson.chapters import PlannedChapter
from pca_explainer.lesson.edits import BeatEdit, QuestionEdit, ScriptEdit
from pca_explainer.lesson.model import FORMAT
from pca_explainer.lesson.plan import Plan
from pca_explainer.lesson.questions import written_questions
from pca_explainer.lesson.scripts import SHARED, built_in_script
from pca_explainer.tables.declared import OPTIONS
from pca_explainer.voice.voices import default_voice
from pca_math.errors import InputError
from pca_scenes import catalogue
from pca_scenes.courses import COURSES
from pca_stage.script.words import COMMON, Script


def write_lesson(path: Path, plan: Plan, everything: bool) -> None:
    """The words that play, or with `everything` also the other wordings and the pages' words."""
    if not all(planned.built_in for planned in plan.chapters):
        raise InputError("A lesson file holds built-in chapters only. Name yours when rendering.")
    scripts = [built_in_script(planned.id, plan.lesson.language) for planned in plan.chapters]
    text = "\n".join(_lines(path.absolute().parent, plan, scripts, everything)) + "\n"
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with path.open("x", encoding="utf-8") as file:
            file.write(text)
    except FileExistsError as error:
        raise InputError(f"{path} already exists. Edit it, or name another with -o.") from error


def _lines(folder: Path, plan: Plan, scripts: list[Script], everything: bool) -> Iterator[str]:
    lesson = plan.lesson

    def setting(key: str, value: Any, example: Any = None, note: str = "") -> str:
        """A live line if there is a value, else the example commented out."""
        shown = example if value is None else value
        if isinstance(shown, Path):
            with suppress(ValueError):  # on another drive, it stays absolute
                shown = Path(os.path.relpath(shown, folder))
            shown = shown.as_posix()
        line = f"{key} = {tomlkit.item(shown).as_string()}"
        return ("# " if value is None else "") + line + (f"  # {note}" if note else "")

    def settings(values: Mapping[str, Any], examples: Mapping[str, Any]) -> Iterator[str]:
        return (setting(key, values.get(key), example) for key, example in examples.items())

    yield "# A lesson for pca-explainer: pca-explainer render THIS_FILE"
    yield "# Remove the # before a line to change it. Paths start from this file's folder."
    yield setting("format", FORMAT)
    yield setting("title", lesson.title, plan.title)
    yield setting("course", lesson.course, "statistics", ", ".join(COURSES))
    yield setting("chapters", [script.id for script in scripts], note="in the order shown")
    yield setting("theme", lesson.theme, note="dark or light")
    yield setting("quality", lesson.quality, note="draft, web, hd or 4k")
    yield setting("fps", lesson.fps, 30)
    yield setting(
        "language", lesson.language, note=f"{', '.join(offered())}, or that of your words"
    )
    voice = default_voice(lesson.language) or "none"
    yield setting("voice", lesson.voice, voice, 'a Piper voice, "kokoro:SPEAKER", or "none"')
    yield setting("font", lesson.font, "Inter", "an installed font, or a .ttf or .otf file")
    yield setting("credit", lesson.credit, note="shown in the corner of every frame")
    yield setting("logo", lesson.logo, "crest.png", "a PNG, JPEG or SVG file")
    yield setting("short", lesson.short, note="only the beats of the five-minute story")
    yield setting("pace", lesson.pace, note="normal or slow")
    yield setting("burn_captions", lesson.burn_captions, note="draw captions into the picture")
    yield "\n[colours]"
    yield from settings(lesson.colours, lesson.palette)
    yield "\n[cloud]  # the synthetic cloud"
    yield from (setting(key, value) for key, value in asdict(lesson.cloud).items())
    yield "\n[data]  # your own table; what is left out is worked out from the file"
    yield from settings(lesson.data.model_dump(exclude_defaults=True), _DATA_EXAMPLES)
    yield "\n[names]  # show a column, group, row or data set under another name"
    for name in lesson.names or ["sepal length"]:
        yield setting(tomlkit.key(name).as_string(), lesson.names.get(name), "Kelchblattlänge")
    yield "\n[axes]  # what your table's components mean, and which to point the other way"
    yield from settings(lesson.axes.model_dump(exclude_defaults=True), _AXES_EXAMPLES)
    for kind, additions in (("slides", lesson.slides), ("questions", lesson.questions)):
        for added in additions:
            yield f"\n[[{kind}]]"
            yield from (setting(*pair) for pair in added.model_dump(exclude_defaults=True).items())
    yield _ABOUT_ADDITIONS
    yield _ABOUT_WORDS
    playing = {planned.id: planned for planned in plan.chapters}
    # Edits to a chapter that is not in the lesson just now are kept too.
    resting = sorted(lesson.words.keys() - playing.keys() - SHARED.keys())
    shared = [n for n in SHARED if everything or n == COMMON.stem or n in lesson.words]
    for script in [*scripts, *(built_in_script(n, lesson.language) for n in [*resting, *shared])]:
        edit = lesson.words.get(script.id, ScriptEdit())
        beats = dict(script.beats)
        questions = written_questions(catalogue.source(script.id), lesson.language)
        edited = edit.edited(script, "beats")
        if not everything:
            played, asked = _in_play(playing.get(script.id))
            beats = {n: beat for n, beat in beats.items() if n in played or n in edited}
            questions = {n: q for n, q in questions.items() if n in asked or n in edit.questions}
        if script.beats:
            yield f"\n[words.{script.id}]"
            yield f"# Placeholders: {' '.join(f'{{{n}}}' for n in sorted(script.shared_values))}"
            yield from settings(dict(edit), {"title": script.title, "summary": script.summary})
        yield f"\n[words.{script.id}.labels]"
        yield from settings(edit.edited(script, "labels"), script.labels)
        if beats:
            yield f"\n[words.{script.id}.beats]"
        for name, beat in beats.items():
            own = {"headline": beat.headline, "say": beat.say}
            own_pause = {"pause": beat.pause} if beat.pause else {}
            changed = edited.get(name, BeatEdit()).model_dump(exclude_none=True)
            for key, example in (changed | own | own_pause).items():
                yield setting(f"{name}.{key}", changed.get(key), example)
        if questions:
            yield f"\n[words.{script.id}.questions]  # the right choice first; ID.skip = true"
        for name, asking in questions.items():
            changed = edit.questions.get(name, QuestionEdit()).model_dump(exclude_defaults=True)
            parts = {"ask": asking.ask, "choices": asking.choices, "why": asking.why}
            for key, example in (changed | parts).items():
                yield setting(f"{name}.{key}", changed.get(key), example)


def _in_play(planned: PlannedChapter | None) -> tuple[list[str], list[str]]:
    """The ids of its beats, and of its questions."""
    if not (planned and (facts := planned.facts)):
        return [], []
    return facts.played, [question.id for question in planned.record(facts).questions]


_DATA_EXAMPLES = {"file": "table.csv"} | {name: o.about.example for name, o in OPTIONS.items()}

_AXES_EXAMPLES = {"pc1": "overall size", "pc2": "shape", "pc3": "colour", "flip": ["pc2"]}

_ABOUT_ADDITIONS = """
# A slide of your own, after any beat or chapter:
# [[slides]]
# after = "rotation.turn"
# headline = "Try it yourself"
# text = ["A first line", "A second line"]
# picture = "photo.jpg"
# say = "What the voice says."

# A question of your own, for the course page, the slides and the handout:
# [[questions]]
# after = "rotation.turn"
# ask = "What did the turn change?"
# choices = ["The distances", "The covariance"]
# answer = "B"
# why = "A turn moves no point nearer to another."\
"""

_ABOUT_WORDS = """
# The words. A {placeholder} is filled in from the data; write {{ and }} for real braces.
# Only the words that play are listed. `init --all` adds those for other data, and the pages'.
# {step 2} in the words marks where the second step of the motion starts.
# Any beat also takes:
#   BEAT.skip = true           cut it from the lesson
#   BEAT.say = ""              no words
#   BEAT.pause = 5             seconds of silence after the words
#   BEAT.audio = "mine.wav"    your own recording in place of the voice"""
