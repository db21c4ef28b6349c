"""The maths beyond the fit: views, clouds, choosing k, lines, groups and neighbours."""

import math

import numpy as np
import pytest
from numpy.testing import assert_allclose
from sklearn.decomposition import PCA
from sklearn.linear_model import LinearRegression
from sklearn.neighbors import NearestNeighbors
from staging import correlated

from pca_data.cloud import CloudShape
from pca_data.examples import curl, look_alikes, loose_cloud, two_bands
from pca_data.tables import digits, iris, wine
from pca_data.words import embeddings
from pca_math.choosing import numbers_stored, parallel_analysis, rebuild_errors, rebuilt_partly
from pca_math.dataset import Dataset
from pca_math.fit import covariance, fit_pca
from pca_math.flat_map import FlatMap
from pca_math.groups import separation
from pca_math.lines import feet, misfit, principal_angle, regression_angle
from pca_math.neighbours import false_friends, nearest
from pca_math.pair import Pair
from pca_math.rescaling import Rescaling, scaling_changes_picture
from pca_math.samples import dealt, running_spread
from pca_math.views import ViewPath, principal_view, share_in, unmirrored


def table(values, **more):
    return Dataset("table", values, tuple(map(str, range(values.shape[1]))), **more)


@pytest.mark.parametrize(("tilt", "share"), [(33, 0.927), (10, 0.6), (80, 0.99), (-60, 0.8)])
def test_the_cloud_has_exactly_the_shape_asked_for(tilt, share):
    pair = Pair(CloudShape(tilt, share, points=20, seed=5).dataset())
    assert math.degrees(pair.tilt) == pytest.approx(tilt, abs=1e-9)
    assert pair.fit.shares[0] == pytest.approx(share, abs=1e-12)
    assert np.linalg.det(pair.fit.components) == pytest.approx(1)


@pytest.mark.parametrize("seed", range(40))
def test_the_path_to_the_principal_plane_is_a_smooth_turn_with_no_flip(seed):
    columns = 2 + seed % 6
    start = np.linalg.qr(np.random.default_rng(seed).normal(size=(columns, 2)))[0]
    fit = unmirrored(fit_pca(correlated(40, columns, seed=seed)), start)
    path = ViewPath(start, principal_view(fit))
    views = np.array([path.at(step) for step in np.linspace(0, 1, 101)])
    assert_allclose(views[0], start, atol=1e-9)
    assert_allclose(views[-1], principal_view(fit), atol=1e-9)
    assert_allclose(views.transpose(0, 2, 1) @ views, np.tile(np.eye(2), (101, 1, 1)), atol=1e-9)
    assert np.abs(np.diff(views, axis=0)).max() < 0.05
    assert (np.linalg.det(start.T @ views) > 0).all()
    assert (np.diff([share_in(fit, view) for view in views]) > -1e-12).all()


def test_a_path_between_planes_at_right_angles():
    start, end = np.eye(4)[:, :2], np.eye(4)[:, [3, 2]]
    path = ViewPath(start, end)
    assert_allclose(path.at(1), end, atol=1e-12)
    assert_allclose(path.at(0.4).T @ path.at(0.4), np.eye(2), atol=1e-12)


def test_rescaling_runs_from_the_raw_fit_to_the_standardised_one():
    data = wine()
    rescaling = Rescaling.standardising(FlatMap(data))
    halfway = data.values / np.sqrt(data.values.std(axis=0, ddof=1))
    for amount, values in ((0, data.values), (0.5, halfway)):
        theirs = PCA(2, svd_solver="full").fit(values)
        assert_allclose(rescaling.shares(amount), theirs.explained_variance_ratio_)
        assert_allclose(rescaling.points(amount).var(axis=0, ddof=1), theirs.explained_variance_)
    assert rescaling.shares(1).round(3).tolist() == [0.362, 0.192]
    assert data.features[rescaling.leading_column(0)[0]] == "proline"
    in_grams, factor = rescaling.from_larger_unit()
    assert (factor, data.features[in_grams.leading_column(0)[0]]) == (1000, "magnesium")
    assert_allclose(in_grams.points(1), rescaling.points(0), atol=1e-8)
    assert scaling_changes_picture(data)
    assert not scaling_changes_picture(table(data.values / data.values.std(axis=0) * 7))


@pytest.mark.parametrize(("rows", "columns"), [(12, 300), (3, 2), (40, 2)])
def test_rescaling_starts_at_the_raw_fit_of_any_shape(rows, columns):
    random = np.random.default_rng(rows)
    values = random.normal(size=(rows, columns)) * np.exp(2 * random.normal(size=columns))
    rescaling = Rescaling.standardising(FlatMap(table(values, standardise=True)))
    theirs = PCA(2, svd_solver="full").fit(values)
    assert_allclose(rescaling.points(0).var(axis=0, ddof=1), theirs.explained_variance_)


@pytest.mark.parametrize(("rows", "size"), [(3, 2), (21, 4), (2000, 4)])
def test_small_samples_average_to_the_variance_over_one_fewer(rows, size):
    points = np.random.default_rng(rows).normal(size=(rows, 2))
    points[0] *= 50  # an outlier must get its fair turn
    average = running_spread(dealt(points, size, 20_000))[-1]
    assert average / (size - 1) == pytest.approx(points.var(axis=0, ddof=1).sum(), rel=0.02)


@pytest.mark.parametrize(
    ("data", "keep"),
    [
        (wine(), 3),
        (table(correlated(300, 12, factors=0), standardise=True), 0),
        (table(correlated(40, 400, factors=4), standardise=True), 4),
    ],
)
def test_parallel_analysis_finds_the_real_components(data, keep):
    fit = fit_pca(data.values, standardise=True)
    found = parallel_analysis(data, fit)
    assert found.keep == keep
    assert (parallel_analysis(data, fit).chance == found.chance).all()


def test_rebuild_errors_match_scikit_learn_and_the_dropped_variance():
    values = digits().values
    fit, theirs = fit_pca(values), PCA(10, svd_solver="full").fit(values)
    errors, rebuilt = (
        rebuild_errors(fit, values, values),
        theirs.inverse_transform(theirs.transform(values)),
    )
    assert_allclose(rebuilt_partly(fit, values, 10), rebuilt, atol=1e-8)
    assert errors[10] ** 2 * values.size == pytest.approx(fit.variances[10:].sum() * 1796)
    assert errors[-1] < 1e-9
    assert numbers_stored(fit, 10) == 1797 * 10 + 64 * 10 + 64


def test_each_line_is_best_by_its_own_measure():
    points = loose_cloud()
    slope = LinearRegression().fit(points[:, :1], points[:, 1]).coef_[0]
    assert math.tan(regression_angle(points)) == pytest.approx(slope)
    for upright, best in ((0, principal_angle(points)), (1, regression_angle(points))):
        misfits = [misfit(points, feet(points, best + off, upright)) for off in (-0.01, 0, 0.01)]
        assert np.argmin(misfits) == 1
    assert 0 < regression_angle(points) < principal_angle(points)  # "a flatter line"


def test_the_examples_show_what_the_words_say():
    blob, ring, clumps = map(covariance, look_alikes())
    assert_allclose([ring, clumps], [blob, blob])
    lengths = [np.linalg.norm(np.diff(curl(t)[::10], axis=0), axis=1).sum() for t in (0, 1)]
    assert lengths[0] == pytest.approx(lengths[1], rel=0.05)
    both, classes = np.vstack(two_bands()), np.repeat([0, 1], 75)
    scores = fit_pca(both).transform(both)
    assert separation(scores * (1, 0), classes).verdict == "mixed"
    assert separation(scores * (0, 1), classes).verdict == "separate"


def test_groups_are_judged_by_their_neighbours():
    flat = FlatMap(iris())
    found = separation(flat.points, flat.groups)
    assert (found.verdict, found.apart) == ("one_apart", (0,))
    groups, points = np.repeat([0, 1], 100), correlated(200, 2, factors=0, noise=1)
    verdicts = [
        separation(points + shift * groups[:, None], groups).verdict for shift in (0, 1.2, 9)
    ]
    assert verdicts == ["mixed", "overlap", "separate"]
    # Equal points in a file sorted by group, and one huge group, do not pass for separation.
    assert separation(points.round(), groups).verdict == "mixed"
    assert separation(points, (np.arange(200) < 10).astype(int)).verdict == "mixed"


def test_word_neighbours_match_scikit_learn():
    words = embeddings()
    assert words.values.shape == (30, 384)
    theirs = NearestNeighbors(n_neighbors=29).fit(words.values).kneighbors()[1]
    assert nearest(words.values, words.values[6], 5, [6]) == theirs[6, :5].tolist()
    found = false_friends(words.values, FlatMap(words).points, range(30))
    assert theirs[found.word, found.rank - 1] == found.friend
    assert found.rank > 10
