"""When a beat's sentences are said, and where among them each step of its motion starts."""

import math
from pathlib import Path
from typing import NamedTuple, Protocol

import numpy as np

from pca_stage.script.language import sentences
from pca_stage.script.record import Sentence
from pca_stage.script.words import CUE, Wording, without_cues

# Seconds.
LEAD_IN = 0.1
BETWEEN_SENTENCES = 0.3
AFTER_WORDS = 0.6
TO_THINK = 3.0
"""The silence after a question that ends a beat."""
TO_LOOK, LONGEST_LOOK = 1.5, 4.0
"""A finished picture stands this long; and longer, the more writing has just come into it."""
SKIMMING_SPEED = 16
"""Ems a second."""
QUESTION_MARKS = ("?", "？", "؟")
READING_SPEED = 15
"""Characters a second: a comfortable pace for captions."""
NEAR_A_START = 0.12
"""A cue that falls within this share of the words from a sentence's start moves to it."""


class Narrator(Protocol):
    def seconds(self, speech: str | Path, pace: float = 1) -> float:
        """How long a sentence, or a recording, lasts. A voice has its pace already."""


class Reader:
    """Paces a silent lesson by reading time."""

    def seconds(self, speech: str | Path, pace: float = 1) -> float:
        return pace * max(1.2, len(str(speech)) / READING_SPEED)


Heard = tuple[float, str | Path]
"""A sentence or a recording, after its start."""


class Timing(NamedTuple):
    """In seconds."""

    sentences: list[Sentence]
    cues: dict[int, float]
    """By step, counting from 0. A step with none follows the one before it."""
    end: float
    heard: list[Heard]
    to_think: float
    """The further silence after `end`, if the last sentence asks something."""


def time_to_take_in(ems_of_new_text: float) -> float:
    """To half a second."""
    return min(TO_LOOK + round(2 * ems_of_new_text / SKIMMING_SPEED) / 2, LONGEST_LOOK)


def timing(
    wording: Wording,
    texts: list[str],
    language: str,
    narrator: Narrator,
    start: float,
    pace: float = 1,
) -> Timing:
    """`texts` are the wording's sentences, filled in. A `pace` over 1 lengthens the rests."""
    at = start + LEAD_IN
    if wording.audio:  # a recording's sentences share its time by their length
        whole = narrator.seconds(wording.audio)
        lengths, gap = [whole * len(text) / sum(map(len, texts)) for text in texts], 0.0
    else:
        lengths, gap = [narrator.seconds(text, pace) for text in texts], pace * BETWEEN_SENTENCES
        whole = sum(lengths) + gap * (len(texts) - 1)
    end = at + whole + pace * AFTER_WORDS if texts or wording.audio else start
    spoken = []
    for text, length in zip(texts, lengths, strict=True):
        spoken.append(Sentence(text=text, start=round(at, 3), end=round(at + length, 3)))
        at += length + gap
    cues = {
        step: spoken[int(place)].start + place % 1 * lengths[int(place)]
        for step, place in cue_places(wording, language).items()
        if place < len(spoken)
    }
    heard: list[Heard] = [(sentence.start, sentence.text) for sentence in spoken]
    heard = [(start + LEAD_IN, wording.audio)] if wording.audio else heard
    asks = bool(texts) and texts[-1].endswith(QUESTION_MARKS)
    return Timing(spoken, cues, end, heard, asks * pace * (TO_THINK - AFTER_WORDS))


def cue_places(wording: Wording, language: str) -> dict[int, float]:
    """By step: the sentence's rank, plus how far through it.

    Words with no marks of their own take the places of those that they replace.
    """
    if wording.reworded_from is None or CUE.search(wording.say):
        return _marked_places(wording.say, language)
    places = _marked_places(wording.reworded_from, "en")
    old, new = _edges(wording.reworded_from, "en"), _edges(wording.say, language)
    if len(old) == len(new) or len(new) == 1:
        return places
    moved = {}
    for step, place in places.items():
        share = np.interp(place, range(len(old)), old) / old[-1] * new[-1]
        nearest = min(new[1:-1], key=lambda edge: abs(edge - share), default=math.inf)
        letters = nearest if abs(nearest - share) < NEAR_A_START * new[-1] else share
        moved[step] = float(np.interp(letters, new, range(len(new))))
    return moved


def _marked_places(say: str, language: str) -> dict[int, float]:
    """With no marks, each step starts with the sentence of the same rank."""
    edges = _edges(say, language)
    before = {int(mark[1]) - 1: _letters(say[: mark.start()]) for mark in CUE.finditer(say)}
    marked = {step: float(np.interp(n, edges, range(len(edges)))) for step, n in before.items()}
    return marked or {rank: rank for rank in range(1, len(edges) - 1)}


def _edges(say: str, language: str) -> list[int]:
    """The letters before each sentence, and in all."""
    return np.cumsum([0, *map(_letters, sentences(without_cues(say), language))]).tolist()


def _letters(text: str) -> int:
    return len("".join(without_cues(text).split()))
