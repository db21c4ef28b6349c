"""`inspect` against pandas.read_csv and scikit-learn's PCA, on a long table and a wide one."""

import sys
import tempfile
from pathlib import Path

import numpy as np
from measure import Row, timed

SHAPES = ((1_000_000, 20), (100, 20_000))
MOST_RATIO = 3
REPEATS = 3
BASELINE = """
import sys
import pandas
from sklearn.decomposition import PCA
print(PCA().fit(pandas.read_csv(sys.argv[1])).explained_variance_ratio_)
"""


def measure() -> list[Row]:
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "table.csv")
        return [row for shape in SHAPES for row in _compare(path, *shape)]


def _compare(path: Path, rows: int, columns: int) -> list[Row]:
    _write_table(path, rows, columns)
    inspect = [str(Path(sys.executable).with_name("pca-explainer")), "inspect", str(path)]
    commands = {
        "baseline": [sys.executable, "-c", BASELINE, str(path)],
        "inspect": inspect,
        "inspect --json": [*inspect, "--json"],
    }
    # In turns, so that a busy spell falls on all alike; the quickest run of each counts.
    rounds = [[timed(argv) for argv in commands.values()] for _ in range(REPEATS)]
    best = dict(zip(commands, map(min, zip(*rounds, strict=True)), strict=True))
    baseline = best.pop("baseline")
    return [
        Row(
            work=f"{name}, {rows:,} × {columns:,}: {what}",
            ratio=ours / theirs,
            target=f"≤ {MOST_RATIO}",
            met=ours <= MOST_RATIO * theirs,
            detail=f"{ours:.1f} {unit} against {theirs:.1f} {unit} for pandas and scikit-learn",
        )
        for name, run in best.items()
        for what, unit, ours, theirs in (
            ("time", "s", run.seconds, baseline.seconds),
            ("memory", "MB", run.peak_mb, baseline.peak_mb),
        )
    ]


def _write_table(path: Path, rows: int, columns: int) -> None:
    random = np.random.default_rng(0)
    factors = random.normal(size=(rows, 3)) @ random.normal(size=(3, columns))
    values = factors + random.normal(size=(rows, columns))
    header = ",".join(f"feature_{column + 1}" for column in range(columns))
    np.savetxt(path, values, fmt="%.6f", delimiter=",", header=header, comments="")
