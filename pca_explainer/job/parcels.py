"""Hands a chapter and its facts to workers through files, so that they share a large table."""

import pickle
from functools import lru_cache
from pathlib import Path
from typing import Any

import numpy as np

from pca_explainer.lesson.chapters import PlannedChapter

LARGE_ARRAY = 1_000_000
"""Bytes. A larger array is written once, and each worker maps only the parts that it reads."""


class Parcels:
    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._written: dict[int, tuple[np.ndarray, Path]] = {}  # the array keeps its id taken

    def wrap(self, planned: PlannedChapter, name: str = "") -> Path:
        """One name stands for one chapter, for good. By default it is the chapter's id."""
        planned.facts  # noqa: B018  worked out here, once, rather than in each worker
        path = self._folder / f"{name or planned.id}.pickle"
        if not path.exists():
            with path.open("wb") as file:
                _Pickler(file, self).dump(planned)
        return path

    def file_of(self, array: np.ndarray) -> Path:
        if id(array) not in self._written:
            path = self._folder / f"{len(self._written)}.npy"
            np.save(path, array)
            self._written[id(array)] = array, path
        return self._written[id(array)][1]


class _Pickler(pickle.Pickler):
    def __init__(self, file: Any, parcels: Parcels) -> None:
        super().__init__(file, pickle.HIGHEST_PROTOCOL)
        self._parcels = parcels

    def reducer_override(self, value: Any) -> Any:
        if type(value) is np.ndarray and value.nbytes > LARGE_ARRAY and value.dtype != object:
            return _mapped, (self._parcels.file_of(value),)
        return NotImplemented


def _mapped(path: Path) -> np.ndarray:
    return np.asarray(np.load(path, mmap_mode="c"))


@lru_cache(maxsize=1)
def unwrap(path: Path) -> PlannedChapter:
    return pickle.loads(path.read_bytes())
