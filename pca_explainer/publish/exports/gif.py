"""clips/CHAPTER.gif: each beat's motion, then a pause to read its headline."""

import math
import os
from collections.abc import Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from fractions import Fraction
from pathlib import Path
from typing import NamedTuple

import av

from pca_explainer.files import for_ffmpeg
from pca_explainer.publish.exports.clip import Clip
from pca_explainer.publish.exports.gif_canvas import Canvas
from pca_explainer.publish.manifest import Manifest
from pca_explainer.publish.timeline import needless_waits
from pca_stage.script.record import ChapterRecord

TICKS_PER_SECOND = 100
TICK = Fraction(1, TICKS_PER_SECOND)
PAUSE_SECONDS = 2
MOST_BYTES = 5_000_000


class Size(NamedTuple):
    width: int
    fps: int


SIZES = (Size(800, 15), Size(640, 10), Size(480, 8), Size(400, 5))
"""The first that fits in MOST_BYTES is kept, or else the last."""
BYTES_PER_PIXEL = 0.03
"""In each frame: about what a chapter filmed at 1080p takes."""


def write_gifs(manifest: Manifest, folder: Path, out: Path, most_bytes: int = MOST_BYTES) -> None:
    def write(chapter: ChapterRecord) -> None:
        path = out / "clips" / f"{chapter.id}.gif"
        with Clip(manifest, folder, chapter) as clip:
            for size in _promising(manifest, chapter, most_bytes):
                pictures = (clip.frame(beat.motion_end) for beat in chapter.beats)
                frames = _frames(manifest, chapter, clip, Canvas(pictures, size.width), size.fps)
                if _encode(frames, path, math.inf if size == SIZES[-1] else most_bytes):
                    break

    (out / "clips").mkdir(exist_ok=True)
    # FFmpeg frees the GIL. With more threads than cores, no core idles through a last chapter.
    with ThreadPoolExecutor(4 * (os.cpu_count() or 1)) as threads:
        list(threads.map(write, manifest.chapters))


def _promising(manifest: Manifest, chapter: ChapterRecord, most_bytes: int) -> list[Size]:
    """Each attempt decodes the clip again, so a size that is likely to be too heavy gets none."""
    moving = sum(
        beat.motion_end - beat.start - sum(end - start for start, end in beat.waits)
        for beat in chapter.beats
    )

    def likely_bytes(size: Size) -> float:
        frames = moving / math.ceil(manifest.fps / size.fps)
        return frames * size.width**2 * manifest.height / manifest.width * BYTES_PER_PIXEL

    return [size for size in SIZES[:-1] if likely_bytes(size) <= most_bytes] + [SIZES[-1]]


def _frames(
    manifest: Manifest, chapter: ChapterRecord, clip: Clip, canvas: Canvas, fps: int
) -> Iterator[av.VideoFrame]:
    """Opens on the first finished picture, since a preview shows only the first frame."""
    stride = math.ceil(manifest.fps / fps)
    seconds = 0.0
    for beat in chapter.beats:
        first, last = beat.start, beat.motion_end
        if manifest.burnt_captions:  # they need the narration's own time
            last = beat.end - 1
        elif beat is chapter.beats[0]:
            first = last
        waits = needless_waits(manifest, beat)
        for number, frame in clip.frames(first, last, waits):
            waiting = any(start + stride <= number < end for start, end in waits)
            if (last - number) % stride == 0 and not waiting:
                drawn = canvas.draw(frame, resting=number == beat.motion_end)
                drawn.pts, drawn.time_base = round(seconds * TICKS_PER_SECOND), TICK
                yield drawn
                seconds += stride / manifest.fps
        seconds += 0 if manifest.burnt_captions else PAUSE_SECONDS


def _encode(frames: Iterable[av.VideoFrame], path: Path, most_bytes: float) -> bool:
    """Whether the file fits. It is given up as soon as it does not."""
    last_pause = {"final_delay": str(2 * PAUSE_SECONDS * TICKS_PER_SECOND)}
    with av.open(for_ffmpeg(path), "w", format="gif", container_options=last_pause) as output:
        stream = output.add_stream("gif", TICKS_PER_SECOND)
        codec = stream.codec_context
        for frame in frames:
            if not codec.is_open:
                codec.width, codec.height, codec.pix_fmt = frame.width, frame.height, "pal8"
                output.start_encoding()
            output.mux(stream.encode(frame))
            if path.stat().st_size > most_bytes:
                return False
        output.mux(stream.encode(None))
    return path.stat().st_size <= most_bytes
