"""One gettext catalogue for each language that the lesson is translated into."""

from pathlib import Path

FOLDER = Path(__file__).parent


def offered() -> list[str]:
    """Their tags, after English."""
    return ["en", *sorted(path.stem.replace("_", "-") for path in FOLDER.glob("*.po"))]


def catalogue_of(tag: str) -> Path | None:
    """The closest: es.po serves es-MX, unless there is an es_MX.po."""
    files = {path.stem.lower().replace("_", "-"): path for path in FOLDER.glob("*.po")}
    tag = tag.lower()
    while tag and tag not in files:
        tag = tag.rpartition("-")[0]
    return files.get(tag)
