"""The chapter `factors`: what it draws and says, on its own ratings and on a teacher's table."""

from functools import cache

import numpy as np
import pytest
from numpy.testing import assert_allclose
from sklearn.decomposition import FactorAnalysis
from sklearn.linear_model import LinearRegression
from staging import (
    HARD_TABLES,
    SMALL,
    correlated,
    frame,
    in_data_units,
    lesson,
    number,
    played_through,
    shapes,
    watch,
)
from staging import planned_chapters as planned

from pca_data.questionnaire import questionnaire, traits
from pca_explainer.lesson.model import Lesson
from pca_explainer.lesson.plan import make_plan
from pca_explainer.tables.options import TableOptions
from pca_explainer.tables.read import read_memory
from pca_stage.drawing.shapes import Lines
from pca_stage.text.lettering import Text

RATINGS = questionnaire().values
LONG_ITEMS = [
    f"Thinking about the last twelve months, how often have you felt that task {n} was more than "
    "you could manage without help?"
    for n in range(12)
]
TABLES = {
    "ten components of long items": (frame(correlated(150, 12, 10), LONG_ITEMS), 10),
    "three rows": (HARD_TABLES["three rows"], 2),
    "two columns": (HARD_TABLES["two columns"], 2),
    "other scripts": (HARD_TABLES["outlier, other scripts"], 3),
    "wide": (frame(correlated(20, 600, factors=3, noise=3)), 3),
}


@cache
def on_a_table(name):
    table, kept = TABLES[name]
    return lesson(table, ["factors"], rotate="varimax", components=kept)["factors"]


def plan_for(table, **options):
    return make_plan(Lesson(), read_memory(table, TableOptions(**options)))


def columns_of(marks):
    """The numbers in the table's columns of loadings, from left to right."""
    texts = sorted(
        ([s for s in mark if isinstance(s, Text)] for mark in marks), key=lambda t: t[0].x
    )
    return np.array([[number(text.content) for text in column[1:]] for column in texts]).T


def test_as_the_axes_turn_the_table_reads_the_arrows_off_them():
    def look(chapter):
        axes = [s.segments[0] for s in shapes(chapter, "axes", Lines) if not s.dashed]
        columns = [column.shapes() for column in chapter.rows.columns]
        return in_data_units(chapter, np.array(axes)[:, 1]), columns_of(columns)

    variances, vectors = np.linalg.eigh(np.corrcoef(RATINGS.T))
    arrows = (vectors * np.sqrt(variances))[:, :-3:-1]
    arrows *= np.sign(arrows[np.abs(arrows).argmax(axis=0), [0, 1]])
    seen = watch(planned(["factors"])[0], look, SMALL._replace(fps=2), ["turn"])["turn"]
    for axes, written in seen:
        assert_allclose(axes @ axes.T, np.eye(2), atol=1e-9)
        assert_allclose(written, arrows @ axes.T, atol=0.0051)
    assert len({axes[0, 0].round(4) for axes, _ in seen}) > 4


def test_what_is_said_of_the_simulated_ratings_is_so():
    played = played_through("factors")
    first, last = (columns_of(played.marks[beat]["loadings"]) for beat in ("contrast", "names"))
    assert (
        first[:, 0].min() > 0.5 and (first[:, 1] > 0.25).sum() == (first[:, 1] < -0.25).sum() == 3
    )
    assert last.max(axis=1).min() > 0.7 and np.abs(last).min(axis=1).max() < 0.3
    # RC1 is named teaching, which is the first trait.
    by_trait = np.corrcoef(RATINGS.T, traits().T)[:6, 6:]
    assert_allclose(by_trait.argmax(axis=1), last.argmax(axis=1))
    assert all(any("Simulated" in text for text in shown) for shown in played.shown.values())

    model = FactorAnalysis(2, svd_method="lapack").fit(RATINGS / RATINGS.std(axis=0))
    expected = {
        "by_pca": np.linalg.eigvalsh(np.corrcoef(RATINGS.T))[-2:].sum() / 6,
        "by_model": 1 - model.noise_variance_.mean(),
        "in_truth": LinearRegression().fit(traits(), RATINGS).score(traits(), RATINGS),
    }
    for name, share in expected.items():
        assert number(played.facts.values[name]) == pytest.approx(share, abs=0.006)
    assert abs(expected["by_model"] - expected["in_truth"]) < 0.02
    assert (played.facts.after.communalities > played.facts.truth).all()


@pytest.mark.parametrize("name", TABLES)
def test_a_teachers_items_are_laid_out_and_the_last_table_is_the_handouts(name):
    played, kept = on_a_table(name), TABLES[name][1]
    assert played.faults == [] and played.facts.own_data and "simulated" not in played.said
    assert sum(beat.startswith("rc") for beat in played.beats) == min(kept, 8)
    assert ("pairs" in played.beats) == (kept > 2)
    printed = played.record.loadings
    assert np.shape(printed.values) == (min(printed.features, 200), kept)
    assert_allclose(np.square(printed.values).sum(axis=1), printed.communalities, atol=1e-5)
    for row in columns_of(played.marks["sorted"]["loadings"]):
        assert np.abs(np.array(printed.values)[:, :8] - row).max(axis=1).min() < 0.0051


def test_the_handout_has_long_items_whole():
    assert sorted(on_a_table("ten components of long items").record.loadings.items) == sorted(
        LONG_ITEMS
    )


def test_only_rotate_adds_the_chapter_and_it_needs_two_components():
    table = frame(correlated(80, 6))
    plain, turned = (plan_for(table, components=2, rotate=how) for how in (None, "varimax"))
    ids = [chapter.id for chapter in plain.chapters]
    assert [chapter.id for chapter in turned.chapters] == [*ids[:-1], "factors", "findings"]
    assert "factors" not in str(plain.notes_on_data)
    one = plan_for(table, components=1, rotate="varimax")
    assert [chapter.id for chapter in one.chapters] == ids
    assert "factors is left out: varimax needs two components" in str(one.notes_on_data)
