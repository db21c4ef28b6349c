"""Rules on what the table is as a whole: turned on its side, raw counts, or a matrix of pairs."""

import re
from collections.abc import Iterator

import numpy as np

from pca_explainer.tables.infer import headings
from pca_explainer.tables.infer.transpose import samples_and_others
from pca_explainer.tables.infer.view import SAMPLED_ROWS, Kind, View, sampled
from pca_explainer.tables.questions import Answer, Finding, doubt
from pca_explainer.tables.table import Table
from pca_explainer.tables.wording import listed, quoted
from pca_math.dataset import Array
from pca_math.errors import InputError

MANY_FEATURES = 100
_SAMPLE = re.compile(r"sample\W?\w{0,3}\d+|(GSM|[SED]RR)\d+", re.IGNORECASE)
_IN_A_SERIES = re.compile(r"\D?[\d.,]+ ?\D{0,4}|.*(?<!\d)(19|20)\d\d(?!\d).*")


def samples_in_columns(view: View) -> Iterator[Finding]:
    table = view.table
    if view.options.transpose is not None or table.is_vectors:
        return
    numeric, others = samples_and_others(table)
    if len(numeric) < 3 or len(table.places) < 2:
        return
    _refuse_a_matrix_of_pairs(table, numeric)
    names, rows = [table.names[index] for index in numeric], len(table.places)
    values = table.numbers(numeric, sampled(table))
    values = values[~np.isnan(values).any(axis=1)]
    columns = f"The columns ({listed(names, 3)})"
    firsts = [table.columns[index].cells[:SAMPLED_ROWS] for index in others[:3]]
    is_named = table.has_header and any(2 * len(set(cells)) > len(cells) for cells in firsts)
    if row := table.layout.row_of_groups:
        evidence = f"The row {quoted(row)} sorts the columns into groups, as if they were samples."
    elif is_named and all(map(_SAMPLE.fullmatch, names)):
        evidence = f"{columns} are headed like samples."
    elif not is_named or rows < len(numeric):
        return
    elif rows >= MANY_FEATURES and headings.says(table.names[others[0]], headings.MEASURED_THING):
        evidence = f"The rows are listed under {view.name(others[0])}. {columns} may be samples."
    elif not all(map(_IN_A_SERIES.fullmatch, names)) and _are_replicates(values, rows):
        evidence = (
            f"{columns} are much alike, while the {rows:,} rows differ greatly in size: "
            "each column may be a sample, and each row a thing measured."
        )
    else:
        return
    turned = [Answer("Each column is a point", transpose=True)]
    is_open = view.options.scale is None and view.options.transform != "counts"
    if is_open and not (row or _are_counts(values.T, rows)):
        turned = [
            Answer("Each column is a point, measured in one unit", transpose=True, scale=False),
            Answer("Each column is a point, to be standardised", transpose=True, scale=True),
        ]
    yield doubt(evidence, *turned, Answer("Each row is a point", transpose=False))


def raw_counts(view: View) -> Iterator[Finding]:
    features = view.all(Kind.FEATURE)
    if view.options.transform or view.table.is_vectors or len(features) < len(view.table.places):
        return
    if _are_counts(
        view.table.numbers(features[:: 1 + len(features) // SAMPLED_ROWS]), len(features)
    ):
        yield doubt(
            f"The {len(features):,} features are of very different sizes and never negative, as "
            "counts are. Their PC1 would mostly show the largest, or how deeply each was read.",
            Answer("Counts: even out the depth and take logs", transform="counts"),
            Answer("Use the numbers as they are", transform="none"),
        )


def _refuse_a_matrix_of_pairs(table: Table, numeric: list[int]) -> None:
    rows = np.any([table.columns[index].number_like for index in numeric], axis=0)
    if rows.sum() == len(numeric):
        values = table.numbers(numeric, rows)
        gaps = np.isnan(values)
        mirrored = np.isclose(values, values.T, rtol=1e-3) | (gaps != gaps.T)
        if (mirrored | np.eye(len(gaps), dtype=bool)).all():
            raise InputError(
                "The table mirrors itself across its diagonal, so it holds correlations, "
                "covariances or distances. A lesson needs the rows themselves, one for each point: "
                "give the table that this was worked out from. If these rows are the points, add "
                "--no-transpose."
            )


def _are_counts(values: Array, features: int) -> bool:
    """From zero up, in many features of very different sizes. Scaled counts have fractions."""
    if features < max(MANY_FEATURES, len(values)) or not values.size:
        return False
    values = np.nan_to_num(values)
    sizes = values.mean(axis=0)
    low, high = np.percentile(sizes, [25, 95])
    # A spectrum has peaks and troughs too, but each channel is of a size with the next.
    is_smooth = np.median(np.abs(np.diff(np.log1p(np.abs(sizes))))) < 0.5
    return bool(values.min() >= 0 and values.max() >= 1000 and high > 20 * low and not is_smooth)


def _are_replicates(values: Array, rows: int) -> bool:
    """Whether the columns are near copies of each other, and not the steps of a curve."""
    if len(values) < 8:
        return False
    low, high = np.percentile(np.abs(values).mean(axis=1), [5, 95])
    if values.min() >= 0 and high > 10 * low:
        values = np.log(values + values[values > 0].min())
    elif rows < MANY_FEATURES:
        return False
    disagreement = values.var(axis=1, ddof=1).mean() / max(values.var(), 1e-300)
    if disagreement > (0.2 if rows > 500 else 0.05):
        return False
    near, far = (np.median((values[:, lag:] - values[:, :-lag]).var(axis=0)) for lag in (1, 2))
    return bool(values.shape[1] < 5 or far < 1.6 * near or (values.shape[1] < 9 and rows > 500))
