"""Rendering from Python, through the same code as the command line."""

import base64
import html
import os
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any
from urllib.parse import quote

from pca_explainer import console
from pca_explainer.choices import DEFAULT_FOLDER, ClipKind
from pca_explainer.job.clip import write_clip
from pca_explainer.job.pool import WorkerPool
from pca_explainer.job.render import render_lesson
from pca_explainer.lesson.file import chosen_lesson
from pca_explainer.lesson.passage import Passage
from pca_explainer.lesson.plan import Plan, make_plan
from pca_explainer.publish.disclosure import disclosure
from pca_explainer.publish.manifest import Manifest
from pca_math.errors import InputError

LARGEST_EMBEDDED = 20_000_000


@dataclass(frozen=True, repr=False)
class Rendered:
    """A finished render. As the last line of a notebook cell, it plays inline."""

    folder: Path
    manifest: Manifest

    @property
    def video(self) -> Path:
        return self.folder / "lesson.mp4"

    @property
    def captions(self) -> Path:
        return self.folder / "lesson.vtt"

    @property
    def transcript(self) -> Path:
        return self.folder / "transcript.md"

    @property
    def page(self) -> Path:
        return self.folder / "index.html"

    @property
    def slides(self) -> Path:
        return self.folder / "slides.html"

    @property
    def clips(self) -> dict[str, Path]:
        return {c.id: self.folder / "clips" / f"{c.id}.mp4" for c in self.manifest.chapters}

    def __repr__(self) -> str:
        return f"Rendered({str(self.folder)!r})"

    def _repr_html_(self) -> str:
        # Embedded, it plays in any front end. A large video is linked, where Jupyter can serve it.
        linked = self.video.stat().st_size > LARGEST_EMBEDDED and self.video.is_relative_to(
            Path.cwd()
        )
        source = (
            quote(self.video.relative_to(Path.cwd()).as_posix())
            if linked
            else _data_url(self.video, "video/mp4")
        )
        poster = next(iter(self.clips.values())).with_suffix(".png")
        return (
            f'<video controls playsinline style="width:100%;max-width:960px" src="{source}" '
            f'poster="{_data_url(poster, "image/png")}" title="{html.escape(self.manifest.title)}">'
            f'<track kind="captions" srclang="{self.manifest.language}" '
            f'src="{_data_url(self.captions, "text/vtt")}"'
            f"{'' if self.manifest.burnt_captions else ' default'}></video>"
        )


def render(
    data: Any = None,
    *,
    labels: Sequence[Any] | None = None,
    features: Sequence[str] | None = None,
    row_names: Sequence[Any] | None = None,
    chapters: Sequence[str | Path] | None = None,
    output: str | Path = DEFAULT_FOLDER,
    lesson: str | Path | None = None,
    jobs: int | None = None,
    cache: bool = True,
    **options: Any,
) -> Rendered:
    """Render a lesson into the folder `output`.

    `data` is an array, a DataFrame or the path of a file; with none, the built-in data is used.
    For data in memory, `labels` and `row_names` have one entry per row and `features` one per
    column; giving `row_names` shows them. `chapters` are names, or paths of your own .py files.
    `options` are the keys of lesson.toml, such as `course`, `pace`, `voice` or `ignore`, and
    override `lesson`.
    Raises InputError, a ValueError, when the input is wrong.
    """
    if isinstance(chapters, str | os.PathLike):
        chapters = [chapters]
    folder = Path(output).expanduser()
    with WorkerPool(_checked(jobs)) as pool:
        plan = _plan(data, labels, features, row_names, chapters, lesson, options)
        console.note(*plan.notes)
        manifest = render_lesson(plan, folder, pool, cache)
    console.note(*disclosure(folder, manifest, plan.table))
    return Rendered(folder.absolute(), manifest)


def clip(
    start: str,
    end: str | None = None,
    *,
    output: str | Path,
    bare: bool = False,
    data: Any = None,
    labels: Sequence[Any] | None = None,
    features: Sequence[str] | None = None,
    row_names: Sequence[Any] | None = None,
    lesson: str | Path | None = None,
    jobs: int | None = None,
    cache: bool = True,
    **options: Any,
) -> Path:
    """Write one file of a beat such as "rotation.turn", of the beats up to `end`, or of a chapter.

    `output` ends in .mp4, .gif or .webm to move, or in .svg, .pdf or .png for the finished picture.
    `bare` leaves only the picture. The rest is as for `render`. Returns the file's path.
    """
    path, passage = Path(output).expanduser(), Passage.named(start, end)
    kind = ClipKind.of(path, bare)
    with WorkerPool(_checked(jobs), kind.worker) as pool:
        plan = _plan(data, labels, features, row_names, [passage.chapter], lesson, options)
        console.note(*plan.notes_on_data)
        write_clip(plan, passage, kind, path, pool, cache)
    return path.absolute()


def _checked(jobs: int | None) -> int | None:
    if jobs is not None and jobs < 1:
        raise InputError(f"jobs is {jobs}. Give 1 or more.")
    return jobs


def _plan(
    data: Any,
    labels: Sequence[Any] | None,
    features: Sequence[str] | None,
    row_names: Sequence[Any] | None,
    chapters: Sequence[str | Path] | None,
    lesson: str | Path | None,
    options: dict[str, Any],
) -> Plan:
    if data is None or isinstance(data, str | os.PathLike):
        if any(given is not None for given in (labels, features, row_names)):
            raise InputError(
                "labels, features and row_names describe data in memory. "
                "For a file, name its columns with label=, columns= and name=."
            )
        return make_plan(chosen_lesson(lesson, chapters, file=data, **options))
    from pca_explainer.tables.read import read_memory

    chosen = chosen_lesson(lesson, chapters, **options)
    table = chosen.data.model_copy(update={"file": None})
    reading = read_memory(data, table.options, labels=labels, features=features, names=row_names)
    return make_plan(chosen.model_copy(update={"data": table}), reading)


def _data_url(path: Path, kind: str) -> str:
    return f"data:{kind};base64,{base64.b64encode(path.read_bytes()).decode()}"
