"""The teacher's own files, which stay out of the rendered folder, since that gets published."""

from itertools import count
from pathlib import Path

from pca_explainer.files import replacing, why_unwritable
from pca_math.errors import InputError


def write_own_file(folder: Path, ending: str, content: bytes) -> Path:
    """Writes NAME-ending for the folder NAME, or NAME-2-ending if another file has that name."""
    folder = folder.resolve()
    home = folder.parent if Path.cwd().resolve().is_relative_to(folder) else Path()
    numbers = (f"-{number}" * (number > 1) for number in count(1))
    paths = (home / f"{folder.name}{number}-{ending}" for number in numbers)
    path = next(p for p in paths if not (p.exists() or p.is_symlink()) or _holds(p, content))
    if not path.exists():
        if why := why_unwritable(home):
            raise InputError(f"{why} Run the command from a folder that can take {path.name}.")
        with replacing(path) as draft:
            draft.write_bytes(content)
    return path


def _holds(path: Path, content: bytes) -> bool:
    return path.is_file() and path.stat().st_size == len(content) and path.read_bytes() == content
