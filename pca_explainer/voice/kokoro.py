"""Kokoro's voices: more natural than Piper's, and slower to make."""

import json
import re
import textwrap
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np

from pca_explainer.files import digest
from pca_explainer.voice.hub import Hub
from pca_explainer.voice.pronounce import Rules, pronounce
from pca_explainer.voice.runtime import ESPEAK_DATA, beside_espeak_data, damaged, load_model
from pca_math.errors import InputError, nearest_hint

if TYPE_CHECKING:
    from piper.phonemize_espeak import EspeakPhonemizer

SHELF = "onnx-community/Kokoro-82M-v1.0-ONNX/resolve/1939ad2a8e416c0acfeecc08a694d14ef25f2231"
SHA256 = {
    "onnx/model_quantized.onnx": "fbae9257e1e05ffc727e951ef9b9c98418e6d79f1c9b6b13bd59f5c9028a1478",
    "tokenizer.json": "77a02c8e164413299b4b4c403b14f8e0e1c1b727db4d46a09d6327b861060a34",
}
_SPEAKERS = {
    "af": "alloy aoede bella heart jessica kore nicole nova river sarah sky",
    "am": "adam echo eric fenrir liam michael onyx puck santa",
    "bf": "alice emma isabella lily",
    "bm": "daniel fable george lewis",
    "ef": "dora",
    "em": "alex santa",
    "ff": "siwis",
    "if": "sara",
    "im": "nicola",
    "pf": "dora",
    "pm": "alex santa",
}
"""By accent, then female or male."""
ACCENTS = {"a": "en-us", "b": "en", "e": "es", "f": "fr", "i": "it", "p": "pt-br"}
"""As espeak-ng names them."""
SPEAKERS = [f"{kind}_{name}" for kind, names in _SPEAKERS.items() for name in names.split()]
STYLES = (510, 1, 256)
"""A speaker is one vector for each length of utterance."""
RATE = 24_000
LONGEST = 220
"""Phonemes said in one breath. Memory grows with it."""

# From espeak-ng's IPA to the alphabet that Kokoro was taught, which has a letter for each glide.
_ENGLISH = {"aɪ": "I", "aʊ": "W", "eɪ": "A", "ɔɪ": "Y", "dʒ": "ʤ", "tʃ": "ʧ", "ɚ": "əɹ", "r": "ɹ"}
_ENGLISH |= {"x": "k", "ɬ": "l", "ʲ": "", "n\u0329": "ᵊn"}
_ROMANCE = {"aɪ": "I", "aʊ": "W", "eɪ": "A", "oʊ": "O", "ɔɪ": "Y", "dʒ": "ʤ", "tʃ": "ʧ"}
_ROMANCE |= {"-": "", "ʲ": ""}  # espeak-ng's glide in "desvía" would be said as "ll"
ALPHABETS = {
    "en-us": _ENGLISH | {"oʊ": "O", "ɜːɹ": "ɜɹ", "ɜː": "ɜɹ", "ː": "", "o": "ɔ", "ɾ": "T", "ʔ": "t"},
    "en": _ENGLISH | {"əʊ": "Q", "eə": "ɛː", "iə": "ɪə"},
}


@dataclass(frozen=True)
class Kokoro:
    speaker: str
    model: Path
    tokenizer: Path
    styles: Path
    digest: str
    pace: float = 1
    spoken: Rules = ()

    @classmethod
    def named(cls, speaker: str, language: str, hub: Hub) -> "Kokoro":
        able = speakers_of(language)
        if not able:
            raise InputError(
                f"Kokoro does not speak the lesson's language, '{language}'. "
                'Set voice to a Piper voice for that language, or to "none".'
            )
        if speaker not in able:
            is_misspelt = speaker and speaker not in SPEAKERS
            hint = nearest_hint(speaker, able) if is_misspelt else f"Try kokoro:{able[0]}."
            raise InputError(
                f"Kokoro has no voice '{speaker}' in the language '{language}'. {hint}"
            )

        def fetched(address: str) -> Path:
            def is_whole(path: Path) -> bool:
                if address in SHA256:
                    return digest(path) == SHA256[address]
                return bool(path.stat().st_size == 4 * np.prod(STYLES))

            path = hub.file(f"{SHELF}/{address}", f"kokoro-{Path(address).name}", is_whole)
            if not is_whole(path):
                raise damaged(path)
            return path

        styles = fetched(f"voices/{speaker}.bin")
        model, tokenizer = map(fetched, SHA256)
        return cls(speaker, model, tokenizer, styles, speaker + digest(styles))

    @property
    def name(self) -> str:
        return f"kokoro:{self.speaker}"

    def say(self, text: str) -> tuple[list[np.ndarray], int]:
        vocabulary = json.loads(self.tokenizer.read_bytes())["model"]["vocab"]
        styles = np.fromfile(self.styles, "<f4").reshape(STYLES)
        pieces = []
        said = pronounce(text, _language_of(self.speaker) == "en", self.spoken)
        for breath in _breaths(self._phonemes(said)):
            tokens = [vocabulary[sign] for sign in breath if sign in vocabulary]
            inputs = {
                "input_ids": np.array([[0, *tokens, 0]], np.int64),
                "style": styles[len(tokens)],
                "speed": np.full(1, 1 / self.pace, np.float32),
            }
            pieces.append(_model(self.model).run(None, inputs)[0][0])
        return pieces, RATE

    def _phonemes(self, text: str) -> str:
        accent = ACCENTS[self.speaker[0]]
        with beside_espeak_data():
            sentences = _espeak().phonemize(accent, text)
        alphabet = ALPHABETS.get(accent, _ROMANCE)
        ipa = " ".join(map("".join, sentences))
        return re.sub("|".join(alphabet), lambda sound: alphabet[sound[0]], ipa)


_model = cache(load_model)


def speakers_of(language: str) -> list[str]:
    return [name for name in SPEAKERS if _language_of(name) == language]


def _language_of(speaker: str) -> str:
    return ACCENTS[speaker[0]].partition("-")[0]


@cache
def _espeak() -> "EspeakPhonemizer":
    from piper.phonemize_espeak import EspeakPhonemizer

    return EspeakPhonemizer(ESPEAK_DATA)


def _breaths(phonemes: str) -> list[str]:
    """Pieces no longer than LONGEST, cut at punctuation where there is any."""
    breaths: list[str] = []
    for clause in re.split(r"(?<=[,;:.!?]) ", phonemes):
        for part in textwrap.wrap(clause, LONGEST):
            if breaths and len(breaths[-1]) + len(part) < LONGEST:
                breaths[-1] += f" {part}"
            else:
                breaths.append(part)
    return [breath for breath in breaths if any(map(str.isalpha, breath))]
