"""The synthetic cloud. NumPy is imported late, so that the command line can check ranges."""

import math
from dataclasses import dataclass
from typing import TYPE_CHECKING

from pca_math.errors import InputError

if TYPE_CHECKING:
    from pca_math.dataset import Dataset

TOTAL_VARIANCE = 4.0
MEAN = (5.0, 1.0)  # well off the default PC1, so that its arrow is not taken for that axis
# Within these ranges every sentence of the lesson stays true, and every label has room.
TILTS = (10, 80)
SHARES = (0.6, 0.99)
POINTS = (20, 2000)


@dataclass(frozen=True)
class CloudShape:
    tilt: float = 33.0
    """Degrees from the x axis to PC1."""
    share: float = 0.927
    """The fraction of the variance along PC1."""
    points: int = 150
    seed: int = 24

    def __post_init__(self) -> None:
        low, high = TILTS
        if not low <= abs(self.tilt) <= high:
            raise InputError(
                f"--tilt {self.tilt:g} is out of range. "
                f"Give degrees from {low} to {high}, or from -{high} to -{low}."
            )
        if not SHARES[0] <= self.share <= SHARES[1]:
            raise InputError(
                f"--share {self.share:g} is out of range. "
                f"Give a fraction from {SHARES[0]} to {SHARES[1]}, such as 0.9 for 90%."
            )
        if not POINTS[0] <= self.points <= POINTS[1]:
            raise InputError(
                f"--points {self.points} is out of range. Give from {POINTS[0]} to {POINTS[1]}."
            )
        if self.seed < 0:
            raise InputError(f"--seed {self.seed} is out of range. Give 0 or more.")

    def dataset(self) -> "Dataset":
        """Gaussian points whose sample covariance is exactly the one asked for."""
        import numpy as np

        from pca_math.dataset import Dataset
        from pca_math.pair import rotation
        from pca_math.samples import with_covariance

        turn = rotation(math.radians(self.tilt))
        variances = TOTAL_VARIANCE * np.array([self.share, 1 - self.share])
        drawn = np.random.default_rng(self.seed).normal(size=(self.points, 2))
        values = with_covariance(drawn, variances) @ turn.T + MEAN
        return Dataset("Gaussian cloud", values, ("x", "y"))
