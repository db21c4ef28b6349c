"""The lines of scikit-learn that the chapter shows, and what they give when they are run."""

import re
from typing import Any

import numpy as np

from pca_math.dataset import Array

NAMES = re.compile(r"\b(scaler|train|new|flowers|rebuilt|error|line)\b")
"""Ours, and not scikit-learn's: each is shown as its label has it."""


def paragraphs(usual: float) -> dict[str, list[str]]:
    """Each under the label that says what it does."""
    return {
        "code_fit": [
            "scaler = StandardScaler().fit(train)",
            "pca = PCA(2).fit(scaler.transform(train))",
        ],
        "code_transform": [
            "def error(flowers):",
            "    x = scaler.transform(flowers)",
            "    rebuilt = pca.inverse_transform(pca.transform(x))",
            "    return np.linalg.norm(x - rebuilt, axis=1)",
        ],
        "code_flag": [
            f"line = np.quantile(error(train), {usual})",
            "sum(error(new) > line)",
        ],
    }


def printed(train: Array, new: Array, usual: float) -> str:
    """The value of the last line."""
    from sklearn.decomposition import PCA  # slow to load, so imported late
    from sklearn.preprocessing import StandardScaler

    *body, last = (line for lines in paragraphs(usual).values() for line in lines)
    names: dict[str, Any] = {"np": np, "PCA": PCA, "StandardScaler": StandardScaler}
    names |= {"train": train, "new": new}
    exec("\n".join(body), names)
    return str(eval(last, names))
