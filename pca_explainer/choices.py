"""Named choices and defaults. The command line reads these before anything heavy is imported."""

from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from pca_explainer.files import why_unwritable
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
MOVING, STILL = (".mp4", ".gif", ".webm"), (".svg", ".pdf", ".png")


class ClipKind(NamedTuple):
    ending: str
    bare: bool

    @classmethod
    def of(cls, path: Path, bare: bool) -> "ClipKind":
        """Refuses a file that could not be written, before any work is done."""
        if path.suffix.lower() not in MOVING + STILL or path.is_dir():
            raise InputError(
                f"{path} is {'a folder' if path.is_dir() else 'no kind of clip'}. Name a file that "
                f"ends in {', '.join(MOVING)} to move, or in {', '.join(STILL)} for a picture."
            )
        if why := why_unwritable(path.resolve().parent):
            raise InputError(f"{why} Name another place for the clip.")
        return cls(path.suffix.lower(), bare)

    @property
    def moves(self) -> bool:
        return self.ending in MOVING

    @property
    def is_narrated(self) -> bool:
        return self.ending in (".mp4", ".webm") and not self.bare

    @property
    def is_of_shots(self) -> bool:
        """It is filmed shot by shot, as a lesson is."""
        return self.ending in (".mp4", ".gif") and not self.bare

    @property
    def worker(self) -> str:
        """The module of job/ that draws it."""
        return "play" if self.is_of_shots else "excerpt"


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
