"""The command line. Commands import what they need when run, so that --help is instant."""

import atexit
import gc
import io
import sys
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from pca_explainer import console
from pca_explainer.choices import DEFAULT_FOLDER, DEFAULT_LESSON, ClipKind, chapter_sources
from pca_explainer.cli.arguments import beats_apart, file_in, with_files_apart
from pca_explainer.cli.asking import command_line, with_its_table
from pca_explainer.cli.decorators import one_of
from pca_explainer.cli.flags import lesson_flags, lesson_options
from pca_explainer.cli.table_flags import table_flags
from pca_explainer.publish.exports.kinds import KINDS
from pca_explainer.tables.questions import Questions
from pca_math.errors import InputError
from pca_scenes import catalogue
from pca_scenes.courses import COURSES

if TYPE_CHECKING:
    from pca_explainer.lesson.plan import Plan

PATH = click.Path(path_type=Path)
folder_argument = click.argument("folder", metavar="[DIR]", type=PATH, default=DEFAULT_FOLDER)


def output_flag(default: Path, what: str) -> Callable[[Any], Any]:
    return click.option("-o", "--output", type=PATH, default=default, show_default=True, help=what)


@click.group(context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100})
@click.version_option(package_name="pca-explainer")
def commands() -> None:
    """Animated, narrated lessons on principal component analysis."""


@commands.command()
@output_flag(DEFAULT_FOLDER, "The folder to write.")
@lesson_flags
@click.option("--open", "open_page", is_flag=True, help="Open the course page when done.")
def render(output: Path, jobs: int | None, no_cache: bool, open_page: bool, **flags: Any) -> None:
    """Render the core lesson, a course, the chapters named, a lesson.toml or a data file."""
    from pca_explainer.job.pool import WorkerPool

    with WorkerPool(jobs) as pool:
        plan = _plan(**flags)
        from pca_explainer.job.render import render_lesson
        from pca_explainer.publish.disclosure import disclosure
        from pca_explainer.publish.timeline import clock

        manifest = render_lesson(plan, output, pool, not no_cache)
    length = clock(round(manifest.frames / manifest.fps))
    sound = "narrated" if manifest.narrated else "silent"
    written = {
        "lesson.mp4": f"{length}, {manifest.width}x{manifest.height}, {sound}",
        "index.html": "the course page",
        "slides.html": "classroom slides",
        "clips": ", ".join(chapter.id for chapter in manifest.chapters),
        "transcript.md": "with captions in lesson.vtt and lesson.srt",
    }
    for name, what in written.items():
        _result(f"{output / name}{' ' * (15 - len(name))}{what}")
    console.note(*disclosure(output, manifest, plan.table))
    if open_page:
        _open(output / "index.html")


@commands.command()
@click.argument("named", metavar="FROM [TO] [FILE]", nargs=-1)
@click.option(
    "-o",
    "--output",
    type=PATH,
    required=True,
    help="The file to write: .mp4, .gif or .webm moves; .svg, .pdf or .png is a still.",
)
@click.option("--bare", is_flag=True, help="Only the picture: no headline, panel, voice or waits.")
@lesson_options
def clip(
    named: tuple[str, ...], output: Path, bare: bool, jobs: int | None, no_cache: bool, **flags: Any
) -> None:
    """Write one file of a beat, a run of beats or a chapter.

    A beat has a name such as rotation.turn, which `storyboard` shows. FILE is a lesson.toml or a
    data file.
    """
    from pca_explainer.job.pool import WorkerPool

    (beats, flags), kind = beats_apart(named, flags), ClipKind.of(output, bare)
    with WorkerPool(jobs, kind.worker) as pool:
        from pca_explainer.job.clip import write_clip
        from pca_explainer.lesson.passage import Passage

        passage = Passage.named(*beats)
        plan = _plan_of([passage.chapter], **flags)
        console.note(*plan.notes_on_data)
        written = write_clip(plan, passage, kind, output, pool, not no_cache)
    for path in written:
        _result(str(path))


@commands.command()
@click.argument("file", type=PATH, required=False)
@click.option("--port", type=click.IntRange(0, 65535), metavar="N", help="[default: a free one]")
@click.option("--no-open", is_flag=True, help="Print the address, and start no browser.")
def studio(file: Path | None, port: int | None, no_open: bool) -> None:
    """Make a lesson in your browser. FILE is a lesson.toml or a data file."""
    from pca_explainer.studio.server import serve

    serve(file, port, not no_open)


@commands.command("list")
def list_chapters() -> None:
    """List the chapters and about how long each runs; * marks the core lesson."""
    import tomllib

    for name, place in catalogue.COURSE.items():
        script = tomllib.loads(catalogue.script(name).read_text(encoding="utf-8"))
        length = "{}:{:02}".format(*divmod(place.seconds, 60))
        _result(f"{name:<12}{'*' if place.core else ' '} {length}  {script['summary']}")
    for name, course in COURSES.items():
        minutes = round(sum(catalogue.COURSE[chapter].seconds for chapter in course.chapters) / 60)
        console.note(f"--course {name}, about {minutes} minutes: {', '.join(course.chapters)}")


@commands.command()
@output_flag(Path("media/storyboard.png"), "The PNG to write, or a folder for it.")
@lesson_flags
@click.option("--open", "open_sheet", is_flag=True, help="Open the sheet when done.")
def storyboard(
    output: Path, jobs: int | None, no_cache: bool, open_sheet: bool, **flags: Any
) -> None:
    """Draw every beat, with its words, on one sheet."""
    from pca_explainer.job.pool import WorkerPool

    path = file_in(output, "storyboard.png")
    with WorkerPool(jobs) as pool:
        plan = _plan(**flags)
        from pca_explainer.job.storyboard import write_storyboard

        console.note(*write_storyboard(plan, path, pool))
    _result(str(path))
    if open_sheet:
        _open(path)


@commands.command()
@click.argument("file", type=PATH)
@click.option("--json", "as_json", is_flag=True, help="Print JSON.")
@table_flags
def inspect(file: Path, as_json: bool, **flags: Any) -> None:
    """Show how a data file is read, and its PCA."""
    from pca_explainer.cli import report
    from pca_explainer.lesson.model import Lesson

    reading = with_its_table(Lesson().overridden(file=file, **flags))[1]
    assert reading
    click.echo(report.as_json(reading) if as_json else report.as_text(reading))


@commands.command()
@output_flag(DEFAULT_LESSON, "The file to write, or a folder for it.")
@lesson_flags
def init(output: Path, every: bool, jobs: int | None, no_cache: bool, **flags: Any) -> None:
    """Write a lesson.toml to edit: the words that play, or with --all every word."""
    path = file_in(output, DEFAULT_LESSON.name)
    named, _ = with_files_apart(flags["chapters"], flags)
    plan = _plan(every=every and not named, notes_unused=False, **flags)
    from pca_explainer.lesson.template import write_lesson

    write_lesson(path, plan, every)
    _result(str(path))
    console.note(f"Edit it, then run: pca-explainer render {path}")


@commands.command()
@folder_argument
def present(folder: Path) -> None:
    """Open a rendered lesson's slides."""
    from pca_explainer.publish.folder import Folder

    Folder(folder).whole_render()
    _result(str(folder / "slides.html"))
    _open(folder / "slides.html")


@commands.command()
@click.argument("kind", type=one_of(*KINDS))
@folder_argument
@click.option("--data", type=PATH, help="For a notebook: where the lesson's data file is.")
def export(kind: str, folder: Path, **options: Path | None) -> None:
    """Make a slide deck, GIFs, a handout, a SCORM package or a notebook from a rendered lesson."""
    from pca_explainer.publish.exports.export import export

    for path in export(kind, folder, **options):
        _result(str(path))


def _plan(chapters: tuple[str, ...], every: bool, **flags: Any) -> "Plan":
    chapters, flags = with_files_apart(chapters, flags)
    if every and chapters:
        raise InputError("Name chapters or give --all, not both.")
    if flags["course"] and (every or chapters):
        raise InputError("A course has its own chapters. Give --course or chapters, not both.")
    chapter_sources(chapters)  # refuse a mistyped name before the slow imports
    plan = _plan_of(catalogue.ALL if every else chapters, **flags)
    console.note(*plan.notes)
    return plan


def _plan_of(
    chapters: Sequence[str], lesson: Path | None, notes_unused: bool = True, **flags: Any
) -> "Plan":
    if notes_unused and not lesson and DEFAULT_LESSON.is_file():
        console.note(
            f"The {DEFAULT_LESSON} here is not used. To use it, add its name to the command."
        )
    from pca_explainer.lesson.file import chosen_lesson
    from pca_explainer.lesson.plan import make_plan

    return make_plan(*with_its_table(chosen_lesson(lesson, chapters, **flags)))


def _result(line: str) -> None:
    click.echo(console.printable(line))


def _open(path: Path) -> None:
    import webbrowser

    if not webbrowser.open(path.resolve().as_uri()):
        console.note(f"No browser could be started. Open {path} yourself.")


def main() -> None:
    # Imports make many objects and no garbage, and the last collection frees nothing of use.
    gc.set_threshold(50_000)
    atexit.register(gc.freeze)
    if isinstance(sys.stdout, io.TextIOWrapper):  # a pipe on Windows cannot take every letter
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        commands()
    except Questions as questions:
        console.note(f"Error: {questions.worded(command_line())}")
        sys.exit(2)
    except InputError as error:
        console.note(f"Error: {error}")
        sys.exit(2)
    except OSError as error:  # a full disk or a dead worker: no fault of ours to trace
        console.note(f"Error: {error}")
        sys.exit(1)
