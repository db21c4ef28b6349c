"""What a click on the Table screen comes to, as changes to the lesson's [data]."""

from collections.abc import Mapping
from typing import Any

from pca_explainer.lesson.fields import Place
from pca_explainer.tables.choose import indices, typed
from pca_explainer.tables.declared import OPTIONS
from pca_explainer.tables.infer.view import Kind, View
from pca_explainer.tables.options import TableOptions

Edits = list[tuple[Place, Any]]


def as_edits(options: Mapping[str, Any]) -> Edits:
    return [(("data", name), None if value == () else value) for name, value in options.items()]


def answering(given: TableOptions, answer: Mapping[str, Any]) -> Edits:
    return as_edits(given.adding(answer).changed_from(given))


def giving_role(view: View, column: int, kind: Kind) -> Edits:
    fitting = "columns" if view.options.columns else "keep_columns"
    wanted = {Kind.FEATURE: fitting, Kind.UNUSED: "ignore"}.get(kind, str(kind))
    changed: dict[str, Any] = {}
    for name in (name for name, option in OPTIONS.items() if option.about.names_columns):
        held = indices(getattr(view.options, name))
        if name == wanted or column in held:
            kept = [index for index in held if index != column and OPTIONS[name].is_list]
            names = tuple(typed(view.table, index) for index in kept + [column] * (name == wanted))
            changed[name] = names if OPTIONS[name].is_list else next(iter(names), None)
    # The column that had this role is put aside, or it would be guessed at afresh.
    if not OPTIONS[wanted].is_list and (
        displaced := {*indices(getattr(view.options, wanted))} - {column}
    ):
        ignored = sorted({*indices(view.options.ignore), *displaced} - {column})
        changed["ignore"] = tuple(typed(view.table, index) for index in ignored)
    # Or another column would be guessed in its place, and its words shown.
    if (was := view.roles[column].kind) in (Kind.LABEL, Kind.NAME) and was != kind:
        changed[str(was)] = "none"
    return as_edits(changed)


def using_row(view: View, place: int, is_used: bool) -> Edits:
    dropped, kept = {*view.options.drop_rows} - {place}, {*view.options.keep_rows} - {place}
    (kept if is_used else dropped).add(place)
    return as_edits({"drop_rows": tuple(sorted(dropped)), "keep_rows": tuple(sorted(kept))})
