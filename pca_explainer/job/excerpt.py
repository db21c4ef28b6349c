"""Inside a worker: the clips that a lesson's own shots cannot give. Still, bare or transparent."""

import io
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Self

from manim import Mobject
from PIL import Image

from pca_explainer.cache import Cache
from pca_explainer.job.join import join
from pca_explainer.job.parcels import unwrap
from pca_explainer.job.play import THREADS_ALONE, Enough, Listening, about_what_is_on, staged
from pca_explainer.job.shot import Excerpt, Shot
from pca_explainer.job.tasks import Excerpting
from pca_explainer.voice.narration import RATE, Narration
from pca_stage.drawing.vectors import SURFACES, as_vectors
from pca_stage.film import bare
from pca_stage.film.camera import Lens, StageCamera, in_layers, shows_a_crowd
from pca_stage.film.encoder import Encoder, unchanged_frames
from pca_stage.film.performance import Audience
from pca_stage.film.renderer import Film, Pixels
from pca_stage.film.webm import WebM
from pca_stage.layout import FRAME, PANEL, Box
from pca_stage.room import STEADY
from pca_stage.script.pacing import Heard, Narrator
from pca_stage.script.record import Beat
from pca_stage.script.setting import VideoFormat
from pca_stage.script.theme import Palette

SURVEY = VideoFormat(32, 18, 8)
# Seconds.
LEAVING = 0.6
"""What the beat before a clip showed has this long to go, and then takes up no room."""
LONGEST_REST, LAST_REST = 0.6, 2.0
Report = Callable[[float], None]


def make(task: Excerpting, report: Report) -> Excerpt:
    how = _narrated if task.kind.is_narrated else _bare if task.kind.moves else _still
    content, viewer = how(task, report)
    beats = viewer.beats if task.kind.is_narrated else []
    return Excerpt(about_what_is_on(viewer.left), content, beats)


class _Viewer(Listening):
    """Watches the task's beats, and no further."""

    def __init__(
        self,
        task: Excerpting,
        film: Film | None = None,
        lens: Lens = Audience.lens,
        narrator: Narrator = Audience.narrator,
    ) -> None:
        super().__init__(narrator)
        self._task, self._film, self.lens = task, film, lens
        self.beats: list[Beat] = []
        """On the clip's clock, as is `heard`."""
        self.heard: list[Heard] = []
        self.left: list[Mobject] = []
        """On the stage at the end."""

    def watch(self, video: VideoFormat, report: Report = lambda done: None) -> Self:
        self._fps, self._report = video.fps, report
        with staged(unwrap(self._task.parcel), video, self) as self.chapter, suppress(Enough):
            self.chapter.render()
        return self

    def film_for(self, beat: str | None) -> Film | None:
        return self._film if beat in self._task.beats else None

    def saw(self, beat: Beat, heard: list[Heard]) -> None:
        if beat.id in self._task.beats:
            start = self.beats[-1].end if self.beats else 0
            self.beats.append(beat.later(start, self._fps))
            self.heard += [(at + start / self._fps, speech) for at, speech in heard]
            self._report(len(self.beats) / len(self._task.beats))
        if beat.id == self._task.beats[-1]:
            self.left = list(self.chapter.mobjects)
            raise Enough


def _still(task: Excerpting, report: Report) -> tuple[bytes, _Viewer]:
    viewer, view, video = _Viewer(task).watch(SURVEY), FRAME, task.video
    if task.kind.bare:
        view = bare.view_of([bare.extent_of(viewer.left)])
        view, video = bare.fitted(view, video, same_shape=False)
    lens, palette = Lens(view, task.kind.bare), _palette(task)
    if task.kind.ending in SURFACES:
        drawn = lens.sees(viewer.left)
        shapes = ((shape, drawn[mark][1]) for shape, mark in in_layers(drawn))
        return as_vectors(shapes, view, palette, task.kind.ending), viewer
    camera = StageCamera(palette, lens, pixel_width=video.width, pixel_height=video.height)
    camera.refresh(viewer.left)
    Image.fromarray(camera.pixels).convert("RGB").save(png := io.BytesIO(), "PNG")
    return png.getvalue(), viewer


def _narrated(task: Excerpting, report: Report) -> tuple[bytes, _Viewer]:
    """As WebM, in the lesson's own time."""
    narration = Narration(task.voice, Cache(task.cache_folder))
    has_sound = bool(task.voice or unwrap(task.parcel).recordings)
    webm = WebM(task.video, _palette(task).rgb("background"), has_sound)
    viewer = _Viewer(task, webm, Lens(transparent=True), narration).watch(task.video, report)
    webm.add_sound(narration.samples(viewer.heard, webm.frames / task.video.fps), RATE)
    return webm.close(), viewer


def _bare(task: Excerpting, report: Report) -> tuple[bytes, _Viewer]:
    """As WebM, or else as MP4. It is played first unseen, to find how much room it takes."""
    survey, is_steady, is_webm = _Survey(task), False, task.kind.ending == ".webm"
    if survey.has_panel:
        with STEADY.held_at(1):
            steady = _Survey(task)
        if is_steady := not steady.view.overlaps(PANEL):  # or another picture needs that room
            survey = steady
    with STEADY.held_at(is_steady):
        view, video = bare.fitted(survey.view, task.video, same_shape=task.kind.ending == ".mp4")
        lens = Lens(view, bare=True, transparent=is_webm)
        if is_webm:
            webm = WebM(video, _palette(task).rgb("background"), with_sound=False)
            viewer = _BareFilm(task, webm, lens, video).shoot(report)
            return webm.close(), viewer
        encoder = Encoder(video, unchanged_frames(video), THREADS_ALONE, survey.has_crowd)
        viewer = _BareFilm(task, encoder, lens, video).shoot(report)
    path, shot = (
        task.parcel.with_suffix(".mp4"),
        Shot(about_what_is_on([]), encoder.close(), [], b""),
    )
    join([shot], path, video, viewer.chapter.facts.record().title)
    return path.read_bytes(), viewer


class _Mute:
    def seconds(self, speech: str | Path, pace: float = 1) -> float:
        return 0


class _Survey:
    """A film that keeps only where the picture lay in each frame."""

    def __init__(self, task: Excerpting) -> None:
        self._extents: list[Box | None] = []
        self.has_panel = False
        elsewhere = Lens(FRAME.moved(-2 * FRAME.width, 0), bare=True)  # so nothing is painted
        self._viewer = _Viewer(task, self, elsewhere, _Mute())
        self.has_crowd = shows_a_crowd(self._viewer.watch(SURVEY).left)
        self.view = bare.view_of(self._extents[round(LEAVING * SURVEY.fps) :])

    def add(self, pixels: Pixels, changed: list[Box], key: bool) -> None:
        marks = self._viewer.chapter.mobjects
        self._extents.append(bare.extent_of(marks))
        self.has_panel |= bare.shows_a_panel(marks)


class _BareFilm:
    """Begins once what the beat before it showed has gone, and the whole picture is in view."""

    def __init__(self, task: Excerpting, film: Film, lens: Lens, video: VideoFormat) -> None:
        self._video, self._has_begun, self._passed = video, False, 0
        self._second = unwrap(task.parcel).setting.pace * video.fps
        self._film = bare.Unwaiting(film, round(LONGEST_REST * self._second))
        self._viewer = _Viewer(task, self, lens, _Mute())

    def shoot(self, report: Report) -> _Viewer:
        self._viewer.watch(self._video, report)
        self._film.rest(round(LAST_REST * self._second))
        return self._viewer

    def add(self, pixels: Pixels, changed: list[Box], key: bool) -> None:
        if not self._has_begun:
            marks, self._passed = self._viewer.chapter.mobjects, self._passed + 1
            extent = bare.extent_of(marks)
            is_in_view = extent is None or self._viewer.lens.view.holds(extent)
            is_clear = self._passed > LEAVING * self._second or not bare.is_clearing(marks)
            stage = self._viewer.chapter.stage
            self._has_begun = is_in_view and is_clear and not (stage and stage.is_dissolving)
        if self._has_begun:
            self._film.add(pixels, changed, key)


def _palette(task: Excerpting) -> Palette:
    return Palette(unwrap(task.parcel).setting.colours)
