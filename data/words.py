"""Thirty words, as a table of nameable features and as a language model's vectors."""

from dataclasses import replace
from pathlib import Path

import numpy as np

from pca_data.tables import read_labelled
from pca_math.dataset import Dataset

VECTORS = Path(__file__).with_name("word_vectors.npy")
MODEL = "all-MiniLM-L6-v2"


def feature_table() -> Dataset:
    return read_labelled("word_features.csv", "Word features (model-labelled)", named=True)


def embeddings() -> Dataset:
    vectors = np.load(VECTORS).astype(float)
    features = tuple(str(number + 1) for number in range(vectors.shape[1]))
    return replace(
        feature_table(), title=MODEL, values=vectors, features=features, word_vectors=True
    )
