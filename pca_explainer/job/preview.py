"""Inside a worker that stays warm: one beat's picture, video or sound."""

import io
import wave
from collections.abc import Callable
from contextlib import suppress
from functools import cache

from pca_explainer.cache import Cache
from pca_explainer.job.join import join
from pca_explainer.job.labels_seen import LabelsSeen
from pca_explainer.job.parcels import unwrap
from pca_explainer.job.play import Enough, film, staged
from pca_explainer.job.shot import Shot
from pca_explainer.job.tasks import Filming, Hearing, Previewing, Sketching, Still
from pca_explainer.voice.narration import RATE, Narration
from pca_stage.film.check import layout_faults, shortened_texts
from pca_stage.film.encoder import unchanged_frames
from pca_stage.film.performance import Audience
from pca_stage.script.pacing import Heard
from pca_stage.script.record import Beat
from pca_stage.script.setting import VideoFormat

STILL, VIDEO = VideoFormat(1280, 720, 30), VideoFormat(960, 540, 30)
Silent = Callable[[None], None]

_unchanged_frames = cache(unchanged_frames)


def stills(task: Sketching, report: Callable[[Still], None]) -> None:
    class Sketcher(Audience):
        def saw(self, beat: Beat, heard: list[Heard]) -> None:
            if beat.id not in task.beats:
                return
            assert chapter.stage
            camera, marks = chapter.stage.camera, chapter.mobjects
            camera.capture_mobjects(marks)
            camera.get_image().convert("RGB").save(
                jpeg := io.BytesIO(), "JPEG", quality=90, subsampling=0
            )
            faults = [fault.what for fault in layout_faults(marks) + shortened_texts(marks)]
            report(Still(beat.id, jpeg.getvalue(), labels.among(marks), faults))
            if beat.id == task.beats[-1]:
                raise Enough

    planned = unwrap(task.parcel)
    assert planned.facts
    labels = LabelsSeen(planned.facts)
    with staged(planned, STILL, Sketcher()) as chapter, suppress(Enough):
        chapter.render()


def video(task: Previewing, report: Silent) -> bytes:
    shots: list[Shot] = []
    held = _unchanged_frames(VIDEO)
    filming = Filming(task.parcel, [task.beat], False, VIDEO, held, task.voice, task.cache_folder)
    film(filming, shots.append)
    path = task.parcel.with_suffix(".mp4")
    try:
        join(shots, path, VIDEO, task.beat)
        return path.read_bytes()
    finally:
        path.unlink(missing_ok=True)


def sound(task: Hearing, report: Silent) -> bytes:
    """As a WAV file, and as loud as in the lesson."""
    samples = Narration(task.voice, Cache(task.cache_folder)).sound(task.speech)
    with wave.open(content := io.BytesIO(), "wb") as file:
        file.setparams((1, 2, RATE, 0, "NONE", ""))
        file.writeframes((samples * 32767).astype("<i2").tobytes())
    return content.getvalue()


def warm_up(task: Hearing, report: Silent) -> None:
    """Loads what the first video would wait for."""
    _unchanged_frames(VIDEO)
    if task.voice:
        task.voice.say(str(task.speech))
