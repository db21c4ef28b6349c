"""GIFs: each beat's motion, then a pause to read its headline, and a dissolve back to the start."""

import math
import os
from collections.abc import Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from fractions import Fraction
from pathlib import Path
from typing import NamedTuple

import av

from pca_explainer.files import for_ffmpeg
from pca_explainer.publish.exports.clip import Clip, Movie
from pca_explainer.publish.exports.gif_canvas import Canvas, dissolve, ink
from pca_explainer.publish.manifest import Manifest
from pca_stage.script.pacing import LEAD_IN
from pca_stage.script.record import Beat, ChapterRecord

TICKS_PER_SECOND = 100
TICK = Fraction(1, TICKS_PER_SECOND)
# Seconds.
PAUSE, OPENING_PAUSE, DISSOLVE = 2, 0.5, 0.4
SETTLING = 0.5
"""After this much of a beat, the headline or the title card before it has gone."""
MOST_BYTES = 5_000_000


class Size(NamedTuple):
    width: int
    fps: int
    colours: int = 160


SIZES = (Size(800, 15), Size(720, 15, 64), Size(640, 10), Size(480, 8), Size(400, 5))
"""The first that fits in MOST_BYTES is kept, or else the last."""
BYTES_PER_PIXEL = 0.03
"""In each frame: about what a chapter filmed at 1080p takes."""


class Stretch(NamedTuple):
    """Frames to show, and the seconds for which the last then stands."""

    first: int
    last: int
    waits: list[tuple[int, int]]
    pause: float


class Step(NamedTuple):
    frame: av.VideoFrame
    seconds: float


def write_gifs(manifest: Manifest, folder: Path, out: Path, most_bytes: int = MOST_BYTES) -> None:
    def write(chapter: ChapterRecord) -> None:
        with Clip(manifest, folder, chapter) as clip:
            parts = stretches(chapter.beats, manifest.fps, manifest.burnt_captions)
            write_gif(clip, parts, out / "clips" / f"{chapter.id}.gif", most_bytes)

    (out / "clips").mkdir(exist_ok=True)
    # FFmpeg frees the GIL. With more threads than cores, no core idles through a last chapter.
    with ThreadPoolExecutor(4 * (os.cpu_count() or 1)) as threads:
        list(threads.map(write, manifest.chapters))


def stretches(beats: list[Beat], fps: int, burnt_captions: bool) -> list[Stretch]:
    """Burnt captions need the narration's own time."""
    parts = []
    for beat in beats:
        first, pause = beat.start, PAUSE * (2 if beat is beats[-1] else 1)
        if beat is beats[0]:  # whose words begin as any title card ends
            begun = beat.sentences[0].start - LEAD_IN if beat.sentences else 0
            first = min(round((begun + SETTLING) * fps), beat.motion_end)
        parts.append(
            Stretch(first, beat.end - 1, [], 0)
            if burnt_captions
            else Stretch(first, beat.motion_end, beat.waits, pause)
        )
    return parts


def write_gif(movie: Movie, parts: list[Stretch], path: Path, most_bytes: int = MOST_BYTES) -> None:
    for size in _promising(movie, parts, most_bytes):
        pictures = movie.key_frames(parts[0].first, parts[-1].last)
        canvas = Canvas(pictures, _width(movie, size), size.colours)
        steps = _loop(movie, parts, canvas, math.ceil(movie.fps / size.fps))
        if _encode(steps, path, math.inf if size == SIZES[-1] else most_bytes):
            break


def _width(movie: Movie, size: Size) -> int:
    """A picture that is narrower than a video's frame is as high as one would be."""
    return min(size.width, round(size.width * 9 / 16 * movie.width / movie.height))


def _promising(movie: Movie, parts: list[Stretch], most_bytes: int) -> list[Size]:
    """Each attempt decodes the clip again, so a size that is likely to be too heavy gets none."""
    moving = sum(p.last - p.first - sum(end - start for start, end in p.waits) for p in parts)

    def likely_bytes(size: Size) -> float:
        frames = moving / math.ceil(movie.fps / size.fps)
        return frames * _width(movie, size) ** 2 * movie.height / movie.width * BYTES_PER_PIXEL

    return [size for size in SIZES[:-1] if likely_bytes(size) <= most_bytes] + [SIZES[-1]]


def _loop(movie: Movie, parts: list[Stretch], canvas: Canvas, stride: int) -> Iterator[Step]:
    """A preview shows only the first frame. If the motion starts from an almost empty stage, the
    file opens on the last picture instead, which the loop comes round to anyway.
    """
    moment = stride / movie.fps
    opening, closing = (canvas.shrunk(movie.frame(n)) for n in (parts[0].first, parts[-1].last))
    between = dissolve(closing, opening, round(DISSOLVE / moment))
    way_back = (Step(canvas.draw(frame, resting=False), moment) for frame in between)
    if ink(opening) < ink(closing) / 4:
        yield Step(canvas.draw(closing, resting=True), OPENING_PAUSE)
        yield from way_back
    else:
        yield Step(canvas.draw(opening, resting=True), OPENING_PAUSE)
    for first, last, waits, pause in parts:
        for number, frame in movie.frames(first, last, waits):
            waiting = any(start + stride <= number < end for start, end in waits)
            if number >= first and (last - number) % stride == 0 and not waiting:
                rests = number == last or frame.key_frame
                yield Step(canvas.draw(frame, rests), moment + pause * (number == last))
    yield from way_back  # unless that came first


def _encode(steps: Iterable[Step], path: Path, most_bytes: float) -> bool:
    """Whether the file fits. It is given up as soon as it does not."""
    with av.open(for_ffmpeg(path), "w", format="gif") as output:
        stream, seconds = output.add_stream("gif", TICKS_PER_SECOND), 0.0
        codec = stream.codec_context
        for frame, lasts in steps:
            if not codec.is_open:
                codec.width, codec.height, codec.pix_fmt = frame.width, frame.height, "pal8"
                output.start_encoding()
            frame.pts, frame.time_base = round(seconds * TICKS_PER_SECOND), TICK
            for packet in stream.encode(frame):
                packet.duration = round(lasts * TICKS_PER_SECOND)  # which the last frame goes by
                output.mux(packet)
            seconds += lasts
            if path.stat().st_size > most_bytes:
                return False
        output.mux(stream.encode(None))
    return path.stat().st_size <= most_bytes
