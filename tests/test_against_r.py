"""Our numbers against those of FactoMineR and DESeq2, which stored/r/make.R wrote down."""

import json
from pathlib import Path

import numpy as np
import pytest
from numpy.testing import assert_allclose
from staging import frame

from pca_explainer.tables.options import TableOptions
from pca_explainer.tables.read import examine_table
from pca_math.flat_map import fit_of
from pca_math.links import column_measures, links_of_groups, links_of_numbers

R = json.loads((Path(__file__).with_name("stored") / "r" / "results.json").read_text())


def examined(folder, table, **options):
    table.to_csv(folder / "table.csv", index=False)
    return examine_table(folder / "table.csv", TableOptions(**options)).dataset


@pytest.mark.parametrize("scale", [True, False])
def test_the_measures_are_factominers(tmp_path, scale):
    table = frame(np.array(R["values"]), kind=R["kind"])
    data = examined(tmp_path, table, scale=scale, label="kind", supplementary=["m6x"])
    theirs, fit = R["standardised" if scale else "centred"], fit_of(data)
    ours, scores = column_measures(data, fit), fit.transform(data.values)
    # A sign is a free choice, but one choice must hold for the scores and every correlation.
    signs = np.sign((scores.T * theirs["scores"]).sum(axis=1, keepdims=True))
    over_n = np.sqrt(data.rows / (data.rows - 1)) if scale else 1  # FactoMineR divides by N
    beside = np.array(ours["supplementary_correlations"]["m6x"])
    by_kind, by_column = (
        np.array([link(scores, [k], values)[0] for k in range(6)])
        for link, values in (
            (links_of_groups, data.groups),
            (links_of_numbers, data.supplementary["m6x"]),
        )
    )
    found = {
        "shares": fit.shares,
        "scores": signs * scores.T * over_n,
        "correlations": signs * ours["correlations"],
        "contributions": ours["contributions"],
        "cos2": ours["cos2"],
        "supplementary": signs[:, 0] * beside,
        "eta2": by_kind[:, 1],
        "anova_p": by_kind[:, 2],
        "correlation_p": by_column[:, 2],
    }
    assert found.keys() == theirs.keys()
    for name, values in found.items():
        assert_allclose(values, theirs[name], rtol=1e-7, atol=1e-9, err_msg=name)


def test_the_size_factors_are_deseq2s(tmp_path):
    counts = np.array(R["counts"])
    data = examined(tmp_path, frame(counts), transform="counts", transpose=False)
    assert (counts == 0).any()
    assert_allclose(data.depths, R["size_factors"], rtol=1e-10)
