"""Whole courses, each one story for one kind of class. Loads without Manim or NumPy."""

from typing import NamedTuple

SUMMARY = "takeaways"
"""The one chapter that differs from course to course."""


class Course(NamedTuple):
    title: str
    about: str
    chapters: tuple[str, ...]


_BASICS = ("intro", "idea", "rotation", "projection", "scaling")
COURSES = {
    "statistics": Course(
        "Statistics",
        "Loadings, how many to keep, varimax and factor analysis",
        (*_BASICS, "components", "factors", "limits", SUMMARY),
    ),
    "machine-learning": Course(
        "Machine learning",
        "Test data, regression, compression and embeddings",
        (*_BASICS, "newdata", "regression", "compression", "embeddings", "beyond", SUMMARY),
    ),
    "linear-algebra": Course(
        "Linear algebra",
        "Eigenvectors, a worked example, the SVD and whitening",
        (
            "idea",
            "maths",
            "eigen",
            "byhand",
            "rotation",
            "svd",
            "whitening",
            "compression",
            SUMMARY,
        ),
    ),
}
