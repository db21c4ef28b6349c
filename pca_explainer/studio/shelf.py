"""The lessons in the working folder: finding them, and making a place for a new one."""

import filecmp
import os
from collections.abc import Iterator
from contextlib import suppress
from itertools import chain, count
from pathlib import Path
from typing import Any

from pca_explainer.choices import DEFAULT_LESSON, is_lesson
from pca_explainer.files import why_unwritable
from pca_explainer.lesson.file import content_of, text_of
from pca_explainer.lesson.model import FORMAT, Lesson
from pca_explainer.lesson.rewrite import rewritten, value_at
from pca_explainer.studio.desk import Desk
from pca_explainer.studio.uploads import safe_name
from pca_math.errors import InputError

OPENING_LINES = (
    f"# A lesson for pca-explainer. Open it with: pca-explainer studio\nformat = {FORMAT}\n"
)


class Shelf:
    def __init__(self, folder: Path) -> None:
        self.folder = folder.resolve()
        self.opening: dict[str, str] = {}
        """The lesson and screen that the command line asked for."""
        self._desks: dict[str, Desk] = {}

    @classmethod
    def opened_on(cls, file: Path | None) -> "Shelf":
        if file is None:
            return cls(Path())
        if not file.is_file():
            raise InputError(f"There is no file {file}. Check the path.")
        shelf = cls(file.parent if is_lesson(file) else Path())
        desk = shelf._desk_at(shelf.folder / file.name) if is_lesson(file) else shelf._on(file)
        shelf.opening = {"lesson": desk.id, "screen": "story" if is_lesson(file) else "table"}
        return shelf

    def desk(self, lesson: str) -> Desk | None:
        if lesson not in self._desks:
            self.listing()
        return self._desks.get(lesson)

    def listing(self) -> list[dict[str, Any]]:
        """The latest first."""
        found = [
            {
                "lesson": desk.id,
                "file": desk.path.relative_to(self.folder).as_posix(),
                "title": content.get("title"),
                "table": Path(str(value_at(content, ("data", "file")) or "")).name,
                "changed": desk.path.stat().st_mtime,
            }
            for desk, content in self._saved()
        ]
        return sorted(found, key=lambda lesson: -lesson["changed"])

    def new_desk(self, name: str) -> Desk:
        """The first lesson is the folder's own lesson.toml. Later ones get a folder each."""
        if why := why_unwritable(self.folder):
            raise InputError(f"{why} Start the studio in another folder.")
        name = safe_name(name)
        folders = (self.folder / (name + f"-{n}" * (n > 1)) for n in count(1))
        free = (folder / DEFAULT_LESSON for folder in folders if not os.path.lexists(folder))
        paths = chain([self.folder / DEFAULT_LESSON], free)
        return self._desk_at(next(path for path in paths if not os.path.lexists(path)))

    def begun_from(self, file: Path) -> Desk | None:
        """The lesson that this file is a copy of, or whose table it is a copy of."""
        for desk, content in self._saved():
            table = value_at(content, ("data", "file"))
            for own in (desk.path, desk.path.parent / str(table or "")):
                with suppress(OSError, ValueError):
                    if own.name == file.name and filecmp.cmp(own, file, shallow=False):
                        return desk
        return None

    def _on(self, table: Path) -> Desk:
        """The lesson on this table, which is begun if there is none."""
        for desk, content in self._saved():
            named = value_at(content, ("data", "file"))
            if named and (desk.path.parent / str(named)).resolve() == table.resolve():
                return desk
        desk = self.new_desk(table.stem)
        desk.create(rewritten(OPENING_LINES, ("data", "file"), desk.name_for(table.resolve())))
        return desk

    def _saved(self) -> Iterator[tuple[Desk, dict[str, Any]]]:
        for path in sorted([*self.folder.glob("*.toml"), *self.folder.glob(f"*/{DEFAULT_LESSON}")]):
            content: dict[str, Any] = {}
            with suppress(InputError):
                content = content_of(text_of(path), path)
            only_our_keys = content and content.keys() <= Lesson.model_fields.keys()
            if os.path.isfile(path) and (path.name == DEFAULT_LESSON.name or only_our_keys):  # noqa: PTH113
                yield self._desk_at(path), content

    def _desk_at(self, path: Path) -> Desk:
        desk = Desk(path)
        return self._desks.setdefault(desk.id, desk)
