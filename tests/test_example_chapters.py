"""The chapters that are about examples of their own."""

import math
from types import SimpleNamespace

import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy.sparse.csgraph import connected_components
from scipy.spatial.distance import cdist, pdist
from sklearn.decomposition import PCA
from sklearn.linear_model import LinearRegression
from sklearn.neighbors import NearestNeighbors
from staging import number, of_kind, played_through

from pca_data.examples import curl, look_alikes, loose_cloud, two_bands, two_rings
from pca_data.pictures import cat
from pca_data.tables import digits
from pca_data.words import embeddings
from pca_math.choosing import numbers_stored, rebuild_errors, rebuilt_partly
from pca_math.fit import covariance, fit_pca
from pca_math.flat_map import FlatMap
from pca_math.groups import meetings
from pca_math.lines import feet, misfit, principal_angle, regression_angle
from pca_math.neighbours import false_friends, nearest
from pca_scenes.beyond.fits import GAMMA, tsne_map
from pca_stage.drawing.shapes import Curve, Dots, Lines, Photograph, Pixels, Stencils
from pca_stage.layout import STAGE, Box
from pca_stage.text.lettering import Text


def drawn(name):
    """The facts; and at the end of each beat, its texts and the shapes of each mark, by name."""
    played = played_through(name)
    return played.facts, {
        beat: SimpleNamespace(texts=played.shown[beat], all=played.shapes[beat], marks=marks)
        for beat, marks in played.marks.items()
    }


def groups_in(mark):
    return [dots.points for dots in of_kind(Dots, mark)]


def assert_same_shape(pixels, points):
    """Equal but for a shift, a turn and one scale."""
    seen, true = pdist(pixels), pdist(points)
    assert_allclose(seen / seen.max(), true / true.max(), atol=1e-6)


def test_every_word_is_labelled_on_both_maps():
    shown = played_through("embeddings").shown
    for beat in ("map", "vector_map_poor"):
        assert {"king", "queen", "shovel", "rice"} <= set(shown[beat])
    assert len(played_through("embeddings").record.map.names) == 30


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
    for view, how in (((1, 0), "mixed"), ((0, 1), "apart")):
        assert meetings({c: scores[classes == c] * view for c in (0, 1)}) == {(0, 1): how}


def test_word_neighbours_match_scikit_learn():
    words = embeddings()
    assert words.values.shape == (30, 384)
    theirs = NearestNeighbors(n_neighbors=29).fit(words.values).kneighbors()[1]
    assert nearest(words.values, words.values[6], 5, [6]) == theirs[6, :5].tolist()
    found = false_friends(words.values, FlatMap(words).points, range(30))
    assert theirs[found.word, found.rank - 1] == found.friend
    assert found.rank > 10


def test_known_results_are_said():
    for phrase in ("384", "do we get queen"):
        assert phrase in played_through("embeddings").said


def test_each_job_fills_the_stage_in_its_turn():
    ends = drawn("takeaways")[1]
    for job in ("compress", "visualise", "decorrelate"):
        (cloud,) = ends[job].marks["cloud"]
        assert Box.around(np.vstack(groups_in(cloud))).width > STAGE.width / 2
    (cloud,) = ends["decorrelate"].marks["cloud"]
    assert np.corrcoef(cloud[0].points.T)[0, 1] == pytest.approx(0, abs=1e-9)

    (noisy,), (cleaned,) = ends["denoise"].marks["curve"]
    wave = np.sin(4 * drawn("takeaways")[0].times)
    off = [
        np.std(y - np.polyval(np.polyfit(wave, y, 1), wave))
        for y in (noisy.points[:, 1], cleaned.points[:, 1])
    ]
    assert off[1] < off[0] / 5


def test_the_closing_card_centres_turns_and_drops_one_cloud():
    card = drawn("takeaways")[1]["start_here"]
    centred, turned, dropped = (cloud[0].points for cloud in card.marks["cloud"])
    across, up = (line[0].segments[0] for line in card.marks["line"][:2])
    assert_allclose(centred.mean(axis=0), (up[0, 0], across[0, 1]), atol=1e-3)
    assert_allclose(pdist(turned), pdist(centred))
    assert_allclose(np.diff(dropped[:, 0]), np.diff(turned[:, 0]), atol=1e-9)
    assert np.ptp(dropped[:, 1]) < 1e-9
    assert (
        f"{dropped.var(axis=0).sum() / centred.var(axis=0).sum():.1%} of variance kept"
        in card.texts
    )


def rings_in(end):
    even, inner, odd = groups_in(end.marks["rings"][0])
    return inner, np.insert(even, np.arange(len(odd)) + 1, odd, axis=0)


def test_the_rings_rise_by_their_kernel_scores_and_the_cut_parts_them():
    ends = drawn("beyond")[1]
    points = np.vstack(two_rings())
    centring = np.eye(len(points)) - 1 / len(points)
    similarity = centring @ np.exp(-GAMMA * cdist(points, points) ** 2) @ centring
    scores = np.linalg.eigh(similarity).eigenvectors[:, -1]

    inner, outer = rings_in(ends["parted"])
    assert abs(np.corrcoef(np.vstack([inner, outer])[:, 1], scores)[0, 1]) == pytest.approx(1)
    cut = ends["parted"].marks["cut"][0][0].points[0, 1]
    assert inner[:, 1].max() + 20 < cut < outer[:, 1].min() - 20

    inner, outer = rings_in(ends["flat"])
    assert Box.around(outer, 1e-6).holds(Box.around(inner))


def test_links_hold_each_ring_together_and_never_join_the_two():
    end = drawn("beyond")[1]["alike"]
    links = end.marks["stubs"][0][0].segments
    inner, outer = rings_in(end)
    starts, ends = (cdist(links[:, i], np.vstack([inner, outer])).argmin(axis=1) for i in (0, 1))
    linked = np.zeros((150, 150))
    linked[starts, ends] = 1
    assert connected_components(linked, directed=False)[1].tolist() == [0] * 75 + [1] * 75


def test_the_autoencoder_gives_back_only_what_two_scores_hold():
    facts, ends = drawn("beyond")
    digit, copy = (16 * p.values.reshape(1, 64) for p in of_kind(Pixels, ends["autoencoder"].all))
    theirs = PCA(2, svd_solver="full").fit(facts.digits)
    assert_allclose(copy, theirs.inverse_transform(theirs.transform(digit)), atol=1e-8)


@pytest.mark.parametrize("beat", ["pca_map", "tsne"])
def test_the_share_beside_their_own_kind_is_that_of_the_map_drawn(beat):
    facts, ends = drawn("beyond")
    groups = groups_in(ends[beat].marks["digits"][0])
    kinds = np.repeat(range(len(groups)), len(groups[0]))
    beside = NearestNeighbors(n_neighbors=1).fit(np.vstack(groups)).kneighbors()[1][:, 0]
    assert (
        f"{np.mean(kinds[beside] == kinds):.0%}"
        == facts.values[f"{beat.removesuffix('_map')}_alike"]
    )


def test_each_digit_is_drawn_at_its_own_scores():
    stencils = of_kind(Stencils, drawn("beyond")[1]["pca_map"].marks["digits"][0])
    images = np.vstack([some.images for some in stencils]).reshape(-1, 64)
    scores = PCA(2, svd_solver="full").fit_transform(images)
    assert_same_shape(np.vstack([some.points for some in stencils]), scores)


def test_the_gaps_and_sizes_said_are_those_drawn():
    facts, ends = drawn("beyond")
    maps = [np.vstack(groups_in(mark)) for mark in ends["seeds"].marks["digits"]]
    assert maps[0].var(axis=0).sum() == pytest.approx(maps[1].var(axis=0).sum())
    gaps = [math.dist(*mark[0].segments[0]) for mark in ends["seeds"].marks["stubs"]]
    assert f"{max(gaps) / min(gaps):.1f}" == facts.values["change"]

    groups, radii = groups_in(ends["sizes"].marks["digits"][0]), []
    for group, (circle,) in zip(facts.sizes, ends["sizes"].marks["curve"], strict=True):
        box = Box.around(circle.points)
        radii.append(box.width / 2)
        assert np.mean(cdist(groups[group], [box.centre]) < radii[-1]) == 0.5
    assert f"{radii[0] / radii[1]:.1f}" == facts.values["map_ratio"]
    members = [facts.digits[facts.groups == group] for group in facts.sizes]
    loose, tight = (np.median(cdist(own, [np.median(own, axis=0)])) for own in members)
    assert f"{loose / tight:.1f}" == facts.values["true_ratio"]


def test_a_seed_gives_the_same_tsne_map_again():
    facts = drawn("beyond")[0]
    assert np.array_equal(tsne_map(facts.digits, 1), facts.tsne_maps[0])


@pytest.mark.parametrize(("beat", "k"), [("photo", 8), ("photo_sharp", 50)])
def test_the_photograph_is_rebuilt_from_the_numbers_that_are_counted(beat, k):
    end, theirs = drawn("compression")[1][beat], PCA(k, svd_solver="full")
    scores = theirs.fit_transform(cat())
    (photo,) = of_kind(Photograph, end.all)
    assert_allclose(photo.levels, theirs.inverse_transform(scores), atol=1e-6)
    assert photo.box.width / photo.box.height == pytest.approx(451 / 300)
    stored = scores.size + theirs.components_.size + theirs.mean_.size
    assert {f"{stored:,}", f"{stored / cat().size:.0%}"} <= set(end.texts)


def test_the_sum_of_pictures_adds_up():
    (terms,) = drawn("compression")[1]["few"].marks["sum"]
    mean, *weights, total = (picture.values.ravel() for picture in of_kind(Pixels, terms))
    scores = [number(text.content[3:-3]) for text in of_kind(Text, terms) if "×" in text.content]
    units = weights / np.linalg.norm(weights, axis=1, keepdims=True)
    assert_allclose(16 * mean + scores @ units, 16 * total, atol=0.05)
    theirs = PCA(3, svd_solver="full").fit_transform(digits().values)[3]
    assert_allclose(np.abs(scores), np.abs(theirs), atol=0.05)


def test_the_patterns_leave_no_empty_row_and_show_negative_weights():
    originals, patterns = (
        of_kind(Pixels, mark) for mark in drawn("compression")[1]["patterns"].marks["images"]
    )
    assert patterns[0].box.top - originals[0].box.bottom < 120
    assert {pattern.below for pattern in patterns} == {"negative"}


def test_a_leaf_is_as_long_and_wide_as_its_place_says():
    (mark,) = drawn("limits")[1]["ask_classes"].marks["leaves"]
    boxes = [Box.around(outline.points) for outline in of_kind(Curve, mark)]
    assert len(boxes) > 15
    sizes = np.array([(box.width, box.height) for box in boxes])
    places = np.array([box.centre for box in boxes]) * (1, -1)
    slopes = [np.polyfit(places[:, axis], sizes[:, axis], 1)[0] for axis in (0, 1)]
    assert slopes[0] == pytest.approx(slopes[1], rel=0.01) and slopes[0] > 0
    assert_allclose(np.diag(np.corrcoef(places.T, sizes.T), 2), 1)


def test_the_gaps_drawn_are_perpendicular_and_then_vertical():
    ends = drawn("limits")[1]
    pc1 = np.diff(ends["perpendicular"].marks["line"][-1][0].segments[0], axis=0)[0]
    for beat, across in (("perpendicular", pc1), ("vertical", (1, 0)), ("regression", (1, 0))):
        (stubs,) = of_kind(Lines, ends[beat].marks["stubs"][0])
        assert_allclose((stubs.ends - stubs.starts) @ across, 0, atol=1e-6)
    slope = np.polyfit(*stubs.starts.T, 1)
    assert_allclose(stubs.ends[:, 1], np.polyval(slope, stubs.ends[:, 0]))


def test_the_two_distances_between_false_friends_are_real():
    facts, ends = drawn("embeddings")
    pair, vectors = [facts.friends.word, facts.friends.friend], embeddings().values
    flat = PCA(2, svd_solver="full").fit_transform(vectors)
    shown = [number(text) for text in ends["false_friends"].texts if text[1:2] == "."]
    assert_allclose(shown, [pdist(flat[pair])[0], pdist(vectors[pair])[0]], atol=5e-4)
    marks = ends["false_friends"].marks
    (link,), (shaft, head) = marks["stubs"][0], marks["arrows"][0]
    assert math.dist(shaft.starts, head.points[0]) / math.dist(*link.segments[0]) == pytest.approx(
        pdist(vectors[pair])[0] / pdist(flat[pair])[0]
    )


def test_chicken_lies_between_the_animals_and_the_food():
    facts = drawn("embeddings")[0]
    flat = facts.features.map
    animals, food = (
        np.median(flat.points[flat.groups == list(flat.data.group_names).index(name)], axis=0)
        for name in ("animals", "food")
    )
    assert cdist([flat.points[facts.between]], [animals, food]).max() < math.dist(animals, food)


def test_no_word_lies_in_the_compass_and_a_covered_one_is_ringed():
    for beat, end in drawn("embeddings")[1].items():
        for compass in end.marks["compass"]:
            edge = max(shape.box.right for shape in compass)
            assert all(
                dots.box.left > edge or not dots.box.width for dots in of_kind(Dots, end.all)
            ), beat
    for beat in ("map", "vector_map_poor"):
        marks = drawn("embeddings")[1][beat].marks
        gaps = pdist(np.vstack(groups_in(marks["cloud"][0])), "chebyshev")
        assert len(marks["covered"][0]) == (gaps < 7).sum() > 0


def test_the_correlations_of_ratings_and_of_yes_or_no_are_those_of_the_points_drawn():
    played, found = played_through("limits"), []
    for beat, levels in (("ask_ratings", 60), ("ratings", 5), ("yes_or_no", 2)):
        x, y = played.marks[beat]["cloud"][0][0].points.T
        assert len(np.unique(x.round(6))) == levels
        found.append(np.corrcoef(x, -y)[0, 1])
        assert (
            f"{found[-1]:.2f}" in played.beats[beat].words
            and f"{found[-1]:.2f}" in played.shown[beat]
        )
    assert found == sorted(found, reverse=True)
