"""The short account of how a table was read."""

from collections import defaultdict
from collections.abc import Sequence

from pca_explainer.tables.infer.view import Kind, Role, View
from pca_explainer.tables.wording import counted, listed, shortened
from pca_math.dataset import Dataset

MOST_FEATURES_LISTED = 12


def role_phrases(view: View) -> list[tuple[Kind, str]]:
    """One phrase for all the columns that share a role and a reason."""
    names: defaultdict[Role, list[str]] = defaultdict(list)
    for index, role in view.roles.items():
        column = view.table.columns[index]
        if column.heading or column.filled.any():  # a trailing separator makes no column
            names[role].append(view.table.names[index])
    return [
        (kind, f"{listed(names[role], MOST_FEATURES_LISTED)} ({role.reason})")
        for kind in Kind
        for role in names
        if role.kind == kind
    ]


def write_account(view: View, data: Dataset, offers: list[int], steps: Sequence[str]) -> str:
    table, word = view.table, view.table.place_word
    lines = [
        f"{shortened(data.title, 80)}: read from {table.source}.",
        f"One point is one {'word' if table.has_words else word}: {counted(data.rows, 'point')} "
        f"with {counted(len(data.features), 'feature')}.",
    ]
    phrases = role_phrases(view)
    width = 1 + max(len(kind) for kind, _ in phrases)
    for kind, phrase in phrases:
        lines.append(f"  {kind:<{width}} {phrase}")
        if kind == Kind.LABEL and data.label_values is not None:
            lines[-1] += ": a colour scale"
        elif kind in (Kind.LABEL, Kind.SHAPE):
            groups = data.group_names if kind == Kind.LABEL else data.shape_names
            lines[-1] += f": {listed(groups) or 'not shown, for want of groups'}"
        elif kind == Kind.NAME and data.names is None:
            lines[-1] += ": not shown; --show-names shows them"
    lines += [f"Left out {word} {listed(at.tolist())}: {why}." for why, at in view.left_out.items()]
    if view.acted:
        lines.append(f"To use what was set aside, name it with {' or '.join(sorted(view.acted))}.")
    if names_offered := [table.names[index] for index in offers]:
        lines.append(f"To colour the points, give --label one of these: {listed(names_offered)}.")
    if others := [name for place, name in enumerate(table.sheets, 1) if place != table.sheet]:
        lines.append(f"Other sheets, for --sheet: {listed(others)}.")
    return "\n".join([*lines, *table.notes, *steps])
