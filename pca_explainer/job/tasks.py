"""What a worker is asked to do."""

from pathlib import Path
from typing import NamedTuple

from pca_explainer.choices import ClipKind
from pca_explainer.voice.voices import Voice
from pca_stage.script.setting import VideoFormat


class Speaking(NamedTuple):
    sentences: list[str]
    voice: Voice
    cache_folder: Path


class Filming(NamedTuple):
    parcel: Path
    beats: list[str | None] | None
    """In order, with None for the closing fade; or None for the whole chapter."""
    fades: bool
    """Whether the fade's frames are of any use: not at the lesson's end, unless they are cached."""
    video: VideoFormat
    unchanged_frames: list[bytes]
    voice: Voice | None
    cache_folder: Path


class Excerpting(NamedTuple):
    parcel: Path
    beats: list[str]
    """In order."""
    kind: ClipKind
    video: VideoFormat
    voice: Voice | None
    cache_folder: Path


class Sketching(NamedTuple):
    parcel: Path
    beats: list[str]
    """In order."""


class SeenLabel(NamedTuple):
    name: str
    values: dict[str, str]
    box: list[float]
    """Left, top, right and bottom, as fractions of the frame."""


class Still(NamedTuple):
    """A beat's finished picture."""

    beat: str
    jpeg: bytes
    labels: list[SeenLabel]
    faults: list[str]


class Previewing(NamedTuple):
    parcel: Path
    beat: str
    voice: Voice | None
    cache_folder: Path


class Hearing(NamedTuple):
    speech: str | Path
    """A sentence, or a recording."""
    voice: Voice | None
    cache_folder: Path
