"""The built-in data, as code for a notebook: from scikit-learn, or else packed into the cell."""

import base64
import io
import lzma
from collections.abc import Callable, Mapping
from typing import Any

import numpy as np

from pca_data import examples, tables, words
from pca_data.cloud import CloudShape
from pca_data.leaves import leaves
from pca_data.pictures import cat
from pca_data.questionnaire import questionnaire
from pca_math.dataset import Array, Dataset

IN_SCIKIT_LEARN = {"iris": tables.iris, "wine": tables.wine, "digits": tables.digits}
PACKED: dict[str, Callable[[], Any]] = {
    "word_features": words.feature_table,
    "word_vectors": words.embeddings,
    "cat": cat,
    "questionnaire": questionnaire,
    "curl": examples.curl,
    "leaves": leaves,
    "look_alikes": examples.look_alikes,
    "loose_cloud": examples.loose_cloud,
    "two_bands": examples.two_bands,
    "two_rings": examples.two_rings,
}


def built_in_code(name: str, cloud: CloudShape, names: Mapping[str, str]) -> str:
    data = (IN_SCIKIT_LEARN | PACKED | {"cloud": cloud.dataset})[name]()
    if not isinstance(data, Dataset):
        return f'BUILT_IN["{name}"] = {_packed(np.array(data))}'
    data = data.renamed(names)
    shipped = name in IN_SCIKIT_LEARN
    values = f"datasets.load_{name}().data" if shipped else _packed(data.values)
    given = f"{data.title!r}, {values}, {list(data.features)!r}, {data.standardise}"
    if data.groups is not None:
        groups = (
            f"datasets.load_{name}().target" if shipped else f"np.array({data.groups.tolist()})"
        )
        given += f", label={data.label!r}, groups={groups}, group_names={list(data.group_names)!r}"
    if data.names:
        given += f", names={list(data.names)!r}"
    return f'BUILT_IN["{name}"] = dataset({given})'


def _packed(values: Array) -> str:
    """Exactly, in the narrowest type that holds it."""
    kinds = (np.uint8, np.float32, np.float64)
    with np.errstate(invalid="ignore"):
        narrow = next(values.astype(k) for k in kinds if (values.astype(k) == values).all())
    file = io.BytesIO()
    np.save(file, narrow)
    return f'unpacked("{base64.b64encode(lzma.compress(file.getvalue())).decode()}")'
