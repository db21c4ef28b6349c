"""How finely numbers were written down, and so how easily they could match by accident."""

import numpy as np

from pca_math.dataset import Array

PROVED = 1e-6
LIKELY = 1e-4
"""A match is acted on, or asked about, if chance would give it less often than these."""
MOST_DECIMALS = 8
HALF = 0.5001
"""Of a last digit: the most that rounding moves a number, with room for floating point."""


def last_digit(values: Array) -> Array:
    """The worth of each number's last decimal place: 0.01 for 3.25, and 1 for 40."""
    worth = np.abs(values) * 10.0**-MOST_DECIMALS
    slack = 1e-13 * np.abs(values)
    for decimals in range(MOST_DECIMALS, -1, -1):
        worth[np.abs(values - values.round(decimals)) <= slack] = 10.0**-decimals
    return worth


def free_directions(values: Array) -> int:
    """In how many ways the rows differ, beyond rounding. More matches than that tell no more."""
    digits = np.fmin.reduce(last_digit(values[:50]), initial=1)
    steps = np.nan_to_num((values - np.nanmean(values, axis=0)) / np.maximum(digits, 1e-12))
    sizes = np.linalg.svd(np.clip(steps, -1e100, 1e100), compute_uv=False)
    # On a coarse scale, such as yes or no, a single step is no rounding error.
    return int(np.sum(sizes > min(0.6 * np.sqrt(steps.shape).sum(), sizes[0] / 20)))


def is_whole(values: Array) -> bool:
    return bool((values == np.rint(values)).all())
