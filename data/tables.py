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


def read_labelled(file_name: str, title: str, standardise: bool = False) -> Dataset:
    """A built-in table whose first column is the label."""
    with Path(__file__).with_name(file_name).open(encoding="utf-8", newline="") as file:
        (label, *features), *rows = csv.reader(file)
    group_names = tuple(dict.fromkeys(row[0] for row in rows))
    return Dataset(
        title,
        np.array([row[1:] for row in rows], dtype=float),
        tuple(features),
        standardise=standardise,
        label=label,
        groups=np.array([group_names.index(row[0]) for row in rows]),
        group_names=group_names,
    )
