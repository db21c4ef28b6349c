"""The singular value decomposition of centred data, as its three factors."""

from typing import NamedTuple

import numpy as np

from pca_math.dataset import Array
from pca_math.fit import Fit


class Factors(NamedTuple):
    left: Array
    """U"""
    singular_values: Array
    right: Array
    """Vᵀ, with the fit's signs."""


def factors(fit: Fit, values: Array) -> Factors:
    left, singular_values, right = np.linalg.svd(fit.centre(values), full_matrices=False)
    signs = fit.signs_of(right)
    return Factors(left * signs, singular_values, right * signs[:, None])
