"""The prepared points, with what colours, shapes and names them, as a Dataset."""

from typing import Any

import numpy as np

from pca_explainer.tables import limits
from pca_explainer.tables.choose import indices
from pca_explainer.tables.infer.roles import NAMES_A_KIND
from pca_explainer.tables.infer.view import Kind, View
from pca_explainer.tables.prepare.groups import groups_of
from pca_explainer.tables.prepare.points import Points, check_cells, check_size
from pca_explainer.tables.prepare.steps import STEPS
from pca_explainer.tables.wording import clean, listed
from pca_math.dataset import Array, Dataset
from pca_math.errors import InputError
from pca_math.groups import POOLED, UNLABELLED
from pca_stage.script.theme import MARKERS

_GROUPINGS = {
    Kind.LABEL: (limits.MAX_GROUPS, "name the points with it: --name", "label groups group_names"),
    Kind.SHAPE: (len(MARKERS), "colour by it: --label", "shape_label shapes shape_names"),
}


def prepared(view: View, title: str) -> tuple[Dataset, Points]:
    options = view.options
    check_size(view)
    for index in view.all(Kind.FEATURE):
        check_cells(view, index)
    points = Points(view, view.table.numbers(view.all(Kind.FEATURE)))
    for step in STEPS:
        points = step(points, options)
    view, table = points.view, points.view.table

    def serving(kind: Kind) -> list[int]:
        """One column may serve several options, though the account lists it under one."""
        return [*dict.fromkeys(indices(getattr(options, kind)) + view.all(kind))]

    more: dict[str, Any] = {}
    for kind, index in [(each, index) for each in _GROUPINGS for index in serving(each)]:
        column, (most, other, fields) = table.columns[index], _GROUPINGS[kind]
        is_scale = kind == Kind.LABEL and column.is_numeric and not column.is_nominal
        if is_scale and len(np.unique(column.present)) > limits.FEW_GROUPS:
            more |= {"label": table.titles[index], "label_values": _numbers(view, index)}
            continue
        smallest = limits.SMALLEST_GROUP if view.roles[index] == NAMES_A_KIND else 1
        codes, groups, respelled = groups_of(column, smallest)
        if len(groups) > most:
            raise InputError(
                f"The {kind} {view.name(index)} has {len(groups):,} values, and the limit is "
                f"{most} groups. Choose another with --{kind}, or {other}."
            )
        if len(groups) > 1 and {*groups} - {POOLED, UNLABELLED}:
            more |= zip(fields.split(), (table.titles[index], codes, groups), strict=True)
        if respelled:
            points = points.saying(f"Grouped with the usual spelling: {listed(respelled)}.")
    asked = bool(indices(options.name)) if options.show_names is None else options.show_names
    names = [table.columns[index].texts for index in serving(Kind.NAME) if asked or table.has_words]
    if asked and not names:
        points = points.saying("No column names the points; --name chooses one.")
    one_unit = table.is_vectors or options.transform == "counts"
    dataset = Dataset(
        title=clean(title),
        values=points.values,
        features=tuple(table.titles[index] for index in view.all(Kind.FEATURE)),
        standardise=not one_unit if options.scale is None else options.scale,
        names=tuple(names[0]) if names else None,
        word_vectors=table.has_words,
        preparation=points.steps,
        depths=points.depths,
        components=_components(points, options.components),
        rotate=options.rotate,
        supplementary={table.titles[i]: _numbers(view, i) for i in serving(Kind.SUPPLEMENTARY)},
        **more,
    )
    return dataset, points.saying(
        "Features are centred and standardised (--no-scale only centres them)."
        if dataset.standardise
        else "Features are only centred (--scale also standardises them)."
    )


def _components(points: Points, wanted: int | None) -> int | None:
    rows, features = points.values.shape
    if wanted is not None and not 1 <= wanted <= (most := min(rows - 1, features)):
        raise InputError(
            f"--components is {wanted}, but {rows:,} points with {features:,} features have "
            f"{most:,} components. Give a number from 1 to {most}."
        )
    return wanted


def _numbers(view: View, index: int) -> Array:
    column, name = view.table.columns[index], view.name(index)
    if not column.is_numeric:
        raise InputError(
            f"--supplementary takes columns of numbers, and {name} is not one. "
            "For groups, use --label or --shape."
        )
    check_cells(view, index)
    if len(np.unique(column.present)) < 2:
        raise InputError(f"{name} does not vary among the points. Leave it out.")
    return column.numbers
