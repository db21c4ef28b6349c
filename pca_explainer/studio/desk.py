"""One lesson's file, and what has been worked out from it, kept while it still holds."""

import hashlib
import os
import shutil
import threading
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Any

from pca_explainer.files import draft_in, stamp
from pca_explainer.job.chapter_work import common_key
from pca_explainer.lesson.chapters import PlannedChapter
from pca_explainer.lesson.file import content_of, lesson_in, text_of
from pca_explainer.lesson.model import Lesson
from pca_explainer.lesson.plan import Plan, make_plan
from pca_explainer.studio.recent import Recent
from pca_stage.script.facts import Facts
from pca_stage.script.language import use_language

if TYPE_CHECKING:
    from pca_explainer.tables.read import Reading


class Desk:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.id = _digest(str(path))
        self.files = path.with_name(f"{path.stem}-files")
        """For what the teacher drops in or records."""
        self.output = path.parent / "media" / path.stem
        self.own_files: set[Path] = set()
        """All that the lesson has named before a change, which undoing it may name again."""
        self._file_lock = threading.RLock()  # Windows cannot replace a file that is being read
        self._lessons: Recent[Lesson] = Recent(2)
        self._plans: Recent[Plan] = Recent(2)
        self._facts: dict[str, Recent[Facts]] = {}

    def text(self) -> str:
        with self._file_lock:
            return text_of(self.path)

    def create(self, text: str) -> None:
        self.path.parent.mkdir(exist_ok=True)
        self.path.touch(exist_ok=False)
        self.replace("", text)

    def replace(self, before: str, after: str) -> bool:
        """False, with nothing written, if the file no longer holds `before`."""
        path = self.path.resolve()
        with self._file_lock, draft_in(path.parent) as draft:
            newline = "\r\n" if b"\r\n" in path.read_bytes() else "\n"
            with draft.open("w", encoding="utf-8", newline=newline) as file:
                file.write(after)
                file.flush()
                os.fsync(file.fileno())
            shutil.copymode(path, draft)
            if unchanged := self.text() == before:
                draft.replace(path)
            return unchanged

    def name_for(self, file: Path) -> str:
        """As the lesson would give it."""
        with suppress(ValueError):  # on another drive, it stays absolute
            file = Path(os.path.relpath(file, self.path.parent))
        return file.as_posix()

    def lesson(self, text: str | None = None) -> Lesson:
        """The saved one, or that of a text which is yet to be saved."""
        given = self.text() if text is None else text
        return self._lessons.get(given, lambda: lesson_in(content_of(given, self.path), self.path))

    def plan(self, lesson: Lesson | None = None) -> Plan:
        chosen = lesson or self.lesson()

        def make() -> Plan:
            return make_plan(chosen, reading_of(chosen))

        return self._plans.get(version_of(chosen), make)

    def facts(self, planned: PlannedChapter) -> Facts:
        """Worked out again only when more than the beats' words and cuts has changed."""

        def work_out() -> Facts:
            assert planned.facts
            return planned.facts

        kept = self._facts.setdefault(planned.id, Recent(3))
        planned.take_over(kept.get(common_key(planned), work_out))
        use_language(planned.setting.language)
        return work_out()


def reading_of(lesson: Lesson) -> "Reading | None":
    if lesson.data.file is None:
        return None
    from pca_explainer.studio.table.examined import examined

    return examined(lesson.data).reading()


def version_of(lesson: Lesson) -> str:
    """Changes with the lesson, and with any file that it names."""
    return _digest(ascii((lesson, [stamp(file) for file in files_in(lesson)])))


def files_in(lesson: Lesson) -> list[Path]:
    def walk(value: Any) -> Iterator[Path]:
        if isinstance(value, Path):
            yield value
        elif isinstance(value, dict | list | tuple):
            for inner in value.values() if isinstance(value, dict) else value:
                yield from walk(inner)

    return list(walk(lesson.model_dump()))


def _digest(text: str) -> str:
    return hashlib.sha256(os.fsencode(text)).hexdigest()[:16]
