"""What `projection` says, against independent calculations on tables built to trip it."""

from collections import Counter
from dataclasses import replace
from itertools import combinations

import numpy as np
import pytest
from scipy import stats
from scipy.optimize import linprog
from sklearn.decomposition import PCA
from sklearn.neighbors import NearestNeighbors
from staging import correlated, number

from pca_data.tables import iris
from pca_explainer.lesson.chapters import facts_of
from pca_explainer.lesson.scripts import built_in_script
from pca_math import flat_map
from pca_math.dataset import Dataset, Step
from pca_math.groups import agreement
from pca_math.samples import with_covariance
from pca_scenes import catalogue
from pca_scenes.intro.facts import IntroFacts
from pca_scenes.projection.facts import ProjectionFacts
from pca_stage.layout import STAGE
from pca_stage.script.names import shortened, shown_names
from pca_stage.script.setting import Setting
from pca_stage.script.theme import group_colours
from pca_stage.script.words import Script
from pca_stage.text.placement import edge_towards, place

SETTING = Setting(Script.load(catalogue.script("projection"), "projection"))


def table(values, groups=None, **more):
    if groups is not None:
        more = {"group_names": tuple(f"g{g}" for g in range(max(groups) + 1)), **more}
        more |= {"label": "kind", "groups": np.array(groups)}
    return Dataset("table", values, tuple(f"m{i}" for i in range(values.shape[1])), **more)


def facts(data, **more):
    return ProjectionFacts(replace(SETTING, data=data, **more))


def clusters(seed, sizes, gap, columns=5):
    random, groups = np.random.default_rng(seed), np.repeat(np.arange(len(sizes)), sizes)
    return random.normal(size=(len(groups), columns)) + np.outer(
        gap * groups, np.eye(columns)[0]
    ), groups


def verdicts(make, seeds=12):
    return Counter(facts(make(seed)).wording("groups") for seed in range(seeds))


def awkward(seed):
    """Ties, near ties, outliers, long tails, duplicates, unequal groups, and wide tables."""
    random = np.random.default_rng(seed)
    sizes = [(3, 3), (4, 40), (12, 12, 12), (30, 5, 2, 1), (25, 25)][seed % 5]
    values, groups = clusters(seed, sizes, random.choice([0, 2, 4, 12]), random.choice([3, 6, 80]))
    match seed % 7:
        case 1:
            values[random.choice(len(values), random.integers(1, 4), replace=False), 1] *= 40
        case 2:
            values = np.exp(1.3 * values / values.std(axis=0))
        case 3:
            values = values.round()
        case 4:
            values, groups = np.repeat(values, 2, axis=0), np.repeat(groups, 2)
    return table(values, groups, standardise=bool(seed % 3 == 0))


def touch(one, other):
    """Whether some point is an average of each set: a linear programme, with no hull in it."""
    size = np.abs(np.vstack([one, other])).max()
    sums = np.repeat(np.eye(2), (len(one), len(other)), axis=1)
    equations = np.vstack([np.vstack([one, -other]).T / size, sums])
    return linprog(np.zeros(sums.shape[1]), A_eq=equations, b_eq=[0, 0, 1, 1]).success


def check_the_outlines(found, scores):
    data, told, wording = found.data, found.values, found.wording("groups")
    groups = {name: scores[data.groups == g] for g, name in enumerate(data.group_names)}
    groups = {name: points for name, points in groups.items() if len(points) > 2}
    near = {frozenset(pair) for pair in combinations(groups, 2) if touch(*map(groups.get, pair))}
    pairs = set(map(frozenset, combinations(groups, 2)))
    assert (wording == "groups_small") == (not pairs)
    assert (wording in ("groups_separate", "groups_apart_few")) == bool(pairs and not near)
    if wording in ("groups_overlap", "groups_mixed"):
        assert near == pairs
    if "one_apart" in wording:
        assert near == {pair for pair in pairs if told["apart"] not in pair}
    if "near1" in told:
        assert {told["near1"], told["near2"]} in near
    if "apart1" in told:
        assert {told["apart1"], told["apart2"]} in pairs - near


def test_outlines_that_do_not_touch_are_never_said_to_overlap():
    """Long, thin, slanted groups, whose nearest neighbours often lie across the gap."""
    met = Counter()
    for seed in range(150):
        random = np.random.default_rng(seed)
        sizes = random.choice([2, 3, 5, 20, 60], random.integers(2, 6))
        groups = np.repeat(np.arange(len(sizes)), sizes)
        centres = random.normal(size=(len(sizes), 3)) * random.choice([0, 2, 5])
        values = random.normal(size=(len(groups), 3)) * (random.choice([1, 30]), 1, 0.1)
        values = (values + centres[groups] * (1, 1, 0)) @ stats.ortho_group.rvs(3, 1, random)
        found = facts(table(values, groups))
        check_the_outlines(found, PCA(2).fit_transform(values))
        met[found.wording("groups")] += 1
    assert len(met) >= 8


@pytest.mark.parametrize("seed", range(70))
def test_every_claim_is_borne_out_and_survives_reordering(seed):
    data = awkward(seed)
    found, values = facts(data), data.values
    said, told = found.outline, found.values
    if data.standardise:
        values = stats.zscore(values)
    pca = PCA(3, svd_solver="full").fit(values)
    scores, shares = pca.transform(values)[:, :2], pca.explained_variance_ratio_

    held = shares[:2].sum()
    assert number(told["held"]) == pytest.approx(100 * held, abs=0.5)
    assert ("map_poor" in said, "map_good" in said) == (held < 0.5, held >= 0.8)
    assert found.holds("tie") == (shares[1:] > 0.9 * shares[:2]).any()
    pair = [data.features.index(told[name]) for name in ("first", "second")]
    in_view = values[:, pair].var(axis=0).sum() / values.var(axis=0).sum()
    assert number(told["start"]) == pytest.approx(100 * in_view, abs=0.5)

    if found.ringed:
        axes = [0, 1] if "outlier" in said else [int(told["pulled"][-1]) - 1]
        squares = (scores[:, axes] ** 2).sum(axis=1)
        share = np.sort(squares)[-len(found.ringed) :].sum() / squares.sum()
        assert squares[found.ringed].sum() / squares.sum() == pytest.approx(share)
        assert number(told["outlier"]) == pytest.approx(100 * share, abs=0.5) and share > 0.2
    if found.holds("skew"):
        column = data.values[:, data.features.index(told["skewed"])]
        assert stats.skew(column) > 1.5
        assert "skew" in said or abs(stats.skew(np.log(column))) < stats.skew(column) / 2

    check_the_outlines(found, scores)
    if "agreement" in told and len(np.unique(values, axis=0)) == len(values) and seed % 7 != 3:
        nearest = NearestNeighbors(n_neighbors=1).fit(scores).kneighbors()[1][:, 0]
        alike = np.mean(data.groups[nearest] == data.groups)
        assert number(told["agreement"]) == pytest.approx(100 * alike, abs=0.51)
    parts = (number(told[name]) for name in ("share1", "share2", "hidden", "held"))
    assert np.dot([*parts], [[1, 1], [1, 1], [0, 1], [-1, 0]]) == pytest.approx([0, 100])

    random = np.random.default_rng(seed)
    rows, columns = map(random.permutation, values.shape)
    reordered = replace(
        data,
        values=data.values[np.ix_(rows, columns)],
        features=tuple(data.features[c] for c in columns),
        groups=data.groups.max() - data.groups[rows],
        group_names=data.group_names[::-1],
    )
    again = facts(reordered)
    assert again.outline == said
    assert all(again.values.get(name) == told.get(name) for name in ("apart", "near1", "near2"))


@pytest.mark.parametrize(
    ("sizes", "gap", "expected"),
    [
        ((3, 3), 30, "apart_few"),
        ((2, 2), 30, "small"),
        ((100, 100, 2, 2, 1), 14, "separate"),
        ((30, 30), 14, "separate"),
        ((8, 120), 14, "apart_few"),
        ((150, 150), 1.8, "overlap"),
        ((40, 40), 0, "mixed"),
    ],
)
def test_the_verdict_follows_how_the_groups_were_made(sizes, gap, expected):
    assert verdicts(lambda seed: table(*clusters(seed, sizes, gap)))[f"groups_{expected}"] >= 10


@pytest.mark.parametrize("name", ["missing", "other"])
def test_blank_and_pooled_labels_are_no_group_under_any_name(name):
    values, groups = clusters(0, (30, 30), 14)
    groups[[3, 9, 40]] = 2
    data = table(values, groups, group_names=("a", "b", name))
    assert facts(data, names={name: "unknown"}).headline("groups_separate") == "The groups separate"
    assert facts(data, names={name: "unknown"}).wording("groups") == "groups_separate"
    assert facts(table(values, groups)).wording("groups") != "groups_separate"


def test_small_groups_do_not_silence_large_ones():
    values, groups = clusters(0, (100, 100), 14)
    groups[[0, 1, 2, 3, 4, 100, 101, 102]] = 2, 2, 2, 3, 3, 4, 4, 4
    found = facts(table(values, groups))
    assert "Those of g1 and g0 lie apart" in " ".join(found.sentences(found.wording("groups")))


def test_twins_do_not_make_random_labels_separate_and_rings_are_not_mixed():
    def twinned(seed):
        values, groups = (np.repeat(a, 2, axis=0) for a in clusters(seed, (20, 20), 0, 6))
        return table(values + np.random.default_rng(seed).normal(0, 0.01, values.shape), groups)

    assert verdicts(twinned).keys() <= {"groups_mixed", "groups_overlap"}
    values, groups = clusters(0, (80, 80), 0, columns=3)
    values[80:, :2] *= 8 / np.linalg.norm(values[80:, :2], axis=1, keepdims=True)
    assert facts(table(values, groups)).wording("groups") == "groups_overlap"


def test_the_cloud_of_a_wide_table_is_not_of_near_copies():
    random = np.random.default_rng(0)
    values = np.repeat(random.normal(size=(60, 3)) * (3, 2, 1), 5, axis=1)
    found = facts(table(values + random.normal(0, 0.01, values.shape)))
    assert sorted(found.tour.columns // 5) == [0, 1, 2]


def test_equal_points_split_their_vote():
    points = np.array([[0, 0], [0, 0], [0, 0], [1, 0], [5, 5], [5, 6]])
    assert agreement(points, np.array([0, 0, 1, 1, 0, 0])) == pytest.approx((1 + 1 / 3 + 2) / 6)


def test_a_few_dominant_points_and_long_tails_are_pointed_out_only_where_they_are():
    for seed in range(8):
        random = np.random.default_rng(seed)
        values = random.normal(30, size=(140, 1)) + random.normal(0, 0.5, size=(140, 4))
        plain = facts(table(values))
        assert not plain.holds("outlier") and not plain.holds("skew")
        tailed = table(np.exp(1.2 * stats.zscore(values)), standardise=True)
        assert facts(tailed).wording("skew") == "skew_log"
        assert facts(replace(tailed, values=tailed.values - 1)).wording("skew") == "skew"
        values = values.copy()
        values[:, 3] = random.normal(size=140)
        values[[5, 50, 99], 3] = 14, 12, 11
        found = facts(table(values, standardise=True))
        assert sorted(found.ringed) == [5, 50, 99] and found.wording("outlier") == "outliers"


@pytest.mark.parametrize("seed", range(24))
def test_a_trend_in_a_colour_scale_is_one_that_regression_finds(seed):
    random, values = np.random.default_rng(seed), correlated(60, 5, seed=seed)
    scores = PCA(2).fit_transform(values)
    pull = [0, 0.4, 4][seed % 3] * np.array([[1, 0], [0, -1], [-1, 1], [1, 1]][seed % 4])
    levels = stats.zscore(scores) @ pull + random.normal(size=60)
    found = facts(table(values, label="age", label_values=levels))
    wording = found.wording("groups")
    luck = min(stats.pearsonr(side, levels).pvalue for side in scores.T)
    assert (wording == "scale_strong") == (seed % 3 == 2)
    assert (wording == "scale_none") == (luck * len(found.tested) >= 0.05)
    if wording == "scale_strong":
        assert found.values["heading"] == ["right", "bottom", "upper left", "upper right"][seed % 4]


def test_one_far_point_makes_no_trend():
    values, levels = correlated(40, 4), np.random.default_rng(5).normal(size=40)
    values[0], levels[0] = 60, 80
    assert facts(table(values, label="age", label_values=levels)).wording("groups") == "scale_none"


def test_a_table_is_fitted_once_however_it_is_renamed(monkeypatch):
    calls, fit_pca = [], flat_map.fit_pca
    monkeypatch.setattr(flat_map, "fit_pca", lambda *a, **k: calls.append(1) or fit_pca(*a, **k))
    data = iris()
    facts(data, names={"species": "kind"})
    IntroFacts(Setting(Script.load(catalogue.script("intro")), data=data))
    assert len(calls) == 1


def test_a_sampled_map_keeps_the_point_that_sets_its_axis(monkeypatch):
    monkeypatch.setattr(flat_map, "MOST_DRAWN", 50)
    values = correlated(2000, 4)
    values[1234] *= 500
    found = facts(table(values))
    assert len(found.map.drawn) == 50 and found.map.drawn[found.ringed].tolist() == [1234]


def shown(names, given=None, **more):
    data = Dataset("my_table", np.zeros((2, len(names))), tuple(names), **more)
    return data.renamed(shown_names(data, given or {}))


def test_names_are_shown_as_people_write_them():
    changed = {
        "body_mass_g": "body mass (g)",
        "Long.jump": "Long jump",
        "UrbanPop": "Urban Pop",
        "SepalLengthCm": "Sepal Length (cm)",
        "110m.hurdle": "110m hurdle",
        "item_f": "item f",
        "item_g": "item g",
        "vitamin_C": "vitamin C",
    }
    kept = ["100m", "pH", "BRCA1", "HLA_DRB1", "Nkx2.1", "ENSG0001.5", "mt-Co1", "McKay", "PM2.5"]
    data = shown([*changed, *kept])
    assert (data.title, data.features) == ("my table", (*changed.values(), *kept))
    assert shown(["Metazoa_SRP"], preparation=(Step("counts"),)).features == ("Metazoa_SRP",)


def test_given_names_stand_and_two_names_never_become_one():
    names = ["leaf_area", "leaf.area", "stem_width", "root depth", "root_depth", "a_mass", "own"]
    long = "as_the_teacher_wrote_it " * 3
    found = shown(names, {"stem_width": long, "own": "a mass"}).features
    assert found == (*names[:2], long, *names[3:6], "a mass")


@pytest.mark.parametrize("most", [14, 24, 40])
def test_long_names_keep_what_tells_them_apart(most):
    names = [
        f"How satisfied are you with the {what} of the {thing} on this course?"
        for what in ("quality", "speed")
        for thing in ("teaching", "feedback")
    ]
    short = shortened([*names, "x" * 50 + "a" + "x" * 50, "x" * 101], lambda n: len(n) <= most)
    assert len(set(short)) == 6 and max(map(len, short)) <= most
    if most > 20:
        for name, cut in zip(names, short, strict=False):
            assert name.split()[6] in cut and name.split()[9] in cut


def test_a_name_is_cut_to_one_run_of_its_words_where_that_tells_it_apart():
    names = [f"My friends are better at {what} than I am" for what in ("SPSS", "algebra")]
    short = shortened([*names, "I worry that I will cause damage"], lambda name: len(name) <= 22)
    assert short == ["…are better at SPSS…", "…better at algebra…", "I worry that I will…"]


@pytest.mark.parametrize(
    ("spreads", "expected"),
    [
        ((68.84, 19.31, 11.85), ["68.8%", "19.3%", "88.1%", "11.9%"]),
        ((98.474, 1.362, 0.164), ["98.5%", "1.4%", "99.9%", "0.1%"]),
        ((99.97, 0.02, 0.01), [">99.9%", "<0.1%", ">99.9%", "<0.1%"]),
    ],
)
def test_shares_have_one_decimal_and_add_up_as_they_are_written(spreads, expected):
    values = with_covariance(correlated(50, 3), np.array(spreads))
    data = Dataset("table", values, ("one", "two", "three"))
    told = facts_of("projection")(Setting(built_in_script("projection"), data=data)).values
    assert [told[name] for name in ("share1", "share2", "held", "hidden")] == expected


def test_a_group_named_for_a_colour_has_it_and_no_other_group_does():
    assert group_colours(["a", "b", "c"]) == ["group1", "group2", "group3"]
    assert group_colours(["x", "Blue", "green", "y"]) == ["group2", "points", "group1", "group3"]


def test_leaders_to_close_arrows_do_not_cross():
    random, size = np.random.default_rng(0), np.array([300.0, 80])
    for _ in range(20):
        angles, lengths = random.normal(-1.6, 0.15, 3), random.uniform(150, 250, (3, 1))
        tips = STAGE.centre + lengths * np.column_stack([np.cos(angles), np.sin(angles)])
        centres = place(tips, np.tile(size, (3, 1)), STAGE, tips, [], STAGE.centre)
        ends = edge_towards(tips, centres, size)
        for a, b in combinations(range(3), 2):
            steps = np.column_stack([ends[a] - tips[a], tips[b] - ends[b]])
            along, _, rank, _ = np.linalg.lstsq(steps, tips[b] - tips[a])
            assert rank < 2 or not ((along > 0.01) & (along < 0.99)).all()
