"""A chapter's words: every string that is shown or spoken, as templates over computed values."""

import re
import tomllib
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from pca_math.errors import InputError
from pca_stage.script.idiom import Rules
from pca_stage.script.language import plural_form

COMMON = Path(__file__).with_name("common.toml")

_BRACES = re.compile(r"\{\{|\}\}|\{([^{}]*?)(?::([^{}]*\|[^{}]*))?\}")
"""A real brace, a value such as {rows}, or the form that a count takes: {rows:row|rows}."""
_VALUE_STARTS = "\uffff"
_BREAKING_SPACES = re.compile(r"[^\S\u00a0\u202f]+")
CUE = re.compile(r"(?<!\{)\{step (\d+)\} ?")
"""In a beat's words, the place at which a step of its motion starts."""


class Slide(NamedTuple):
    """A teacher's own picture for a beat."""

    text: str
    picture: bytes | None
    """As a PNG."""


@dataclass(frozen=True)
class Wording:
    headline: str
    say: str = ""
    pause: float = 0.0
    """Seconds of silence after the words."""
    audio: Path | None = None
    """A recording to play in place of the voice."""
    claim: str = ""
    """Set if it is true of only some data. Of the wordings of one claim, one at most is played."""
    short: bool = False
    """It is part of the short lesson."""
    skip: bool = False
    reshapes: bool = False
    """The scene draws other beats differently if this one is cut."""
    reworded_from: str | None = None
    """The words that the scene's motion was written for, if `say` replaces them."""
    slide: Slide | None = None


@dataclass(frozen=True)
class Script:
    id: str
    title: str = ""
    summary: str = ""
    labels: Mapping[str, str] = field(default_factory=dict)
    beats: Mapping[str, Wording] = field(default_factory=dict)
    former: Mapping[str, Mapping[str, str]] = field(default_factory=dict)
    """Under "beats" and "labels": ids that a release had, each with its successor, or ""."""
    more_placeholders: Sequence[str] = ()
    """Values that the facts tell and a teacher may use, though no beat does."""

    @classmethod
    def of_scene(cls, source: Path) -> "Script":
        """NAME.py has NAME.toml beside it; a chapter's own folder has script.toml."""
        in_folder = source.with_name("script.toml")
        if source.name == "scene.py" and in_folder.exists():
            return cls.load(in_folder, source.parent.name)
        return cls.load(source.with_suffix(".toml"))

    @classmethod
    def load(cls, path: Path, name: str = "") -> "Script":
        try:
            content = tomllib.loads(path.read_text(encoding="utf-8"))
            beats = {key: Wording(**beat) for key, beat in content.pop("beats", {}).items()}
            return cls(name or path.stem, beats=beats, **content)
        except (OSError, ValueError, TypeError) as error:
            raise InputError(f"Cannot read the script {path}: {error}") from error

    @property
    def shared_values(self) -> set[str]:
        """The placeholders that any wording of this chapter may use."""
        texts = (text for beat in self.beats.values() for text in (beat.headline, beat.say))
        return placeholders_in(map(without_cues, texts)) | set(self.more_placeholders)


def without_cues(template: str) -> str:
    return CUE.sub("", template)


def placeholders_in(templates: Iterable[str]) -> set[str]:
    matches = (match for template in templates for match in _BRACES.finditer(template))
    return {match[1] for match in matches if match[1] is not None}


def forms_in(templates: Iterable[str], values: Mapping[str, str]) -> dict[str, str]:
    """What each choice such as "rows:row|rows" comes to."""
    matches = (match for template in templates for match in _BRACES.finditer(template))
    return {m[0][1:-1]: fill(m[0], values) for m in matches if m[2] and m[1] in values}


def fill(template: str, values: Mapping[str, str], joins: Rules = ()) -> str:
    """Put values in, in one pass, so that braces inside a value stay text."""

    def value(match: re.Match[str]) -> str:
        if match[1] is None:
            return match[0][0]
        if match[1] not in values:
            raise InputError(
                f"{match[0]} has no value with this data, in '{template}'. Leave it out."
            )
        if match[2] is not None:
            return plural_form(values[match[1]], match[2].split("|"))
        return _VALUE_STARTS + values[match[1]]

    text = _BRACES.sub(value, template)
    for pattern, joined in joins:
        text = re.sub(pattern.replace("{}", _VALUE_STARTS), joined, text)
    return _BREAKING_SPACES.sub(" ", text.replace(_VALUE_STARTS, "")).strip()
