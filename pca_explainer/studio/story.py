"""The lesson as the Story screen shows it: each text with its place in lesson.toml."""

from dataclasses import replace
from typing import Any

from pca_explainer.lesson.chapters import PlannedChapter
from pca_explainer.lesson.edits import ScriptEdit, slides_in, todays_id
from pca_explainer.lesson.fields import Place
from pca_explainer.lesson.model import Lesson
from pca_explainer.lesson.plan import Plan
from pca_explainer.lesson.questions import written_questions
from pca_explainer.lesson.quiz import settle_questions
from pca_explainer.lesson.remarks import remarks
from pca_explainer.lesson.scripts import built_in_script
from pca_explainer.studio.desk import Desk
from pca_explainer.studio.titles import VOICES
from pca_explainer.voice.kokoro import speakers_of
from pca_explainer.voice.voices import default_voice
from pca_stage.script.facts import Facts
from pca_stage.script.language import primary
from pca_stage.script.names import written_names
from pca_stage.script.pacing import Reader, timing
from pca_stage.script.questions import asked
from pca_stage.script.record import Beat, ChapterRecord, Question
from pca_stage.script.words import Script, fill, forms_in, without_cues

View = dict[str, Any]
AFTER_THE_WORDS = 1.0
"""Seconds by which a beat's motion and rest outlast its words, on average."""


def story(desk: Desk) -> View:
    plan = desk.plan()
    facts = [desk.facts(planned) for planned in plan.chapters]
    chapters = zip(plan.chapters, facts, _fair_questions(plan, facts), strict=True)
    return {
        "title": plan.title,
        "chapters": [_chapter(plan.lesson, *each) for each in chapters],
        "names": _names(plan, facts),
        "voices": [{"value": v, "title": t} for v, t in _voices(plan.lesson.language).items()],
        # The table's account has a screen of its own, and unused edits are told by chapter.
        "notes": [*plan.notes_on_data[bool(plan.reading) :], *remarks(plan.lesson, plan.chapters)],
    }


def place_of(lesson: Lesson, script: Script, kind: str, name: str) -> Place:
    """Of a beat's or a label's edit, which may be stored under an id of an earlier release."""
    edits = getattr(lesson.words.get(script.id, ScriptEdit()), kind)
    former = (old for old in reversed(edits) if todays_id(old, script, kind) == name)
    return ("words", script.id, kind, name if name in edits else next(former, name))


def _chapter(lesson: Lesson, planned: PlannedChapter, facts: Facts, fair: list[Question]) -> View:
    original = built_in_script(planned.id, lesson.language)
    slides = slides_in(planned.id, lesson.slides)
    beats = [
        _slide(lesson, name, slides[name])
        if name in slides
        else _beat(lesson, original, facts, name)
        for name in facts.outline
    ]
    return {
        "id": planned.id,
        "title": planned.script.title,
        "originalTitle": original.title,
        "seconds": sum(_seconds(facts, name) for name in facts.played),
        "beats": beats,
        "unused": _unused(lesson, original, facts),
        "questions": [_question(planned, question) for question in fair],
    }


def _beat(lesson: Lesson, original: Script, facts: Facts, name: str) -> View:
    wording, edit = original.beats[name], lesson.words.get(original.id, ScriptEdit())
    place, values = place_of(lesson, original, "beats", name), facts.values_for(name)
    claim, own = wording.claim, facts.script.beats[name]
    alike = [n for n, b in original.beats.items() if n == name or (claim and b.claim == claim)]
    cuts = [n for n, e in edit.edited(original, "beats").items() if n in alike and e.skip]
    only_if_asked = lesson.short and not wording.short
    put_back = {(*place_of(lesson, original, "beats", n), "skip"): None for n in cuts}
    return {
        "id": name,
        "place": place,
        "after": f"{original.id}.{name}",
        "original": {"headline": wording.headline, "say": wording.say},
        "values": {key: values[key] for key in sorted(original.shared_values & values.keys())}
        | forms_in([wording.headline, wording.say, own.headline, own.say], values),
        "state": "plays" if name in facts.played else "cut" if cuts else "spare",
        "putBack": [*(put_back | {(*place, "skip"): False if only_if_asked else None}).items()],
    }


def _unused(lesson: Lesson, original: Script, facts: Facts) -> list[View]:
    """Edited wordings that the data does not bear out, unless the true one is edited too."""
    edits = lesson.words.get(original.id, ScriptEdit()).edited(original, "beats")
    edited = {name: e for name, e in edits.items() if e.headline or e.say or e.audio}
    covered = {original.beats[name].claim for name in edited if name in facts.outline}

    def shown(template: str) -> str:
        return fill(
            without_cues(template), dict.fromkeys(original.shared_values, "…") | facts.values
        )

    return [
        {"headline": shown(beat.headline), "words": shown(edit.say or edit.headline or "")}
        for name, edit in edited.items()
        if (beat := original.beats[name]).claim and beat.claim not in covered
    ]


def _slide(lesson: Lesson, name: str, number: int) -> View:
    place, after = ("slides", number), lesson.slides[number].after
    return {"id": name, "place": place, "after": after, "values": {}, "state": "plays"}


def _seconds(facts: Facts, name: str) -> float:
    """By reading speed."""
    wording = replace(facts.script.beats[name], audio=None)
    setting = facts.setting
    words = timing(wording, facts.sentences(name), setting.language, Reader(), 0, setting.pace)
    return words.end + words.to_think + setting.pace * AFTER_THE_WORDS + wording.pause


def _fair_questions(plan: Plan, all_facts: list[Facts]) -> list[list[Question]]:
    """By chapter: those that are asked, and those that would be if they were not cut."""
    chapters, records = [], []
    for planned, facts in zip(plan.chapters, all_facts, strict=True):
        written = written_questions(planned.source, plan.lesson.language) | {**planned.questions}
        chapters.append(replace(planned, questions=written))
        beats = [
            Beat(id=name, headline="", start=0, motion_end=0, end=0, sentences=[])
            for name in facts.played
        ]
        questions = asked(written, facts, planned.values_for_questions(facts))
        records.append(
            ChapterRecord(id=planned.id, title="", summary="", beats=beats, questions=questions)
        )
    settle_questions(chapters, records)
    return [record.questions for record in records]


def _question(planned: PlannedChapter, question: Question) -> View:
    asking = planned.questions.get(question.id)
    own = bool(asking and asking.teachers)
    place: Place = ("words", planned.id, "questions", question.id)
    if own:
        place = ("questions", int(question.id.removeprefix("own-")) - 1)
    return question.model_dump() | {
        "place": place,
        "own": own,
        "state": "plays" if asking else "cut",
    }


def _voices(language: str) -> dict[object, str]:
    """Those that speak it, the default first."""
    if primary(language) == "en" or not (default := default_voice(language)):
        return VOICES
    speakers: dict[object, str] = {
        f"kokoro:{name}": f"{name[3:].title()}, a {'woman' if name[1] == 'f' else 'man'}"
        for name in speakers_of(primary(language))
    }
    return {default: default, **speakers, "none": VOICES["none"]}


def _names(plan: Plan, facts: list[Facts]) -> list[tuple[str, str]]:
    """Each name that can be replaced, and how it is shown if it is not."""
    names, shown = [], {}
    if plan.reading:
        data = plan.reading.dataset
        names = [data.label, *data.group_names, data.shape_label, *data.shape_names]
        names += [data.title, *data.features, *data.supplementary]
        shown = written_names(data, {})
    built_in = {name for each in facts for name in each.built_in_names}
    translated = facts[0].setting.idiom.names
    shown |= {name: translated[name] for name in (built_in & translated.keys()).difference(names)}
    others = sorted((built_in | plan.lesson.names.keys()).difference(names), key=str.casefold)
    return [(name, shown.get(name, name)) for name in dict.fromkeys(names + others) if name]
