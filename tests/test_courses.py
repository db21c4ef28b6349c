"""A course is one story with its own ending, at either pace."""

import re

import pytest
from staging import Played, planned_chapters, played_through

from pca_explainer.lesson.file import chosen_lesson
from pca_explainer.lesson.plan import make_plan
from pca_scenes.courses import COURSES

TAUGHT_IN = {
    "covariance": {"rotation", "maths"},
    "eigenvector": {"maths"},
    "eigenvalue": {"maths", "components"},
    "standardis": {"scaling"},
    "loading": {"components"},
    "varimax|factor analysis": {"factors"},
    "training|reconstruction error": {"newdata"},
    "cross-validation": {"regression"},
    "SVD|singular": {"svd"},
    "whiten": {"whitening"},
    "t-SNE|kernel|autoencoder": {"beyond"},
}


@pytest.mark.parametrize("course", COURSES)
def test_a_course_uses_no_term_before_the_chapter_that_teaches_it(course):
    *body, ending = planned_chapters(course=course)
    assert [planned.id for planned in (*body, ending)] == list(COURSES[course].chapters)
    last = Played(ending)
    assert last.faults == []
    words = {p.id: " ".join(b.say for b in p.script.beats.values()) for p in body}
    words["takeaways"] = " ".join([last.said, *(t for texts in last.shown.values() for t in texts)])
    for term, teachers in TAUGHT_IN.items():
        first = next((name for name, said in words.items() if re.search(term, said, re.I)), None)
        assert first is None or first in teachers, (term, first)


def test_each_course_sums_up_its_own_chapters():
    said = {}
    for course in COURSES:
        facts = planned_chapters(course=course)[-1].facts
        said[course] = " ".join(text for beat in facts.played for text in facts.sentences(beat))
    for course, term in zip(COURSES, ("Varimax", "training", "SVD"), strict=True):
        assert [name for name in COURSES if term in said[name]] == [course]


def test_a_lesson_files_chapters_keep_the_ending_and_the_flag_replaces_them(tmp_path):
    saved = tmp_path / "lesson.toml"
    saved.write_text('course = "Linear-Algebra"\nchapters = ["svd", "takeaways"]')
    svd, ending = make_plan(chosen_lesson(saved, None)).chapters
    assert svd.id == "svd" and "routes" in ending.facts.played
    plan = make_plan(chosen_lesson(saved, None, course="statistics"))
    assert tuple(planned.id for planned in plan.chapters) == COURSES["statistics"].chapters


def test_the_flag_is_saved_by_init_and_is_refused_beside_chapters(cli, tmp_path):
    assert cli("init", "--course", "linear-algebra", "--pace", "slow", cwd=tmp_path).returncode == 0
    saved = chosen_lesson(tmp_path / "lesson.toml", None)
    assert (saved.course, saved.pace) == ("linear-algebra", "slow")
    refused = cli("render", "idea", "--course", "statistics", cwd=tmp_path)
    assert refused.returncode == 2 and "--course or chapters" in refused.stderr


def test_a_slow_lesson_is_a_quarter_longer_in_its_words_and_its_rests():
    usual, slow = (
        played_through("takeaways"),
        Played(planned_chapters(["takeaways"], pace="slow")[0]),
    )
    assert slow.record.frames / usual.record.frames == pytest.approx(1.25, abs=0.03)
    for beat in slow.record.beats:
        assert beat.end - beat.motion_end >= 1.25 * 1.5 * 30
        assert beat.words == usual.beats[beat.id].words
