"""A table of numbers, with the names that a lesson needs to talk about it."""

import hashlib
from collections.abc import Mapping
from dataclasses import dataclass, field, fields, replace
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

Array = NDArray[np.float64]
Indices = NDArray[np.intp]
UNTITLED = "Your data"


@dataclass(frozen=True)
class Step:
    """One thing that was done to a table's numbers before the fit."""

    name: str
    """Also the name of the label that words it in a frame's footnote."""
    values: Mapping[str, int] = field(default_factory=dict)
    """What fills that label's placeholders."""


@dataclass(frozen=True, eq=False)
class Dataset:
    title: str
    values: Array
    """One row per point and one column per feature: prepared, but not centred or standardised."""
    features: tuple[str, ...]
    standardise: bool = False
    label: str | None = None
    """What colours the points, such as "species": either `groups` or `label_values`."""
    groups: Indices | None = None
    """Each row's index into `group_names`."""
    group_names: tuple[str, ...] = ()
    names: tuple[str, ...] | None = None
    """A name for each row, if they may be shown; repeats are allowed."""
    word_vectors: bool = False
    """The rows are embeddings of the words in `names`."""
    preparation: tuple[Step, ...] = ()
    """How `values` came from the table, in order."""
    label_values: Array | None = None
    """Each row's place on a colour scale; NaN where it is missing."""
    shape_label: str | None = None
    """What the second grouping is, which markers show."""
    shapes: Indices | None = None
    """Each row's index into `shape_names`."""
    shape_names: tuple[str, ...] = ()
    supplementary: Mapping[str, Array] = field(default_factory=dict)
    """Columns to set against the components, never fitted; NaN where a value is missing."""
    depths: Array | None = None
    """What each row of counts was divided by, before the logarithm."""
    components: int | None = None
    """How many the teacher keeps. None leaves it to the standard rules."""
    rotate: str | None = None
    """How the teacher wants the kept components turned: "varimax"."""

    @property
    def rows(self) -> int:
        return len(self.values)

    @property
    def steps(self) -> tuple[Step, ...]:
        """The preparation, and then the centring that the fit itself does."""
        return (*self.preparation, Step("standardised" if self.standardise else "centred"))

    @property
    def all_names(self) -> set[str]:
        """Every name that `renamed` can replace."""
        single = (self.title, self.label, self.shape_label)
        many = (*self.features, *self.group_names, *self.shape_names, *self.supplementary)
        return {name for name in (*single, *many, *(self.names or ())) if name}

    def renamed(self, shown: Mapping[str, str]) -> "Dataset":
        def each(*names: str) -> tuple[str, ...]:
            return tuple(shown.get(name, name) for name in names)

        if not shown:
            return self
        return replace(
            self,
            title=each(self.title)[0],
            features=each(*self.features),
            label=self.label and each(self.label)[0],
            group_names=each(*self.group_names),
            names=self.names and each(*self.names),
            shape_label=self.shape_label and each(self.shape_label)[0],
            shape_names=each(*self.shape_names),
            supplementary={each(name)[0]: v for name, v in self.supplementary.items()},
        )

    @cached_property
    def digest(self) -> str:
        """Differs if any number or name does."""
        found = hashlib.sha256()
        own = [getattr(self, each.name) for each in fields(self) if each.name != "supplementary"]
        for value in (*own, *self.supplementary, *self.supplementary.values()):
            if isinstance(value, np.ndarray):  # whose repr leaves most of it out
                found.update(np.ascontiguousarray(value).data)
                value = value.shape
            found.update(ascii(value).encode())
        return found.hexdigest()
