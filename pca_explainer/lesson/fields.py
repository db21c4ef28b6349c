"""What the sections of a lesson are built from, and how a mistake in one is placed."""

import re
from contextlib import suppress
from pathlib import Path
from typing import Annotated, Any

from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    ValidationInfo,
)

from pca_math.errors import InputError, nearest_hint
from pca_stage.script.words import placeholders_in

LONGEST_PAUSE = 120
LONGEST_TEXT = 2000

Place = tuple[str | int, ...]


class MistakeAt(InputError):
    """A mistake at a key of the lesson, such as ("words", "idea", "beats", "sweep")."""

    def __init__(self, place: Place, problem: str) -> None:
        super().__init__(f"{'.'.join(map(str, place))}: {problem}")
        self.place, self.problem = place, problem


class UnknownAt(MistakeAt):
    """The mistake is in the key, and not in its value."""


def from_lesson_folder(path: Path, info: ValidationInfo) -> Path:
    with suppress(RuntimeError):  # ~marks.csv names nobody's home
        path = path.expanduser()
    return ((info.context or Path()) / path).absolute()


def name_or_file(*suffixes: str) -> AfterValidator:
    def read(value: str | Path, info: ValidationInfo) -> str | Path:
        is_file = str(value).lower().endswith(suffixes)
        return from_lesson_folder(Path(value), info) if is_file else str(value)

    return AfterValidator(read)


Folded = BeforeValidator(lambda value: value.lower() if isinstance(value, str) else value)
File = Annotated[Path, AfterValidator(from_lesson_folder)]
Words = Annotated[str, Field(max_length=LONGEST_TEXT)]
Pause = Annotated[float, Field(ge=0, le=LONGEST_PAUSE)]


class Section(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, allow_inf_nan=False)


def check_known(name: str, known: Any, place: Place, kind: str) -> None:
    if name not in known:
        raise UnknownAt(place, f"there is no {kind} '{name}'. {nearest_hint(name, known)}")


def check_placeholders(text: str | None, known: set[str], place: Place) -> None:
    for name in sorted(placeholders_in([text or ""]) - known):
        raise MistakeAt(
            place,
            f"there is no placeholder {{{name}}}. {nearest_hint(name, known)} "
            "A placeholder is a plain name; for a real brace, write it twice.",
        )


def literally(text: str) -> str:
    """A template that gives this text, braces and all."""
    return re.sub("[{}]", r"\g<0>\g<0>", text)
