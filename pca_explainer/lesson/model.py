"""Everything that a teacher can choose, whether by flag, lesson.toml or the Python API."""

from collections.abc import Mapping
from dataclasses import asdict
from pathlib import Path
from typing import Annotated, Any, Literal, get_args

from pydantic import (
    Field,
    ValidationError,
    ValidationInfo,
    field_validator,
)

from pca_data.cloud import CloudShape, OutOfRange
from pca_explainer.choices import FRAME_RATES
from pca_explainer.lesson.edits import ScriptEdit, SlideEdit
from pca_explainer.lesson.fields import (
    File,
    Folded,
    MistakeAt,
    Place,
    Section,
    UnknownAt,
    Words,
    check_known,
    from_lesson_folder,
    name_or_file,
)
from pca_explainer.lesson.questions import OwnQuestion
from pca_explainer.tables.options import TableOptions
from pca_math.errors import nearest_hint
from pca_stage.script.setting import Axes
from pca_stage.script.theme import THEMES

FORMAT = 2

Axis = Literal["pc1", "pc2", "pc3", "pc4", "pc5", "pc6", "pc7", "pc8", "pc9", "pc10"]


class AxesEdit(Section):
    pc1: Words | None = None
    pc2: Words | None = None
    pc3: Words | None = None
    pc4: Words | None = None
    pc5: Words | None = None
    pc6: Words | None = None
    pc7: Words | None = None
    pc8: Words | None = None
    pc9: Words | None = None
    pc10: Words | None = None
    flip: tuple[Annotated[Axis, Folded], ...] = ()

    @property
    def axes(self) -> Axes:
        return Axes(self.model_dump(exclude={"flip"}, exclude_none=True), self.flip)


class Data(TableOptions):
    file: File | None = None

    @field_validator("samples")
    @classmethod
    def _beside_the_lesson(cls, path: Path | None, info: ValidationInfo) -> Path | None:
        return path and from_lesson_folder(path, info)

    @property
    def options(self) -> TableOptions:
        return TableOptions(**self.model_dump(exclude={"file"}))


class Lesson(Section):
    """None means the default, which may depend on the data."""

    format: int = FORMAT
    title: Words | None = None
    chapters: Annotated[tuple[str, ...], Field(min_length=1)] | None = None
    course: (
        Annotated[Literal["statistics", "machine-learning", "linear-algebra"], Folded] | None
    ) = None
    theme: Annotated[Literal["dark", "light"], Folded] = "dark"
    quality: Annotated[Literal["draft", "web", "hd", "4k"], Folded] = "hd"
    fps: Annotated[int, Field(ge=FRAME_RATES[0], le=FRAME_RATES[1])] | None = None
    voice: Annotated[str | Path, name_or_file(".onnx")] | None = None
    language: Annotated[str, Field(pattern=r"^[A-Za-z]{2,3}(-[A-Za-z0-9]{2,8})*$")] = "en"
    font: Annotated[str | Path, name_or_file(".ttf", ".otf", ".ttc")] | None = None
    logo: File | None = None
    short: bool = False
    pace: Annotated[Literal["normal", "slow"], Folded] = "normal"
    credit: Words = ""
    burn_captions: bool = False
    colours: dict[str, Annotated[str, Field(pattern=r"^#[0-9A-Fa-f]{6}$")]] = {}
    cloud: CloudShape = CloudShape()
    data: Data = Data()
    axes: AxesEdit = AxesEdit()
    names: dict[str, Words] = {}
    words: dict[str, ScriptEdit] = {}
    slides: tuple[SlideEdit, ...] = ()
    questions: tuple[OwnQuestion, ...] = ()

    @classmethod
    def checked(cls, content: Mapping[str, Any], folder: Path | None = None) -> "Lesson":
        """Relative paths in `content` start from `folder`, or else the working folder."""
        try:
            lesson = cls.model_validate(content, context=folder)
        except ValidationError as error:
            raise _explained(error.errors()[0], content) from error
        for role in lesson.colours:
            check_known(role, THEMES[lesson.theme], ("colours", role), "colour")
        return lesson

    def overridden(self, **flags: Any) -> "Lesson":
        """With flat options, such as `tilt` or `label`, put in their sections. None is unset."""
        content = self.model_dump()
        if flags.get("course"):  # it takes the place of the saved chapters
            content["chapters"] = None
        homes = dict.fromkeys(Lesson.model_fields, content)
        homes |= dict.fromkeys(content["cloud"], content["cloud"])
        homes |= dict.fromkeys(Data.model_fields, content["data"])
        for name, value in flags.items():
            check_known(name, homes, (name,), "option")
            if name == "words" and isinstance(value, Mapping):  # the script's, not a vector file's
                content[name], value = value, None
            if value is not None:
                homes[name][name] = value
        return Lesson.checked(content)

    @property
    def palette(self) -> dict[str, str]:
        return THEMES[self.theme] | self.colours


def _explained(error: Mapping[str, Any], content: Mapping[str, Any]) -> MistakeAt:
    place, kind = _part_given(error["loc"], content), error["type"]
    name = str(error["loc"][-1])
    problem = f"{error['msg']}, not {str(error['input'])[:60]!r}."
    if isinstance(cause := error.get("ctx", {}).get("error"), OutOfRange):
        place, problem = (*place, cause.parameter), str(cause)
    elif kind in ("extra_forbidden", "unexpected_keyword_argument"):
        hint = nearest_hint(name, _keys_at(place[:-1]))
        return UnknownAt(place, f"there is no key '{name}' here. {hint}")
    elif kind == "missing":
        problem = f"it needs the key '{name}'."
    elif kind == "tuple_type":
        is_section = isinstance(error["input"], Mapping)
        problem = f"write [[{name}]]." if is_section else "give a list, in square brackets."
    elif kind == "string_pattern_mismatch":
        example = "#1673b1" if place[0] == "colours" else "pt-BR"
        problem = f"'{error['input']}' is not of the form '{example}'."
    return MistakeAt(place, problem)


def _part_given(place: Place, content: Any) -> Place:
    """Pydantic's place may go on to a key that is absent, or to the type that a union tried."""
    for depth, key in enumerate(place):
        try:
            content = content[key]
        except (LookupError, TypeError):
            return place[:depth]
    return place


def _keys_at(place: Place) -> list[str]:
    section: Any = Lesson
    for key in place:
        is_table_of_sections = bool(get_args(section))
        section = (
            get_args(section)[0 if isinstance(key, int) else 1]
            if is_table_of_sections
            else section.model_fields[key].annotation
        )
    return list(getattr(section, "model_fields", None) or asdict(section()))
