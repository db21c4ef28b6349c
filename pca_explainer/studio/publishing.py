"""Renders and exports in the background, one at a time, through the command line's own code."""

import threading
import traceback
from contextlib import chdir
from dataclasses import dataclass, field
from pathlib import Path
from secrets import token_hex

from pca_explainer import console
from pca_explainer.job.pool import WorkerPool
from pca_explainer.lesson.plan import make_plan
from pca_explainer.publish.exports.kinds import KINDS
from pca_explainer.studio.clips import ClipWish
from pca_explainer.studio.desk import Desk, reading_of, version_of
from pca_math.errors import InputError


class _Cancelled(Exception):
    pass


@dataclass
class Job:
    kind: str
    """An export's, "video" or "clip". An export renders first, so is never of an older lesson."""
    wish: ClipWish | None = None
    id: str = field(default_factory=lambda: token_hex(8))
    files: list[str] = field(default_factory=list)
    """A clip's name, and that of any captions."""
    size: int = 0
    pool: WorkerPool = field(default_factory=lambda: WorkerPool(None))
    state: str = "running"
    """Or "stopping", and then "done", "cancelled" or "failed"."""
    stage: str = "Getting ready"
    done: float | None = None
    notes: list[str] = field(default_factory=list)
    problem: str = ""

    def note(self, line: str) -> None:
        self.notes.append(line)

    def advance(self, what: str, done: float | None) -> None:
        if self.state == "stopping":
            raise _Cancelled
        self.stage, self.done = what, done


@dataclass
class Published:
    """What this run of the studio has made of one lesson."""

    job: Job | None = None
    version: str | None = None
    """Of the lesson that was last rendered."""
    disclosure: list[str] = field(default_factory=list)
    own_files: dict[str, list[Path]] = field(default_factory=dict)
    """By kind of export."""

    def cancel(self) -> None:
        if self.job and self.job.state == "running":
            self.job.state = "stopping"
            self.job.pool.stop()


class Publisher:
    def __init__(self) -> None:
        self._published: dict[str, Published] = {}
        self._thread: threading.Thread | None = None
        self._lock = threading.Lock()

    def of(self, desk: Desk) -> Published:
        return self._published.setdefault(desk.id, Published())

    def begin(self, desk: Desk, kind: str, wish: ClipWish | None = None) -> None:
        with self._lock:
            published = self.of(desk)
            if self._thread and self._thread.is_alive():
                busy = published.job
                if busy and (busy.kind, busy.wish, busy.state) == (kind, wish, "running"):
                    return
                raise InputError("Something else is being made. Wait for it, or cancel it.")
            published.job = job = Job(kind, wish)
            self._thread = threading.Thread(target=_run, args=[desk, job, published])
            self._thread.start()

    def close(self) -> None:
        for published in self._published.values():
            published.cancel()
        if self._thread:
            self._thread.join()


def _run(desk: Desk, job: Job, published: Published) -> None:
    console.listener.set(job)
    try:
        if job.wish:
            published.own_files["clip"] = files = job.wish.make(desk, job.pool)
            job.files, job.size = [path.name for path in files], files[0].stat().st_size
        else:
            _make(desk, job, published)
        job.state = "done"
    except Exception as error:
        if job.state == "running":
            job.problem = str(error)
            if not isinstance(error, InputError | OSError):
                traceback.print_exc()
        job.state = "failed" if job.state == "running" else "cancelled"


def _make(desk: Desk, job: Job, published: Published) -> None:
    from pca_explainer.job.render import render_lesson
    from pca_explainer.publish.disclosure import disclosure
    from pca_explainer.publish.exports.export import export

    with job.pool as pool:
        lesson = desk.lesson()
        version, plan = version_of(lesson), make_plan(lesson, reading_of(lesson))
        manifest = render_lesson(plan, desk.output, pool, use_cache=True)
    if version != published.version:
        published.own_files.clear()
    published.version, published.disclosure = version, disclosure(desk.output, manifest, plan.table)
    if job.kind in KINDS:
        job.advance("Exporting", None)
        with chdir(desk.path.parent):  # where the teacher's own files go
            files = [
                path.absolute() for path in export(job.kind, desk.output, data=lesson.data.file)
            ]
        published.own_files[job.kind] = [f for f in files if not f.is_relative_to(desk.output)]
