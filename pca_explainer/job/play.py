"""Inside a worker: plays a chapter with Manim, to film or to stills."""

import io
import runpy
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from importlib import import_module
from pathlib import Path
from tempfile import TemporaryDirectory

from manim import Mobject, tempconfig
from PIL.Image import Image

from pca_explainer.cache import Cache
from pca_explainer.job.parcels import unwrap
from pca_explainer.job.shot import About, Shot, system_fonts
from pca_explainer.job.tasks import Filming
from pca_explainer.lesson.chapters import PlannedChapter, only_subclass
from pca_explainer.voice.narration import Narration
from pca_math.errors import InputError
from pca_stage.chapter import Chapter
from pca_stage.film.camera import shows_a_crowd
from pca_stage.film.card import Card, draw_card
from pca_stage.film.check import undrawable_texts
from pca_stage.film.encoder import Encoder
from pca_stage.film.performance import Audience
from pca_stage.film.renderer import Film, Pixels
from pca_stage.layout import Box
from pca_stage.script.pacing import Heard, Narrator, Reader
from pca_stage.script.record import Beat, ChapterRecord
from pca_stage.script.setting import VideoFormat
from pca_stage.text.typeset import typesetter

# Whatever a manim.cfg in the user's folder says, Manim itself writes and opens nothing.
OWN_OUTPUT = {"dry_run": True, "verbosity": "ERROR", "renderer": "cairo", "preview": False}
CARD = VideoFormat(640, 360, 30)
THREADS_ALONE = 3
"""For x264, in a chapter that workers cannot share. Fixed, so that --jobs changes no frame."""


@contextmanager
def staged(planned: PlannedChapter, video: VideoFormat, audience: Audience) -> Iterator[Chapter]:
    """The chapter, ready to render under Manim's settings for this video."""
    size = {"pixel_width": video.width, "pixel_height": video.height, "frame_rate": video.fps}
    with TemporaryDirectory() as media, tempconfig(size | OWN_OUTPUT | {"media_dir": media}):
        chapter = _chapter_class(planned)(planned.setting, planned.facts, audience)
        yield chapter
    if not planned.built_in and not chapter.performance.beats:
        raise InputError(f"{planned.source} plays no beat. Call self.beat(...) in construct().")


def film(task: Filming, report: Callable[[Shot], None]) -> ChapterRecord | None:
    """Report each shot as it is finished. For a user's own chapter, whose facts the parent does not
    know, returns its record but for the beats.
    """
    planned, recorder = unwrap(task.parcel), _Recorder(task, report)
    with staged(planned, task.video, recorder) as chapter, suppress(Enough):
        recorder.chapter = chapter
        chapter.render()
        recorder.finish(None, [])
    return None if planned.built_in else planned.record(chapter.facts)


def sketch(parcel: Path, report: Callable[[None], None]) -> list[Card]:
    cards: list[Card] = []

    class Sketcher(Audience):
        def saw(self, beat: Beat, heard: list[Heard]) -> None:
            cards.append(draw_card(chapter, beat))

    with staged(unwrap(parcel), CARD, Sketcher()) as chapter:
        chapter.render()
    report(None)
    return cards


def about_what_is_on(stage: list[Mobject], beat: Beat | None = None) -> About:
    return About(
        beat=beat,
        system_fonts=system_fonts() if typesetter().used_system_fonts else None,
        undrawable=[text.content for text in undrawable_texts(stage)],
    )


class Enough(Exception):
    """The rest of the chapter is not wanted."""


class Listening(Audience):
    """Hears only the beats that it films: no shot depends on the length of another."""

    chapter: Chapter

    def __init__(self, narrator: Narrator) -> None:
        self.narrator, self._of_what_is_filmed = self, narrator

    def seconds(self, speech: str | Path, pace: float = 1) -> float:
        is_filmed = self.chapter.stage and self.chapter.stage.film
        return (self._of_what_is_filmed if is_filmed else Reader()).seconds(speech, pace)


class _Recorder(Listening):
    _last_picture: Image

    def __init__(self, task: Filming, report: Callable[[Shot], None]) -> None:
        self._task, self._report = task, report
        self._narration = Narration(task.voice, Cache(task.cache_folder))
        self._encoder: Encoder | None = None
        super().__init__(self._narration)

    def film_for(self, beat: str | None) -> Film | None:
        return self if self._is_wanted(beat) and (beat or self._task.fades) else None

    def add(self, pixels: Pixels, changed: list[Box], key: bool) -> None:
        if self._encoder is None:
            task, crowded = self._task, shows_a_crowd(self.chapter.mobjects)
            threads = THREADS_ALONE if task.beats is None else 1
            self._encoder = Encoder(task.video, task.unchanged_frames, threads, crowded)
            changed, key = [Box(0, 0, pixels.shape[1], pixels.shape[0])], True
        self._encoder.add(pixels, changed, key)

    def saw(self, beat: Beat, heard: list[Heard]) -> None:
        assert self.chapter.stage
        self._last_picture = self.chapter.stage.camera.get_image().copy()
        self.finish(beat, heard)
        if self._task.beats and beat.id == self._task.beats[-1]:
            raise Enough

    def finish(self, beat: Beat | None, heard: list[Heard]) -> None:
        if self.chapter.performance.beats and self._is_wanted(beat.id if beat else None):
            frames = self._encoder.close() if self._encoder else []
            self._encoder = None
            about = about_what_is_on(self.chapter.mobjects, beat)
            sound = self._narration.track(heard, len(frames) / self._task.video.fps)
            self._report(Shot(about, frames, sound, self._still(beat)))

    def _is_wanted(self, beat: str | None) -> bool:
        return self._task.beats is None or beat in self._task.beats

    def _still(self, beat: Beat | None) -> bytes:
        """Of the poster's beat; and with the fade, of the last, in case that one is not played."""
        poster, wordings, png = self.chapter.poster, self.chapter.script.beats, io.BytesIO()
        if not beat or (poster and poster in (beat.id, wordings[beat.id].claim)):
            self._last_picture.convert("RGB").save(png, "PNG", compress_level=3)
        return png.getvalue()


def _chapter_class(planned: PlannedChapter) -> type[Chapter]:
    if planned.built_in:
        return only_subclass(Chapter, vars(import_module(f"pca_scenes.{planned.id}.scene")))
    sys.path.append(str(planned.source.parent))  # for helpers beside it
    module = runpy.run_path(str(planned.source), run_name=f"chapter_{planned.id}")
    return only_subclass(Chapter, module)
