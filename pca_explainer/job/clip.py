"""One file of a few beats: a video, a GIF or a finished picture, as its name ends."""

from collections.abc import Iterator
from contextlib import ExitStack
from pathlib import Path
from tempfile import TemporaryDirectory

from pca_data.credits import LICENCE
from pca_explainer import console
from pca_explainer.cache import key_of
from pca_explainer.choices import ClipKind
from pca_explainer.files import naming_if_held, replacing
from pca_explainer.job.chapter_work import ChapterWork
from pca_explainer.job.filming import Workshop, note_undrawable
from pca_explainer.job.join import join
from pca_explainer.job.pool import WorkerPool
from pca_explainer.job.shot import Excerpt, is_drawn_with_todays_fonts
from pca_explainer.job.tasks import Excerpting
from pca_explainer.lesson.passage import Passage
from pca_explainer.lesson.plan import Plan
from pca_explainer.publish.captions import chapter_vtt
from pca_explainer.publish.credits import credits_of
from pca_explainer.publish.disclosure import shown_of
from pca_explainer.publish.exports import gif
from pca_explainer.publish.exports.clip import Movie
from pca_stage.script.record import Beat, ChapterRecord
from pca_stage.script.setting import VideoFormat

FOR_A_GIF = VideoFormat(1280, 720, gif.SIZES[0].fps)
"""Finer than the GIF, so that shrinking it hides what H.264 does to thin lines."""


def write_clip(
    plan: Plan, passage: Passage, kind: ClipKind, path: Path, pool: WorkerPool, use_cache: bool
) -> list[Path]:
    """Returns the files written: the clip, and its captions if it has any."""
    planned, names = passage.within(plan.chapters[0], with_card=kind.is_narrated)
    video = FOR_A_GIF if kind.ending == ".gif" else plan.video
    with TemporaryDirectory(prefix="pca-explainer-") as scratch:
        workshop = Workshop(plan.lesson, Path(scratch), use_cache, speaks=kind.is_narrated)
        work = ChapterWork(planned, video, workshop.voice, workshop.kept, names)
        work.prepare()
        made = Path(scratch, "clip.mp4")
        if kind.is_of_shots:
            workshop.film([work], video, pool)
            record, shots = work.assembled()
            join(shots, made, video, record.title)
        else:
            excerpt = _excerpt(work, names, kind, video, workshop, pool)
            assert work.record
            record = work.record.model_copy(update={"beats": excerpt.beats})
            made.write_bytes(excerpt.content)
        if kind.ending == ".gif":
            made = _as_gif(made, video.fps, record.beats, plan.lesson.burn_captions)
        files = {path: made.read_bytes()}
    if kind.is_narrated:
        files[path.with_suffix(".vtt")] = chapter_vtt(record).encode()
    with ExitStack() as all_or_none:
        for target, content in reversed(files.items()):
            all_or_none.enter_context(naming_if_held(target))
            all_or_none.enter_context(replacing(target.resolve())).write_bytes(content)
    console.note(*_before_publishing(plan, record))
    return list(files)


def _excerpt(
    work: ChapterWork,
    names: list[str],
    kind: ClipKind,
    video: VideoFormat,
    workshop: Workshop,
    pool: WorkerPool,
) -> Excerpt:
    key = key_of(work.key, kind)
    if workshop.kept and (entry := workshop.kept.get(key)):
        excerpt = Excerpt.from_entry(entry)
        if is_drawn_with_todays_fonts(excerpt.about):
            console.note("Reused the clip.", routine=True)
            return excerpt
    parcel = workshop.parcels.wrap(work.planned)
    task = Excerpting(parcel, names, kind, video, workshop.voice, workshop.store.folder)
    with console.progress("Filming" if kind.moves else "Drawing") as advance:
        [excerpt] = pool.run("excerpt.make", [task], lambda task, done: advance(done))
        advance(1)
    note_undrawable(excerpt.about.undrawable)
    workshop.store.put(key, excerpt.as_entry())
    workshop.store.prune()
    return excerpt


def _as_gif(video: Path, fps: int, beats: list[Beat], burnt_captions: bool) -> Path:
    """With no beats, the video is bare, and has no waits to cut."""
    path = video.with_suffix(".gif")
    with Movie(video, fps) as movie:
        whole = [gif.Stretch(0, movie.frames_in_all - 1, [], 0)]
        gif.write_gif(movie, gif.stretches(beats, fps, burnt_captions) or whole, path)
    return path


def _before_publishing(plan: Plan, record: ChapterRecord) -> Iterator[str]:
    """A clip travels without the page that would say these things."""
    if record.own_data and plan.table:
        yield "Of your table, the clip may show:"
        yield from (f"  {line}" for line in shown_of(plan.table, bool(plan.lesson.data.file)))
    for credit in credits_of([record]):
        yield f"If it shows this data, credit it ({LICENCE.work}): {credit.work}, {credit.address}"
