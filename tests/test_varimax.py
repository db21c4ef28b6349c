"""Varimax, KMO and Bartlett's test, as `inspect` gives them. stored/r/make_factors.R ran R."""

import json
from pathlib import Path

import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy.linalg import hadamard
from scipy.stats import special_ortho_group
from staging import correlated, frame

from pca_explainer.cli.report import as_json, as_text
from pca_explainer.tables.options import TableOptions
from pca_explainer.tables.read import read_memory
from pca_math.shared_variance import principal_axis_factors
from pca_math.varimax import varimax

R = json.loads((Path(__file__).with_name("stored") / "r" / "factors.json").read_text())
VALUES = np.array(R["values"])


def inspected(values, **options):
    table = frame(values)
    reading = read_memory(table, TableOptions(keep_columns=list(table), transpose=False, **options))
    return json.loads(as_json(reading)), as_text(reading)


@pytest.mark.parametrize("theirs", R["turned"], ids=lambda case: str(case["options"]))
def test_the_rotated_loadings_are_rs(theirs):
    ours, _ = inspected(VALUES, rotate="varimax", **theirs["options"])
    for key in ("rotated_loadings", "rotated_variance", "communalities"):
        assert_allclose(ours[key], theirs[key], rtol=1e-5, atol=1e-5, err_msg=key)


@pytest.mark.parametrize("units", [1, 10.0 ** np.arange(-4, 5)])
def test_kmo_and_bartletts_test_are_psychs_in_any_units(units):
    ours, text = inspected(VALUES * units, scale=False)
    assert ours["kmo"] == pytest.approx(R["kmo"]) and f"adequacy: {R['kmo']:.3f}" in text
    assert ours["bartlett"] == pytest.approx(R["bartlett"], rel=1e-6, abs=0)
    ours, text = inspected(VALUES[:12, :4])
    assert ours["bartlett"] == pytest.approx(R["bartlett_of_few"])
    assert f"df 6, p = {R['bartlett_of_few']['p']:.3f}" in text


def test_principal_axis_factoring_is_psychs():
    shared = (principal_axis_factors(VALUES, 3) ** 2).sum(axis=1)
    assert_allclose(shared, R["principal_axis"], atol=1e-6)


@pytest.mark.parametrize("count", [2, 3, 6])
def test_varimax_finds_a_simple_structure_from_any_side(count):
    simple = np.repeat(np.eye(count), 3, axis=0) * np.linspace(0.3, 0.9, 3 * count)[:, None]
    halfway = np.eye(count)
    halfway[:2, :2] = np.array([[1, -1], [1, 1]]) / np.sqrt(2)  # the very lowest, and level
    for turn in (halfway, *special_ortho_group.rvs(count, 5, random_state=count)):
        hidden = np.vstack([simple @ turn, np.zeros(count)])
        found = np.sort(np.abs(hidden @ varimax(hidden)), axis=1)
        assert_allclose(found[:-1], np.sort(simple, axis=1), atol=1e-6)


def test_the_printed_loadings_are_sorted_by_component_and_then_by_size():
    ours, text = inspected(VALUES, rotate="varimax")
    assert ours["kept"] == 3 and "3 components kept by parallel analysis" in text
    rows = [line.split() for line in text.split("communality\n")[1].splitlines()[:9]]
    printed = np.array([row[1:] for row in rows], float)
    places = [ours["features"].index(row[0]) for row in rows]
    whole = np.column_stack([*ours["rotated_loadings"], ours["communalities"]])
    assert_allclose(printed, whole[places], atol=5e-4)
    order = [(row.argmax(), -row.max()) for row in np.abs(printed[:, :3])]
    assert order == sorted(order) and len(set(places)) == 9


@pytest.mark.parametrize(
    ("values", "why"),
    [
        (correlated(8, 300), "more points than features"),
        (correlated(6, 6), "more points than features"),
        (np.column_stack([VALUES, VALUES[:, 0] - 2 * VALUES[:, 1]]), "follows exactly"),
    ],
)
def test_a_singular_table_has_loadings_but_no_kmo_or_test(values, why):
    ours, text = inspected(values, rotate="varimax", components=2)
    assert ours["kmo"] is ours["bartlett"] is None and why in text
    assert_allclose(np.square(ours["rotated_loadings"]).sum(axis=0), ours["communalities"])


def test_nothing_is_turned_or_measured_where_there_is_nothing_to_be():
    ours, text = inspected(hadamard(16)[:, 1:5] * 1.5, rotate="varimax")
    assert ours["kmo"] is ours["rotated_loadings"] is None and "keeps no component" in text
    assert ours["bartlett"]["p"] == pytest.approx(1)
    ours, text = inspected(VALUES, rotate="varimax", components=1)
    assert "nothing is turned" in text and "RC1" not in text
    ours, text = inspected(VALUES, components=2)
    assert ours["rotated_loadings"] is None and "communality" in text and "RC1" not in text
