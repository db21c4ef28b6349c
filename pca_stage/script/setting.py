"""Everything that a chapter is given: data, words, look and pace."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from pca_data.cloud import CloudShape
from pca_math.dataset import Dataset
from pca_stage.script.idiom import Idiom
from pca_stage.script.theme import THEMES
from pca_stage.script.words import COMMON, Script


class VideoFormat(NamedTuple):
    width: int
    height: int
    fps: int
    compact: bool = False
    """It is encoded for size, not for speed."""


@dataclass(frozen=True)
class Axes:
    """A teacher's reading of their table's components, which are keyed "pc1", "pc2"..."""

    meanings: Mapping[str, str] = field(default_factory=dict)
    flip: tuple[str, ...] = ()


@dataclass(frozen=True)
class Setting:
    script: Script
    common: Script = field(default_factory=lambda: Script.load(COMMON))
    cloud: CloudShape = field(default_factory=CloudShape)
    data: Dataset | None = None
    """The teacher's table, for a chapter that can use it."""
    names: Mapping[str, str] = field(default_factory=dict)
    """Replacements for the data's own names."""
    axes: Axes = Axes()
    colours: Mapping[str, str] = field(default_factory=lambda: THEMES["dark"])
    font: str | Path | None = None
    credit: str = ""
    burn_captions: bool = False
    pace: float = 1
    """How many times as long as usual everything takes."""
    language: str = "en"
    idiom: Idiom = field(default_factory=Idiom)
    logo: bytes | None = None
    """As a PNG."""
    course: str = ""
    """Given to the chapter that sums up a course."""
    lesson_title: str | None = ""
    """Given to the lesson's first chapter, which opens on it. With None, there is no title card."""
