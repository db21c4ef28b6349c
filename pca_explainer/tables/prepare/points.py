"""The matrix of features on its way to the fit, and the checks that it must pass."""

from dataclasses import dataclass, replace

import numpy as np

from pca_explainer.tables import limits
from pca_explainer.tables.account import role_phrases
from pca_explainer.tables.cells import as_number, is_bound, ratings_in_words, spelled
from pca_explainer.tables.infer.view import Kind, Role, View
from pca_explainer.tables.table import Mask
from pca_explainer.tables.wording import counted, quoted
from pca_math.dataset import Array, Step
from pca_math.errors import InputError


@dataclass(frozen=True, eq=False)
class Points:
    view: View
    values: Array
    steps: tuple[Step, ...] = ()
    """What was done to the values, for a frame's footnote."""
    sentences: tuple[str, ...] = ()
    """The same and more, for the account."""
    depths: Array | None = None

    def saying(self, sentence: str, *steps: Step) -> "Points":
        return replace(self, steps=self.steps + steps, sentences=(*self.sentences, sentence))

    def with_features(self, kept: Mask, otherwise: Role) -> "Points":
        view = self.view.giving(otherwise, np.array(self.view.all(Kind.FEATURE))[~kept].tolist())
        check_size(view)
        return self if kept.all() else replace(self, view=view, values=self.values[:, kept])

    def first_of(self, cells: Mask) -> str:
        """Where the first of these cells is, and what it holds."""
        (row, feature), table = np.argwhere(cells)[0], self.view.table
        name = self.view.name(self.view.all(Kind.FEATURE)[feature])
        return f"{name} is {self.values[row, feature]:g} in {table.place_word} {table.places[row]}"


def check_size(view: View, condition: str = "") -> None:
    table = view.table
    if len(table.places) < limits.MIN_ROWS:
        mend = "Add more, or use --transpose if the samples are in columns."
        if condition or table.has_words:
            mend = "Give --missing mean, or --missing columns." if condition else "Give more words."
        raise InputError(
            f"The data has {counted(len(table.places), table.place_word)}{condition}, "
            f"and a lesson needs at least {limits.MIN_ROWS}. {mend}"
        )
    if len(view.all(Kind.FEATURE)) < limits.MIN_FEATURES:
        found = "; ".join(f"{kind}: {phrase}" for kind, phrase in role_phrases(view))
        raise InputError(
            ratings_in_words(column.texts[:200] for column in table.columns[:200])
            or f"PCA needs at least {limits.MIN_FEATURES} columns of numbers that vary, but found "
            f"{found}. Choose the features with --columns, or check --sep and --header."
        )


def check_cells(view: View, index: int) -> None:
    table, column = view.table, view.table.columns[index]
    if not len(rows := np.flatnonzero(column.unread)):
        return
    text, number = spelled(column.cells[rows[0]]), as_number(column.cells[rows[0]])
    fault = "is not a number"
    mend = f'Correct the cell, add --na {quoted(text)} if it means "missing"'
    if is_bound(text):
        fault = "is a bound, not a number"
        mend = "Put a number in its place (half of a detection limit is usual)"
    elif number and np.isnan(number.value(table.mark)):
        fault = f"does not use the decimal mark of the rest ('{table.mark}')"
        mend = "Correct the cell, set the mark with --decimal"
    elif number:
        fault, mend = "is not in the same unit as the rest", "Correct or empty the cell"
    more = f" ({counted(len(rows) - 1, 'more cell')} too)" if len(rows) > 1 else ""
    raise InputError(
        f"In {table.place_word} {table.places[rows[0]]}, {quoted(text)} under {view.name(index)} "
        f"{fault}{more}. {mend}, or leave it all out with --ignore {view.name(index)}."
    )
