"""Piper's voices: quick, and in many languages."""

import json
import re
import sys
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache, partial
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np

from pca_explainer.choices import DEFAULT_VOICE
from pca_explainer.files import digest
from pca_explainer.voice.hub import Hub
from pca_explainer.voice.pronounce import Rules, pronounce
from pca_explainer.voice.runtime import ESPEAK_DATA, beside_espeak_data, damaged, load_model
from pca_math.errors import InputError

if TYPE_CHECKING:
    from piper import PiperConfig, PiperVoice

_NAME = re.compile(r"([a-z]{2,3})_([A-Z]{2})-(\w+)-(\w+)")
EXTRAS = {"pinyin": "zh", "japanese": "ja", "thai": "th"}
"""The extra of piper-tts that each kind of phoneme needs."""
REVISION = "787e2bde51f316fdd6727dbe37b765f37c766413"
SHA256 = {
    f"{DEFAULT_VOICE}.onnx": "6f52a751e2349abe7a76735eb09dc1875298c77ea2342ffd2fef79ff81b87f22",
    f"{DEFAULT_VOICE}.onnx.json": (
        "141d612cc0a95ed7efc1ca936b845c2364967f2e9217c5dbfcf69fc4d6c65860"
    ),
}
"""The default voice, at that revision. Any other may be newer, so it comes from the main branch."""


@dataclass(frozen=True)
class Piper:
    model: Path
    config: Path
    digest: str
    home: Path
    pace: float = 1
    spoken: Rules = ()

    @classmethod
    def named(cls, name: str, hub: Hub) -> "Piper":
        match = _NAME.fullmatch(name)
        if not match:
            raise InputError(
                f"'{name}' is not a voice. Give a Piper voice's name, such as {DEFAULT_VOICE}, "
                "the path of an .onnx file, kokoro:af_heart, or none."
            )
        language, region, speaker, quality = match.groups()
        revision = REVISION if name == DEFAULT_VOICE else "main"
        shelf = f"rhasspy/piper-voices/resolve/{revision}/{language}/{language}_{region}"
        config, model = (
            hub.file(f"{shelf}/{speaker}/{quality}/{file}", file, partial(_is_whole, file, load))
            for file, load in ((f"{name}.onnx.json", _load_config), (f"{name}.onnx", load_model))
        )
        return cls(model, config, digest(model) + digest(config), hub.home)

    @classmethod
    def from_file(cls, model: Path, home: Path) -> "Piper":
        config = model.with_name(f"{model.name}.json")
        try:
            return cls(model, config, digest(model) + digest(config), home)
        except OSError as error:
            raise InputError(
                f"A Piper voice needs both {model} and its .onnx.json file: {error}"
            ) from error

    @property
    def name(self) -> str:
        return self.model.stem

    def say(self, text: str) -> tuple[list[np.ndarray], int]:
        from piper import SynthesisConfig

        speaker = _speaker(self)
        said = pronounce(text, speaker.config.espeak_voice.startswith("en"), self.spoken)
        # Piper's noise cannot be seeded. Without it, a sentence always comes out the same.
        length = self.pace * speaker.config.length_scale
        steady = SynthesisConfig(length_scale=length, noise_scale=0, noise_w_scale=0)
        try:
            with beside_espeak_data():
                pieces = [chunk.audio_float_array for chunk in speaker.synthesize(said, steady)]
        except ImportError as error:
            if (extra := EXTRAS.get(speaker.config.phoneme_type)) is None:
                raise
            raise InputError(
                f"The voice {self.name} needs more of Piper. Install it with: "
                f'"{sys.executable}" -m pip install "piper-tts[{extra}]"'
            ) from error
        return pieces, speaker.config.sample_rate


@cache
def _speaker(voice: Piper) -> "PiperVoice":
    from piper import PiperVoice

    config = _load_config(voice.config)
    return PiperVoice(load_model(voice.model), config, ESPEAK_DATA, voice.home / "voices")


def _load_config(path: Path) -> "PiperConfig":
    from piper import PiperConfig

    try:
        return PiperConfig.from_dict(json.loads(path.read_bytes()))
    except (ValueError, LookupError, AttributeError) as error:
        raise damaged(path) from error


def _is_whole(name: str, load: Callable[[Path], object], path: Path) -> bool:
    if name in SHA256:
        return digest(path) == SHA256[name]
    try:
        load(path)
    except InputError:
        return False
    return True
