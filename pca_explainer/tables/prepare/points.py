"""The matrix of features on its way to the fit, and the checks that it must pass."""

from dataclasses import dataclass, replace

import numpy as np

from pca_explainer.tables import limits
from pca_explainer.tables.account import role_phrases
from pca_explainer.tables.cells import as_number, is_bound, spelled
from pca_explainer.tables.infer.guess import Kind, Role, ratings_in_words
from pca_explainer.tables.infer.roles import Roles
from pca_explainer.tables.table import Mask, Table
from pca_explainer.tables.wording import counted, quoted
from pca_math.dataset import Array, Indices, Step
from pca_math.errors import InputError


@dataclass(frozen=True, eq=False)
class Points:
    table: Table
    roles: Roles
    values: Array
    rows: Indices
    """Which of the table's rows are points."""
    steps: tuple[Step, ...] = ()
    """What was done to the values, for a frame's footnote."""
    sentences: tuple[str, ...] = ()
    """The same and more, for the account."""
    depths: Array | None = None

    def saying(self, sentence: str, step: Step | None = None) -> "Points":
        steps = (*self.steps, step) if step else self.steps
        return replace(self, steps=steps, sentences=(*self.sentences, sentence))

    def with_features(self, kept: Mask, otherwise: Role) -> "Points":
        if kept.all():
            return self
        gone = np.array(self.roles.all(Kind.FEATURE))[~kept].tolist()
        roles = self.roles.with_changes(dict.fromkeys(gone, otherwise))
        _check_features(self.table, roles)
        return replace(self, roles=roles, values=self.values[:, kept])

    def first_of(self, cells: Mask) -> str:
        """Where the first of these cells is, and what it holds."""
        row, feature = np.argwhere(cells)[0]
        index = self.roles.all(Kind.FEATURE)[feature]
        place = f"{self.table.place_word} {self.table.places[self.rows[row]]}"
        return f"{quoted(self.table.names[index])} is {self.values[row, feature]:g} in {place}"


def points_of(table: Table, roles: Roles) -> Points:
    check_rows(len(table.places), table)
    _check_features(table, roles)
    features = roles.all(Kind.FEATURE)
    for index in features:
        check_cells(table, index)
    return Points(table, roles, table.numbers(features), np.arange(len(table.places)))


def check_rows(count: int, table: Table, condition: str = "") -> None:
    if count < limits.MIN_ROWS:
        mend = "Add more, or use --transpose if the samples are in columns."
        if condition:
            mend = "Fill the gaps with --missing mean."
        elif table.has_words:
            mend = "Give more words."
        raise InputError(
            f"The data has {counted(count, table.place_word)}{condition}, "
            f"and a lesson needs at least {limits.MIN_ROWS}. {mend}"
        )


def _check_features(table: Table, roles: Roles) -> None:
    if len(roles.all(Kind.FEATURE)) < limits.MIN_FEATURES:
        found = "; ".join(f"{kind}: {phrase}" for kind, phrase in role_phrases(table, roles))
        raise InputError(
            ratings_in_words(column.cells[:200] for column in table.columns[:200])
            or f"PCA needs at least {limits.MIN_FEATURES} columns of numbers that vary, but found "
            f"{found}. Choose the features with --columns, or check --sep and --header."
        )


def check_cells(table: Table, index: int) -> None:
    column = table.columns[index]
    rows = np.flatnonzero(column.unread)
    if not len(rows):
        return
    cell = column.cells[rows[0]]
    text, number = spelled(cell), as_number(cell)
    fault, mend = (
        "is not a number",
        f'Correct the cell, add --na {quoted(text)} if it means "missing"',
    )
    if is_bound(text):
        fault = "is a bound, not a number"
        mend = "Put a number in its place (half of a detection limit is usual)"
    elif number and np.isnan(number.value(table.mark)):
        fault = f"does not use the decimal mark of the rest ('{table.mark}')"
        mend = "Correct the cell, set the mark with --decimal"
    elif number:
        fault, mend = "is not in the same unit as the rest", "Correct or empty the cell"
    name = table.names[index]
    more = f" ({counted(len(rows) - 1, 'more cell')} too)" if len(rows) > 1 else ""
    raise InputError(
        f"In {table.place_word} {table.places[rows[0]]}, {quoted(text)} under "
        f"{quoted(name)} {fault}{more}. {mend}, or leave it all out with --ignore {quoted(name)}."
    )
