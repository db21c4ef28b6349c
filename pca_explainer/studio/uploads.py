"""Takes in a file that the teacher dropped, chose or recorded, and overwrites nothing with it."""

import filecmp
import os
import re
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from itertools import chain, count
from pathlib import Path, PureWindowsPath

from starlette.requests import Request

from pca_explainer.files import draft_in
from pca_explainer.tables.limits import check_bytes

LONGEST_NAME = 60
"""Letters, which may take four bytes each."""
_DEVICE = re.compile(r"(con|prn|aux|nul|com\d|lpt\d) *(\.|$)", re.IGNORECASE)


def safe_name(name: str) -> str:
    """One that every system takes for a plain, visible file."""
    name = re.sub(r'[\x00-\x1f\x7f<>:"|?*]', "-", name)
    name = PureWindowsPath(name).name[-LONGEST_NAME:].strip(". ") or "file"
    return "_" * bool(_DEVICE.match(name)) + name


async def pieces(request: Request, limit: int, what: str) -> AsyncIterator[bytes]:
    check_bytes(int(request.headers.get("content-length", 0)), limit, what)
    size = 0
    async for piece in request.stream():
        size += len(piece)
        check_bytes(size, limit, what)
        yield piece


@asynccontextmanager
async def received(request: Request, folder: Path, limit: int) -> AsyncIterator[Path]:
    """The request's body, as a file in the folder. It is taken away again if the block fails."""
    name = Path(safe_name(request.query_params.get("name", "")))
    made = [path for path in (folder.parent, folder) if not path.exists()]
    path, is_new = folder, False
    try:
        with draft_in(folder) as draft:
            with draft.open("wb") as file:
                async for piece in pieces(request, limit, str(name)):
                    file.write(piece)
            path = _place_for(draft, folder, name)
            if is_new := not path.exists():
                made += [path.parent] * (not path.parent.exists())
                path.parent.mkdir(exist_ok=True)
                draft.rename(path)
        yield path
    except BaseException:
        if is_new:
            path.unlink(missing_ok=True)
        for empty in reversed(made):
            with suppress(OSError):
                empty.rmdir()
        raise


def _place_for(draft: Path, folder: Path, name: Path) -> Path:
    """A free place, or that of the very same file. A table's name is its title, so it stays."""
    paths = chain([folder / name], (folder / f"version-{n}" / name for n in count(2)))
    return next(p for p in paths if not os.path.lexists(p) or filecmp.cmp(p, draft, shallow=False))
