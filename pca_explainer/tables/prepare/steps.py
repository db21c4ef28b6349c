"""The steps from a table's numbers to the fitted matrix. Each says what it did."""

from dataclasses import replace

import numpy as np

from pca_explainer.tables import limits
from pca_explainer.tables.infer.view import CONSTANT, Kind, Role
from pca_explainer.tables.options import TableOptions
from pca_explainer.tables.prepare.points import Points, check_size
from pca_explainer.tables.wording import counted
from pca_math.dataset import Array, Step
from pca_math.errors import InputError

GENES_KEPT = 500


def close_gaps(points: Points, options: TableOptions) -> Points:
    gaps = np.isnan(points.values)
    if not gaps.any():
        return points
    if options.missing == "mean":
        filled = np.where(gaps, np.nanmean(points.values, axis=0), points.values)
        sentence = f"Filled {counted(gaps.sum(), 'missing value')} with the feature's mean."
        return replace(points, values=filled).saying(sentence, Step("filled"))
    if options.missing == "columns":
        return points.with_features(gaps.sum(axis=0) == 0, Role(Kind.UNUSED, "--missing columns"))
    lost = gaps.sum(axis=1) > 0
    view, values = points.view.without(lost, "a missing value"), points.values[~lost]
    check_size(view, " without a missing value")
    # A column may have varied only in the rows that went.
    return Points(view, values).with_features((values != values[0]).any(axis=0), CONSTANT)


def take_logs(points: Points, options: TableOptions) -> Points:
    if options.transform != "log":
        return points
    if (faulty := points.values <= 0).any():
        raise InputError(
            f"--transform log needs numbers above zero, but {points.first_of(faulty)}. Leave that "
            "column out with --ignore or that row with --drop-rows; give --na 0 if zero means "
            '"missing", or --transform counts if these are counts.'
        )
    logs = replace(points, values=np.log10(points.values))
    return logs.saying("Took the logarithm, to base 10, of every feature.", Step("log"))


def even_out_counts(points: Points, options: TableOptions) -> Points:
    if options.transform != "counts":
        return points
    if (faulty := points.values < 0).any():
        raise InputError(
            f"--transform counts needs counts, but {points.first_of(faulty)}. "
            "If the numbers are logarithms already, give --transform none."
        )
    depths = size_factors(points.values)
    logs = np.log2(points.values / depths[:, None] + 1)
    return replace(points, values=logs, depths=depths).saying(
        f"Divided each point's counts by its depth (the median of ratios, {depths.min():.2f} to "
        f"{depths.max():.2f}), and took log2(count + 1).",
        Step("counts"),
    )


def size_factors(counts: Array) -> Array:
    """DESeq2's: each sample's median ratio to the geometric mean, over genes that have no zero.

    If every feature has one, as in a census of microbes, it is DESeq2's "poscounts".
    """
    if not (seen := counts > 0).any(axis=1).all():
        raise InputError("--transform counts met a point of zeros. Leave it out with --drop-rows.")
    whole = seen.all(axis=0)
    logs = np.log(np.where(seen, counts, np.nan))[:, whole if whole.any() else slice(None)]
    ratios = np.nanmedian(logs - np.nansum(logs, axis=0) / len(logs), axis=1)
    return np.exp(ratios if whole.any() else ratios - ratios.mean())


def keep_most_variable(points: Points, options: TableOptions) -> Points:
    most = GENES_KEPT if options.top is None and options.transform == "counts" else options.top
    features = points.values.shape[1]
    if most is None or most >= features:
        return points
    if most < limits.MIN_FEATURES:
        raise InputError(f"--top is {most}, and PCA needs at least {limits.MIN_FEATURES} features.")
    kept = np.zeros(features, dtype=bool)
    kept[np.argsort(-points.values.var(axis=0), kind="stable")[:most]] = True
    return points.with_features(kept, Role(Kind.UNUSED, "less variable")).saying(
        f"Kept the {most:,} most variable of {features:,} features (see --top).",
        Step("top", {"kept": most, "features": features}),
    )


STEPS = (close_gaps, take_logs, even_out_counts, keep_most_variable)
