"""Each table option, once: its flag, [data] key, API keyword and template line derive from here.

`--help` reads this, so it imports nothing heavy. options.py adds the validation.
"""

from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Any, Literal, get_args, get_origin

Place = str | int
"""A name, in any letter case, or a position counted from 1."""


@dataclass(frozen=True)
class About:
    help: str
    example: object
    """For the commented line in a new lesson.toml."""
    metavar: str | None = None
    names_columns: bool = False


def _columns(help: str, example: object, metavar: str) -> About:
    return About(help, example, metavar, names_columns=True)


class Declared:
    """None means: work it out from the file."""

    label: Annotated[
        Place | None, _columns("The column that colours the points, or none.", "species", "COL")
    ] = None
    shape: Annotated[Place | None, _columns("A second grouping, by marker.", "sex", "COL")] = None
    name: Annotated[Place | None, _columns("Name the points by this column.", "country", "COL")] = (
        None
    )
    show_names: Annotated[bool | None, About("Name the points.  [default: no]", True)] = None
    columns: Annotated[
        tuple[Place, ...] | None,
        _columns("Use only these columns as features.", ["height", "weight"], "A,B"),
    ] = None
    ignore: Annotated[tuple[Place, ...], _columns("Leave these columns out.", ["rank"], "A,B")] = ()
    keep_columns: Annotated[
        tuple[Place, ...], _columns("Fit these columns, whatever they seem to be.", ["year"], "A,B")
    ] = ()
    supplementary: Annotated[
        tuple[Place, ...],
        _columns("Columns to set against the components, never fitted.", ["total"], "A,B|none"),
    ] = ()
    samples: Annotated[
        Path | None, About("A second table, about the points.", "samples.csv", "FILE")
    ] = None
    drop_rows: Annotated[
        tuple[Place, ...], About("Leave these rows out, by number or name.", [2], "A,B")
    ] = ()
    keep_rows: Annotated[
        tuple[Place, ...], About("Keep these rows, which would be skipped.", ["World"], "A,B")
    ] = ()
    transpose: Annotated[bool | None, About("The points are the columns, or the rows.", True)] = (
        None
    )
    transform: Annotated[
        Literal["none", "log", "counts"] | None,
        About("Take log10; or even out the depth of counts, and take log2.", "log"),
    ] = None
    top: Annotated[
        int | None, About("Only the most variable features.  [counts: 500]", 500, "N")
    ] = None
    scale: Annotated[bool | None, About("Standardise the columns, or only centre.", False)] = None
    components: Annotated[
        int | None, About("How many components to keep, in place of the rules.", 2, "N")
    ] = None
    rotate: Annotated[
        Literal["varimax"] | None,
        About("Turn the kept components, and add the chapter factors.", "varimax"),
    ] = None
    na: Annotated[
        tuple[str | float, ...], About('Numbers or words that mean "missing".', [-999], "A,B|none")
    ] = ()
    missing: Annotated[
        Literal["drop", "mean", "columns"] | None,
        About("Drop the rows with gaps, fill the gaps, or drop their columns.", "mean"),
    ] = None
    sheet: Annotated[Place | None, About("A sheet, or an R object.", "Sheet2", "NAME")] = None
    words: Annotated[
        tuple[str, ...] | None,
        About("The words to take from a file of word vectors.", ["king", "queen", "apple"], "A,B"),
    ] = None
    sep: Annotated[str | None, About("The separator, if it is in doubt.", ";", "CHAR")] = None
    decimal: Annotated[Literal[".", ","] | None, About("The decimal mark, likewise.", ",")] = None
    encoding: Annotated[str | None, About("The text encoding, likewise.", "cp1252", "NAME")] = None
    header: Annotated[
        int | Literal["none"] | None,
        About("The row that names the columns, likewise.", 1, "ROW|none"),
    ] = None


@dataclass(frozen=True)
class Option:
    name: str
    about: About
    types: tuple[Any, ...]
    """What a value may be, None aside."""

    @property
    def flag(self) -> str:
        return "--" + self.name.replace("_", "-")

    @property
    def is_list(self) -> bool:
        return get_origin(self.types[0]) is tuple

    @property
    def choices(self) -> tuple[str, ...]:
        return get_args(self.types[0]) if get_origin(self.types[0]) is Literal else ()


def _option(name: str, annotation: Any) -> Option:
    kind, about = get_args(annotation)
    types = get_args(kind) if type(None) in get_args(kind) else (kind,)
    return Option(name, about, tuple(each for each in types if each is not type(None)))


OPTIONS = {name: _option(name, hint) for name, hint in Declared.__annotations__.items()}
