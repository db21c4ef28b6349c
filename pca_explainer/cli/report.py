"""What `inspect` prints: how the data was read, and its PCA."""

from pydantic_core import to_json
from rich.cells import cell_len, set_cell_size

from pca_explainer.tables.read import Reading
from pca_explainer.tables.wording import clean, counted, shortened
from pca_math.dataset import Dataset
from pca_math.fit import Fit
from pca_math.flat_map import fit_of
from pca_math.links import column_measures
from pca_math.shared_variance import adequacy
from pca_math.varimax import number_kept, rotated, unrotated
from pca_math.views import heaviest_columns
from pca_stage.script.names import shortened as told_apart

MOST_COMPONENTS = 10
MOST_WEIGHT_COLUMNS = 4
MOST_WEIGHT_ROWS = 20
MOST_LOADING_ROWS, LONGEST_ITEM = 60, 50


def as_text(reading: Reading) -> str:
    dataset, fit = reading.dataset, fit_of(reading.dataset)
    parts = [reading.account, _variances(fit), _weights(fit, dataset.features), _adequacy(dataset)]
    if dataset.components or dataset.rotate:
        parts.append(_loadings(dataset, fit))
    else:
        parts[-1] += "\nFor loadings and communalities, add --components N or --rotate varimax."
    return "\n\n".join(parts)


def as_json(reading: Reading) -> str:
    dataset, fit = reading.dataset, fit_of(reading.dataset)
    report = {
        "rows": dataset.rows,
        "features": dataset.features,
        "label": dataset.label,
        "groups": dataset.group_names,
        "shape": dataset.shape_label,
        "shapes": dataset.shape_names,
        "supplementary": list(dataset.supplementary),
        "preparation": [step.name for step in dataset.steps],
        "scaled": dataset.standardise,
        "account": reading.account,
        "columns": [
            {"name": name, "role": kind, "why": why} for name, (kind, why) in reading.roles.items()
        ],
        "left_out": [{"rows": at.tolist(), "why": why} for why, at in reading.left_out.items()],
        "explained_variance": fit.variances.tolist(),
        "explained_variance_ratio": fit.shares.tolist(),
        "components": fit.components.tolist(),
        **column_measures(dataset, fit),
        **_factor_measures(dataset, fit),
    }
    # Several times quicker than `json` on the millions of weights of a wide table.
    return to_json(report).decode()


def _factor_measures(dataset: Dataset, fit: Fit) -> dict[str, object]:
    found = adequacy(dataset)
    # Only when asked for, since parallel analysis takes seconds on a large table.
    kept = number_kept(dataset) if dataset.components or dataset.rotate else None
    turned = rotated(fit, kept) if kept and dataset.rotate else None
    return {
        "kmo": found and found.kmo,
        "bartlett": found and found.bartlett._asdict(),
        "kept": kept,
        "communalities": unrotated(fit, kept).communalities.tolist() if kept else None,
        "rotated_loadings": turned and turned.values.T.tolist(),
        "rotated_variance": turned and turned.variances.tolist(),
    }


def _variances(fit: Fit) -> str:
    lines = [f"{'':<5}{'variance':>13}{'std. dev.':>13}{'share':>9}{'so far':>9}"]
    shown = min(fit.rank, MOST_COMPONENTS)
    shares = fit.shares.round(4)  # so that the running total adds up as printed
    lines += [
        f"PC{k + 1:<3}{fit.variances[k]:>13.6g}{fit.spreads[k]:>13.6g}"
        f"{shares[k]:>9.2%}{min(1, shares[: k + 1].sum()):>9.2%}"
        for k in range(shown)
    ]
    if fit.rank > shown:
        lines.append(f"The other {fit.rank - shown:,} hold {max(0, 1 - shares[:shown].sum()):.2%}.")
    return "\n".join(lines)


def _weights(fit: Fit, features: tuple[str, ...]) -> str:
    weights = fit.components[: min(fit.rank, MOST_WEIGHT_COLUMNS)].T
    names = {i: shortened(features[i]) for i in heaviest_columns(weights[:, :2], MOST_WEIGHT_ROWS)}
    width = max(map(cell_len, ["weights", *names.values()]))
    components = "".join(f"{f'PC{k + 1}':>9}" for k in range(weights.shape[1]))
    lines = ["weights".ljust(width) + components]
    lines += [
        set_cell_size(name, width) + "".join(f"{weight:>z9.4f}" for weight in weights[i])
        for i, name in names.items()
    ]
    if len(features) > len(names):
        lines.append(
            f"These {len(names)} of {len(features):,} features weigh most in PC1 and PC2; "
            "--json gives all."
        )
    return "\n".join(lines)


def _adequacy(dataset: Dataset) -> str:
    if not (found := adequacy(dataset)):
        wide = dataset.rows <= len(dataset.features)
        why = (
            "more points than features"
            if wide
            else "features of which none follows exactly from others"
        )
        return f"No KMO or Bartlett's test: they need {why}."
    chi_square, df, p = found.bartlett
    kmo = "none, as no features correlate"
    if found.kmo is not None:
        kmo = f"{found.kmo:.3f} (from 0 to 1; under 0.5 counts as poor)"
    return (
        f"KMO measure of sampling adequacy: {kmo}\n"
        f"Bartlett's test of sphericity (no correlation): chi-square {chi_square:,.1f}, "
        f"df {df:,}, " + ("p < 0.001" if p < 0.001 else f"p = {p:.3f}")
    )


def _loadings(dataset: Dataset, fit: Fit) -> str:
    if not (kept := number_kept(dataset)):
        return "Parallel analysis keeps no component. For loadings, give --components."
    turned = bool(dataset.rotate) and kept > 1
    found = rotated(fit, kept) if turned else unrotated(fit, kept)
    opening = f"{counted(kept, 'component')} kept"
    opening += "" if dataset.components else " by parallel analysis (--components sets the number)"
    if turned:
        opening += ".\nTurned by varimax, with Kaiser's normalisation"
    elif dataset.rotate:
        opening += ".\nVarimax needs two or more, so nothing is turned"
    shown, names = range(min(kept, MOST_COMPONENTS)), dataset.features
    headings = [f"{'RC' if turned else 'PC'}{k + 1}" for k in shown]
    shared, order = found.communalities, found.in_order(MOST_LOADING_ROWS)
    short = told_apart([clean(names[i]) for i in order], lambda name: len(name) <= LONGEST_ITEM)
    rows = [
        (name, [f"{found.values[i, k]:z.3f}" for k in shown], f"{shared[i]:.3f}")
        for i, name in zip(order, short, strict=True)
    ]
    table = [
        ("loadings", headings, "communality"),
        *rows,
        (
            "variance",
            [f"{found.variances[k]:#.4g}" for k in shown],
            "",
        ),
        ("share", [f"{found.shares[k]:.2%}" for k in shown], ""),
    ]
    width = max(cell_len(name) for name, _, _ in table)
    each = 2 + max(len(cell) for _, cells, _ in table for cell in cells)
    lines = [f"{opening}."] + [
        set_cell_size(name, width) + "".join(cell.rjust(each) for cell in cells) + last.rjust(13)
        for name, cells, last in table
    ]
    if len(rows) < len(names) or len(shown) < kept:
        lines.append(
            f"These are {len(rows)} of {len(names):,} features, on {len(shown)} of the "
            f"{kept:,} components; --json gives all."
        )
    return "\n".join(map(str.rstrip, lines))
