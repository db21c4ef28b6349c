"""Frames to H.264, at little more than the cost of the frames that move.

A held picture is not encoded again and again: the stream repeats ready-made frames that say
"every block as before". With one reference frame and no B-frames, such a frame depends only on
its frame number, which counts modulo 16 from each key frame. So any 16 in a row can go anywhere,
and any number just before a key frame. Should another build of x264 behave otherwise, held frames
are encoded like the rest.
"""

from collections import deque
from collections.abc import Iterable
from fractions import Fraction
from typing import NamedTuple

import av
import numpy as np
from av.codec.context import Flags
from av.video.frame import PictureType
from numpy.typing import NDArray

from pca_stage.film.backlog import Backlog
from pca_stage.film.yuv import Strips, YuvPicture
from pca_stage.layout import Box
from pca_stage.script.setting import VideoFormat

FRAME_NUMBERS = 16
BT709 = 1
LIMITED_RANGE = 1
X264_PARAMS = [
    "bframes=0:ref=1:weightp=0:stitchable=1",  # what repeating frames relies on
    "keyint=infinite:scenecut=0",  # key frames only where viewers rest
    "mbtree=0:rc-lookahead=0",  # looking ahead would miss the holds
    "sliced-threads=0:sync-lookahead=0",
]


class Effort(NamedTuple):
    preset: str
    crf: int
    """Not a fixed quantiser: that is quicker, but smears a faint grid and leaves ghosts."""
    params: str


QUICK = Effort("veryfast", 26, "ipratio=1.7:me=dia:subme=1:partitions=none")
"""Quicker than its preset, for somewhat more bytes."""
CROWDED = Effort("veryfast", 29, "ipratio=2.4:me=dia:subme=1:partitions=none")
"""A crowd in motion costs many bytes and hides what it loses. The key frames are as QUICK's."""
COMPACT = Effort("medium", 32, "ipratio=2.5:psy=0:aq-strength=1.15")
"""Key frames, where text is read, stay sharp. A weaker aq-strength would smear a turning grid."""


class Packet(NamedTuple):
    data: bytes
    key: bool


class Encoder:
    """One stretch of video, from a key frame on. Any can follow another in a stream."""

    def __init__(
        self, video: VideoFormat, unchanged: list[bytes], threads: int = 1, crowded: bool = False
    ) -> None:
        """`unchanged` comes from `unchanged_frames`. The bytes depend on the number of threads."""
        self._codec, self._unchanged = _codec(video, crowded), unchanged
        self._codec.thread_count = threads
        self._packets: list[Packet] = []
        self._picture = YuvPicture(video.width, video.height)
        self._repeats = 0
        self._repeats_before: deque[int] = deque()  # one entry for each frame inside x264
        self._submitted = self._next_number = 0
        self._backlog = Backlog()

    def add(self, pixels: NDArray[np.uint8], changed: list[Box], key: bool) -> None:
        if self._unchanged and not changed and not key:
            self._repeats += 1
            return
        if not key:
            for _ in range(self._repeats % FRAME_NUMBERS):
                self._repeats -= 1
                self._submit(None, 0, key=False)
        self._submit(self._picture.changes(pixels, changed), self._repeats, key)
        self._repeats = 0

    def close(self) -> list[Packet]:
        """One packet for each frame."""
        self._backlog.finish()
        self._write(self._codec.encode(None))
        self._repeat(self._repeats)
        return self._packets

    def _submit(self, changes: Strips | None, repeats_before: int, key: bool) -> None:
        self._backlog.add(lambda: self._encode(changes, repeats_before, key))

    def _encode(self, changes: Strips | None, repeats_before: int, key: bool) -> None:
        if changes:
            self._picture.put(changes)
        self._repeats_before.append(repeats_before)
        frame = self._picture.frame
        frame.pts = self._submitted
        frame.pict_type = PictureType.I if key else PictureType.NONE
        self._submitted += 1
        self._write(self._codec.encode(frame))

    def _write(self, packets: Iterable[av.Packet]) -> None:
        for packet in packets:
            self._repeat(self._repeats_before.popleft())
            if packet.is_keyframe:
                self._next_number = 0
            self._keep(Packet(bytes(packet), packet.is_keyframe))

    def _repeat(self, frames: int) -> None:
        for _ in range(frames):
            self._keep(Packet(self._unchanged[self._next_number], False))

    def _keep(self, packet: Packet) -> None:
        self._packets.append(packet)
        self._next_number = (self._next_number + 1) % FRAME_NUMBERS


def add_video_stream(container: av.container.OutputContainer, video: VideoFormat) -> av.VideoStream:
    """A stream with the headers that an encoder's packets need."""
    stream = container.add_stream("libx264", video.fps)
    _configure(stream.codec_context, video)
    stream.time_base = Fraction(1, video.fps)
    return stream


def _codec(video: VideoFormat, crowded: bool = False) -> av.VideoCodecContext:
    codec = av.CodecContext.create("libx264", "w")
    _configure(codec, video, crowded)
    codec.flags |= Flags.global_header
    return codec


def _configure(codec: av.VideoCodecContext, video: VideoFormat, crowded: bool = False) -> None:
    codec.width, codec.height, codec.pix_fmt = video.width, video.height, "yuv420p"
    codec.framerate, codec.time_base = Fraction(video.fps), Fraction(1, video.fps)
    codec.colorspace = codec.color_primaries = codec.color_trc = BT709
    codec.color_range = LIMITED_RANGE
    effort = COMPACT if video.compact else CROWDED if crowded else QUICK
    codec.options = {
        "preset": effort.preset,
        "crf": str(effort.crf),
        "forced-idr": "1",
        "x264-params": ":".join([effort.params, *X264_PARAMS]),
    }
    codec.thread_count = 1


def unchanged_frames(video: VideoFormat) -> list[bytes]:
    """By frame number, or none if they would not fit an encoder's stream.

    Mid-grey is predicted exactly, so x264 skips every block after the first frame.
    """
    real, codec = _codec(video), _codec(video)
    real.open()
    quicker = f"{codec.options['x264-params']}:qp=26"  # and the headers are the same
    codec.options["x264-params"] = quicker
    levels = np.full((video.height * 3 // 2, video.width), 128, np.uint8)
    grey = av.VideoFrame.from_ndarray(levels, "yuv420p")
    frames: list[bytes] = []
    for index in range(FRAME_NUMBERS + 2):
        grey.pts = index
        frames += map(bytes, codec.encode(grey))
    frames += map(bytes, codec.encode(None))
    # With more references, or another count, the second round would differ from the first.
    if codec.extradata != real.extradata or frames[1] != frames[FRAME_NUMBERS + 1]:
        return []
    return [frames[FRAME_NUMBERS], *frames[1:FRAME_NUMBERS]]
