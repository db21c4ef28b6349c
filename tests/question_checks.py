"""The answer to every built-in question, worked out again from the raw values.

A check is named CHAPTER_QUESTION. For a question of numbers it returns the right one. For one of
words it returns, under a phrase from each choice, whether that choice is true.
"""

import re
from dataclasses import replace
from functools import cached_property
from itertools import combinations

import numpy as np
import pytest
from numpy import allclose, isclose
from scipy import stats
from scipy.spatial.distance import mahalanobis, pdist, squareform
from sklearn import datasets
from sklearn.decomposition import PCA, FactorAnalysis
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis
from sklearn.linear_model import LinearRegression, LogisticRegression

from pca_data.words import embeddings, feature_table
from pca_math.pencil import EXAMPLE

CHECKS = {}


class Case:
    """One chapter on one set of data, with scikit-learn's view of the raw values."""

    def __init__(self, planned):
        self.id, self.facts = planned.id, planned.facts
        record = planned.record(self.facts)
        self.questions, self.descriptions = record.questions, record.descriptions

    @cached_property
    def table(self):
        return prepared(self.facts.data.values, self.facts.data.standardise)

    @cached_property
    def cloud(self):
        """The two columns that the chapter names."""
        facts = self.facts
        data = facts.cloud_data if self.id == "svd" else facts.pair.data
        columns = [data.features.index(facts.values.get(axis, axis).strip("“”")) for axis in "xy"]
        return prepared(data.values[:, columns], data.standardise)

    @cached_property
    def c(self):
        return np.cov(self.cloud.T)

    @cached_property
    def axes(self):
        return fit(self.cloud).components_

    @cached_property
    def variances(self):
        return fit(self.cloud).explained_variance_

    def question(self, name):
        return next(question for question in self.questions if question.id == name)

    def quoted(self, name, phrase):
        """The numbers in the explanation of a choice, if that choice is offered."""
        choices = self.question(name).choices
        return numbers_in(" ".join(choice.why for choice in choices if phrase in choice.text))

    def along(self, angle):
        return np.var(self.cloud @ unit(angle), ddof=1)


def check(function):
    CHECKS[function.__name__] = function
    return function


def prepared(values, standardise):
    return stats.zscore(values, ddof=1) if standardise else values - values.mean(axis=0)


def fit(values):
    return PCA(svd_solver="full").fit(values)


def scores(values, k=2):
    return fit(values).transform(values)[:, :k]


def unit(angle):
    return np.array([np.cos(angle), np.sin(angle)])


def turned(points, angle):
    return points @ np.array([unit(angle), unit(angle + np.pi / 2)])


def total(values):
    return np.var(values, axis=0, ddof=1).sum()


def same(first, second):
    """But for rounding, at any scale."""
    return np.abs(first - second).max() <= 1e-7 * np.abs(first).max()


def same_map(first, second):
    return same(pdist(first[:200]), pdist(second[:200]))


def numbers_in(text):
    found = re.findall(r"(?<![\w.])−?\d[\d,]*(?:\.\d+)?(?:e−?\d+)?", text)
    return [float(number.replace("−", "-").replace(",", "")) for number in found]


def nearest_neighbours(points):
    return (squareform(pdist(points)) + np.diag(np.full(len(points), np.inf))).argmin(axis=1)


IRIS = datasets.load_iris().data
"""Also the counterexample to what a wrong choice claims of every table."""
DIGITS = datasets.load_digits().data


@check
def intro_same_spot(case):
    row = case.facts.data.values[0]
    plotted = case.facts.plotted[:2]
    twin, half_twin = row + 1, row + 1
    twin[plotted], half_twin[plotted[0]] = row[plotted], row[plotted[0]]
    return {
        "both plotted": (twin[plotted] == row[plotted]).all(),
        "all of the columns": (twin == row).all(),
        "only one": (half_twin[plotted] == row[plotted]).all(),
    }


@check
def intro_one_more(case):
    before, after = (len(list(combinations(range(case.table.shape[1] + n), 2))) for n in (0, 1))
    return after - before


@check
def intro_best_view(case):
    views = stats.ortho_group.rvs(case.table.shape[1], size=8, random_state=0)[:, :, :1]
    spreads = [total(case.table @ view) for view in views]
    losses = [total(case.table - case.table @ view @ view.T) for view in views]
    return {
        "spread most": np.argmax(spreads) == np.argmin(losses),
        "bunch": np.argmin(spreads) == np.argmin(losses),
        "Any view": np.ptp(losses) < 1e-9 * max(losses),
    }


@check
def idea_trade(case):
    lines = unit(0.3), case.axes[0]
    gain = np.diff([total(case.cloud @ line) for line in lines])
    change = np.diff([total(case.cloud - np.outer(case.cloud @ v, v)) for v in lines])
    assert gain > 0
    return {"falls": same(gain, -change), "rises": change > 0, "stays": change == 0}


@check
def idea_peak(case):
    angles = np.degrees(case.facts.half_turn) * np.linspace(0, 1, 3601)
    return angles[np.var(case.cloud @ unit(np.radians(angles)), axis=0).argmax()]


@check
def idea_one_number(case):
    along, across = scores(case.cloud).T
    if alone := case.quoted("one_number", "varies more"):
        assert isclose(alone[0], 100 * case.c.diagonal().max() / case.c.trace(), atol=0.051)
    return {
        "weighted mix": same(along, case.cloud @ np.linalg.lstsq(case.cloud, along)[0]),
        "varies more": case.c.diagonal().max() > 0.999 * case.variances[0],
        "from the line": same(abs(along), abs(across)),
        "from the mean": same(abs(along), np.hypot(along, across)),
    }


@check
def maths_covariance(case):
    return case.c[0, 1]


@check
def maths_estimate(case):
    few = case.facts.samples[0]
    assert str(len(few)) == case.facts.values["few"]
    return np.cov(few.T).trace()


@check
def maths_stay(case):
    arrows = unit(np.linspace(0, np.pi, 2001) + 1e-4)
    images = case.c @ arrows
    swing = np.sign(arrows[0] * images[1] - arrows[1] * images[0])
    lines = np.count_nonzero(np.diff(swing))
    return {"two": lines == 2, "Only one": lines == 1, "None": lines == 0, "All": not swing.any()}


@check
def eigen_straight_up(case):
    return case.along(np.pi / 2)


@check
def eigen_nudge(case):
    start = case.facts.start
    side = np.sign(unit(start + np.pi / 2) @ case.c @ unit(start))
    change = case.along(start + 0.01 * side) - case.along(start)
    return {"grows": change > 0, "shrinks": change < 0, "unchanged": change == 0}


@check
def eigen_valley(case):
    image = case.c @ case.axes[1]
    first, second = np.abs(case.axes @ image) / np.linalg.norm(image)
    return {"stays": first < 1e-6, "Onto": first > 1e-6, "Halfway": isclose(first, second)}


@check
def byhand_roots(case):
    return fit(EXAMPLE).explained_variance_


@check
def byhand_score(case):
    ask = case.question("score").ask
    row = "PQRST".index(ask.split()[1])
    pca = fit(EXAMPLE)
    assert allclose(numbers_in(ask), [*(EXAMPLE[row] - pca.mean_), *pca.components_[0]])
    return pca.transform(EXAMPLE)[row, 0]


@check
def byhand_share(case):
    return 100 * fit(EXAMPLE).explained_variance_ratio_[0]


@check
def rotation_total(case):
    ratio = total(scores(case.cloud)) / total(case.cloud)
    return {"same": isclose(ratio, 1), "larger": ratio > 1.001, "zero": isclose(ratio, 0)}


@check
def rotation_lost(case):
    given = numbers_in(case.question("lost").ask)
    assert allclose(given, case.variances, rtol=0, atol=0.06 * given[0])
    assert isclose(given[1] / sum(given), case.variances[1] / case.variances.sum(), atol=0.005)
    return 100 * given[1] / sum(given)


@check
def rotation_residual(case):
    pca = PCA(1, svd_solver="full").fit(case.cloud)
    lost = np.linalg.norm(case.cloud - pca.inverse_transform(pca.transform(case.cloud)), axis=1)
    reach = np.linalg.norm(case.cloud, axis=1)
    return {
        "that axis": same(lost, abs(case.cloud @ case.axes[1])),
        "the mean": (np.diff(lost[reach.argsort()]) >= 0).all(),
        "same share": same(lost, reach * lost.sum() / reach.sum()),
    }


@check
def projection_best_view(case):
    def in_view(table):
        return total(scores(table)), np.sort(np.var(table, axis=0, ddof=1))[-2:].sum(), total(table)

    by_pca, by_columns, whole = np.transpose([in_view(case.table), in_view(IRIS)])
    return {
        "No less": (by_pca >= by_columns * (1 - 1e-9)).all(),
        "best two": allclose(by_pca / by_columns, 1),
        "All of it": allclose(by_pca / whole, 1),
    }


@check
def projection_hidden(case):
    given = numbers_in(case.question("hidden").ask)
    assert allclose(given, 100 * fit(case.table).explained_variance_ratio_[:2], atol=0.51)
    return round(100 - sum(given), 9)


@check
def projection_shuffled(case):
    """The chapter itself is worked out again, with the labels shuffled."""
    facts, data = case.facts, case.facts.data
    column = "groups" if data.label_values is None else "label_values"
    labels = np.random.default_rng(0).permutation(getattr(data, column))
    again = type(facts)(replace(facts.setting, data=replace(data, **{column: labels})))
    unmoved = same_map(again.map.points, scores(case.table))
    return {
        "colours": unmoved and (labels != getattr(data, column)).any(),
        "places": not unmoved,
        "share": not allclose(again.map_figure.shares, facts.map_figure.shares),
    }


@check
def projection_across(case):
    sepals, petals = np.abs(fit(IRIS).components_[0]).reshape(2, 2).sum(axis=1)
    return {"petals": petals > 2 * sepals, "sepals": sepals > petals, "equally": sepals == petals}


@check
def scaling_ratios(case):
    low, high = np.diff(np.log([[1, 10], [100, 1000]])).ravel().round(9)
    return {"Neither": low == high, "a thousand": high > low, "to ten": low > high}


@check
def scaling_doubled(case):
    column = 10 ** case.facts.data.values[:, 0]
    ratio = (np.log(2 * column).std() / np.log(column).std()).round(9)
    return {"alone": ratio == 1, "doubles": ratio == 2, "by less": 1 < ratio < 2}


@check
def scaling_leader(case):
    raw = case.facts.data.values
    parts, spreads = fit(raw).components_[0] ** 2, raw.std(axis=0)
    assert case.facts.values["leader"].strip("“”") == case.facts.data.features[spreads.argmax()]
    return {
        "longest": parts[spreads.argmax()] > 0.9,
        "equal": np.ptp(parts) < 0.2,
        "shortest": parts[spreads <= np.median(spreads)].sum() > 0.5,
    }


@check
def scaling_tenfold(case):
    column = case.facts.data.values[:, 0]
    ratio = round(np.var(10 * column) / np.var(column), 6)
    return {"hundred": ratio == 100, "ten times": ratio == 10, "just as": ratio == 1}


@check
def scaling_any_unit(case):
    raw = case.facts.data.values
    before, after = (stats.zscore(v) for v in (raw, np.column_stack([10 * raw[:, 0], raw[:, 1:]])))
    gain = round(abs(fit(after).components_[0, 0]) - abs(fit(before).components_[0, 0]), 6)
    return {
        "stays": same_map(scores(before), scores(after)),
        "stretches": gain > 0,
        "shrinks": gain < 0,
    }


@check
def scaling_speck(case):
    digit, pixel, spreads = case.facts.digit, case.facts.speck, DIGITS.std(axis=0, ddof=1)
    after = (digit - DIGITS.mean(axis=0)) / np.where(spreads, spreads, 1)
    assert (DIGITS[:, pixel] == 0).mean() > 0.99
    return {
        "largest": after.argmax() == pixel,
        "closer to zero": abs(after[pixel]) < digit[pixel],
        "between": 0 < after[pixel] < 1,
    }


@check
def components_score(case):
    ask = case.question("score").ask
    heavy, light, high, low = numbers_in(ask)
    weights = fit(case.table).components_[0]
    assert any(
        all(np.abs(sign * weights - quoted).min() < 0.0051 for quoted in (heavy, light))
        for sign in (1, -1)
    )
    return np.dot([heavy, light], [high, low])


@check
def components_opposite(case):
    """For each drawn arrow, the trend of its column as one walks against it."""
    arrows = fit(case.table).components_[:2, case.facts.arrows]
    trends = (-scores(case.table) @ arrows * case.table[:, case.facts.arrows]).sum(axis=0)
    return {"Below": (trends < 0).all(), "Above": (trends > 0).any(), "Close": not trends.any()}


@check
def components_shuffle(case):
    pairs = [(t, np.random.default_rng(0).permuted(t, axis=0)) for t in (case.table, IRIS)]

    def stays(measure):
        return all(same(measure(before), measure(after)) for before, after in pairs)

    return {
        "variance of each": stays(lambda table: table.var(axis=0)),
        "correlations": stays(lambda table: np.corrcoef(table.T)),
        "share": stays(lambda table: fit(table).explained_variance_ratio_[0]),
    }


@check
def svd_tilt(case):
    u, sigma, vt = np.linalg.svd(case.cloud, full_matrices=False)
    tilted = turned(case.cloud, 0.2)
    new_vt = np.linalg.lstsq(u * sigma, tilted)[0]
    only_v = same(tilted, u * sigma @ new_vt) and same(
        sigma, np.linalg.svd(tilted, compute_uv=False)
    )
    keeps_v = abs(np.linalg.svd(tilted, full_matrices=False)[2][0] @ vt[0]) > 0.999
    return {"Only V": only_v, "Only Σ": keeps_v, "Only U": keeps_v, "All": not only_v}


@check
def svd_eigenvalue(case):
    sigma, *_, divisor = numbers_in(case.question("eigenvalue").ask)
    assert isclose(sigma**2 / divisor, np.linalg.eigvalsh(case.c)[0], rtol=0.1)
    return sigma**2 / divisor


@check
def svd_flip(case):
    pca = fit(case.table)
    flipped = pca.components_[:2] * [[1], [-1]]
    before, after = scores(case.table), case.table @ flipped.T
    image = case.table.T @ after[:, 1] / (len(after) - 1)
    error = np.abs(image - pca.explained_variance_[1] * flipped[1]).max()
    return {
        "mirrored": same(after, before * (1, -1)) and same_map(before, after),
        "no eigenvector": error > 1e-7 * pca.explained_variance_[0],
        "negative": after[:, 1].var() < 0,
        "half a circle": same(after, -before),
    }


@check
def whitening_surprise(case):
    spots = sorted(case.facts.marked, key=lambda spot: abs(spot @ case.axes[0]))
    assert same(*np.linalg.norm(spots, axis=1))
    short, long = (mahalanobis(spot, (0, 0), np.linalg.inv(case.c)) for spot in spots)
    return {"short way": short > long, "long way": long > short, "Neither": isclose(short, long)}


@check
def whitening_divisor(case):
    spread = numbers_in(case.question("divisor").ask)[-1] ** 0.5
    whitened = PCA(whiten=True, svd_solver="full").fit_transform(case.cloud)
    assert isclose(spread, scores(case.cloud)[0, 0] / whitened[0, 0], rtol=0.01)
    return spread


@check
def whitening_noise(case):
    circle = unit(np.linspace(0, 2 * np.pi, 360)).T * case.cloud.std()
    wide, tall = np.ptp(PCA(whiten=True).fit(case.cloud).transform(circle), axis=0)
    first, second = case.facts.values["pc1"], case.facts.values["pc2"]
    return {second: tall > wide, first: wide > tall, "round": isclose(wide / tall, 1, atol=0.01)}


@check
def embeddings_view(case):
    data, shown = feature_table(), case.facts.features.map.points
    parting = LinearDiscriminantAnalysis(n_components=2).fit_transform(data.values, data.groups)
    return {
        "spread most": same_map(shown, scores(data.values)),
        "families": stats.pearsonr(pdist(shown), pdist(parting))[0] > 0.99,
        "most varied": same_map(shown, data.values[:, data.values.var(axis=0).argsort()[-2:]]),
    }


@check
def embeddings_dimensions(case):
    return len(case.facts.data.values[0])


@check
def embeddings_trust(case):
    tables = (case.table, embeddings().values)
    ratios = np.concatenate([pdist(scores(table)) / pdist(table) for table in tables])
    return {
        "Far apart": ratios.max() <= 1 + 1e-9,
        "truly close": ratios.min() > 0.5,
        "same factor": np.ptp(ratios) < 0.1,
    }


@check
def compression_own_numbers(case):
    return PCA(int(case.facts.values["few"])).fit(DIGITS).transform(DIGITS[:1]).size


@check
def compression_all_kept(case):
    pca = fit(DIGITS)
    extra = pca.transform(DIGITS).size + pca.components_.size + pca.mean_.size - DIGITS.size
    return {"More": extra > 0, "Exactly": extra == 0, "Fewer": extra < 0}


@check
def compression_noisy(case):
    noisy = DIGITS + case.facts.noise
    pca = fit(noisy)
    rebuilt = pca.inverse_transform(pca.transform(noisy))
    return {
        "unchanged": same(rebuilt, noisy),
        "clean": same(rebuilt, DIGITS),
        "blur": same(rebuilt, pca.mean_),
    }


@check
def limits_same_axes(case):
    clouds = case.facts.look_alikes
    assert all(same(np.cov(cloud.T), np.cov(clouds[0].T)) for cloud in clouds)
    alike = [same(*(fit(cloud).components_ for cloud in two)) for two in combinations(clouds, 2)]
    return {"All three": all(alike), "Only": sum(alike) == 1, "None": not any(alike)}


@check
def limits_kinds(case):
    leaves, kinds = np.vstack(case.facts.bands), np.repeat([0, 1], len(case.facts.bands[0]))
    right = LogisticRegression().fit(scores(leaves, 1), kinds).score(scores(leaves, 1), kinds)
    share = fit(leaves).explained_variance_ratio_[0]
    return {"guess": right < 0.6, "about": abs(right - share) < 0.1, "every": right == 1}


@check
def limits_regression(case):
    run, rise = fit(case.facts.loose).components_[0]
    ratio = stats.linregress(*case.facts.loose.T).slope / (rise / run)
    return {"Flatter": 0 < ratio < 0.9, "Right on": isclose(ratio, 1), "Steeper": ratio > 1}


@check
def beyond_rings(case):
    inner, outer = np.split(scores(np.vstack(case.facts.rings), 1).ravel(), 2)
    inside = outer.min() < inner.min() < inner.max() < outer.max()
    mixed = ((inner.min() < outer) & (outer < inner.max())).sum() > 10
    return {"among": inside and mixed, "gap": inside and not mixed, "one end": not inside}


@check
def beyond_chance(case):
    groups = case.facts.groups
    return 100 * np.mean([one == other for one, other in combinations(groups, 2)])


@check
def beyond_reading(case):
    facts = case.facts
    both = shown, true = facts.tsne_maps[0], facts.digits
    groups = [[points[facts.groups == g] for g in np.unique(facts.groups)] for points in both]
    sizes = np.divide(*([np.median(pdist(group)) for group in each] for each in groups))
    gaps = np.divide(*(pdist([np.median(group, axis=0) for group in each]) for each in groups))
    beside = np.linalg.norm(true - true[nearest_neighbours(shown)], axis=1)
    return {
        "side by side": np.mean(beside < np.quantile(pdist(true), 0.1)) > 0.8,
        "as wide": sizes.max() < 1.1 * sizes.min(),
        "the gap": gaps.max() < 1.1 * gaps.min(),
    }


@check
def takeaways_units(case):
    before = np.abs(case.axes[0])
    after = np.array(
        [abs(fit(case.cloud * s).components_[0, s.argmax()]) for s in 1 + 999 * np.eye(2)]
    )
    return {
        "towards": (after > before).all(),
        "away": (after < before).any(),
        "stays": allclose(after, before),
    }


@check
def takeaways_promise(case):
    """On the two classes that are on screen."""
    points = np.vstack(case.facts.bands)
    pca, (one, other) = fit(points), np.split(scores(points), 2)
    parted = (one.max(axis=0) < other.min(axis=0)) | (other.max(axis=0) < one.min(axis=0))
    spreads = np.var(points @ unit(np.linspace(0, np.pi, 360)), axis=0, ddof=1)
    assert pca.explained_variance_ratio_[0] > 0.5
    return {
        "No other": spreads.max() <= pca.explained_variance_[0],
        "separate": parted[0],
        "only noise": not parted[1],
    }


@check
def takeaways_undo(case):
    raw = case.facts.pair.data.values
    pca = fit(raw)
    moves = (raw - pca.mean_, pca.transform(raw), pca.transform(raw) * (1, 0))
    undone = (moves[0] + pca.mean_, *map(pca.inverse_transform, moves[1:]))
    lost = sum(not same(raw, back) for back in undone)
    return {
        "last one": lost == 1 and not same(raw, undone[2]),
        "turn and": lost == 2,
        "Every": lost == 3,
    }


@check
def findings_centre(case):
    """Two points that land there: the mean, and a row that is moved along the map to its centre."""
    pca, drawn = fit(case.table), scores(case.table)
    points = np.array([pca.mean_, case.table[0] - drawn[0] @ pca.components_[:2]])
    small = 1e-7 * np.abs(case.table).max()
    if hidden := case.quoted("centre", "average in every"):
        assert isclose(hidden[0], 100 * pca.explained_variance_ratio_[2:].sum(), atol=0.51)
    return {
        "PC1 and PC2": np.abs(pca.transform(points)[:, :2] - drawn.mean(axis=0)).max() < small,
        "average in every": np.abs(points).max() < small,
        "low in": (points < -small).all(),
    }


@check
def findings_within(case):
    ask = case.question("within").ask
    groups, component = case.facts.data.groups, int(re.search(r"PC(\d)", ask)[1]) - 1
    along = scores(case.table, 10)[:, component]
    within = sum(along[groups == g].var() * np.mean(groups == g) for g in np.unique(groups))
    rest = pytest.approx(1 - numbers_in(ask)[0] / 100, abs=0.0051)
    return {
        "Within": within / along.var() == rest,
        "other components": 1 - along.var(ddof=1) / total(case.table) == rest,
        "gaps": 1 - within / along.var() == rest,
    }


@check
def findings_mirror(case):
    pca = fit(case.table)
    weights = pca.components_[:2] * [[-1], [1]]
    mirrored = case.table @ weights.T
    as_good = same(mirrored @ weights, scores(case.table) @ pca.components_[:2])
    return {
        "Both": as_good,
        "error": not as_good,
        "different share": not same(total(mirrored[:, 0]), pca.explained_variance_[0]),
    }


def loadings(table, kept):
    """Each column's correlations with the leading scores."""
    return np.corrcoef(table.T, scores(table, kept).T)[: table.shape[1], table.shape[1] :]


def turned_by(angle):
    return np.column_stack([unit(angle), unit(angle + np.pi / 2)])


@check
def factors_aim(case):
    """Which measure peaks at the angle that the lesson names."""
    found = loadings(case.table, case.facts.kept)
    pair = (found / np.linalg.norm(found, axis=1, keepdims=True))[:, :2]
    angles = np.arange(-45, 45, 0.1)
    tried = np.array([pair @ turned_by(np.radians(angle)) for angle in angles])
    (said,) = numbers_in(case.facts.values["angle"])
    measures = {
        "near zero": (tried**2).var(axis=1).sum(axis=1),
        "first axis": np.array([np.sum((found[:, :2] @ unit(np.radians(a))) ** 2) for a in angles]),
        "equally": -np.abs(tried[..., 0] ** 2 - tried[..., 1] ** 2).sum(axis=1),
    }
    return {name: abs(abs(angles[m.argmax()]) - said) < 0.6 for name, m in measures.items()}


@check
def factors_stays(case):
    before = loadings(case.table, 2)[case.facts.example]
    after = before @ turned_by(case.facts.angle)
    return {
        "their squares": same(before @ before, after @ after),
        "two loadings": same(before.sum(), after.sum()),
        "larger": same(np.abs(before).max(), np.abs(after).max()),
    }


@check
def factors_communality(case):
    """The R² of an item that is built to have those loadings."""
    first, second = numbers_in(case.question("communality").ask)
    apart = prepared(scores(case.table, 3), True)
    item = apart @ [first, second, np.sqrt(1 - first**2 - second**2)]
    assert allclose(np.corrcoef(item, apart.T)[0, 1:3], [first, second])
    return LinearRegression().fit(apart[:, :2], item).score(apart[:, :2], item)


@check
def factors_higher(case):
    """With each item's own variance taken off the diagonal, PCA comes down to the factor model."""
    model = FactorAnalysis(2, svd_method="lapack").fit(case.table)
    by_pca, shared = np.sum(loadings(case.table, 2) ** 2), np.sum(model.components_**2)
    without_own = np.linalg.eigvalsh(np.corrcoef(case.table.T) - np.diag(model.noise_variance_))
    return {
        "own variance": by_pca > 1.2 * shared
        and isclose(without_own[-2:].sum(), shared, rtol=0.02),
        "more components": case.facts.kept > case.facts.paths.shape[1],
        "turn": case.facts.after.communalities.sum() > by_pca + 1e-6,
    }
