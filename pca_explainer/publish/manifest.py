"""lesson.json: the record of a render. Publishers read only this and the media."""

import json
from collections.abc import Mapping
from pathlib import Path

from pydantic import BaseModel

from pca_data.cloud import CloudShape
from pca_explainer.tables.options import TableOptions
from pca_math.errors import InputError
from pca_stage.script.record import ChapterRecord
from pca_stage.script.theme import contrast

FORMAT = 2
FILE_NAME = "lesson.json"


class DataSource(BaseModel):
    """How to read the teacher's file again. Columns are given by position, never by name."""

    file_name: str | None
    """With no folder. None if the data came from memory."""
    options: TableOptions
    renamed: dict[str, dict[int, str]] = {}
    """What [names] shows in place of the table's names, by Dataset field and position."""
    flip: list[int] = []
    """The components that [axes] reverses, counted from 0."""


class Manifest(BaseModel):
    format: int = FORMAT
    title: str
    language: str
    credit: str
    theme: str
    colours: dict[str, str]
    width: int
    height: int
    fps: int
    frames: int
    """The length of lesson.mp4."""
    voice: str | None
    narrated: bool
    """There is something to hear: a voice, or a teacher's recording."""
    burnt_captions: bool
    cloud: CloudShape
    data: DataSource | None
    chapters: list[ChapterRecord]
    page_words: dict[str, str] = {}
    """A teacher's replacements for the pages' own words, by their ids in pages.toml."""
    names: dict[str, str] = {}
    """What [names] shows in place of the built-in data's names."""
    handout_words: dict[str, str] = {}
    """A teacher's replacements for the handout's words, by their ids in handout.toml."""
    font: str | None = None
    """The family of a teacher's font."""
    logo: str | None = None
    """The name of a PNG file in the folder."""
    files: dict[str, str] = {}
    """The SHA-256 of each file written here, by its path in the folder with forward slashes."""

    @classmethod
    def load(cls, folder: Path) -> "Manifest":
        path = folder / FILE_NAME
        if not path.is_file():
            raise InputError(
                f"{folder} holds no rendered lesson: it has no {FILE_NAME}. "
                "Run `pca-explainer render` first, or name the folder that it wrote."
            )
        try:
            content = json.loads(path.read_bytes())
            newer = content["format"] > FORMAT
            manifest = None if newer else cls.model_validate(content)
        except (ValueError, KeyError, TypeError) as error:
            raise InputError(
                f"{path} is damaged, or pca-explainer did not write it. Render into a new folder."
            ) from error
        if manifest is None:
            raise InputError(f"{path} was written by a newer pca-explainer. Upgrade to open it.")
        return manifest

    def save(self, folder: Path) -> None:
        (folder / FILE_NAME).write_text(self.model_dump_json(), encoding="utf-8")


def is_light(colours: Mapping[str, str]) -> bool:
    """By the background, which a teacher may have changed from the theme's."""
    return contrast(colours["background"], "#ffffff") < contrast(colours["background"], "#000000")
