"""Joins shots into an MP4 by copying packets: nothing is encoded again."""

import heapq
from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import accumulate
from pathlib import Path

import av

from pca_explainer.files import for_ffmpeg
from pca_explainer.job.shot import Shot
from pca_explainer.voice.narration import AAC_FRAME, RATE, add_audio_stream
from pca_stage.film.encoder import add_video_stream
from pca_stage.script.record import ChapterRecord
from pca_stage.script.setting import VideoFormat

Timed = tuple[float, av.Packet]


def join(
    shots: Sequence[Shot],
    path: Path,
    video: VideoFormat,
    title: str,
    chapters: Sequence[ChapterRecord] = (),
) -> None:
    """With a mark for each of `chapters`, if there are several."""
    starts = list(accumulate((len(shot.frames) for shot in shots), initial=0))
    with av.open(for_ffmpeg(path), "w", options={"movflags": "faststart"}) as output:
        output.metadata["title"] = title
        streams = [_frames(shots, add_video_stream(output, video), video.fps)]
        if any(shot.sound for shot in shots):
            samples = [start * RATE // video.fps for start in starts]
            streams.append(_sound(shots, add_audio_stream(output), samples))
        if len(chapters) > 1:
            ends = [chapter.start for chapter in chapters[1:]] + starts[-1:]
            output.set_chapters(
                [
                    {
                        "id": number,
                        "start": chapter.start,
                        "end": ends[number],
                        "time_base": Fraction(1, video.fps),
                        "metadata": {"title": chapter.title},
                    }
                    for number, chapter in enumerate(chapters)
                ]
            )
        for _, packet in heapq.merge(*streams, key=lambda timed: timed[0]):
            output.mux_one(packet)


def _frames(shots: Sequence[Shot], stream: av.VideoStream, fps: int) -> Iterator[Timed]:
    tick = Fraction(1, fps)
    for number, frame in enumerate(frame for shot in shots for frame in shot.frames):
        yield number / fps, _packet(frame.data, frame.key, stream, tick, number, 1)


def _sound(shots: Sequence[Shot], stream: av.AudioStream, starts: list[int]) -> Iterator[Timed]:
    """Each shot starts at the packet nearest its true start, so sound is off by half a packet at
    most and never drifts. Shots begin and end in silence, and only the first keeps the packet that
    primes the decoder.
    """
    tick, end = Fraction(1, RATE), starts[-1]
    slots = [-1, *(round(start / AAC_FRAME) for start in starts[1:-1]), -(-end // AAC_FRAME)]
    for number, shot in enumerate(shots):
        packets = shot.sound[1:] if number else shot.sound
        for slot, data in zip(range(slots[number], slots[number + 1]), packets, strict=False):
            at = slot * AAC_FRAME
            yield at / RATE, _packet(data, True, stream, tick, at, min(AAC_FRAME, end - at))


def _packet(
    data: bytes, key: bool, stream: av.stream.Stream, tick: Fraction, at: int, length: int
) -> av.Packet:
    packet = av.Packet(data)
    packet.stream, packet.time_base, packet.is_keyframe = stream, tick, key
    packet.pts = packet.dts = at
    packet.duration = length
    return packet
