"""Every chapter's questions are right on many clouds and tables, and none can be guessed."""

import re
from collections import defaultdict
from dataclasses import replace
from functools import cache

import model_question_checks  # noqa: F401 (it adds to CHECKS)
import numpy as np
import pytest
from numpy import allclose
from question_checks import CHECKS, Case, numbers_in
from staging import HARD_TABLES, correlated, frame, planned_chapters

from pca_explainer.lesson.chapters import facts_of
from pca_explainer.lesson.questions import written_questions
from pca_explainer.tables.options import TableOptions
from pca_explainer.tables.read import read_memory
from pca_scenes import catalogue

ON_THE_CLOUD = ["idea", "maths", "eigen", "rotation", "svd", "whitening"]
CLOUDS = [
    {"tilt": tilt, "share": share, "points": points, "seed": seed}
    for seed, (tilt, share, points) in enumerate(
        [(10, 0.6, 20), (-10, 0.99, 2000), (45, 0.75, 40), (-45, 0.9, 150), (80, 0.99, 20)]
        + [(-80, 0.6, 300), (57, 0.85, 75), (-25, 0.7, 21), (66, 0.95, 500), (-38, 0.99, 33)]
    )
]
UNITS = np.array([1, 300, 0.1, 2, 5])
KINDS = np.where(correlated(80, 5)[:, 0] > 0, "fir", "oak")
TABLES = {name: (table, {}) for name, table in HARD_TABLES.items() if name != "wide"} | {
    "wide": (frame(correlated(12, 150, factors=3, noise=3)), {}),
    "mixed units": (frame(correlated(80, 5) * UNITS, kind=KINDS), {"scale": True}),
    "left raw": (frame(correlated(80, 5, seed=1) * UNITS, kind=KINDS), {"scale": False}),
    "tiny": (frame(correlated(40, 3, seed=2) * 1e-5), {"scale": False}),
    "huge": (frame(correlated(40, 3, seed=3) * 1e7), {"scale": False}),
    "noise": (frame(correlated(50, 6, noise=50, seed=4)), {}),
    "logged": (frame(np.exp(2 * correlated(60, 5, seed=5))), {"transform": "log", "scale": False}),
    "logged and scaled": (
        frame(np.exp(correlated(60, 5, seed=6) * [0.1, 4, 0.2, 0.1, 0.3])),
        {"transform": "log", "scale": True},
    ),
    "colour scale": (frame(correlated(70, 5, seed=7)), {"label": "m0x"}),
    "no covariance": (
        frame(np.array([[x, y] for x in (1.5, 4.5, 9.5) for y in (0.5, 1.5)])),
        {"scale": False},
    ),
    "rotated": (frame(correlated(90, 7, 3, seed=8)), {"rotate": "varimax", "components": 3}),
    "named": (HARD_TABLES["named rows"], {"name": "who"}),
}
LESSONS = ["built in", *(f"cloud {rank}" for rank in range(len(CLOUDS))), *TABLES, "word vectors"]


@cache
def cases(lesson):
    if lesson == "built in":
        chapters = planned_chapters(catalogue.ALL)
    elif lesson.startswith("cloud"):
        chapters = planned_chapters([*ON_THE_CLOUD, "takeaways"], **CLOUDS[int(lesson[6:])])
    else:
        table, options = TABLES.get(lesson, TABLES["wide"])
        reading = read_memory(table, TableOptions(**options))
        if lesson == "word vectors":
            words = tuple(f"word{row}" for row in range(len(table)))
            reading = replace(
                reading, dataset=replace(reading.dataset, names=words, word_vectors=True)
            )
        offered = ["embeddings"] if lesson == "word vectors" else catalogue.ALL
        suited = [name for name in offered if not facts_of(name).why_not(reading.dataset)]
        chapters = planned_chapters(suited, reading)
    return [Case(planned) for planned in chapters]


def reads_as(text, value):
    """To its last digit; a bare zero must be exact."""
    digits, _, power = re.search(r"[\d.,]+(e−?\d+)?", text)[0].partition("e")
    last_digit = 10.0 ** (sum(numbers_in(power)) - len(digits.partition(".")[2]))
    return allclose(numbers_in(text), value, rtol=0, atol=0.51 * last_digit * (text != "0"))


@pytest.mark.parametrize("lesson", LESSONS)
def test_the_right_choice_is_true_and_no_other_is(lesson):
    for case in cases(lesson):
        assert 2 <= len(case.questions) <= 3, case.id
        for question in case.questions:
            found = CHECKS[f"{case.id}_{question.id}"](case)
            for rank, choice in enumerate(question.choices):
                if isinstance(found, dict):
                    (true,) = (holds for phrase, holds in found.items() if phrase in choice.text)
                else:
                    true = reads_as(choice.text, found)
                assert true == (rank == question.answer), (case.id, question.id, choice.text, found)


def every_question():
    return [(case.id, q) for lesson in LESSONS for case in cases(lesson) for q in case.questions]


def test_every_written_question_has_a_check_and_is_asked_with_each_of_its_choices():
    most = defaultdict(int)
    for chapter, question in every_question():
        name = f"{chapter}_{question.id}"
        most[name] = max(most[name], len(question.choices))
    written = {
        f"{chapter}_{name}": len(asking.choices)
        for chapter in catalogue.ALL
        for name, asking in written_questions(catalogue.source(chapter)).items()
    }
    assert most == written and CHECKS.keys() == written.keys()


def test_questions_fit_a_slide_and_each_choice_has_its_own_reason():
    for _, question in every_question():
        texts, reasons = zip(*((c.text, c.why) for c in question.choices), strict=True)
        assert len(question.ask) <= 150 and max(map(len, texts)) <= 50, question
        assert len(set(reasons) - {""}) == len(set(texts)) == len(texts), question
        if all(map(is_number, texts)):
            assert len({numbers_in(text)[0] for text in texts}) == len(texts), question


def is_number(text):
    return re.fullmatch(r"[−\d.,e]+[%°]?", text)


def picks(texts):
    """The choices that each way of guessing would pick."""
    measures = {"place": range(len(texts))}
    if all(map(is_number, texts)):
        measures["size"] = [numbers_in(text)[0] for text in texts]
    else:
        measures["length"] = [len(text) for text in texts]
    for name, values in measures.items():
        low, high = np.equal(values, min(values)), np.equal(values, max(values))
        ways = {f"least {name}": low, f"most {name}": high, f"middle {name}": ~(low | high)}
        yield from ((way, picked) for way, picked in ways.items() if picked.any())


@pytest.mark.parametrize("lessons", [LESSONS[:1], list(TABLES), LESSONS])
def test_no_way_of_guessing_does_much_better_or_worse_than_chance(lessons):
    """A question counts once, however many of these lessons ask it."""
    outcomes = defaultdict(lambda: defaultdict(list))
    for case in (case for lesson in lessons for case in cases(lesson)):
        for question in case.questions:
            for way, picked in picks([choice.text for choice in question.choices]):
                outcomes[way][case.id, question.id].append((picked[question.answer], picked.mean()))
    assert len(outcomes) == 9
    for way, by_question in outcomes.items():
        hits, chances = np.transpose([np.mean(tries, axis=0) for tries in by_question.values()])
        assert abs(hits.sum() - chances.sum()) < 2 * np.sqrt(chances @ (1 - chances)), way


@pytest.mark.parametrize("table", [None, "mixed units", "logged"])
def test_the_short_lesson_keeps_a_question_in_every_chapter(table):
    reading = table and read_memory(TABLES[table][0], TableOptions(**TABLES[table][1]))
    for planned in planned_chapters(None, reading, short=True):
        assert planned.record(planned.facts).questions, planned.id


def test_no_question_names_a_point():
    questions = [question for case in cases("named") for question in case.questions]
    assert any("Student" in str(case.facts.values) for case in cases("named"))
    assert "Student" not in str(questions)


def test_numbers_are_written_in_the_lessons_language():
    (planned,) = planned_chapters(["whitening"], language="de")
    question = next(q for q in planned.record(planned.facts).questions if q.id == "divisor")
    assert question.choices[question.answer].text == "1,93"
