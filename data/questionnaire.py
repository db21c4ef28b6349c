"""A simulated questionnaire, so that the traits behind its answers are known."""

import numpy as np

from pca_math.dataset import Array, Dataset
from pca_math.samples import noise

PEOPLE = 600
LOWEST, HIGHEST = 1, 5
ITEMS = {  # how much each follows a student's view of the teaching, and of the assessment
    "Lectures were clear": (0.84, 0.12),
    "Marking was fair": (0.10, 0.76),
    "Examples were useful": (0.74, 0.22),
    "Feedback was prompt": (0.28, 0.60),
    "The pace was right": (0.66, 0.30),
    "Exams were well set": (0.20, 0.70),
}


def traits() -> Array:
    """A row for each student: two independent opinions, which no item measures alone."""
    return noise((PEOPLE, 2), 1.0, seed=1)


def questionnaire() -> Dataset:
    weights = np.array(list(ITEMS.values()))
    own = noise((PEOPLE, len(ITEMS)), 1.0, seed=2) * np.sqrt(1 - (weights**2).sum(axis=1))
    ratings = np.rint((LOWEST + HIGHEST) / 2 + 1.1 * (traits() @ weights.T + own))
    return Dataset(
        "Simulated course ratings", ratings.clip(LOWEST, HIGHEST), tuple(ITEMS), standardise=True
    )
