"""What a voice is, and finding the one that was chosen."""

from dataclasses import replace
from pathlib import Path
from typing import Protocol

import numpy as np

from pca_explainer import console
from pca_explainer.choices import DEFAULT_VOICE, PACES
from pca_explainer.voice.hub import Hub
from pca_explainer.voice.kokoro import Kokoro
from pca_explainer.voice.piper import Piper
from pca_math.errors import InputError


class Voice(Protocol):
    """Small enough to send to a worker, which loads the model when it first speaks."""

    @property
    def name(self) -> str: ...

    @property
    def digest(self) -> str:
        """Of its pace, and every file that shapes its sound."""

    def say(self, text: str) -> tuple[list[np.ndarray], int]:
        """Pieces of sound and their sample rate. The same text always gives the same sound."""


def find_voice(
    choice: str | Path | None, language: str, home: Path, pace: str = "normal"
) -> Voice | None:
    """None for a silent lesson: asked for, or because the default voice cannot be had.

    A voice that the cache lacks is fetched into `home`.
    """
    voice = _chosen(choice, language, home)
    return voice and replace(voice, pace=PACES[pace], digest=f"{voice.digest} {pace}")


def _chosen(choice: str | Path | None, language: str, home: Path) -> Piper | Kokoro | None:
    if isinstance(choice, Path):
        return Piper.from_file(choice, home)
    if choice and choice.lower() == "none":
        return None
    engine, _, speaker = (choice or "").lower().partition(":")
    if (choice is None or engine == "kokoro") and language.lower().partition("-")[0] != "en":
        raise InputError(
            f"{'Kokoro' if choice else 'The default voice'} speaks English, but the language is "
            f"'{language}'. Set voice to a Piper voice for that language, or to \"none\"."
        )
    try:
        if engine == "kokoro":
            return Kokoro.named(speaker, Hub(home))
        return Piper.named(choice or DEFAULT_VOICE, Hub(home))
    except OSError as error:
        problem = f"The voice {choice or DEFAULT_VOICE} could not be fetched ({error})."
        if choice:
            mend = "Check its name and your connection, or use --voice none."
            raise InputError(f"{problem} {mend}") from error
        console.note(f"{problem} The lesson will be silent, with captions.")
        return None
