"""What is known of a table so far: all that a rule sees, and in the end the result."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field, replace
from enum import StrEnum
from typing import NamedTuple

import numpy as np

from pca_explainer.tables.options import TableOptions
from pca_explainer.tables.questions import Finding
from pca_explainer.tables.table import Mask, Table
from pca_explainer.tables.wording import quoted
from pca_math.dataset import Indices

SAMPLED_ROWS = 2000


class Kind(StrEnum):
    FEATURE = "feature"
    SUPPLEMENTARY = "supplementary"
    LABEL = "label"
    SHAPE = "shape"
    NAME = "name"
    UNUSED = "unused"


class Role(NamedTuple):
    kind: Kind
    reason: str


NUMBERS = Role(Kind.FEATURE, "numbers")
UNLISTED = Role(Kind.UNUSED, "not in --columns")
CONSTANT = Role(Kind.UNUSED, "constant")


@dataclass(frozen=True, eq=False)
class View:
    whole: Table
    table: Table
    """Without the rows that are left out, and with a sample sheet's columns."""
    options: TableOptions
    """With every column and row as its position."""
    roles: Mapping[int, Role] = field(default_factory=dict)
    """By index. The features are in the order in which they are used."""
    left_out: Mapping[str, Indices] = field(default_factory=dict)
    """Each reason, and the places of the rows that it holds for."""
    doubts: tuple[Finding, ...] = ()
    acted: frozenset[str] = frozenset()
    """The flags that would undo what was done unasked."""

    def all(self, kind: Kind) -> list[int]:
        return [index for index, role in self.roles.items() if role.kind == kind]

    @property
    def guessed(self) -> list[int]:
        """The features that no option chose. Only these are open to a rule."""
        return [index for index, role in self.roles.items() if role == NUMBERS]

    def name(self, index: int) -> str:
        return quoted(self.table.names[index])

    def giving(self, role: Role, columns: Iterable[int]) -> "View":
        return replace(self, roles={**self.roles, **dict.fromkeys(columns, role)})

    def without(self, rows: Mask, reason: str) -> "View":
        if not rows.any():
            return self
        places = np.sort(np.r_[self.left_out.get(reason, []), self.table.places[rows]]).astype(int)
        left_out = {**self.left_out, reason: places}
        return replace(self, table=self.table.take(~rows), left_out=left_out)


Rule = Callable[[View], Iterable[Finding]]


def sampled(table: Table) -> slice:
    return slice(None, None, 1 + len(table.places) // SAMPLED_ROWS)
