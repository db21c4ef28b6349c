"""Shares the missing shots among workers: first their speech, then their pictures."""

from collections.abc import Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from pca_explainer import cache, console
from pca_explainer.job.chapter_work import ChapterWork
from pca_explainer.job.parcels import Parcels
from pca_explainer.job.pool import WorkerPool
from pca_explainer.job.shot import Shot
from pca_explainer.job.tasks import Filming, Speaking
from pca_explainer.lesson.model import Lesson
from pca_explainer.voice.voices import Voice, find_voice
from pca_stage.film.encoder import unchanged_frames
from pca_stage.script.setting import VideoFormat


class Workshop:
    """The voice, the cache and the scratch folder with which a lesson is filmed."""

    def __init__(self, lesson: Lesson, scratch: Path, use_cache: bool, speaks: bool = True) -> None:
        home = cache.writable_home(spare=scratch)
        self.voice = (
            find_voice(lesson.voice, lesson.language, home, lesson.pace) if speaks else None
        )
        self.store = cache.Cache((home if use_cache else scratch) / "entries")
        self.kept = self.store if use_cache else None
        self.parcels = Parcels(scratch)

    def film(self, chapters: list[ChapterWork], video: VideoFormat, pool: WorkerPool) -> None:
        """Whatever the chapters lack."""
        if any(chapter.missing for chapter in chapters):
            voice, folder = self.voice, self.store.folder
            with ThreadPoolExecutor(1) as meanwhile:
                unchanged = meanwhile.submit(unchanged_frames, video)  # once for all workers
                if voice:
                    _speak_missing(chapters, voice, folder, pool)
            _film_missing(chapters, video, unchanged.result(), voice, folder, self.parcels, pool)
            self.store.prune()
        if reused := sum(chapter.reused for chapter in chapters):
            console.note(f"Reused {reused} beats.", routine=True)
        shots = (shot for chapter in chapters for shot in chapter.shots.values())
        note_undrawable(text for shot in shots for text in shot.about.undrawable)


def note_undrawable(texts: Iterable[str]) -> None:
    for text in sorted(texts)[:1]:
        console.note(
            f"The video cannot draw all of '{text}'. Leave out any emoji; "
            "for other letters, install a font such as Noto."
        )


def _speak_missing(
    chapters: list[ChapterWork], voice: Voice, cache_folder: Path, pool: WorkerPool
) -> None:
    done = 0

    def tasks() -> Iterator[Speaking]:
        for chapter in chapters:
            chapter.prepare()
            for beat in filter(None, chapter.missing):
                if (facts := chapter.planned.facts) and not facts.script.beats[beat].audio:
                    yield Speaking(facts.sentences(beat), voice, cache_folder)

    def on_report(task: Speaking, nothing: None) -> None:
        nonlocal done
        done += 1
        advance(done / _count_missing(chapters))

    with console.progress("Speaking") as advance:
        pool.run("speak.speak", tasks(), on_report)
        advance(1)


def _film_missing(
    chapters: list[ChapterWork],
    video: VideoFormat,
    unchanged: list[bytes],
    voice: Voice | None,
    cache_folder: Path,
    parcels: Parcels,
    pool: WorkerPool,
) -> None:
    owners: dict[Path, ChapterWork] = {}
    sent: list[ChapterWork] = []
    done = 0

    def tasks() -> Iterator[Filming]:
        for number, chapter in enumerate(chapters):
            chapter.prepare()
            missing, later = chapter.missing, _count_missing(chapters[number + 1 :])
            fades = chapter.planned.built_in or chapter is not chapters[-1]
            for beats in _runs(missing, later, pool.jobs) if chapter.planned.built_in else [None]:
                parcel = parcels.wrap(chapter.planned)
                owners[parcel] = chapter
                sent.append(chapter)
                yield Filming(parcel, beats, fades, video, unchanged, voice, cache_folder)

    def on_report(task: Filming, shot: Shot) -> None:
        nonlocal done
        done += 1
        owners[task.parcel].keep(shot)
        advance(done / (done + _count_missing(chapters)))

    with console.progress("Filming") as advance:
        records = pool.run("play.film", tasks(), on_report)
        advance(1)
    for chapter, record in zip(sent, records, strict=True):
        chapter.record = record or chapter.record


def _runs(missing: list[str | None], later: int, jobs: int) -> Iterator[list[str | None] | None]:
    """A worker plays up to its first beat unseen, so runs are long at first, and short at the end
    so that all workers finish together.
    """
    shortest = 1 if len(missing) + later <= 2 * jobs else 2  # a short clip needs every worker too
    while missing:
        length = max(shortest, (len(missing) + later) // (3 * jobs)) if jobs > 1 else len(missing)
        yield missing[:length]
        missing = missing[length:]


def _count_missing(chapters: list[ChapterWork]) -> int:
    return sum(len(chapter.missing) for chapter in chapters)
