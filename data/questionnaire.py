"""A simulated questionnaire, so that the traits behind its answers are known."""

import numpy as np

from pca_math.dataset import Array, Dataset
from pca_math.samples import noise

PEOPLE = 600
LOWEST, HIGHEST = 1, 5
# How closely each follows a student's view of teaching, and of assessment; then its usual rating.
ITEMS = {
    "Lectures were clear": (0.86, 0.10, 3.4),
    "Marking was fair": (0.06, 0.76, 3.1),
    "Examples were useful": (0.80, 0.20, 3.6),
    "Feedback was prompt": (0.31, 0.60, 2.5),
    "The pace was right": (0.68, 0.30, 3.0),
    "Exams were well set": (0.20, 0.68, 3.3),
}


def traits() -> Array:
    """A row for each student: two independent opinions, which no item measures alone."""
    return noise((PEOPLE, 2), 1.0, seed=1)


def questionnaire() -> Dataset:
    *pulls, usual = np.transpose(list(ITEMS.values()))
    weights = np.transpose(pulls)
    own = noise((PEOPLE, len(ITEMS)), 1.0, seed=2) * np.sqrt(1 - (weights**2).sum(axis=1))
    ratings = np.rint(usual + 1.1 * (traits() @ weights.T + own))
    return Dataset(
        "Simulated course ratings", ratings.clip(LOWEST, HIGHEST), tuple(ITEMS), standardise=True
    )
