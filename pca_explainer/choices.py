"""Named choices and defaults. The command line reads these before anything heavy is imported."""

from collections.abc import Iterable
from pathlib import Path

from pca_math.errors import InputError, nearest_hint
from pca_scenes import catalogue

QUALITIES = {
    "draft": (854, 480, 15, False),
    "web": (1280, 720, 30, True),
    "hd": (1920, 1080, 30, False),
    "4k": (3840, 2160, 30, False),
}
"""The fields of a VideoFormat: within H.264 level 5.1, the most that Windows decodes."""
PACES = {"slow": 1.25, "normal": 1.0}
"""How many times as long as usual everything takes."""
FRAME_RATES = (5, 120)
DEFAULT_VOICE = "en_US-ljspeech-medium"
DEFAULT_LESSON = Path("lesson.toml")
DEFAULT_FOLDER = Path("media/lesson")


def is_lesson(path: Path) -> bool:
    return path.suffix.lower() == DEFAULT_LESSON.suffix


def chapter_sources(chapters: Iterable[str | Path]) -> dict[str, Path]:
    """Each chapter's id and source: a built-in by name, or a user's own .py file."""
    sources: dict[str, Path] = {}
    for chapter in map(str, chapters):
        if chapter.endswith(".py"):
            source = Path(chapter).resolve()
            name = source.stem
            if not source.is_file():
                raise InputError(f"There is no chapter file {chapter}. Check the path.")
        elif chapter.casefold() in catalogue.ALL:
            name = chapter.casefold()
            source = catalogue.source(name)
        else:
            raise InputError(
                f"There is no chapter '{chapter}'. {nearest_hint(chapter, catalogue.ALL)} "
                "`pca-explainer list` shows them all."
            )
        if name.casefold() in map(str.casefold, sources):
            raise InputError(f"The chapter '{name}' is named twice. Name it once.")
        sources[name] = source
    return sources
