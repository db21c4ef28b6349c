"""A role for every column: from the options and the kind of its cells, and then a label."""

from dataclasses import replace
from itertools import islice
from statistics import fmean

import numpy as np

from pca_explainer.tables import limits
from pca_explainer.tables.cells import is_date
from pca_explainer.tables.choose import columns_by_position, indices
from pca_explainer.tables.infer.headings import KIND, NAME, SECOND_KIND, says
from pca_explainer.tables.infer.view import CONSTANT, NUMBERS, UNLISTED, Kind, Role, View
from pca_explainer.tables.table import DATES, Column

IGNORED = Role(Kind.UNUSED, "--ignore")
WORDS = Role(Kind.UNUSED, "words")
CODES = Role(Kind.UNUSED, "the codes of groups")
ABOUT = Role(Kind.UNUSED, "about the points; see --label and --supplementary")
NAMES_A_KIND = Role(Kind.LABEL, "its heading names a kind")


def with_roles(view: View) -> View:
    table = view.table
    options = columns_by_position(table, view.options)
    roles = dict.fromkeys(indices(options.ignore), IGNORED)
    for flag, given in (("--columns", options.columns), ("--keep-columns", options.keep_columns)):
        for index in indices(given):
            roles.setdefault(index, _unvaried(table.columns[index]) or Role(Kind.FEATURE, flag))
    for kind in (Kind.SUPPLEMENTARY, Kind.NAME, Kind.SHAPE, Kind.LABEL):
        roles |= dict.fromkeys(indices(getattr(options, kind)), Role(kind, f"--{kind}"))
    if table.has_words:
        roles[0] = Role(Kind.NAME, "the first word of each line")
    mostly_named = 2 * sum(bool(column.heading) for column in table.columns) > len(table.columns)
    leftmost = next((i for i, column in enumerate(table.columns) if column.filled.any()), 0)
    for index, column in enumerate(table.columns):
        if index not in roles:
            role = _by_its_cells(column, mostly_named and not column.heading, index == leftmost)
            roles[index] = UNLISTED if role == NUMBERS and options.columns else role
    roles = roles if options.columns else dict(sorted(roles.items()))
    return replace(view, options=options, roles=roles)


def with_label_and_names(view: View) -> View:
    """Numbers cannot tell a species from a surname, so only a heading makes a label unasked."""
    columns = view.table.columns
    if view.options.label is None:
        kinds = [index for index in groupings(view) if says(view.table.titles[index], KIND)]
        kinds.sort(key=lambda i: (not columns[i].is_about, says(columns[i].heading, SECOND_KIND)))
        view = view.giving(NAMES_A_KIND, kinds[:1])
    if view.options.name is None and not view.table.has_words:
        texts = [i for i, role in view.roles.items() if role == WORDS and _may_name(columns[i])]
        texts.sort(key=lambda index: not columns[index].is_index)
        view = view.giving(Role(Kind.NAME, "words that tell the points apart"), texts[:1])
    return view


def groupings(view: View) -> list[int]:
    """The columns that are not used, and have few enough values to colour the points."""
    return [
        index
        for index, role in view.roles.items()
        if role in (WORDS, CODES, ABOUT, NAMES_A_KIND) or role.kind == Kind.NAME
        if 2 <= len(counts := view.table.columns[index].counts) <= limits.FEW_GROUPS
        and 2 * len(counts) <= counts.total()
    ]


def _unvaried(column: Column) -> Role | None:
    if not column.filled.any():
        return Role(Kind.UNUSED, "empty")
    values = (column.texts if column.unread.any() else column.numbers)[column.filled]
    return CONSTANT if (values == values[0]).all() else None


def _by_its_cells(column: Column, unnamed: bool, leftmost: bool) -> Role:
    if role := Role(Kind.UNUSED, column.aside) if column.aside else _unvaried(column):
        return role
    if unnamed and 2 * np.count_nonzero(column.filled) < len(column.cells):
        return Role(Kind.UNUSED, "mostly empty")
    if not column.is_numeric:
        is_dated = fmean(map(is_date, islice(column.counts, 200))) > 0.5
        return Role(Kind.UNUSED, DATES) if is_dated else WORDS
    if column.is_nominal:
        return CODES
    if unnamed and leftmost:
        return Role(Kind.UNUSED, "an unnamed index")
    return ABOUT if column.is_about else NUMBERS


def _may_name(column: Column) -> bool:
    """Whoever asks for names does not mean e-mail addresses or whole sentences."""
    is_unfit = fmean("@" in text or text.count(" ") > 4 for text in islice(column.counts, 200))
    is_distinct = 2 * len(column.counts) > len(column.cells)
    return is_unfit < 0.5 and (is_distinct or says(column.heading, NAME))
