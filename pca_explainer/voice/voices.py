"""What a voice is, and finding the one that was chosen."""

import re
from dataclasses import replace
from pathlib import Path
from typing import Protocol

import numpy as np

from pca_explainer import console
from pca_explainer.choices import DEFAULT_VOICE, PACES
from pca_explainer.languages import offered
from pca_explainer.languages.translation import translation
from pca_explainer.voice.hub import Hub
from pca_explainer.voice.kokoro import Kokoro
from pca_explainer.voice.piper import Piper
from pca_math.errors import InputError
from pca_stage.script.idiom import Rules
from pca_stage.script.language import number_marks, primary


class Voice(Protocol):
    """Small enough to send to a worker, which loads the model when it first speaks."""

    @property
    def name(self) -> str: ...

    @property
    def digest(self) -> str:
        """Of its pace, its rules, and every file that shapes its sound."""

    def say(self, text: str) -> tuple[list[np.ndarray], int]:
        """Pieces of sound and their sample rate. The same text always gives the same sound."""


def find_voice(
    choice: str | Path | None, language: str, home: Path, pace: str = "normal"
) -> Voice | None:
    """None for a silent lesson: asked for, or because the default voice cannot be had.

    A voice that the cache lacks is fetched into `home`.
    """
    voice, spoken = _chosen(choice, language, home), spoken_rules(language)
    return voice and replace(
        voice, pace=PACES[pace], spoken=spoken, digest=f"{voice.digest} {pace} {spoken}"
    )


def spoken_rules(language: str) -> Rules:
    """The catalogue's, which get numbers with no region's marks: 1,797.5 in es-MX is 1797,5."""
    if not (rules := translation(language).spoken):
        return ()
    thousands, decimals = (re.sub(r"\s", " ", mark) for mark in number_marks(language))
    return (
        (rf"(?<=\d){re.escape(thousands)}(?=\d{{3}}(?!\d))", ""),
        (rf"(?<=\d){re.escape(decimals)}(?=\d)", number_marks(primary(language))[1]),
        *rules,
    )


def default_voice(language: str) -> str | None:
    return DEFAULT_VOICE if primary(language) == "en" else translation(language).voice


def _chosen(choice: str | Path | None, language: str, home: Path) -> Piper | Kokoro | None:
    if isinstance(choice, Path):
        return Piper.from_file(choice, home)
    if choice and choice.lower() == "none":
        return None
    if not (name := choice or default_voice(language)):
        raise InputError(
            f"The default voice speaks English, but the language is '{language}'. "
            'Set voice to a Piper voice for that language, or to "none". '
            f"The lesson comes in: {', '.join(offered())}."
        )
    engine, _, speaker = name.lower().partition(":")
    if "_" in engine and not engine.startswith(f"{primary(language)}_"):
        console.note(f"The voice {name} is not one for the lesson's language, '{language}'.")
    try:
        if engine == "kokoro":
            return Kokoro.named(speaker, primary(language), Hub(home))
        return Piper.named(name, Hub(home))
    except OSError as error:
        problem = f"The voice {name} could not be fetched ({error})."
        if choice:
            mend = "Check its name and your connection, or use --voice none."
            raise InputError(f"{problem} {mend}") from error
        console.note(f"{problem} The lesson will be silent, with captions.")
        return None
