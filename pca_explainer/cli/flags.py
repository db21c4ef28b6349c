"""The options that several commands share. One that is not given is None, so a lesson's stands."""

from dataclasses import Field, fields
from pathlib import Path
from typing import Any

import click
from click import option

from pca_data.cloud import CloudShape, OutOfRange
from pca_explainer.choices import DEFAULT_VOICE, FRAME_RATES, PACES, QUALITIES
from pca_explainer.cli.decorators import Decorator, one_of, together
from pca_explainer.cli.table_flags import table_flags
from pca_explainer.languages import offered
from pca_scenes.courses import COURSES
from pca_stage.script.theme import THEMES


def _cloud_option(parameter: Field[Any]) -> Decorator:
    def check(context: Any, flag: Any, value: Any) -> Any:
        try:
            CloudShape(**{} if value is None else {parameter.name: value})
        except OutOfRange as error:
            raise click.BadParameter(str(error)) from error
        return value

    about = parameter.metadata
    return option(
        f"--{parameter.name}",
        type=parameter.type,
        metavar=about["metavar"],
        callback=check,
        help=f"{about['what']}: {about['wanted']}.  [default: {parameter.default:g}]",
    )


lesson_options = together(
    option("--course", type=one_of(*COURSES), help="The chapters for one kind of class."),
    option("--short", is_flag=True, default=None, help="The story in about five minutes."),
    option("--pace", type=one_of(*PACES), help="Slow takes a quarter longer.  [default: normal]"),
    option("--lesson", type=Path, metavar="FILE.toml", help="A saved lesson; flags override it."),
    option(
        "-q",
        "--quality",
        type=one_of(*QUALITIES),
        help="480p, 720p in a small file, 1080p or 2160p.  [default: hd]",
    ),
    option("--fps", type=click.IntRange(*FRAME_RATES), metavar="N", help="Frames a second."),
    option("--theme", type=one_of(*THEMES), help="[default: dark]"),
    option("--language", metavar="|".join(offered()), help="Of the lesson.  [default: en]"),
    option(
        "--voice",
        metavar="NAME|none",
        help=f"A Piper voice, or kokoro:af_heart.  [in English: {DEFAULT_VOICE}]",
    ),
    option("--burn-captions", is_flag=True, default=None, help="Draw captions into the picture."),
    option("--jobs", type=click.IntRange(1), metavar="N", help="Workers.  [default: one per core]"),
    option("--no-cache", is_flag=True, help="Neither read nor write the cache."),
    *map(_cloud_option, fields(CloudShape)),
    option("--data", "file", type=Path, metavar="FILE", help="Your own table or word vectors."),
    table_flags,
)
lesson_flags = together(
    click.argument("chapters", metavar="[CHAPTER|FILE]...", nargs=-1),
    option("--all", "every", is_flag=True, help="Every chapter."),
    lesson_options,
)
