"""Each chapter's place in the course. Loads without Manim or NumPy."""

from pathlib import Path
from typing import NamedTuple

FOLDER = Path(__file__).parent


class Place(NamedTuple):
    seconds: int
    """Roughly, on its built-in data. `list` shows it without playing anything; a test holds it."""
    core: bool = False
    for_a_table: int | None = None
    """Its rank in the lesson on a teacher's table."""
    for_word_vectors: int | None = None
    rotates: bool = False
    """A teacher's data gets it only with `rotate`."""
    credits: tuple[str, ...] = ()
    """The built-in data that it shows and must credit, by its keys in `pca_data.credits`."""


COURSE = {
    "intro": Place(95, core=True, for_a_table=1, credits=("iris",)),
    "idea": Place(130, core=True),
    "maths": Place(210, core=True),
    "eigen": Place(125),
    "byhand": Place(130),
    "rotation": Place(105, core=True, for_a_table=2),
    "projection": Place(130, core=True, for_a_table=4, credits=("iris",)),
    "scaling": Place(110, for_a_table=3, credits=("wine", "digits")),
    "components": Place(145, for_a_table=5, credits=("wine",)),
    "findings": Place(75, for_a_table=7, credits=("wine",)),
    "factors": Place(220, for_a_table=6, for_word_vectors=2, rotates=True),
    "newdata": Place(205, credits=("iris",)),
    "regression": Place(245, credits=("wine",)),
    "svd": Place(130, core=True, credits=("iris",)),
    "whitening": Place(120),
    "embeddings": Place(130, for_word_vectors=1),
    "compression": Place(125, credits=("digits",)),
    "limits": Place(165),
    "beyond": Place(125, credits=("digits",)),
    "takeaways": Place(105, core=True, credits=("iris",)),
}
ALL = tuple(COURSE)
CORE = tuple(name for name, place in COURSE.items() if place.core)


def for_own_data(word_vectors: bool, rotate: bool = False) -> list[str]:
    """The chapters that a teacher's data may get, in order."""
    places = ((name, place) for name, place in COURSE.items() if rotate or not place.rotates)
    ranks = ((p.for_word_vectors if word_vectors else p.for_a_table, n) for n, p in places)
    return [name for _, name in sorted(ranked for ranked in ranks if ranked[0])]


def file(chapter: str, name: str) -> Path:
    return FOLDER / chapter / name


def source(chapter: str) -> Path:
    return file(chapter, "scene.py")


def script(chapter: str) -> Path:
    return file(chapter, "script.toml")
