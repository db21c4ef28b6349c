"""The chapters about a two-column cloud."""

from dataclasses import replace
from itertools import pairwise

import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy.spatial.distance import pdist
from sklearn.decomposition import PCA
from staging import (
    HARD_TABLES,
    SMALL,
    Played,
    correlated,
    in_data_units,
    lesson,
    number,
    planned_chapters,
    played_through,
    shapes,
    watch,
)

from pca_data.cloud import CloudShape
from pca_explainer.lesson.chapters import facts_of
from pca_math.dataset import Dataset
from pca_math.fit import covariance, fit_pca
from pca_math.pair import MOST_SEARCHED
from pca_scenes import catalogue
from pca_scenes.eigen.split import SIDEWAYS
from pca_scenes.rotation.facts import RotationFacts
from pca_stage.drawing.shapes import Curve, Dots, Lines
from pca_stage.script.cloud_facts import CloudFacts
from pca_stage.script.setting import Setting
from pca_stage.script.words import Script

CLOUD_CHAPTERS = [name for name in catalogue.ALL if issubclass(facts_of(name), CloudFacts)]


@pytest.mark.parametrize(
    ("tilt", "share", "points", "trend"),
    [
        (10, 0.6, 20, "loose"),
        (80, 0.99, 2000, "rise"),
        (-45, 0.99, 20, "fall"),
        (-80, 0.6, 150, "loose"),
    ],
)
def test_the_ends_of_the_ranges_keep_layout_and_words(tilt, share, points, trend):
    played = {
        part.id: Played(part)
        for part in planned_chapters(CLOUD_CHAPTERS, tilt=tilt, share=share, points=points, seed=1)
    }
    assert [fault for chapter in played.values() for fault in chapter.faults] == []
    assert trend in played["idea"].beats
    assert f"{tilt:.1f}°".replace("-", "−") in played["idea"].said
    for chapter, beat in (("maths", "same_line"), ("eigen", "converge")):
        assert number(played[chapter].beats[beat].words.split("°")[0].split()[-1]) == tilt
    for beat, name in (("slope", "sideways"), ("too_far", "turn back"), ("peak", "along v")):
        assert any(text.startswith(name) for text in played["eigen"].shown[beat])
    assert f"{points:,} points" in played["rotation"].said
    assert f"{share:.1%}" in played["rotation"].said
    assert ("kept_most" in played["rotation"].beats) == (share > 0.9)


@pytest.mark.parametrize("tilt", [33, 60, -70])
def test_the_turn_is_rigid_and_the_stubs_are_the_residuals(tilt):
    def look(chapter):
        stubs = shapes(chapter, "stubs", Lines)
        return (
            in_data_units(chapter, shapes(chapter, "cloud", Dots)[0].points),
            in_data_units(chapter, stubs[0].segments) if stubs else None,
            [line for line in shapes(chapter, "line", Lines) if line.colour == "pc1"],
        )

    values = CloudShape(tilt=tilt).dataset().values
    seen = watch(planned_chapters(["rotation"], tilt=tilt)[0], look, beats=("turn", "drop"))
    for points, _, _ in seen["turn"]:
        assert_allclose(pdist(points), pdist(values))
        assert np.linalg.det(points.T @ values) > 0  # a mirror image would make this negative
    halfway = seen["turn"][len(seen["turn"]) // 3][0]
    assert abs(covariance(halfway)[0, 1]) > 0.1
    assert_allclose(covariance(seen["turn"][-1][0]), np.diag([3.708, 0.292]), atol=1e-9)

    falling = [(stubs, pc1) for _, stubs, pc1 in seen["drop"] if stubs is not None]
    assert len(falling) > 10
    for stubs, (pc1,) in falling:
        assert_allclose(
            np.diff(stubs, axis=1)[:, 0] @ np.diff(pc1.segments[0], axis=0)[0], 0, atol=1e-5
        )
    lengths = np.linalg.norm(np.diff(falling[-1][0], axis=1)[:, 0], axis=1)
    assert_allclose(lengths, np.abs(fit_pca(values).transform(values)[:, 1]), atol=1e-9)


def test_the_sweep_reads_out_the_shadows_that_are_drawn():
    def look(chapter):
        clouds = [in_data_units(chapter, dots.points) for dots in shapes(chapter, "cloud", Dots)]
        return clouds, [text.content for text in shapes(chapter, "row")]

    seen = watch(planned_chapters(["idea"])[0], look, beats=("sweep",))["sweep"]
    sweeping = [(clouds, row) for clouds, row in seen if len(row) >= 4]
    assert len({row[1] for _, row in sweeping}) > 20
    for (points, shadows), row in sweeping:
        assert number(row[1]) == pytest.approx(covariance(shadows).trace(), abs=0.0051)
        assert number(row[3]) == pytest.approx(((points - shadows) ** 2).sum() / 149, abs=0.0051)


def test_the_short_idea_shows_nothing_that_it_has_not_explained():
    played = Played(planned_chapters(["idea"], short=True)[0])
    everything = " ".join(
        [played.said, *(text for texts in played.shown.values() for text in texts)]
    )
    assert "92.7%" in everything
    assert not [word for word in ("error", "miss", "PC2", "eights") if word in everything]


def test_the_whitening_matrix_is_that_of_the_points_drawn():
    def look(chapter):
        points = in_data_units(chapter, shapes(chapter, "cloud", Dots)[0].points)
        return points, [
            number(s.content) for s in shapes(chapter, "matrix") if hasattr(s, "content")
        ]

    seen = watch(
        planned_chapters(["whitening"])[0], look, beats=("turn", "divide_first", "divide_second")
    )
    for points, matrix in seen["turn"] + seen["divide_first"] + seen["divide_second"]:
        assert_allclose(matrix, covariance(points).ravel(), atol=0.0051)
    assert matrix == [1, 0, 0, 1]


def arrows_drawn(chapter, colour):
    """The tip of each arrow of this colour, from its head."""
    heads = [c for c in shapes(chapter, kind=Curve) if c.colour == colour and len(c.points) == 3]
    return [in_data_units(chapter, head.points[0]) for head in heads if not head.width]


def cross(a, b):
    return a[0] * b[1] - a[1] * b[0]


@pytest.mark.parametrize("shape", [{}, {"tilt": -70, "share": 0.65, "points": 40}])
def test_cv_is_drawn_as_the_variance_along_v_and_a_part_that_points_uphill(shape):
    values = CloudShape(**shape).dataset().values
    matrix = np.cov(values.T)

    def look(chapter):
        (v, *_), (cv,) = arrows_drawn(chapter, "ink"), arrows_drawn(chapter, "points")
        foot = in_data_units(chapter, shapes(chapter, "along", Lines)[0].ends)
        readings = [number(text.content) for text in shapes(chapter, "row")[1::2]]
        return v, cv, foot, arrows_drawn(chapter, SIDEWAYS), readings

    beats = ("climb", "too_far", "peak", "valley")
    seen = watch(planned_chapters(["eigen"], **shape)[0], look, beats=beats)
    for v, cv, foot, sideways, readings in (each for beat in beats for each in seen[beat]):
        variance, part = np.var(values @ v, ddof=1), cv - foot
        assert_allclose([v @ v, *cv, *foot], [1, *matrix @ v, *variance * v], atol=1e-9)
        assert_allclose(readings, [variance, cross(v, part)], atol=0.0051)
        if sideways:
            assert_allclose(sideways, [cv])
            nudged = v + 1e-6 * part / np.linalg.norm(part)
            gain = np.var(values @ nudged, ddof=1) - variance
            assert gain == pytest.approx(2e-6 * np.linalg.norm(part), rel=1e-2)
    for beat, eigenvalue in zip(("valley", "peak"), np.linalg.eigvalsh(matrix), strict=True):
        v, cv, _, sideways, _ = seen[beat][-1]
        assert_allclose(cv, eigenvalue * v, atol=1e-9)
        assert not sideways
    before, after = (cross(*seen[beat][-1][:2]) for beat in ("climb", "too_far"))
    assert before * after < 0


def test_each_round_multiplies_by_c_and_the_last_lies_on_pc1():
    def look(chapter):
        return arrows_drawn(chapter, "residual"), arrows_drawn(chapter, "ink")

    shape = {"tilt": 50, "share": 0.7}
    matrix = np.cov(CloudShape(**shape).dataset().values.T)
    seen = watch(planned_chapters(["eigen"], **shape)[0], look, beats=("converge",))
    trail, (v,) = seen["converge"][-1]
    assert len(trail) > 6
    for before, after in pairwise(trail):
        assert_allclose(after, matrix @ before / np.linalg.norm(matrix @ before), atol=1e-9)
    assert np.degrees(np.arctan2(v[1], v[0])) == pytest.approx(50, abs=0.05)


def test_numbers_fly_from_the_picture_to_their_places_in_the_formulas():
    def look(chapter):
        named = ("callout", "flight", "number")
        return [[(t.content, t.box.centre) for t in shapes(chapter, name)] for name in named]

    matrix = np.cov(CloudShape().dataset().values.T)
    flying = {"variances": matrix.diagonal(), "same_line": np.linalg.eigh(matrix)[1][:, 1]}
    seen = watch(planned_chapters(["maths"])[0], look, SMALL._replace(fps=10), tuple(flying))
    for beat, values in flying.items():
        labels, _, cells = (dict(each) for each in seen[beat][-1])
        for value in np.abs(values):
            (text,) = (cell for cell in cells if abs(number(cell.rstrip("°")) - value) < 0.0051)
            path = [at for _, flights, _ in seen[beat] for name, at in flights if name == text]
            assert np.linalg.norm(labels[text] - cells[text]) > 300
            assert_allclose([path[0], path[-1]], [labels[text], cells[text]], atol=30)


def tricky_table(seed):
    """Copies, ties, near copies and a far point, in tall and wide tables."""
    random = np.random.default_rng(seed)
    rows, columns = [(12, 3), (60, 6), (5000, 4), (40, 600)][seed % 4]
    values = correlated(rows, columns, noise=random.choice([0.02, 0.5, 3]), seed=seed)
    values[:, 0] = [values[:, 0], values[:, 1], -1000 * values[:, 2]][seed % 3]
    if seed % 5 < 2:
        values[random.integers(rows)] *= random.choice([0.3, 1]) * np.sqrt(rows)
    names = tuple(f"m{column}" for column in range(columns))
    return Dataset("table", values + 100, names, standardise=bool(seed % 7 % 2))


def claims_about(table):
    if refusal := RotationFacts.why_not(table):
        return refusal, None
    facts = RotationFacts(Setting(Script.of_scene(catalogue.source("rotation")), data=table))
    numbers = [facts.values.get(name) for name in ("share", "outlier", "total")]
    return (facts.played, sorted(facts.pair.names), numbers), facts


def test_what_rotation_claims_of_a_table_is_true_in_any_order():
    met = set()
    for seed in range(60):
        table, random = tricky_table(seed), np.random.default_rng(seed)
        claims, facts = claims_about(table)
        rows, columns = (random.permutation(size) for size in table.values.shape)
        features = tuple(table.features[column] for column in columns)
        shuffled = replace(table, values=table.values[rows][:, columns], features=features)
        assert claims_about(shuffled)[0] == claims, seed

        strengths = np.abs(np.corrcoef(table.values.T))[np.triu_indices(len(columns), 1)]
        genuine = strengths[(strengths >= 0.5) & (strengths <= 0.995)]
        if facts is None:
            assert not len(genuine) or "main direction" in claims, seed
            met.add("refused")
            continue
        pair = table.values[:, [table.features.index(name) for name in facts.pair.names]]
        if len(genuine) and len(columns) <= MOST_SEARCHED:
            assert abs(np.corrcoef(pair.T)[0, 1]) == pytest.approx(genuine.max())
        pair = (pair - pair.mean(axis=0)) / (pair.std(axis=0) if table.standardise else 1)
        share = PCA(1).fit(pair).explained_variance_ratio_[0]
        farthest = (pair**2).sum(axis=1).max() / (pair**2).sum()
        assert number(facts.values["share"]) == pytest.approx(100 * share, abs=0.051)
        assert ("kept_most" in facts.played) == (share >= 0.85)
        assert ("outlier" in facts.played) == (farthest > max(0.2, 8 / table.rows))
        if "outlier" in facts.played:
            ringed = facts.pair.points[facts.pair.dominant.row]
            assert ringed @ ringed / (facts.pair.fit.total * (table.rows - 1)) == pytest.approx(
                farthest
            )
            assert number(facts.values["outlier"]) == pytest.approx(100 * farthest, abs=0.51)
        if "diagonal_tilt" in facts.played:
            assert_allclose(np.abs(PCA(1).fit(pair).components_), 0.5**0.5)
        met.update(facts.played)
    assert met >= {"refused", "kept_most", "kept_part", "outlier", "diagonal_tilt"}


def test_a_frame_says_when_only_some_points_are_drawn():
    played = lesson(HARD_TABLES["crowded"], ["rotation"])["rotation"]
    assert any("2,000 of 8,000 points drawn" in text for text in played.shown["turn"])
    assert len(played.record.cloud.points) == 2000


@pytest.mark.parametrize(
    ("chapter", "phrases"),
    [
        ("idea", ["33.0°", "92.7%", "7.3%", "0.84 of x"]),
        (
            "maths",
            [
                "3.71",
                "0.29",
                "1.56",
                "averages 12.0",
                "by 4 gives 3.0",
                "by 3 gives 4.0",
                "line at 33.0°",
            ],
        ),
        ("eigen", ["2.96", "3.71", "0.29", "After 4 rounds", "33.0°"]),
        ("rotation", ["92.7%"]),
        ("whitening", ["0.98 and 3.50"]),
    ],
)
def test_known_results_are_said(chapter, phrases):
    for phrase in phrases:
        assert phrase in played_through(chapter).said


def test_two_points_have_one_component():
    played = played_through("maths")
    first, second = played.facts.two_points
    variance = ((first - second) ** 2).sum() / 2
    formula = f'pc1(lambda_1 = "{variance:.2f}") quad pc2(lambda_2 = "0.00")'
    assert formula in played.shown["two_points"]
