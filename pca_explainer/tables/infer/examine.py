"""The one place where what the rules find is acted on, or asked."""

import warnings
from collections.abc import Mapping
from dataclasses import replace

import numpy as np

from pca_explainer.tables.choose import indices, rows_by_place, typed
from pca_explainer.tables.declared import OPTIONS
from pca_explainer.tables.formats.rows import too_many_cells
from pca_explainer.tables.infer import columns, derived, gaps, margins, orientation, summaries
from pca_explainer.tables.infer.roles import with_label_and_names, with_roles
from pca_explainer.tables.infer.samples import with_samples
from pca_explainer.tables.infer.transpose import transposed
from pca_explainer.tables.infer.view import Kind, Role, Rule, View
from pca_explainer.tables.options import TableOptions
from pca_explainer.tables.questions import Answer, Finding, proof
from pca_explainer.tables.table import Column, Table
from pca_math.errors import InputError

ROW_RULES = (
    margins.named_rows,
    margins.closing_notes,
    summaries.subtotals,
    summaries.at_the_ends,
    margins.closing_summaries,
)
RECIPE_RULES = (columns.by_heading, columns.by_values)
"""A recipe holds the result of the others already, or was stored before they existed."""
COLUMN_RULES = (
    columns.by_heading,
    derived.worked_out,
    columns.by_values,
    margins.full_marks,
    orientation.raw_counts,
    columns.codes_of_groups,
    columns.results_and_places,
    gaps.missing_values,
)
_TURNED = TableOptions().adding({"transpose": True})
_ROLES = {"ignore": Kind.UNUSED, "supplementary": Kind.SUPPLEMENTARY, "label": Kind.LABEL}


def examined(
    table: Table, options: TableOptions, given: Mapping[str, Column], is_recipe: bool = False
) -> View:
    """`given` is columns from outside the table, by the option that each serves."""
    for option, misplaced in (
        ("--sheet", options.sheet is not None and table.sheet is None),
        ("--words", options.words and not table.has_words),
        ("--transpose", options.transpose and table.has_words),
    ):
        if misplaced:
            raise InputError(f"{option} does not apply to {table.source}. Leave it out.")
    implied = {} if is_recipe or options.transpose is False else table.layout.implied
    unset = {name: value for name, value in implied.items() if getattr(options, name) is None}
    options = options.adding(unset, {"sheet": table.sheet})
    table = gaps.without_codes(table.declaring(table.layout.declared), options.na)
    if options.transpose:
        table = transposed(table, _without_margins(table, _TURNED).left_out)
    for option, column in given.items():
        if len(column.cells) != len(table.places):
            raise InputError(
                f"`{option}s` has {len(column.cells):,} entries, but the data has "
                f"{len(table.places):,} rows. Give one for each row."
            )
        table = table.with_columns(column)
        options = options.adding({option: len(table.columns)})
    view = _without_margins(table, options)
    if not is_recipe and (turn := tuple(orientation.samples_in_columns(view))):
        # Until the table is the right way round, the other options may name what is now a row.
        return with_roles(replace(view, options=TableOptions(), doubts=turn))
    hidden = [*{*table.hidden} - {*view.options.keep_rows}]
    if options.samples:
        wanted = ~np.isin(view.table.places, [*hidden, *view.options.drop_rows])
        view = replace(view, table=with_samples(view.table, wanted, options.samples))
    view = view.without(np.isin(view.table.places, view.options.drop_rows), "--drop-rows")
    view = with_roles(_applied(view, lambda _: [proof(table.why_hidden, drop_rows=hidden)]))
    return with_label_and_names(_applied(view, *(RECIPE_RULES if is_recipe else COLUMN_RULES)))


def _without_margins(table: Table, options: TableOptions) -> View:
    places = {
        name: rows_by_place(table, getattr(options, name), OPTIONS[name].flag)
        for name in ("drop_rows", "keep_rows")
    }
    view = View(table, table.take(table.filled), options.model_copy(update=places))
    view = view if table.is_vectors else _applied(view, *ROW_RULES)
    # A row that overruns the header has its cells in the wrong columns.
    width = len(table.layout.headings) if table.place_word == "row" else 0
    for column in view.table.columns[width:] if width else ():
        if column.filled.any():
            raise too_many_cells(view.table.places[column.filled.argmax()])
    return view


def _applied(view: View, *rules: Rule) -> View:
    """A doubt gets its likeliest answer for now, so that no later rule asks about it again."""
    for rule in rules:
        with warnings.catch_warnings(action="ignore"):  # an overflow or a gap matches nothing
            findings = list(rule(view))
        for finding in findings:
            acts = finding.answers[0].options
            rows = {*acts.get("drop_rows", ())} - {*view.options.keep_rows}
            if "drop_rows" in acts and rows <= {*view.options.drop_rows}:
                continue  # the options settle it
            view = view.without(np.isin(view.table.places, [*rows]), finding.evidence)
            for option in _ROLES.keys() & acts.keys():
                view = view.giving(Role(_ROLES[option], finding.evidence), indices(acts[option]))
            if finding.proved:
                view = replace(view, acted=view.acted | {f"--keep-{'rows' if rows else 'columns'}"})
            else:
                view = replace(view, doubts=(*view.doubts, _by_name(view.table, finding)))
    return view


def _by_name(table: Table, doubt: Finding) -> Finding:
    """Rules give columns by position; a name is easier to read, and outlasts a new column."""

    def named(option: str, value: object) -> object:
        if not OPTIONS[option].about.names_columns:
            return value
        names = tuple(typed(table, index) for index in indices(value))
        return names if OPTIONS[option].is_list else names[0]

    answers = [
        Answer(answer.meaning, **{k: named(k, v) for k, v in answer.options.items() if v != ()})
        for answer in doubt.answers
    ]
    return replace(doubt, answers=answers)
