"""How to read a table: the same names serve the command line, lesson.toml and the API."""

from typing import Annotated, Literal, TypeVar

from pydantic import BaseModel, BeforeValidator, ConfigDict

Column = str | int
"""A column's name, in any letter case, or its position counted from 1."""
T = TypeVar("T")
Several = Annotated[
    tuple[T, ...], BeforeValidator(lambda value: [value] if isinstance(value, str | int) else value)
]
"""A list, or one item by itself."""


class TableOptions(BaseModel):
    """None means: work it out from the file."""

    model_config = ConfigDict(extra="forbid", frozen=True)

    label: Column | None = None
    name: Column | None = None
    columns: Several[Column] | None = None
    ignore: Several[Column] = ()
    transpose: bool = False
    scale: bool | None = None
    missing: Literal["drop", "mean"] | None = None
    sheet: str | int | None = None
    words: Several[str] | None = None
    sep: str | None = None
    decimal: Literal[".", ","] | None = None
    encoding: str | None = None
    header: int | Literal["none"] | None = None
