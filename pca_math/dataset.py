"""A table of numbers, with the names that a lesson needs to talk about it."""

import hashlib
from dataclasses import dataclass, fields
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

Array = NDArray[np.float64]
Indices = NDArray[np.intp]


@dataclass(frozen=True, eq=False)
class Dataset:
    title: str
    values: Array
    """One row per point and one column per feature."""
    features: tuple[str, ...]
    standardise: bool = False
    label: str | None = None
    """What the groups are, such as "species"."""
    groups: Indices | None = None
    """Each row's index into `group_names`."""
    group_names: tuple[str, ...] = ()
    names: tuple[str, ...] | None = None
    """A name for each row; repeats are allowed."""
    word_vectors: bool = False
    """The rows are embeddings of the words in `names`."""

    @property
    def rows(self) -> int:
        return len(self.values)

    @cached_property
    def digest(self) -> str:
        """Differs if any number or name does."""
        found = hashlib.sha256()
        for field in fields(self):
            value = getattr(self, field.name)
            if isinstance(value, np.ndarray):  # whose repr leaves most of it out
                found.update(np.ascontiguousarray(value).data)
                value = value.shape
            found.update(ascii(value).encode())
        return found.hexdigest()
