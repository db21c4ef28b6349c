"""Tables with nothing odd in them lose nothing, and are hardly ever asked about."""

import numpy as np
import pandas as pd
import pytest

from pca_explainer.tables.formats.arrays import read_array
from pca_explainer.tables.infer.examine import examined
from pca_explainer.tables.infer.view import Kind
from pca_explainer.tables.options import TableOptions

EACH = 334


def related(random, rows, width):
    """From columns that share nothing to columns that share nearly everything."""
    share = random.choice([0, random.uniform(0, 0.9)])
    common, own = random.normal(size=(rows, 1)), random.normal(size=(rows, width))
    return share**0.5 * common + (1 - share) ** 0.5 * own


def spectra(random, rows, width):
    channels = np.linspace(0, 1, width * random.choice([2, 5, 12]))
    peaks = random.uniform(0, 1, (random.integers(1, 5), 1))
    shapes = np.exp(-(((channels - peaks) / random.uniform(0.05, 0.5, peaks.shape)) ** 2))
    values = random.lognormal(0, 0.4, (rows, len(peaks))) @ shapes + 0.1
    noise = random.choice([0, 1e-3, 1e-2]) * random.normal(size=values.shape)
    return (values + noise).round(random.integers(2, 5))


FAMILIES = {
    "yes or no": lambda r, *shape: 1 * (related(r, *shape) > r.uniform(-1.3, 1.3, shape[1])),
    "rare counts": lambda r, *shape: r.poisson(r.uniform(0.1, 2) * np.exp(related(r, *shape) / 2)),
    "ratings": lambda r, *shape: (r.uniform(2, 4) + 1.2 * related(r, *shape)).round().clip(1, 5),
    "marks": lambda r, *shape: (62 + r.uniform(5, 18) * related(r, *shape)).round().clip(0, 100),
    "shares": lambda r, rows, width: (100 * r.dirichlet(r.uniform(1, 9, width), rows)).round(
        r.integers(0, 3)
    ),
    "spectra": spectra,
}


def plain_tables(family, seeds):
    for seed in seeds:
        random = np.random.default_rng([seed, *family.encode()])
        rows = int(np.exp(random.uniform(np.log(8), np.log(501))))
        frame = pd.DataFrame(FAMILIES[family](random, rows, int(random.integers(3, 14))))
        names = {"who": [f"point {row}" for row in range(rows)]} if seed % 2 else {}
        yield seed, frame.add_prefix("v").assign(**names)


def outcome(frame):
    view = examined(read_array(frame), TableOptions(), {})
    if view.doubts:
        return f"asked: {view.doubts[0].evidence}"
    varying = np.flatnonzero(np.ptp(frame.filter(like="v").to_numpy(), axis=0)).tolist()
    is_whole = view.all(Kind.FEATURE) == varying and len(view.table.places) == len(frame)
    return "" if is_whole else f"lost: {view.left_out} {set(view.roles.values())}"


@pytest.mark.parametrize("family", FAMILIES)
def test_nothing_is_lost_and_under_one_in_a_hundred_is_asked_about(family):
    found = {seed: outcome(frame) for seed, frame in plain_tables(family, range(EACH))}
    assert {seed: what for seed, what in found.items() if what.startswith("lost")} == {}
    asked = {seed: what for seed, what in found.items() if what}
    assert len(asked) < EACH / 100, asked


@pytest.mark.parametrize("family", ["yes or no", "rare counts", "ratings", "marks"])
def test_a_true_total_is_still_found(family):
    for _, frame in plain_tables(family, range(0, 20, 2)):
        if len(frame) >= 30 and frame.shape[1] > 4:
            totals = frame.assign(x=frame.sum(axis=1))
            view = examined(
                read_array(pd.concat([totals, totals.sum().to_frame().T])), TableOptions(), {}
            )
            assert len(view.table.places) == len(frame)
            assert view.all(Kind.SUPPLEMENTARY) == [frame.shape[1]]
