"""The options that several commands share. One that is not given is None, so a lesson's stands."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

import click
from click import option

from pca_data.cloud import POINTS, SHARES, TILTS, CloudShape
from pca_explainer.choices import DEFAULT_VOICE, FRAME_RATES, QUALITIES
from pca_stage.theme import THEMES

Decorator = Callable[[Any], Any]


def _together(*decorators: Decorator) -> Decorator:
    def decorate(command: Any) -> Any:
        for decorator in reversed(decorators):
            command = decorator(command)
        return command

    return decorate


def _one_of(*names: str) -> click.Choice[str]:
    return click.Choice(names, case_sensitive=False)


def _list_option(name: str, what: str) -> Decorator:
    def split(context: Any, parameter: Any, texts: tuple[str, ...]) -> tuple[str, ...] | None:
        import csv

        rows = csv.reader((text.replace("\n", " ") for text in texts), skipinitialspace=True)
        return tuple(item.strip() for row in rows for item in row if item.strip()) or None

    return option(name, metavar="A,B", multiple=True, callback=split, help=what)


def _cloud_option(name: str, kind: type, metavar: str, what: str) -> Decorator:
    def check(context: Any, parameter: Any, value: Any) -> Any:
        if value is not None:
            CloudShape(**{name: value})
        return value

    what += f"  [default: {getattr(CloudShape, name):g}]"
    return option(f"--{name}", type=kind, metavar=metavar, callback=check, help=what)


table_flags = _together(
    option("--label", metavar="COL", help="The column that colours the points, or none."),
    option("--name", metavar="COL", help="The column that names the points."),
    _list_option("--columns", "Use only these columns as features."),
    _list_option("--ignore", "Leave these columns out."),
    option("--transpose", is_flag=True, default=None, help="The samples are in columns."),
    option("--scale/--no-scale", default=None, help="Standardise the columns, or only centre."),
    option("--missing", type=_one_of("drop", "mean"), help="What to do about missing values."),
    option("--sheet", metavar="NAME", help="The sheet of a workbook."),
    _list_option("--words", "The words to take from a file of word vectors."),
    option("--sep", metavar="CHAR", help="The separator, if the file is ambiguous."),
    option("--decimal", type=_one_of(".", ","), help="The decimal mark, likewise."),
    option("--encoding", metavar="NAME", help="The text encoding, likewise."),
    option("--header", metavar="ROW|none", help="The row that names the columns, likewise."),
)

lesson_flags = _together(
    click.argument("chapters", metavar="[CHAPTER]...", nargs=-1),
    option("--all", "every", is_flag=True, help="Every chapter."),
    option("--lesson", type=Path, metavar="FILE.toml", help="A saved lesson; flags override it."),
    option(
        "-q", "--quality", type=_one_of(*QUALITIES), help="480p, 1080p or 2160p.  [default: hd]"
    ),
    option("--fps", type=click.IntRange(*FRAME_RATES), metavar="N", help="Frames a second."),
    option("--theme", type=_one_of(*THEMES), help="[default: dark]"),
    option("--voice", metavar="NAME|none", help=f"A Piper voice.  [default: {DEFAULT_VOICE}]"),
    option("--burn-captions", is_flag=True, default=None, help="Draw captions into the picture."),
    option("--jobs", type=click.IntRange(1), metavar="N", help="Workers.  [default: one per core]"),
    option("--no-cache", is_flag=True, help="Neither read nor write the cache."),
    _cloud_option("tilt", float, "DEG", "The cloud's tilt, ±{} to ±{}.".format(*TILTS)),
    _cloud_option("share", float, "FRACTION", "PC1's share of it, {} to {}.".format(*SHARES)),
    _cloud_option("points", int, "N", "Its points, {} to {}.".format(*POINTS)),
    _cloud_option("seed", int, "N", "Its random seed."),
    option("--data", "file", type=Path, metavar="FILE", help="Your own table or word vectors."),
    table_flags,
)
