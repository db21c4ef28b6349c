"""The output folder: replaced all at once, and never at the cost of a file that is not ours.

A file is ours while its digest is the one in the manifest. New files are completed in a hidden
staging folder, which is renamed to mark it ready and then moved in, manifest last. If the process
dies while moving, the next command on that folder finishes the move. The old files are moved aside
first, so that if another program holds one, they can all go back.
"""

import getpass
import hashlib
import os
import shutil
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

from filelock import FileLock

from pca_explainer.files import digest, naming_if_held, why_unwritable
from pca_explainer.publish.manifest import FILE_NAME, Manifest
from pca_math.errors import InputError

STAGING = ".pca-explainer-staging"
READY = ".pca-explainer-ready"
RETIRED = ".pca-explainer-retired"


class Folder:
    def __init__(self, path: Path) -> None:
        self.path = path
        identity = f"{getpass.getuser()}\n{os.path.normcase(path.resolve())}"
        name = hashlib.sha256(os.fsencode(identity)).hexdigest()[:24]
        self._lock = FileLock(Path(tempfile.gettempdir()) / f"pca-explainer-{name}.lock")

    @contextmanager
    def locked(self) -> Iterator[None]:
        with self._lock:
            self._move_in()
            yield

    def manifest(self) -> Manifest | None:
        return Manifest.load(self.path) if (self.path / FILE_NAME).exists() else None

    def whole_render(self) -> Manifest:
        """The manifest, if every file that the render wrote is still there."""
        with self.locked():
            manifest = Manifest.load(self.path)
            for name in rendered_files(chapter.id for chapter in manifest.chapters):
                rendered_file(self.path, name)
            return manifest

    def claim(self, names: Iterable[str]) -> None:
        """Refuse, before any work, if these files could not be written."""
        with self.locked():
            self._check_writable()
            self._check_ours(names, self._files())

    @contextmanager
    def staging(self) -> Iterator[Path]:
        """An empty folder for the new files. Call `publish` before leaving."""
        with self.locked():
            staging = self.path / STAGING
            shutil.rmtree(staging, ignore_errors=True)
            try:
                (staging / "clips").mkdir(parents=True)
                yield staging
            finally:
                shutil.rmtree(staging, ignore_errors=True)

    def publish(self, manifest: Manifest) -> list[str]:
        """Move the staged files in. Ours that `manifest.files` lacks are removed, and returned."""
        staging, before = self.path / STAGING, self._files()
        staged = {name: digest(staging / name) for name in _names_in(staging)}
        self._check_ours(staged, before)
        manifest.files = dict(sorted((manifest.files | staged).items()))
        manifest.save(staging)
        stale = [n for n in before if n not in manifest.files and self._is_ours(n, before)]
        try:
            staging.rename(self.path / READY)
            self._move_in()
        except KeyboardInterrupt:  # past this point, finishing is the way to stay whole
            self._move_in()
            raise
        return stale

    def _move_in(self) -> None:
        ready = self.path / READY
        if (ready / FILE_NAME).is_file():
            before, after = self._files(), Manifest.load(ready).files
            names = [name for name in _names_in(ready) if name != FILE_NAME]
            self._check_ours(names, before)
            stale = [name for name in before if name not in after and self._is_ours(name, before)]
            self._retire(names + stale)
            for name in names:
                _move(name, ready, self.path)
            with naming_if_held(self.path / FILE_NAME):
                _move(FILE_NAME, ready, self.path)
        for spent in (READY, RETIRED):
            shutil.rmtree(self.path / spent, ignore_errors=True)

    def _retire(self, names: list[str]) -> None:
        """Move these files aside, or else leave the earlier render whole and drop the new one."""
        retired = self.path / RETIRED
        try:
            for name in names:
                if (self.path / name).exists():
                    with naming_if_held(self.path / name):
                        _move(name, self.path, retired)
        except InputError:
            for name in _names_in(retired):
                _move(name, retired, self.path)
            (self.path / READY / FILE_NAME).unlink()
            self._move_in()  # which now only clears up
            raise

    def _files(self) -> dict[str, str]:
        manifest = self.manifest()
        return manifest.files if manifest else {}

    def _is_ours(self, name: str, files: dict[str, str]) -> bool:
        path = self.path / name
        inside = path.resolve().is_relative_to(self.path.resolve()) and not path.is_symlink()
        with naming_if_held(path):
            return inside and path.is_file() and digest(path) == files.get(name)

    def _check_ours(self, names: Iterable[str], files: dict[str, str]) -> None:
        for name in names:
            path = self.path / name
            if os.path.lexists(path) and not self._is_ours(name, files):
                why = "has changed since it was rendered" if name in files else "is not ours"
                raise InputError(
                    f"{path} {why}, and would be overwritten. "
                    "Move it away, or render into another folder with -o."
                )

    def _check_writable(self) -> None:
        for wanted in (self.path, self.path / "clips"):
            if why := why_unwritable(wanted):
                raise InputError(f"{why} Render into another folder with -o.")


def rendered_files(chapters: Iterable[str]) -> list[str]:
    whole = ["lesson.mp4", "lesson.vtt", "lesson.srt", "transcript.md", "index.html", "slides.html"]
    return whole + [f"clips/{name}.{kind}" for name in chapters for kind in ("mp4", "vtt", "png")]


def rendered_file(folder: Path, name: str) -> Path:
    if not (folder / name).is_file():
        raise InputError(f"{folder} lacks {name}. Render the lesson again.")
    return folder / name


def _move(name: str, source: Path, target: Path) -> None:
    (target / name).parent.mkdir(parents=True, exist_ok=True)
    (source / name).replace(target / name)


def _names_in(folder: Path) -> list[str]:
    return [path.relative_to(folder).as_posix() for path in folder.rglob("*") if path.is_file()]
