"""Each claim of `scaling`, `components` and `findings`, against an independent calculation."""

import json
import re
from dataclasses import replace
from functools import cache
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose
from scipy import stats
from scipy.linalg import hadamard
from sklearn.decomposition import PCA
from staging import correlated, frame, number

from pca_data.tables import iris
from pca_explainer.cli.report import as_json
from pca_explainer.lesson import file as lesson_file
from pca_explainer.lesson.chapters import facts_of
from pca_explainer.lesson.edits import ScriptEdit
from pca_explainer.lesson.scripts import built_in_script
from pca_explainer.tables.options import TableOptions
from pca_explainer.tables.read import read_memory
from pca_math.dataset import Dataset
from pca_math.fit import fit_pca
from pca_math.links import column_measures, links_of_groups, links_of_numbers
from pca_math.meaning import column_order, read_component
from pca_scenes import catalogue
from pca_stage.script.setting import Axes, Setting
from pca_stage.script.words import COMMON, Script

SCRIPTS = ("scaling", "components", "findings")
WHOLE_LESSON = catalogue.for_own_data(word_vectors=False)
SHARED = Script.load(COMMON)
script_of = cache(built_in_script)


def table(values, features=None, standardise=True, **more):
    features = features or [f"<{column:03}x{column % 7}>" for column in range(values.shape[1])]
    return Dataset("table", values, tuple(features), standardise, **more)


def facts(chapter, data, **setting):
    return facts_of(chapter)(Setting(script_of(chapter), SHARED, data=data, **setting))


def said(found, claim=None):
    beats = [found.wording(claim)] if claim else found.played
    return " ".join(f"{found.headline(b)}. {' '.join(found.sentences(b))}" for b in beats)


def named_in(text, data):
    return {column for column, name in enumerate(data.features) if name in text}


def blocks(random, rows, *sizes, noise=0.5):
    shared = np.repeat(random.normal(size=(rows, len(sizes))), sizes, axis=1)
    return shared + noise * random.normal(size=shared.shape)


def tripping(seed):
    """Blocks, ties, outliers, duplicates, noise, and tiny or wide tables, with unequal groups."""
    random = np.random.default_rng(seed)
    values = [
        blocks(random, 80, 15, 4),
        blocks(random, 60, 3, 3),
        blocks(random, 40, 2, 1, 1) * [1, -1, 1, 1],
        correlated(50, 7, seed=seed) * np.where(np.arange(50) == 0, 30, 1)[:, None],
        np.repeat(correlated(15, 5, seed=seed), 3, axis=0),
        correlated(40, 4, seed=seed)[:, [0, 0, 1, 2, 3, 3]],
        random.normal(size=(30, 6)),
        correlated(6, 4, seed=seed),
        correlated(12, 90, factors=3, seed=seed),
        correlated(70, 11, factors=4, seed=seed),
    ][seed % 10]
    rows, columns = values.shape
    standardise = seed % 3 > 0
    return table(
        values * np.exp(random.normal(size=columns) * (2 if standardise else 0.2)),
        standardise=standardise,
        label="kind",
        groups=(values[:, 0] + random.normal(size=rows)).argsort().argsort() // (2 * rows // 3),
        group_names=("usual", "rare"),
        names=tuple(f"point {row}" for row in range(rows)),
        supplementary={"extra": values[:, -1] + random.normal(size=rows)},
    )


def their_fit(data, found):
    """scikit-learn's scores, weights and shares, with the lesson's signs."""
    values = stats.zscore(data.values, ddof=1) if data.standardise else data.values
    pca = PCA(svd_solver="full").fit(values)
    signs = found.map.fit.signs_of(pca.components_)
    return pca.transform(values) * signs, pca.components_ * signs[:, None], pca


TABLES = [tripping(seed) for seed in range(40)]


@pytest.mark.parametrize("data", TABLES)
def test_what_is_said_of_the_components_is_true(data):
    found = facts("components", data)
    scores, weights, pca = their_fit(data, found)
    shares = pca.explained_variance_ratio_
    r = np.corrcoef(scores[:, : found.readable].T, data.values.T)[
        : found.readable, found.readable :
    ]
    assert found.readable == max(2, found.chance.keep)
    for k in range(found.readable):
        high, _, low = f" {found.values[f'pc{k + 1}_profile']}".partition(" low ")
        sizes = np.abs(weights[k])
        for text, sign in ((high, 1), (low, -1)):
            named, side = named_in(text, data), set(np.flatnonzero(sign * r[k] > 0).tolist())
            assert named <= side and len(named) <= 5
            assert named <= set(found.bars(k).tolist())
            if named and side - named:  # no heavier column is passed over
                assert sizes[list(side - named)].max() <= sizes[list(named)].min() + 1e-9
            if (sizes[list(side)] ** 2).sum() >= 1 / 4 and found.meanings[k].kind != "one":
                assert named or "overall" in text, "both sides of a contrast are named"
            if k < 2:
                assert named <= set(found.arrows.tolist())
            if "overall" in text:
                assert len(side) >= 0.98 * len(sizes)
        if found.meanings[k].kind == "one":
            assert sizes.max() ** 2 > 0.5
        made = (scores[:, k] ** 2).max() / (scores[:, k] ** 2).sum()
        lone = "one point" in said(found, f"pc{k + 1}_meaning")
        assert lone == (made > np.clip(6 / data.rows, 0.5, 0.8))

    tied = shares[1:3] > 0.9 * shares[:2]
    assert found.holds("tie") == tied[: found.readable].any()
    assert_allclose(found.correlations, r[:2].T, atol=1e-8)
    shown = (r[:2] ** 2).sum(axis=0)
    assert (found.wording("lengths") == "short_arrow") == (shown.min() < 0.5)
    assert shown[data.features.index(found.values["shortest"])] == pytest.approx(shown.min())
    assert number(found.values["held"]) == pytest.approx(100 * shares[:2].sum(), abs=0.51)
    assert (found.wording("total") == "running_low") == (shares[:2].sum() < 0.5)
    assert found.holds("kaiser") == (data.standardise and data.rows > len(data.features))
    if found.holds("kaiser"):
        assert int(found.values["kaiser"]) == (pca.explained_variance_ > 1).sum()
    if found.elbow:  # the fall before it is steeper than the fall after it
        last = min(15, found.map.fit.rank) - 1
        before = (shares[0] - shares[found.elbow]) / found.elbow
        assert before > (shares[found.elbow] - shares[last]) / (last - found.elbow)
    above = shares > found.chance.chance[: len(shares)]
    assert above[: found.chance.keep].all() and not above[found.chance.keep]
    answers = set(found.rules.values())
    assert ("agree" in said(found)) == (len(answers) == 1 < len(found.rules))


@pytest.mark.parametrize("data", TABLES)
def test_the_findings_are_true(data):
    found = facts("findings", data)
    scores, _, pca = their_fit(data, found)
    tested = [k for k in range(max(3, found.kept)) if not found.loner(k)]
    link = found.links["label"][1]
    test = stats.f_oneway(*(scores[data.groups == group][:, tested] for group in (0, 1)))
    assert link.component == tested[test.statistic.argmax()]
    assert link.share == pytest.approx((test.statistic / (test.statistic + data.rows - 2)).max())
    assert link.p == pytest.approx(min(1, test.pvalue.min() * len(tested)))
    assert ("luck" in said(found, "label")) == (link.p >= 0.05)
    means = pd.Series(scores[:, link.component]).groupby(data.groups).mean()
    assert_allclose(found.means["label"].scores, means[found.means["label"].groups], atol=1e-8)
    if link.verdict == "strong":
        lowest, highest = (data.group_names[group] for group in means.sort_values().index)
        assert f"runs from {lowest} to {highest}" in said(found, "label")
        assert re.search(rf"PC{link.component + 1}[^.]*goes with kind", said(found, "remember"))

    tests = [stats.pearsonr(column, data.supplementary["extra"]) for column in scores.T[tested]]
    best = max(tests, key=lambda test: abs(test.statistic))
    assert ("luck" in said(found, "column")) == (best.pvalue * len(tests) >= 0.05)
    if "luck" not in said(found, "column"):
        side = "high" if best.statistic > 0 else "low"
        assert f"with {side} extra" in said(found, "column")
        assert ("rises" if best.statistic > 0 else "falls") in said(found, "column")
        assert number(found.values["column_evidence"].split()[-1]) == round(best.statistic, 2)

    for side, score in (("right", scores[:, 0]), ("left", -scores[:, 0]), ("top", scores[:, 1])):
        if side in found.values:
            assert score[data.names.index(found.values[side])] == pytest.approx(score.max())
    left_out = 100 * pca.explained_variance_ratio_[2:].sum()
    assert number(found.values["left_out"]) == pytest.approx(left_out, abs=0.51)
    shown = (np.corrcoef(scores[:, :2].T, data.values.T)[:2, 2:] ** 2).sum(axis=0)
    assert number(found.values["at_least"]) <= 100 * shown.min()
    assert number(found.values["least_share"]) == pytest.approx(100 * shown.min(), abs=0.51)


@pytest.mark.parametrize("data", TABLES[:20])
def test_the_order_of_rows_and_columns_changes_no_word(data):
    random = np.random.default_rng(1)
    rows, columns = random.permutation(data.rows), random.permutation(len(data.features))
    other = replace(
        data,
        values=data.values[rows][:, columns],
        features=tuple(data.features[column] for column in columns),
        groups=data.groups[rows],
        names=tuple(data.names[row] for row in rows),
        supplementary={"extra": data.supplementary["extra"][rows]},
    )
    for chapter in SCRIPTS:
        assert said(facts(chapter, other)) == said(facts(chapter, data))


@pytest.mark.parametrize("seed", range(5))
def test_blocks_levels_and_equal_weights_are_named_whole(seed):
    random = np.random.default_rng(seed)
    names = [f"maths{n}" for n in range(15)] + ["art", "music", "drama", "dance", "design"]
    found = facts("components", table(blocks(random, 300, 15, 5), names))
    assert found.values["pc1_profile"] == "high in the 15 maths columns"
    assert named_in(said(found, "pc2_meaning"), found.data) == set(range(15, 20))

    values = blocks(random, 200, 30)
    values[:, :2] += 12 * random.normal(size=(200, 2))
    values[:, :2] += values[:, 2:4]
    assert facts("components", table(values)).headline("pc1") == "PC1 is an overall level"

    found = facts("components", table(blocks(random, 200, 8, noise=0.2)))
    assert found.headline("pc1") == "PC1 is an overall level"
    assert "pc2_small" in found.played and found.map_figure.meanings[0] == "high overall"

    found = facts("components", table(correlated(20, 600, seed=seed), standardise=False))
    weights = found.map.fit.components[0]
    assert {weights.argmax(), weights.argmin()} <= named_in(said(found, "pc1_meaning"), found.data)


@pytest.mark.parametrize(
    "names",
    [
        [f"{400 + 5 * step} nm" for step in range(60)],
        ["1M", "3M", "6M", "1Y", "2Y", "3Y", "5Y", "7Y", "10Y", "30Y"],
        ["Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec"],
        [
            "Janv",
            "Févr",
            "Mars",
            "Avri",
            "Mai",
            "Juin",
            "juil",
            "Août",
            "Sept",
            "Octo",
            "Nove",
            "Déce",
        ],
    ],
)
def test_ordered_columns_are_read_as_curves_in_any_order(names):
    random, along = np.random.default_rng(0), np.linspace(-1, 1, len(names))
    curves = np.array([3 + 0 * along, 2.5 * along, 3 * (along**2 - (along**2).mean())])
    values = random.normal(size=(200, 3)) @ curves + 0.02 * random.normal(size=(200, len(names)))
    mixed = random.permutation(len(names))
    fit = fit_pca(values[:, mixed])
    order = column_order([names[column] for column in mixed], fit)
    assert mixed[order].tolist() == list(range(len(names)))
    kinds = [read_component(weights, order).kind for weights in fit.components[:3]]
    assert kinds == ["level", "tilt", "bend"]
    assert column_order(names, fit_pca(correlated(200, len(names)))) is None


def test_a_small_curve_is_read_though_no_rule_keeps_it():
    random, along = np.random.default_rng(0), np.linspace(-1, 1, 60)
    names = [f"{400 + 5 * step} nm" for step in range(60)]
    for curve, words in (
        (along, "is a tilt"),
        (np.cos(3 * np.pi * along / 1.2), "the bands around 425 nm, 545 nm and 670 nm"),
    ):
        values = random.normal(size=(80, 2)) @ [1 + 0 * along, 0.1 * (curve - curve.mean())]
        data = table(values + 0.001 * random.normal(size=values.shape), names)
        components, findings = facts("components", data), facts("findings", data)
        assert components.chance.keep == 1
        for text in (said(components, "pc2_meaning"), said(findings, "remember")):
            assert re.search(re.sub(r"4?\d\d+", r"\\d+", words), text) and "PC2 is small" in text


@pytest.mark.parametrize("component", [1, 2])
def test_a_small_component_that_follows_the_label_is_in_the_summary(component):
    random, groups = np.random.default_rng(0), np.arange(100) % 2
    scores = random.normal(size=(100, 5)) * (10, 6 if component == 2 else 0.1, 0.1, 0.1, 0.1)
    scores[:, 4] += 2 * groups
    values = scores @ stats.ortho_group.rvs(5, random_state=0)
    data = table(values, standardise=False, label="site", groups=groups, group_names=("n", "s"))
    found = facts("findings", data)
    assert found.kept <= component and "chance" not in said(found)
    assert re.search(rf"PC{component + 1}[^.]*goes with site", said(found, "remember"))


def test_the_rules_are_reported_as_they_come_out_and_the_teacher_decides():
    """The second component towers over the third, and passes no rule."""
    values = np.linalg.qr(stats.zscore(correlated(300, 4, factors=0))).Q * np.sqrt([28, 8, 3, 1])
    data = table(values @ hadamard(4))
    found = facts("components", data)
    assert found.rules == {"by_elbow": "1", "by_kaiser": "1", "above_chance": "1"}
    assert found.kept == 1 and "agree" in said(found) and not found.holds("chosen")
    chosen = replace(data, components=3)
    found = facts("components", chosen)
    assert found.rules == {"by_elbow": "1", "by_kaiser": "1", "above_chance": "1", "chosen": "3"}
    assert "we keep 3, with 97.5%" in said(found) and "pc3" in found.played
    assert "pc4" not in found.played and "PC3 holds 7.5%" in said(facts("findings", chosen))


def test_parallel_analysis_seldom_keeps_noise():
    noise = (table(np.random.default_rng(seed).normal(size=(25, 6))) for seed in range(60))
    assert sum(facts("components", data).kept > 0 for data in noise) <= stats.binom.ppf(
        0.99, 60, 0.05
    )


@pytest.mark.parametrize("data", TABLES[:10:2])
def test_shuffled_labels_go_with_a_component_no_more_often_than_the_test_allows(data):
    found, random, tries = facts("findings", data), np.random.default_rng(0), 600
    by_groups, by_numbers = 0, 0
    for _ in range(tries):
        groups, numbers = map(random.permutation, (data.groups, data.supplementary["extra"]))
        by_groups += links_of_groups(found.scores, found.tested, groups)[0].verdict != "none"
        by_numbers += links_of_numbers(found.scores, found.tested, numbers)[0].verdict != "none"
    assert max(by_groups, by_numbers) <= stats.binom.ppf(0.999, tries, 0.05)


@pytest.mark.parametrize("seed", range(3))
def test_a_point_that_makes_a_component_is_the_story_in_every_chapter(seed):
    values = correlated(700, 5, factors=1, seed=seed) * [1, 1000, 1, 1, 1]
    values[-1] = 300 * values.std(axis=0) * [1, -1, 1, 1, 0]
    data = table(values, supplementary={"extra": values[:, 0] + 1})
    for chapter in WHOLE_LESSON:
        text = said(facts(chapter, data))
        assert "ringed point" in text and "Points on the right" not in text, chapter
        assert "PC1 goes with" not in text and "related" not in text.split()
    assert facts("components", data).map_figure.meanings[0] == ""


@pytest.mark.parametrize("stored", sorted(Path(__file__).parent.glob("stored/*/lesson.toml")))
def test_a_stored_lessons_words_can_be_said_of_any_table(stored):
    words = lesson_file.read(stored).words
    common = words["common"].applied_to(script_of("common"))
    for chapter in WHOLE_LESSON:
        script = words.get(chapter, ScriptEdit()).applied_to(script_of(chapter))
        for data in (data for data in TABLES[:10] if not facts_of(chapter).why_not(data)):
            assert "{" not in said(facts_of(chapter)(Setting(script, common, data=data)))


def test_a_teachers_axes_are_used_and_flipped():
    data, axes = TABLES[1], Axes({"pc1": "overall skill"}, ("pc2",))
    for chapter in ("components", "findings"):
        plain, own = facts(chapter, data), facts(chapter, data, axes=axes)
        assert "PC1 is overall skill" in said(own)
        high, low = plain.map_figure.meanings[1].removeprefix("high in ").split(", and low in ")
        assert own.map_figure.meanings == ("overall skill", f"high in {low}, and low in {high}")


@pytest.mark.parametrize("seed", range(20))
def test_columns_are_said_to_dwarf_the_rest_only_if_they_do(seed):
    random = np.random.default_rng(seed)
    sizes = [[98, 79, 1, 1, 1], [98, 3, 1, 1, 1], [12, 8, 4, 2, 1], [50, 40, 45, 2, 1]][seed % 4]
    data = table(stats.zscore(correlated(60, 5, seed=seed), ddof=1) * random.permuted(sizes))
    found = facts("scaling", data)
    wording = ["few_columns", "one_column", "large_columns", "few_columns"][seed % 4]
    assert found.wording("leader") == wording
    widest = np.argsort(-data.values.std(axis=0))[: [2, 1, 1, 3][seed % 4]]
    assert named_in(said(found, "leader"), data) == set(widest.tolist())
    raw = PCA().fit(data.values).explained_variance_ratio_[0]
    assert number(found.values["raw_share"]) == pytest.approx(100 * raw, abs=0.51)
    assert found.map_figure.groups is None and "digit" not in said(found)


@pytest.mark.parametrize("step", ["log", "counts"])
def test_a_logarithm_is_shown_only_where_it_changes_the_map(step):
    def logged(values):
        options = TableOptions(transform=step, scale=False)
        return read_memory(frame(values), options).dataset

    skewed = np.ceil(50 * np.exp(2 * correlated(80, 5)))
    found = facts("scaling", logged(skewed))
    played = [beat for beat in found.played if beat != "depth"]
    assert played == (["values", "logged"] if step == "log" else ["counts", "evened"])
    assert_allclose(found.logging.shares[0], PCA(2).fit(skewed).explained_variance_ratio_)
    lowest = np.mean(skewed < skewed.min() + np.ptp(skewed) / 16)
    assert number(found.values["lowest"]) == pytest.approx(100 * lowest, abs=0.51)
    assert facts_of("scaling").why_left_out(logged(skewed)) is None
    if step == "log":
        assert facts_of("scaling").why_left_out(logged(1000 + correlated(80, 5)))


@pytest.mark.parametrize("uneven", [False, True])
def test_raw_counts_are_said_to_show_depth_only_if_they_do(uneven):
    random = np.random.default_rng(0)
    depths = np.exp(uneven * np.linspace(-1, 1, 24))
    counts = random.poisson(depths[:, None] * np.exp(random.normal(5, 1, 200)))
    counts[:, 0] = random.integers(100, 9000, 24)
    found = facts("scaling", read_memory(frame(counts), TableOptions(transform="counts")).dataset)
    assert ("depth" in found.played) == uneven
    if uneven:
        expected = stats.pearsonr(PCA(1).fit_transform(counts)[:, 0], depths).statistic
        assert found.values["depth_axis"] == "PC1"
        assert abs(number(found.values["with_depth"])) == pytest.approx(abs(expected), abs=0.01)


def test_one_bad_sample_of_six_is_found():
    values = np.random.default_rng(0).normal(size=(6, 200))
    values[2] *= 20
    assert facts("components", table(values)).wording("pc1_meaning") == "pc1_lone"


def test_a_second_component_that_is_one_point_is_called_so():
    random = np.random.default_rng(0)
    values = np.outer([-3] * 5 + [3] * 5, random.normal(size=200)) + random.normal(size=(10, 200))
    values[7] += random.normal(size=200)
    data = table(values, standardise=False)
    found, squares = facts("components", data), PCA(2).fit_transform(values)[:, 1] ** 2
    assert found.wording("pc2_meaning") == "pc2_lone" and found.loners[1].rows.tolist() == [7]
    share = 100 * squares[7] / squares.sum()
    assert number(found.values_for("pc2_lone")["loners_share"]) == pytest.approx(share, abs=0.51)
    findings = facts("findings", data)
    assert "PC2 is mostly one point" in said(findings)


def test_a_list_of_columns_keeps_only_the_units_that_tell_them_apart():
    values = blocks(np.random.default_rng(0), 200, 2, 1)
    for names, named in (
        (["arm (cm)", "leg (cm)", "age"], {"arm", "leg"}),
        (["arm (cm)", "arm (g)", "age"], {"arm (cm)", "arm (g)"}),
    ):
        found = facts("components", table(values, names))
        assert set(found.values["pc1_high"].split(" and ")) == named


def test_the_measures_of_the_columns_allow_for_gaps_and_wide_tables():
    data = iris()
    with_gap = np.where(np.arange(150) < 9, np.nan, data.values[:, 0])
    fit = fit_pca(data.values, standardise=True)
    found = column_measures(replace(data, supplementary={"gaps": with_gap}), fit)
    gaps = pd.DataFrame(fit.transform(data.values)).corrwith(pd.Series(with_gap))
    assert_allclose(found["supplementary_correlations"]["gaps"], gaps)

    wide = read_memory(frame(correlated(30, 200)), TableOptions(scale=False))
    report = json.loads(as_json(wide))
    assert np.shape(report["cos2"]) == np.shape(report["contributions"]) == (10, 200)
    scores = wide.dataset.values @ report["components"][0]
    assert_allclose(report["correlations"][0], np.corrcoef(scores, wide.dataset.values.T)[0, 1:])


def test_a_group_of_two_is_no_end_of_an_axis():
    groups = np.repeat([0, 1, 2], [40, 40, 2])
    values = correlated(82, 3, noise=0.2) / 9 + np.array([0, 5, 7])[groups, None]
    data = table(values, label="kind", groups=groups, group_names=("cat", "dog", "fox"))
    words = said(facts("findings", data), "label")
    assert "higher for dog than for cat" in words and "fox" not in words


def test_findings_on_unrelated_columns_open_with_a_doubt():
    unrelated = facts("findings", table(hadamard(16)[:, 1:6] + 0.01 * correlated(16, 5)))
    assert unrelated.played[1] == "doubt"
    assert not facts("findings", table(correlated(60, 5))).holds("doubt")
