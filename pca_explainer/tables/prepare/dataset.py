"""The prepared points, with what colours, shapes and names them, as a Dataset."""

from dataclasses import dataclass, replace

import numpy as np

from pca_explainer.tables import limits
from pca_explainer.tables.infer.guess import Kind
from pca_explainer.tables.infer.meaning import Meaning
from pca_explainer.tables.infer.roles import Roles, positions
from pca_explainer.tables.prepare.groups import Groups, groups_of
from pca_explainer.tables.prepare.points import Points, check_cells, points_of
from pca_explainer.tables.prepare.steps import STEPS
from pca_explainer.tables.wording import clean, listed, quoted
from pca_math.dataset import Array, Dataset
from pca_math.errors import InputError
from pca_stage.script.theme import MARKERS


@dataclass(frozen=True)
class Prepared:
    dataset: Dataset
    roles: Roles
    sentences: tuple[str, ...]
    """What was done to the numbers, in order."""
    notes: tuple[str, ...]


def prepared(meaning: Meaning, title: str) -> Prepared:
    table, options = meaning.table, meaning.options
    points = points_of(table, meaning.roles)
    for step in STEPS:
        points = step(points, options)

    def serving(kind: Kind) -> list[int]:
        """One column may serve several options, though the account lists it under one."""
        given = [position - 1 for position in positions(getattr(options, kind))]
        return given or points.roles.all(kind)

    names = tuple(t for i in serving(Kind.NAME) for t in table.columns[i].texts[points.rows])
    asked = bool(positions(options.name)) if options.show_names is None else options.show_names
    one_unit = table.is_vectors or options.transform == "counts"
    dataset = Dataset(
        title=clean(title),
        values=points.values,
        features=tuple(table.names[index] for index in points.roles.all(Kind.FEATURE)),
        standardise=not one_unit if options.scale is None else options.scale,
        names=names if names and (asked or table.has_words) else None,
        word_vectors=table.has_words,
        preparation=points.steps,
        depths=points.depths,
        components=_components(points, options.components),
        supplementary={table.names[i]: _numbers(points, i) for i in serving(Kind.SUPPLEMENTARY)},
    )
    notes = ["No column names the points; --name chooses one."] if asked and not names else []
    respelled: list[str] = []
    for index in serving(Kind.LABEL):
        column = table.columns[index]
        values = column.present if column.is_numeric and not column.is_nominal else ()
        if len(np.unique(values)) > limits.FEW_GROUPS:
            dataset = replace(
                dataset, label=table.names[index], label_values=_numbers(points, index)
            )
        elif groups := _groups(points, index, Kind.LABEL, limits.MAX_GROUPS):
            dataset = replace(
                dataset, label=table.names[index], groups=groups.codes, group_names=groups.names
            )
            respelled += groups.respelled
    for index in serving(Kind.SHAPE):
        if groups := _groups(points, index, Kind.SHAPE, len(MARKERS)):
            dataset = replace(
                dataset,
                shape_label=table.names[index],
                shapes=groups.codes,
                shape_names=groups.names,
            )
            respelled += groups.respelled
    if respelled:
        notes.append(f"Grouped with the usual spelling: {listed(respelled)}.")
    last = (
        "Features are centred and standardised (--no-scale only centres them)."
        if dataset.standardise
        else "Features are only centred (--scale also standardises them)."
    )
    return Prepared(dataset, points.roles, (*points.sentences, last), tuple(notes))


def _components(points: Points, wanted: int | None) -> int | None:
    rows, features = points.values.shape
    if wanted is not None and not 1 <= wanted <= (most := min(rows - 1, features)):
        raise InputError(
            f"--components is {wanted}, but {rows:,} points with {features:,} features have "
            f"{most:,} components. Give a number from 1 to {most}."
        )
    return wanted


def _numbers(points: Points, index: int) -> Array:
    column, name = points.table.columns[index], quoted(points.table.names[index])
    if not column.is_numeric:
        raise InputError(
            f"--supplementary takes columns of numbers, and {name} is not one. "
            "For groups, use --label or --shape."
        )
    check_cells(points.table, index)
    values = column.numbers[points.rows]
    if len(np.unique(values[~np.isnan(values)])) < 2:
        raise InputError(
            f"{name} does not vary among the points, so it can show nothing. Leave it out."
        )
    return values


def _groups(points: Points, index: int, kind: Kind, most: int) -> Groups | None:
    """None if there is only one."""
    groups = groups_of(points.table.columns[index].take(points.rows))
    if len(groups.names) > most:
        other = "name the points with it: --name" if kind == Kind.LABEL else "colour by it: --label"
        raise InputError(
            f"The {kind} {quoted(points.table.names[index])} has {len(groups.names):,} values, and "
            f"the limit is {most} groups. Choose another with --{kind}, or {other}."
        )
    return groups if len(groups.names) > 1 else None
