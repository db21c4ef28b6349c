"""A video of ours, read by frame number."""

from collections.abc import Iterable, Iterator
from fractions import Fraction
from io import BytesIO
from pathlib import Path
from typing import Self

import av
from av.video.reformatter import Interpolation
from PIL import Image

from pca_explainer.files import for_ffmpeg
from pca_explainer.publish.manifest import Manifest
from pca_math.errors import InputError
from pca_stage.film.encoder import FRAME_NUMBERS
from pca_stage.script.record import ChapterRecord

# The default conversion to RGB is visibly darker than the movie.
TRUE_COLOURS = Interpolation.BILINEAR | Interpolation.ACCURATE_RND | Interpolation.FULL_CHR_H_INT
Waits = Iterable[tuple[int, int]]


class Movie:
    """Relies on the encoder's promise of no B-frames: packets come in the order they are shown."""

    def __init__(self, path: Path, fps: int) -> None:
        self._path, self.fps, self._frame_time = path, fps, Fraction(1, fps)
        try:
            self._container = av.open(for_ffmpeg(self._path))
            self._stream = self._container.streams.video[0]
        except (av.FFmpegError, IndexError) as error:
            raise self._damaged() from error
        self._stream.codec_context.thread_count = 1  # a frame is one slice, so more only wait
        self.width, self.height = (
            self._stream.codec_context.width,
            self._stream.codec_context.height,
        )
        self.frames_in_all = self._stream.frames

    def __enter__(self) -> Self:
        return self

    def __exit__(self, _: object, error: BaseException | None, __: object) -> None:
        self._container.close()
        if isinstance(error, av.InvalidDataError):
            raise self._damaged() from error

    def frames(
        self, key_frame: int, last: int, waits: Waits = ()
    ) -> Iterator[tuple[int, av.VideoFrame]]:
        """Up to `last` inclusive, each with its number."""
        for packet in self._packets(key_frame, last, waits):
            for frame in self._stream.decode(packet):
                yield self._number(frame), frame

    def key_frames(self, first: int, last: int) -> Iterator[av.VideoFrame]:
        for packet in self._packets(first, last, ()):
            if packet.is_keyframe:
                yield from self._stream.decode(packet)

    def frame(self, number: int) -> av.VideoFrame:
        for found, frame in self.frames(number, number):
            if found == number:
                return frame
        raise self._damaged()

    def picture(self, number: int) -> Image.Image:
        frame = self.frame(number)
        pixels = frame.to_ndarray(format="rgb24", interpolation=TRUE_COLOURS, threads=1)
        return Image.fromarray(pixels)  # quicker than the frame's own to_image

    def cut(self, key_frame: int, last: int, waits: Waits) -> tuple[BytesIO, int]:
        """A silent MP4 of these frames, copied and not encoded again, and how many it has."""
        movie, kept = BytesIO(), 0
        with av.open(movie, "w", format="mp4") as output:
            stream = output.add_stream_from_template(self._stream)
            for packet in self._packets(key_frame, last, waits):
                packet.pts = packet.dts = self._ticks(kept)
                packet.stream = stream
                output.mux(packet)
                kept += 1
        movie.seek(0)
        return movie, kept

    def _packets(self, first: int, last: int, waits: Waits) -> Iterator[av.Packet]:
        """From the key frame at or before `first`, and without most of the waits.

        A still picture can lose only whole cycles of H.264's frame numbers, so a moment of each
        wait stays.
        """
        dropped = {
            number
            for start, end in waits
            for number in range(start + 1 + (end - start - 1) % FRAME_NUMBERS, end)
        }
        self._container.seek(self._ticks(first), stream=self._stream)
        for packet in self._container.demux(self._stream):
            if packet.pts is None:  # the end of the file
                break
            if (number := self._number(packet)) not in dropped:
                yield packet
            if number >= last:
                return
        raise self._damaged()

    def _ticks(self, number: int) -> int:
        assert self._stream.time_base
        return round(number * self._frame_time / self._stream.time_base)

    def _number(self, timed: av.Packet | av.VideoFrame) -> int:
        assert timed.pts is not None and self._stream.time_base
        return round(timed.pts * self._stream.time_base / self._frame_time)

    def _damaged(self) -> InputError:
        return InputError(f"{self._path} is damaged or is not this lesson's. Render again.")


class Clip(Movie):
    """A chapter's, in a rendered folder."""

    def __init__(self, manifest: Manifest, folder: Path, chapter: ChapterRecord) -> None:
        super().__init__(folder / "clips" / f"{chapter.id}.mp4", manifest.fps)
