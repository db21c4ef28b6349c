"""What `inspect` prints: how the data was read, and its PCA."""

from pydantic_core import to_json
from rich.cells import cell_len, set_cell_size

from pca_explainer.tables.read import Reading
from pca_explainer.tables.wording import shortened
from pca_math.fit import Fit
from pca_math.flat_map import fit_of
from pca_math.links import column_measures
from pca_math.views import heaviest_columns

MOST_COMPONENTS = 10
MOST_WEIGHT_COLUMNS = 4
MOST_WEIGHT_ROWS = 20


def as_text(reading: Reading) -> str:
    fit = fit_of(reading.dataset)
    return "\n\n".join((reading.account, _variances(fit), _weights(fit, reading.dataset.features)))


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
    }
    # Several times quicker than `json` on the millions of weights of a wide table.
    return to_json(report).decode()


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
