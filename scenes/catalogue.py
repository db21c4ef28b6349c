"""The chapters in course order. Loads without Manim."""

from pathlib import Path

FOLDER = Path(__file__).parent

ALL = (
    "idea",
    "maths",
    "rotation",
    "projection",
    "scaling",
    "components",
    "svd",
    "whitening",
    "embeddings",
    "compression",
    "limits",
    "takeaways",
)
CORE = ("idea", "maths", "rotation", "projection", "svd", "takeaways")


def source(chapter: str) -> Path:
    return FOLDER / f"{chapter}.py"


def script(chapter: str) -> Path:
    return FOLDER / f"{chapter}.toml"
