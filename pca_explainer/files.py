"""Handling files safely on every system.

Nothing here uses tempfile: on Windows, it tries name after name for hours in a folder whose
permissions deny writing (cpython issue 66305).
"""

import hashlib
import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from secrets import token_hex

from pca_math.errors import InputError

DRAFTS = ".*.part"


def digest(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def stamp(path: Path) -> tuple[int, int] | None:
    """When it last changed, and its size. None if it is not there."""
    try:
        status = path.stat()
    except (OSError, ValueError):
        return None
    return status.st_mtime_ns, status.st_size


def for_ffmpeg(path: Path) -> Path:
    """FFmpeg would take a relative path such as "week:1/lesson.mp4" for a protocol."""
    return path.absolute()


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """A draft to write, which takes the place of `path` only if all goes well."""
    with draft_in(path.parent) as draft:
        yield draft
        draft.replace(path)


@contextmanager
def draft_in(folder: Path) -> Iterator[Path]:
    """A file to write, which is removed unless it has been renamed."""
    folder.mkdir(parents=True, exist_ok=True)
    draft = _name_a_draft(folder)
    try:
        yield draft
    finally:
        with suppress(OSError):
            draft.unlink()


def why_unwritable(folder: Path) -> str | None:
    """None if files could be made in the folder, which need not exist yet."""
    folder = folder.absolute()
    nearest = next((path for path in (folder, *folder.parents) if os.path.lexists(path)), folder)
    probe = _name_a_draft(nearest)
    try:
        probe.touch(exist_ok=False)
        probe.unlink()
    except OSError as error:
        why = "it is a file, not a folder" if os.path.isfile(nearest) else error.strerror  # noqa: PTH113
        return f"Cannot write in {nearest}: {why}."
    return None


@contextmanager
def naming_if_held(path: Path) -> Iterator[None]:
    """Windows denies access to a file that a player or PowerPoint has open."""
    try:
        yield
    except PermissionError as error:
        raise InputError(
            f"{path} is open in another program, or protected. Close it, and run the command again."
        ) from error


def _name_a_draft(folder: Path) -> Path:
    return folder / DRAFTS.replace("*", token_hex(8))
