"""Thirty words, as a table of nameable features and as a language model's vectors."""

import csv
from dataclasses import replace
from pathlib import Path

import numpy as np

from pca_math.dataset import Dataset

VECTORS = Path(__file__).with_name("word_vectors.npy")
MODEL = "all-MiniLM-L6-v2"


def feature_table() -> Dataset:
    with Path(__file__).with_name("word_features.csv").open(encoding="utf-8", newline="") as file:
        (label, _, *features), *rows = csv.reader(file)
    families = tuple(dict.fromkeys(row[0] for row in rows))
    return Dataset(
        "Word features (model-labelled)",
        np.array([row[2:] for row in rows], dtype=float),
        tuple(features),
        label=label,
        groups=np.array([families.index(row[0]) for row in rows]),
        group_names=families,
        names=tuple(row[1] for row in rows),
    )


def embeddings() -> Dataset:
    vectors = np.load(VECTORS).astype(float)
    features = tuple(str(number + 1) for number in range(vectors.shape[1]))
    return replace(
        feature_table(), title=MODEL, values=vectors, features=features, word_vectors=True
    )
