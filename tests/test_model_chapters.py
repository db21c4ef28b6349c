"""`newdata` and `regression`: their maths, words and pictures against scikit-learn."""

import numpy as np
import pytest
from model_question_checks import flower_model, on_components
from numpy.testing import assert_allclose
from question_checks import IRIS
from scipy.spatial.distance import pdist
from sklearn.cross_decomposition import PLSRegression
from sklearn.datasets import load_wine
from sklearn.decomposition import PCA
from sklearn.linear_model import LinearRegression, Ridge
from sklearn.model_selection import PredefinedSplit, cross_val_score
from sklearn.pipeline import make_pipeline
from staging import correlated, number, of_kind, played_through

from pca_math import regression
from pca_math.fit import fit_pca
from pca_math.held_out import reconstruction_errors, split
from pca_stage.drawing.shapes import Curve, Dots, Lines


def their_errors(training, values):
    """Over N − 1, as ours are."""
    scaler, pca = flower_model(training)
    x = scaler.transform(values)
    misses = x - pca.inverse_transform(pca.transform(x))
    return np.linalg.norm(misses, axis=1) * np.sqrt(1 - 1 / len(training))


def their_fold_errors(values, outcome, folds, k):
    scoring = {"cv": PredefinedSplit(folds), "scoring": "neg_mean_squared_error"}
    return -cross_val_score(on_components(k), values, outcome, **scoring)


@pytest.mark.parametrize("seed", range(3))
def test_the_maths_agrees_on_tables_in_any_units(seed):
    table = correlated(31, 5, seed=seed) * [1, 300, 0.1, 2, 5] + [0, 1e4, -3, 7, 0]
    values, outcome = table[:, :4], table[:, 4]
    training, test = split(31, 20, seed)
    assert sorted([*training, *test]) == list(range(31)) and len(training) == 20
    fit = fit_pca(values[training], standardise=True)
    assert_allclose(
        reconstruction_errors(fit, values[test], 2), their_errors(values[training], values[test])
    )

    (counts,) = regression.resamples(31, 1, seed)
    drawn = np.repeat(np.arange(31), counts.astype(int))
    assert len(drawn) == 31 and counts.max() > 1
    ridge = Ridge(alpha=2).fit(values[drawn], outcome[drawn])
    assert_allclose(
        regression.least_squares(values, outcome, counts, 2)(values), ridge.predict(values)
    )

    folds = np.arange(31) % 3
    errors = regression.errors_by_fold(values, outcome, folds)
    assert_allclose(errors[:, seed], their_fold_errors(values, outcome, folds, seed + 1))
    weights = PLSRegression(1, scale=False).fit(values, outcome).x_weights_[:, 0]
    assert abs(regression.pls_direction(values, outcome) @ weights) == pytest.approx(1)


def test_the_new_flowers_sums_come_out_in_the_digits_shown():
    played = played_through("newdata")
    facts, shown = played.facts, played.shown["land"]

    def row(name):
        return np.array([number(text) for text in shown[shown.index(name) + 1 :][:4]])

    scaler, pca = flower_model(facts.training)
    assert_allclose(row("mean"), scaler.mean_, atol=0.005)
    assert_allclose(row("scale"), facts.training.std(axis=0, ddof=1), atol=0.005)
    assert row("new flower").tolist() in facts.test.tolist()
    assert row("new flower").tolist() not in facts.training.tolist()
    assert_allclose(row("centred"), row("new flower") - row("mean"))
    assert_allclose(row("standardised"), row("centred") / row("scale"), atol=0.005)
    for rank, weights in enumerate(pca.components_, start=1):
        assert_allclose(row(f"PC{rank} weights"), weights, atol=0.005)
        score = row("standardised") @ row(f"PC{rank} weights")
        assert f"→ {score:.2f}" in shown and f"{score:.2f}" in played.beats["land"].words


def training_dots(played, beat):
    return of_kind(Dots, played.marks[beat]["cloud"][0])[0].points


def test_new_flowers_leave_the_map_still_and_a_new_fit_does_not():
    played = played_through("newdata")
    facts, drawn = played.facts, training_dots(played, "freeze")
    assert_allclose(training_dots(played, "rest"), drawn)
    ratios = pdist(drawn) / (pdist(flower_model(facts.training).transform(facts.training)) + 1e-12)
    assert np.median(ratios) == pytest.approx(ratios.max())
    small = facts.test[facts.small]
    assert small[:, 2].max() < facts.test[~facts.small, 2].min()
    for ours, values in ((facts.refitted, IRIS), (facts.small_alone, small)):
        theirs = flower_model(values).transform(values) * np.sqrt(1 - 1 / len(values))
        assert_allclose(np.abs(ours), np.abs(theirs))


def test_heights_are_errors_and_the_line_catches_what_the_code_does():
    played = played_through("newdata")
    facts = played.facts
    usual, test = (their_errors(facts.training, rows) for rows in (facts.training, facts.test))
    (odd,), line = their_errors(facts.training, facts.odd[None]), np.quantile(usual, 0.95)
    heights = training_dots(played, "line")[:, 1]
    slope, floor = np.polyfit(usual, heights, 1)
    assert_allclose(heights, floor + slope * usual)
    (dashed,) = of_kind(Curve, played.marks["line"]["curve"][0])
    assert_allclose(dashed.points[:, 1], floor + slope * line)
    assert odd > 2 * max(usual.max(), test.max())
    assert f"reconstruction error: {odd:.2f} (standardised)" in played.shown["stub"]
    crossing = (test > line).sum()
    assert f"{crossing} of the 60" in played.said
    assert len(played.marks["run"]["rings"][0]) == crossing
    assert f"→ {crossing + 1}" in played.shown["run"]


def test_the_slopes_swing_until_pc2_is_dropped():
    played = played_through("regression")
    facts, said = played.facts, played.said.replace("−", "-")
    sides, age, pca = facts.sides, facts.age, PCA(1).fit(facts.sides)
    plain = [LinearRegression().fit(sides, age, counts) for counts in facts.counts]
    slopes = np.array([model.coef_ for model in plain])
    on_pc1 = [LinearRegression().fit(pca.transform(sides), age, c).coef_ for c in facts.counts]
    steady = on_pc1 @ pca.components_
    ages, odd = np.transpose([model.predict(facts.new_leaves) for model in plain])
    assert f"from {min(odd):.0f} to {max(odd):.0f} days" in said and np.ptp(odd) > 4 * np.ptp(ages)
    assert f"adds {slopes[0, 0]:.1f} days" in said and f"adds {slopes[0, 1]:.1f}." in said
    assert f"from {slopes[:, 1].min():.1f} to {slopes[:, 1].max():.1f}" in said
    assert slopes[:, 1].min() < 0 < slopes[:, 1].max() and np.corrcoef(slopes.T)[0, 1] < -0.9
    assert f"between {min(ages):.0f} and {max(ages):.0f} days" in said
    assert f"between {steady[:, 1].min():.1f} and {steady[:, 1].max():.1f}" in said
    for beat, expected in (("swing", slopes), ("still", steady)):
        for gauge, column in zip(played.marks[beat]["gauge"], expected.T, strict=False):
            axis, _, ticks = of_kind(Lines, gauge)
            drawn = np.interp(ticks.starts[:, 0], axis.segments[0, :, 0], (-6, 6))
            assert_allclose(drawn, column)


def test_k_is_where_scikit_learns_curve_is_lowest():
    played = played_through("regression")
    facts = played.facts
    assert all(wine in load_wine().data.tolist() for wine in facts.wines.tolist())
    alcohol, others = facts.wines[:, 0], facts.wines[:, 1:]
    errors = [their_fold_errors(others, alcohol, facts.folds, k).mean() for k in range(1, 13)]
    assert_allclose(facts.errors, errors)
    assert f"lowest with {np.argmin(errors) + 1} components" in played.said
    assert errors[-1] > 1.2 * min(errors) and (np.diff(facts.training_errors) < 0).all()
    whole = LinearRegression().fit(others, alcohol).predict(others)
    assert facts.training_errors[-1] == pytest.approx(np.mean((whole - alcohol) ** 2))


def test_each_method_explains_as_much_shade_as_is_shown():
    played = played_through("regression")
    sides, shade = played.facts.sides, played.facts.shade
    models = {
        "fails": make_pipeline(PCA(1), LinearRegression()),
        "smallest": LinearRegression(),
        "ridge": Ridge(alpha=3),
        "pls": PLSRegression(1, scale=False),
    }
    for beat, model in models.items():
        assert f"{model.fit(sides, shade).score(sides, shade):z.0%}" in played.shown[beat]
    assert "0%" in played.shown["fails"]
    pc2 = PCA().fit(sides).components_[1]
    kept = (models["ridge"].coef_ @ pc2) / (models["smallest"].coef_ @ pc2)
    assert f"here, to {kept:.0%}" in played.said
