"""Simulated leaves, whose length and width nearly repeat each other, with two outcomes."""

import math

import numpy as np

from pca_math.dataset import Array
from pca_math.pair import mapped, rotation
from pca_math.samples import noise, with_covariance

LEAVES = 30


def leaves() -> Array:
    """Columns: length and width, in cm from the average; age in days; % of the day in shade.

    Age follows a leaf's size alone, and shade its shape alone.
    """
    causes = with_covariance(noise((LEAVES, 4), 1.0, seed=3), np.ones(4))
    size, shape, luck_in_age, luck_in_shade = causes.T
    sides = mapped(np.column_stack([2 * size, 0.3 * shape]), rotation(math.radians(37)))
    age, shade = 30 + 8 * size + 3.5 * luck_in_age, 50 + 18 * shape + 4 * luck_in_shade
    return np.column_stack([sides, age, shade])
