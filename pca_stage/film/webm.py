"""Frames with a transparent ground to VP9, and their sound to Opus."""

import io
from fractions import Fraction
from functools import partial

import av
import numpy as np
from numpy.typing import NDArray

from pca_stage.film.backlog import Backlog
from pca_stage.film.encoder import BT709, LIMITED_RANGE
from pca_stage.film.yuv import to_yuv
from pca_stage.layout import Box
from pca_stage.script.setting import VideoFormat
from pca_stage.script.theme import Rgb

VP9_OPTIONS = {"crf": "48", "b": "0", "deadline": "realtime", "cpu-used": "8", "row-mt": "1"}
OPUS_RATE = 48_000


class WebM:
    """A held picture is encoded twice a second, not in every frame."""

    def __init__(self, video: VideoFormat, ground: Rgb, with_sound: bool) -> None:
        """`ground` lies under the clear pixels, for a player that knows no transparency."""
        self._file = io.BytesIO()
        self._output = av.open(self._file, "w", format="webm")
        self._stream = self._output.add_stream("libvpx-vp9", video.fps, VP9_OPTIONS)
        codec = self._stream.codec_context
        codec.width, codec.height, codec.pix_fmt = video.width, video.height, "yuva420p"
        codec.colorspace = codec.color_primaries = codec.color_trc = BT709
        codec.color_range, codec.thread_count = LIMITED_RANGE, 2
        self._sound = None
        if with_sound:
            self._sound = self._output.add_stream("libopus", OPUS_RATE, layout="mono")
            self._sound.bit_rate = 48_000
        self._fps, self._ground = (
            video.fps,
            np.rint(255 * np.array([*ground, 0])).astype(np.uint8).view(np.uint32),
        )
        self._packets: list[av.Packet] = []
        self._backlog = Backlog()
        self.frames = self._encoded = 0

    def add(self, pixels: NDArray[np.uint8], changed: list[Box], key: bool) -> None:
        if changed or not self.frames:
            self._picture = self._converted(pixels)
        if changed or not self.frames or self.frames - self._encoded >= self._fps / 2:
            self._submit(self.frames)
        self.frames += 1

    def add_sound(self, samples: NDArray[np.float32], rate: int) -> None:
        if self._sound:
            sound = av.AudioFrame.from_ndarray(samples[None], "flt", "mono")
            sound.sample_rate, sound.time_base, sound.pts = rate, Fraction(1, rate), 0
            self._packets.extend(self._sound.encode(sound) + self._sound.encode(None))

    def close(self) -> bytes:
        if self._encoded < self.frames - 1:
            self._submit(self.frames - 1)
        self._backlog.finish()
        self._packets += self._stream.encode(None)
        with self._output:
            self._output.mux(sorted(self._packets, key=_time))
        return self._file.getvalue()

    def _converted(self, pixels: NDArray[np.uint8]) -> av.VideoFrame:
        """Cairo's colours have their alpha multiplied in, and WebM's have not."""
        alpha = np.ascontiguousarray(pixels[..., 3])
        plain = np.where(alpha, pixels.view(np.uint32)[..., 0], self._ground)
        edges = np.flatnonzero(alpha - np.uint8(1) < 254)  # bytes wrap: neither 0 nor 255
        some = plain.take(edges).view(np.uint8).reshape(-1, 4)
        some[:, :3] = some[:, :3] * np.uint16(255) // some[:, 3:]
        plain.put(edges, some.view(np.uint32))
        return to_yuv(plain.view(np.uint8).reshape(pixels.shape), "yuva420p")

    def _submit(self, number: int) -> None:
        self._encoded = number
        self._backlog.add(partial(self._encode, self._picture, number))

    def _encode(self, picture: av.VideoFrame, number: int) -> None:
        picture.pts, picture.time_base = number, Fraction(1, self._fps)
        self._packets.extend(self._stream.encode(picture))


def _time(packet: av.Packet) -> Fraction:
    assert packet.pts is not None and packet.time_base
    return packet.pts * packet.time_base
