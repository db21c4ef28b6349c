"""A lesson asks only what it has taught, credits its data, and can be followed unseen."""

import tomllib
from collections import Counter
from functools import cache

import pytest
from PIL import Image
from staging import planned_chapters
from test_questions import LESSONS, TABLES, cases

from pca_data import tables
from pca_explainer.lesson.chapters import facts_of
from pca_explainer.lesson.questions import written_questions
from pca_explainer.lesson.quiz import settle_questions
from pca_explainer.lesson.scripts import built_in_script
from pca_explainer.publish.manifest import Manifest
from pca_explainer.tables.options import TableOptions
from pca_explainer.tables.read import read_memory
from pca_scenes import catalogue
from pca_stage.script.record import Beat


def settled(chapters=None, reading=None, **options):
    """By chapter, the records as a render leaves them, but for their times."""
    planned = planned_chapters(chapters, reading, **options)
    records = [chapter.record(chapter.facts) for chapter in planned]
    for chapter, record in zip(planned, records, strict=True):
        timeless = {"headline": "", "start": 0, "motion_end": 0, "end": 0, "sentences": []}
        record.beats = [Beat(id=name, **timeless) for name in chapter.facts.played]
    settle_questions(planned, records)
    return {record.id: record for record in records}


def kinds(record):
    return {q.id: "predicted" if q.prediction else "scored" for q in record.questions}


@cache
def table():
    return read_memory(TABLES["mixed units"][0], TableOptions(scale=True))


def cut(chapter, *beats):
    return {chapter: {"beats": {beat: {"skip": True} for beat in beats}}}


def test_a_question_is_scored_predicted_or_dropped_by_when_its_answer_comes():
    assert kinds(settled(["idea"])["idea"]) == {
        "trade": "predicted",
        "peak": "scored",
        "one_number": "predicted",
    }
    assert "trade" not in kinds(settled(["idea"], words=cut("idea", "pythagoras"))["idea"])
    assert kinds(settled(["scaling", "takeaways"])["takeaways"])["units"] == "scored"
    for chapters in (["takeaways"], ["takeaways", "scaling"]):
        assert "units" not in kinds(settled(chapters)["takeaways"])


def test_a_tables_lesson_does_not_ask_of_the_mirrored_map_but_one_with_svd_does():
    assert "mirror" not in kinds(settled(None, table())["findings"])
    assert kinds(settled(["svd", "findings"], table())["findings"])["mirror"] == "scored"


@pytest.mark.parametrize("own_data", [False, True])
def test_the_short_lesson_still_has_scored_questions(own_data):
    records = settled(None, table() if own_data else None, short=True).values()
    assert sum(kind == "scored" for record in records for kind in kinds(record).values()) >= 5


def test_a_teachers_own_question_is_scored_and_keeps_its_letters():
    own = {"after": "rotation.turn", "ask": "Which?", "choices": ["x", "y", "z"], "answer": "A"}
    record = settled(["rotation"], questions=[own] * 3)["rotation"]
    theirs = [q for q in record.questions if q.ask == "Which?"]
    assert [(q.answer, q.choices[0].text, q.prediction) for q in theirs] == [(0, "x", False)] * 3


def test_a_teachers_question_is_asked_over_a_picture_and_never_over_their_text(tmp_path):
    def asked_after(place, slide, **options):
        own = {"after": place, "ask": "Which?", "choices": ["x", "y"], "answer": "A"}
        record = settled(["rotation"], questions=[own], slides=[slide], **options)["rotation"]
        (theirs,) = (q for q in record.questions if q.ask == "Which?")
        beats = [beat.id for beat in record.beats]
        return beats.index(theirs.after) - beats.index("slide-1")

    assert asked_after("rotation", {"after": "rotation", "text": "For next week"}) == -1
    cut = {"rotation": {"beats": {"turn": {"skip": True}}}}
    assert (
        asked_after("rotation.turn", {"after": "rotation.ask_turn", "text": "x"}, words=cut) == -1
    )
    Image.new("RGB", (8, 8)).save(tmp_path / "photo.png")
    assert asked_after("rotation", {"after": "rotation", "picture": tmp_path / "photo.png"}) == 0


@pytest.mark.parametrize("own_data", [False, True])
def test_the_right_letters_are_balanced_and_stay_with_their_choices(own_data):
    reading = table() if own_data else None
    questions = [q for record in settled(None, reading).values() for q in record.questions]
    for group in (questions, [q for q in questions if not q.prediction]):
        for size in (3, 4):
            letters = Counter(q.answer for q in group if len(q.choices) == size)
            counts = [letters[letter] for letter in range(size)]
            assert max(counts) - min(counts) <= 1
    unsettled = [q for p in planned_chapters(None, reading) for q in p.record(p.facts).questions]
    right = {q.ask: q.choices[q.answer] for q in unsettled}
    assert len(questions) > 10 and all(q.choices[q.answer] == right[q.ask] for q in questions)


@pytest.mark.parametrize("chapter", catalogue.ALL)
def test_what_teaches_a_question_and_what_is_described_are_beats(chapter):
    def names(chapter):
        beats = built_in_script(chapter).beats
        return {*beats, *(beat.claim for beat in beats.values())}

    for asking in written_questions(catalogue.source(chapter)).values():
        for other, _, beat in (name.rpartition(".") for name in asking.taught_by):
            assert beat in names(other or chapter)
    labels = built_in_script(chapter).labels
    assert {n.removeprefix("picture_") for n in labels if n.startswith("picture_")} <= names(
        chapter
    )


@pytest.mark.parametrize("lesson", LESSONS)
def test_each_picture_of_a_question_or_the_handout_is_described(lesson):
    for case in cases(lesson):
        text = catalogue.file(case.id, "handout.toml").read_text(encoding="utf-8")
        chosen, beats = set(tomllib.loads(text)["pictures"]), case.facts.script.beats
        printed = {beat for beat in case.facts.played if {beat, beats[beat].claim} & chosen}
        wanted = printed | {question.after for question in case.questions}
        assert wanted - case.descriptions.keys() == set(), case.id


@pytest.mark.parametrize("chapter", catalogue.ALL)
def test_a_chapter_credits_the_tables_that_it_reads(chapter, monkeypatch):
    read, reader = set(), tables.read_labelled

    def noting(name, *more, **options):
        read.add(name.removesuffix(".csv"))
        return reader(name, *more, **options)

    own = None if facts_of(chapter).why_not(table().dataset) else table()
    built_in, on_a_table = (planned_chapters([chapter], reading)[0] for reading in (None, own))
    monkeypatch.setattr(tables, "read_labelled", noting)
    assert not own or (on_a_table.facts.own_data and not read)
    assert built_in.facts and read == set(catalogue.COURSE[chapter].credits)


def test_a_render_marks_predictions_and_describes_pictures(rendered):
    rotation = Manifest.load(rendered).chapters[0]
    assert kinds(rotation)["total"] == "predicted" and kinds(rotation)["residual"] == "scored"
    assert "cloud" in rotation.descriptions["stubs"]
