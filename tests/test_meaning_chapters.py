"""The chapters that read a table's components."""

import re

import numpy as np
import pytest
from numpy.testing import assert_allclose
from staging import (
    HARD_TABLES,
    correlated,
    frame,
    lesson,
    of_kind,
    planned_chapters,
    play,
    played_through,
    shapes,
    watch,
)

from pca_data.tables import wine
from pca_explainer.tables.options import TableOptions
from pca_explainer.tables.read import read_memory
from pca_math.fit import fit_pca
from pca_stage.drawing.shapes import Curve, Dots
from pca_stage.film.check import layout_faults, shortened_texts
from pca_stage.framing import ORIGIN
from pca_stage.text.lettering import Text


@pytest.mark.parametrize("seed", [None, 0, 1])
def test_the_biplot_and_the_circle_draw_every_column_that_was_named(seed):
    if seed is None:
        played = played_through("components")
    else:
        names = [f"{letter}{letter}x" for letter in "abcdefghijklmnopqrst"]
        played = lesson(frame(correlated(60, 20, seed=seed), names), ["components"])["components"]
    said = " ".join(played.beats[played.facts.wording(f"pc{k}_meaning")].words for k in (1, 2))
    named = {n for n in played.facts.data.features if re.search(rf" {n}(?=[,.]| and)", said)}
    assert len(named) > 4 and played.faults == []
    assert named <= set(played.shown["biplot"]) & set(played.shown["loadings"])


def test_ratings_are_drawn_as_discs_whose_areas_count_them():
    values = np.clip((correlated(300, 4, factors=1, noise=0.3) + 3).round(), 1, 5)
    played = lesson(frame(values), ["intro", "rotation", "projection"])
    for chapter, beat, axes in [
        ("intro", "two_columns", ("x", "y")),
        ("rotation", "pair", ("x", "y")),
        ("projection", "two_columns", ("first", "second")),
    ]:
        part = played[chapter]
        columns = [part.facts.values[axis] for axis in axes]
        counts = frame(values).value_counts(columns).to_numpy()
        counts = counts[counts > 1]
        discs = min(of_kind(Dots, part.shapes[beat]), key=lambda dots: len(dots.points))
        assert_allclose(discs.radius**2 / discs.radius.max() ** 2, counts / counts.max())
        assert any(f"points, up to {counts.max()}" in text for text in part.shown[beat])
        assert part.faults == []


def test_long_items_are_said_whole_and_any_that_is_cut_is_marked():
    items = [
        f"Mis amigos son mucho mejores que yo en {what} cuando hay que entregar un trabajo largo"
        for what in ("SPSS", "estadística", "álgebra", "cálculo", "física", "química")
    ]
    reading, marked = read_memory(frame(correlated(50, 6), items), TableOptions()), []

    def look(chapter, beat):
        assert "…" not in beat.words and layout_faults(chapter.mobjects) == []
        cut = [t.content for t in shapes(chapter, kind=Text) if "…" in t.content and t.alpha]
        marked.extend(cut)
        assert [fault.what.split("'")[1] for fault in shortened_texts(chapter.mobjects)] == cut

    for part in planned_chapters(None, reading):
        play(part, on_beat=look)
    for text in marked:  # one run of whole words
        assert any(f" {text.strip('…')} " in f" {item} " for item in items), text
    assert marked


def test_every_component_that_the_teacher_keeps_is_shown():
    played = lesson(frame(correlated(60, 14, factors=3)), ["components"], components=12)
    part = played["components"]
    assert part.faults == [] and "we keep 12" in part.said and "up to PC12" in part.said
    weights = fit_pca(part.facts.data.values, standardise=part.facts.data.standardise).components
    for k in range(3, 11):
        assert f"{weights[k - 1].max():.2f}" in part.shown[f"pc{k}"]
        assert any(text.startswith(f"↑ PC{k}") for text in part.shown[f"pc{k}"])


def test_the_arrows_fly_from_the_weights_to_the_correlations_and_the_cloud_goes_round():
    def look(chapter):
        tips = np.array([head.points[0] for head in shapes(chapter, "arrows", Curve)])
        dots = [dots.points for dots in shapes(chapter, "cloud", Dots)]
        return chapter, tips, dots, chapter.plane.pixels(ORIGIN)

    seen = watch(
        planned_chapters(["components"])[0], look, beats=["biplot", "loadings", "scramble"]
    )
    data = wine()
    fit = fit_pca(data.values, standardise=True)
    chapter, tips, _, origin = seen["biplot"][-1]
    columns = chapter.facts.arrows
    zooms = (tips - origin) * (1, -1) / fit.components[:2, columns].T
    assert zooms.min() > 0 and np.ptp(zooms) < 1e-6 * zooms.min()

    circle, tips = chapter.arrows.circle, seen["loadings"][-1][1]
    correlations = np.corrcoef(data.values.T, fit.transform(data.values, 2).T)[columns, -2:]
    assert_allclose((tips - circle.pixels(ORIGIN)) * (1, -1) / circle.framing().scale, correlations)

    clouds = [np.vstack(dots) for _, _, dots, _ in seen["scramble"] if dots]
    before, after = (cloud.var(axis=0) for cloud in (clouds[0], clouds[-1]))
    assert before[0] / before[1] == pytest.approx(fit.variances[0] / fit.variances[1])
    assert after[0] / after[1] == pytest.approx(1, abs=0.3)


def test_a_table_with_everything_is_laid_out_and_published():
    values = correlated(40, 12, factors=3, noise=0.2)
    table = frame(
        values,
        [f"how strongly do you agree with statement {letter}" for letter in "ABCDEFGHIJKL"],
        age=50 + 9 * values[:, 0],
        mark=values[:, 3] + values[:, 7] ** 3,
        site=["north", "south"] * 20,
        who=[f"Pupil number {row}" for row in range(40)],
    )
    options = {"label": "age", "shape": "site", "supplementary": ["mark"], "name": "who"}
    played = lesson(table, ["components", "findings"], **options)
    assert [part.faults for part in played.values()] == [[], []]
    assert {"supplementary", "pc3"} <= played["components"].beats.keys()
    for part in played.values():
        figure, on_screen = part.record.map, {text for beat in part.shown.values() for text in beat}
        assert figure.levels and figure.shapes and all(figure.meanings)
        assert set(figure.names.values()) <= on_screen and figure.names


def test_a_unit_is_shown_only_beside_numbers_that_are_in_it():
    table = frame(correlated(40, 3) * [1, 900, 1], ["wing_mm", "mass_g", "run_100_m"])
    played = lesson(table, ["intro", "rotation", "scaling"], scale=True)
    for chapter, beat, raw in [
        ("intro", "table_pairs", True),
        ("scaling", "spreads", True),
        ("scaling", "standardised", False),
    ]:
        names = {"wing (mm)", "mass (g)"} if raw else {"wing", "mass"}
        assert names | {"run 100 (m)"} <= set(played[chapter].shown[beat])
    assert not {"wing (mm)", "mass (g)"} & set(played["rotation"].shown["turn"])


def test_a_weight_of_nothing_is_not_called_heavy():
    played = lesson(frame(correlated(40, 3) * [1000, 1, 1]), ["components"], scale=False)
    assert played["components"].beats["pc1_alone"].headline == "PC1 leans on m0x"
    assert "pc2_empty" in lesson(HARD_TABLES["on a line"])["components"].beats


@pytest.mark.parametrize(
    ("chapter", "phrases"),
    [
        ("scaling", ["99.8%", "proline", "36.2%", "19.2%", "separate well"]),
        (
            "components",
            [
                "parallel analysis, keeps 3",
                "standardised value",
                "high in flavanoids",
                "high in colour intensity, alcohol",
            ],
        ),
    ],
)
def test_known_results_are_said(chapter, phrases):
    for phrase in phrases:
        assert phrase in played_through(chapter).said
