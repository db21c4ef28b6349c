"""What a teacher should be told of their lesson, though it is no mistake."""

import re
from collections.abc import Iterator

from pca_explainer.languages.translation import Lacking, translation
from pca_explainer.lesson.chapters import PlannedChapter
from pca_explainer.lesson.edits import ScriptEdit
from pca_explainer.lesson.model import Lesson
from pca_explainer.lesson.questions import written_questions
from pca_explainer.lesson.scripts import SCRIPTS, SHARED, built_in_script
from pca_explainer.tables.wording import listed
from pca_stage.script.language import primary
from pca_stage.script.theme import contrast
from pca_stage.script.words import Script

FAINTEST = 3
MOST_LISTED = 12


def remarks(lesson: Lesson, chapters: list[PlannedChapter]) -> Iterator[str]:
    colours = lesson.palette
    roles = [role for role in colours if role not in ("background", "grid")]
    if faint := [r for r in roles if contrast(colours[r], colours["background"]) < FAINTEST]:
        yield f"Hard to see on the background: {', '.join(faint)}. Try the other theme."
    yield from _unused_edits(lesson, chapters)
    if primary(lesson.language) != "en":
        yield from _still_english(lesson, chapters)


def unplayed_edits(lesson: Lesson, chapters: list[PlannedChapter]) -> Iterator[str]:
    """Those to wordings that the data does not bear out."""
    for planned in chapters:
        beats, edit = planned.script.beats, lesson.words.get(planned.id, ScriptEdit())
        edited = edit.edited(planned.script, "beats")
        for name in edited:
            claim = beats[name].claim
            if claim and not beats[name].skip and (facts := planned.facts):
                true = [other for other in facts.outline if beats[other].claim == claim]
                if not set(true) & set(edited):
                    instead = f"plays {true[0]} in its place" if true else "does without it"
                    yield f"words.{planned.id}.beats.{name} is not used: this data {instead}."


def _unused_edits(lesson: Lesson, chapters: list[PlannedChapter]) -> Iterator[str]:
    for name, edit in lesson.words.items():
        if name in SCRIPTS and (gone := edit.homeless(built_in_script(name))):
            keys = listed(gone, MOST_LISTED)
            yield f"words.{name}: these are no longer in the chapter, and are not used: {keys}."
    shown = {planned.id.lower() for planned in chapters}
    for kind, additions in (("slide", lesson.slides), ("question", lesson.questions)):
        for after in (added.after for added in additions if added.chapter not in shown):
            yield f"The {kind} after {after} is left out, since that chapter is not in the lesson."


def _still_english(lesson: Lesson, chapters: list[PlannedChapter]) -> Iterator[str]:
    lacking = Lacking(translation(lesson.language))
    common = lacking.script(built_in_script("common"))
    left = {"the lesson": ["title"] * bool(common.labels["lesson"] and not lesson.title)}
    names: dict[str, None] = {}
    for planned in chapters:
        if facts := planned.facts:
            script = lacking.script(built_in_script(planned.id))
            left[f"words.{planned.id}"] = _unedited(script, lesson, facts.played)
            reworded = lesson.words.get(planned.id, ScriptEdit()).questions
            written = lacking.questions(planned.id, written_questions(planned.source))
            english = {
                n for n, q in written.items() if _has_words(" ".join([q.ask, *q.choices, *q.why]))
            }
            asked = planned.record(facts).questions if english else []
            left[f"words.{planned.id}.questions"] = [
                each.id for each in asked if each.id in english and each.id not in reworded
            ]
            names |= dict.fromkeys(facts.built_in_names)
    for name in SHARED:
        left[f"words.{name}"] = _unedited(lacking.script(built_in_script(name)), lesson, [])
    # The names that a catalogue leaves alone are meant to stay, as the word map's words are.
    if not chapters[0].setting.idiom.names:
        left["names"] = [name for name in names if _has_words(name)]
    for where, keys in left.items():
        if keys:
            yield f"Still in English, in {where}: {listed(keys, MOST_LISTED)}."


def _unedited(script: Script, lesson: Lesson, played: list[str]) -> list[str]:
    edit = lesson.words.get(script.id, ScriptEdit())
    beats, labels = edit.edited(script, "beats"), edit.edited(script, "labels")
    keys = [key for key in ("title", "summary") if getattr(script, key) and not getattr(edit, key)]
    keys += [
        f"{name}.{part}"
        for name in played
        for part in ("headline", "say")
        if _has_words(getattr(script.beats.get(name), part, ""))
        and getattr(beats.get(name), part, None) is None
    ]
    worded = (name for name, text in script.labels.items() if _has_words(text))
    return keys + [f"labels.{name}" for name in worded if name not in labels]


def _has_words(text: str) -> bool:
    return bool(re.search("[a-z]{2}", re.sub(r"\{\w+\}", "", text)))
