"""What the paths typed on a command line stand for."""

import re
from pathlib import Path
from typing import Any

from pca_explainer.choices import is_lesson
from pca_math.errors import InputError
from pca_scenes import catalogue


def with_files_apart(
    named: tuple[str, ...], flags: dict[str, Any]
) -> tuple[tuple[str, ...], dict[str, Any]]:
    """The chapters among these arguments, and the flags with a lesson or a table put in."""
    chapters, flags = [], dict(flags)
    for word in named:
        path = Path(word)
        is_chapter = word.casefold() in catalogue.ALL or path.suffix == ".py"
        is_beat = word.partition(".")[0].casefold() in catalogue.ALL and not path.is_file()
        if is_chapter or is_beat or not (path.suffix or path.is_file()):
            chapters.append(word)
            continue
        key, what = ("lesson", "lessons") if is_lesson(path) else ("file", "data files")
        if flags[key]:
            raise InputError(f"{flags[key]} and {path} are both {what}. Give one.")
        flags[key] = path
    return tuple(chapters), flags


def beats_apart(named: tuple[str, ...], flags: dict[str, Any]) -> tuple[list[str], dict[str, Any]]:
    """A mistyped beat looks like a file's name, so here only a file that exists counts as one."""
    files = tuple(w for w in named if Path(w).is_file() and w.casefold() not in catalogue.ALL)
    own_chapters, flags = with_files_apart(files, flags)
    beats = [word for word in named if word not in files]
    if own_chapters:
        raise InputError(f"Clips are of the built-in chapters. Render {own_chapters[0]} instead.")
    if not 1 <= len(beats) <= 2:
        found = f" There is no such file among {', '.join(beats)}." if beats else ""
        raise InputError(
            f"Name a chapter, a beat such as rotation.turn, or a first and a last beat.{found}"
        )
    return beats, flags


def file_in(output: Path, name: str) -> Path:
    """`output` is a file of the same kind as `name`, or a folder for it."""
    ending = Path(name).suffix
    if output.suffix.lower() == ending:
        return output
    if re.fullmatch(r"\.[A-Za-z]\w{1,4}", output.suffix) and not output.is_dir():
        raise InputError(
            f"This writes a {ending} file, not {output.suffix}. "
            f"Give -o {output.with_suffix(ending)}, or a folder."
        )
    return output / name
