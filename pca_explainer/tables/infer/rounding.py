"""How finely numbers were written down, which says how closely a proof must match them."""

import numpy as np

from pca_math.dataset import Array

MOST_DECIMALS = 8


def last_digit(values: Array) -> Array:
    """The worth of each number's last decimal place: 0.01 for 3.25, and 1 for 40."""
    worth = np.abs(values) * 10.0**-MOST_DECIMALS
    slack = 1e-13 * np.abs(values)
    for decimals in range(MOST_DECIMALS, -1, -1):
        worth[np.abs(values - values.round(decimals)) <= slack] = 10.0**-decimals
    return worth
