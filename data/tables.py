"""Iris, Wine and Digits, shipped as CSV so that loading them needs no scikit-learn."""

import csv
from pathlib import Path

import numpy as np

from pca_math.dataset import Dataset


def iris() -> Dataset:
    return read_labelled("iris.csv", "Iris flowers")


def wine() -> Dataset:
    return read_labelled("wine.csv", "Wine", standardise=True)


def digits() -> Dataset:
    return read_labelled("digits.csv", "Handwritten digits")


def read_labelled(
    file_name: str, title: str, standardise: bool = False, named: bool = False
) -> Dataset:
    """A built-in table whose first column is the label and, if `named`, whose second is a name."""
    with Path(__file__).with_name(file_name).open(encoding="utf-8", newline="") as file:
        header, *rows = csv.reader(file)
    first_feature = 2 if named else 1
    group_names = tuple(dict.fromkeys(row[0] for row in rows))
    return Dataset(
        title,
        np.array([row[first_feature:] for row in rows], dtype=float),
        tuple(header[first_feature:]),
        standardise=standardise,
        label=header[0],
        groups=np.array([group_names.index(row[0]) for row in rows]),
        group_names=group_names,
        names=tuple(row[1] for row in rows) if named else None,
    )
