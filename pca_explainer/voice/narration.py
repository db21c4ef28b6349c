"""Speaks sentences, reads recordings, and lays them on a sound track."""

import io
from collections.abc import Iterable
from fractions import Fraction
from functools import cache
from pathlib import Path

import av
import numpy as np
from numpy.typing import NDArray

from pca_explainer.cache import SPEECH, Cache, key_of
from pca_explainer.voice.voices import Voice
from pca_math.errors import InputError
from pca_stage.script.pacing import Reader

Samples = NDArray[np.float32]

RATE = 32_000
WINDOW = RATE // 50
AAC_FRAME = 1024
"""Samples in each packet of sound."""
LOUDNESS = 0.1
"""The RMS level of speech: −20 dB."""
PEAK = 0.89
LONGEST_RECORDING = 600
FAINTEST = 0.002
"""A recording that never reaches this RMS level, −54 dB, holds only its microphone's hiss."""


class Narration:
    def __init__(self, voice: Voice | None, store: Cache) -> None:
        self._voice, self._store = voice, store
        self.sound = cache(self._load)

    def seconds(self, speech: str | Path, pace: float = 1) -> float:
        sound = self.sound(speech)
        return len(sound) / RATE if len(sound) else Reader().seconds(speech, pace)

    def track(self, pieces: Iterable[tuple[float, str | Path]], seconds: float) -> list[bytes]:
        """Each piece from its start, as AAC: a priming packet, then a little over `seconds`."""
        return _encoded(self.samples(pieces, seconds))

    def samples(self, pieces: Iterable[tuple[float, str | Path]], seconds: float) -> Samples:
        track = np.zeros(round(seconds * RATE) + 3 * AAC_FRAME, np.float32)
        for start, speech in pieces:
            sound, at = self.sound(speech), round(start * RATE)
            track[at : at + len(sound)] += sound
        return track

    def _load(self, speech: str | Path) -> Samples:
        if isinstance(speech, Path):
            return _levelled(_recording(speech))
        if self._voice is None:
            return np.zeros(0, np.float32)
        key = key_of(self._voice.digest, speech, made_by=SPEECH)
        entry = self._store.get(key)
        if entry is None:
            entry = {"speech": _levelled(_spoken(self._voice, speech)).astype("<f2").tobytes()}
            self._store.put(key, entry)
        return np.frombuffer(entry["speech"], "<f2").astype(np.float32)


def _spoken(voice: Voice, text: str) -> Samples:
    pieces, rate = voice.say(text)
    if not pieces:
        return np.zeros(0, np.float32)
    frame = _audio_frame(np.concatenate(pieces), rate)
    resampler = av.AudioResampler("flt", "mono", RATE)
    return _samples([*resampler.resample(frame), *resampler.resample(None)])


def _recording(path: Path) -> Samples:
    resampler = av.AudioResampler("flt", "mono", RATE)
    frames: list[av.AudioFrame] = []
    length = 0.0
    try:
        with (
            path.open("rb") as file,
            av.open(file, "r", options={"protocol_whitelist": "none"}) as source,
        ):
            for frame in source.decode(audio=0):
                frames += resampler.resample(frame)
                length += frame.samples / frame.sample_rate
                if length > LONGEST_RECORDING:
                    raise InputError(f"{path} is over ten minutes, too long for one beat.")
        sound = _samples([*frames, *resampler.resample(None)])
    except InputError:
        raise
    except (av.FFmpegError, IndexError, ValueError) as error:
        raise InputError(
            f"{path} holds no sound that can be read. Save it as WAV or MP3."
        ) from error
    if _power(sound).max(initial=0) < FAINTEST**2:
        raise InputError(f"{path} is silent. Check the microphone, and record it again.")
    return sound


def _power(sound: Samples) -> Samples:
    """In each window, about its mean: some microphones add a constant offset."""
    return sound[: len(sound) // WINDOW * WINDOW].reshape(-1, WINDOW).var(axis=1)


def _levelled(sound: Samples) -> Samples:
    """At one loudness, measured where there is speech, with silence cut from both ends."""
    power = _power(sound)
    if not power.any():
        return sound
    audible = np.flatnonzero(power > power.max() * 1e-5)
    sound = sound[max(0, audible[0] - 1) * WINDOW : (audible[-1] + 2) * WINDOW]
    sound = sound * (LOUDNESS / np.sqrt(power[power > power.max() * 1e-3].mean()))
    # Rare peaks are rounded off, rather than making the whole sentence quieter.
    knee = 0.6
    over = np.maximum(np.abs(sound) - knee, 0)
    return sound - np.sign(sound) * (over - (PEAK - knee) * np.tanh(over / (PEAK - knee)))


def _audio_frame(sound: Samples, rate: int) -> av.AudioFrame:
    frame = av.AudioFrame.from_ndarray(sound.astype(np.float32)[None], "fltp", "mono")
    frame.sample_rate, frame.time_base, frame.pts = rate, Fraction(1, rate), 0
    return frame


def _samples(frames: list[av.AudioFrame]) -> Samples:
    return np.concatenate([frame.to_ndarray()[0] for frame in frames], dtype=np.float32)


def add_audio_stream(container: av.container.OutputContainer) -> av.AudioStream:
    """A stream with the headers that a track's packets need."""
    stream = container.add_stream("aac", RATE, {"aac_coder": "fast"}, layout="mono")
    stream.codec_context.bit_rate = 64_000
    return stream


def _encoded(track: Samples) -> list[bytes]:
    with av.open(io.BytesIO(), "w", format="mp4") as container:
        stream = add_audio_stream(container)
        return [*map(bytes, stream.encode(_audio_frame(track, RATE)) + stream.encode(None))]
