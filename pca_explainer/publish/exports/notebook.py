"""lesson.ipynb: the lesson worked out again, from the cells in the notebook.toml files."""

import os
import re
import tomllib
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from string import Template
from typing import Any

import nbformat
from nbformat import NotebookNode, v4

from pca_explainer.languages.translation import translation
from pca_explainer.publish.exports.notebook_built_in import built_in_code
from pca_explainer.publish.exports.notebook_table import as_shown, table_code
from pca_explainer.publish.manifest import DataSource, Manifest
from pca_explainer.publish.markup import literal
from pca_explainer.publish.own_files import write_own_file
from pca_explainer.tables.read import TableFile
from pca_math.dataset import Dataset
from pca_math.errors import InputError
from pca_math.pair import best_pair
from pca_scenes import catalogue
from pca_stage.script.record import ChapterRecord
from pca_stage.script.theme import THEMES

PARTS = tomllib.loads(Path(__file__).with_name("notebook.toml").read_text(encoding="utf-8"))
KERNEL = {"name": "python3", "display_name": "Python 3", "language": "python"}


def export_notebook(
    manifest: Manifest, folder: Path, out: Path, data: Path | None = None
) -> list[Path]:
    """Returns the file of data that it reads, if the lesson is about a teacher's table."""
    chapters = [chapter for chapter in manifest.chapters if chapter.id in catalogue.ALL]
    language = manifest.language
    lessons = [cell for chapter in chapters for cell in _chapter_cells(chapter, language)]
    cells = [_heading("#", manifest.title, manifest.credit), *_cells("opening", language)]
    own_files, own_cells = [], []
    if manifest.data and any(chapter.own_data for chapter in chapters):
        table = _lessons_table(manifest, manifest.data, _data_file(manifest.data, folder, data))
        named = {n for c in chapters if c.own_data and c.map for n in c.map.names.values()}
        content, code = table_code(table, named)
        own_files = [file := write_own_file(folder, "data.csv", content)]
        cells += _cells(
            "data_file", language, name=repr(file.name), way=repr(_way_to(file, folder))
        )
        choices = {"pair": repr(list(best_pair(table))), "flip": repr(manifest.data.flip)}
        own_cells = [*_cells("own_data", language, code=code, **choices)]
    cells += [*_cells("tools", language, colours=_colours()), *_built_in_cells(manifest, lessons)]
    cells += own_cells + lessons

    for number, cell in enumerate(cells):
        cell.id = f"cell-{number}"  # not the random default, so that an export can be repeated
    notebook = v4.new_notebook(cells=cells, metadata={"kernelspec": KERNEL})
    nbformat.write(notebook, out / "lesson.ipynb")
    return own_files


def _data_file(source: DataSource, folder: Path, given: Path | None) -> Path:
    if source.file_name is None:
        raise InputError(
            "This lesson's data came from memory, so a notebook has no file to read it from. "
            "Save the table as CSV, render from that file, and export again."
        )
    usual = (Path(source.file_name), folder / source.file_name)
    if file := given or next(filter(Path.is_file, usual), None):
        return file
    raise InputError(
        f"The notebook is made from '{source.file_name}', which is not in this folder. "
        "Say where it is with --data."
    )


def _way_to(file: Path, folder: Path) -> str:
    with suppress(ValueError):  # on another drive
        file = Path(os.path.relpath(file, folder))
    return file.as_posix()


def _lessons_table(manifest: Manifest, source: DataSource, file: Path) -> Dataset:
    samples = source.options.samples and file.with_name(source.options.samples.name)
    options = source.options.adding({"samples": samples})
    source_file = TableFile(file)
    reading = source_file.follow(options)
    own = [chapter for chapter in manifest.chapters if chapter.own_data]
    # An earlier release guessed labels that are now only offered, and did not record its guess.
    groups = {name for chapter in own if chapter.map for name in chapter.map.group_names}
    if shown := [column for column, words in reading.offers.items() if len(groups & {*words}) > 1]:
        reading = source_file.follow(options.adding({"label": shown[0]}))
    table = reading.dataset
    if (
        rows := next((f.rows for c in own for f in (c.cloud, c.map) if f), table.rows)
    ) != table.rows:
        raise InputError(
            f"{file} gives {table.rows:,} points, and the lesson has {rows:,}. "
            "Give the file that it was rendered from with --data, or render again."
        )
    maps = (chapter.map.group_names for chapter in own if chapter.map)
    unnamed = {k: f"group {k + 1}" for names in maps for k, name in enumerate(names) if not name}
    return as_shown(as_shown(table, {"group_names": unnamed}), source.renamed)


def _built_in_cells(manifest: Manifest, cells: list[NotebookNode]) -> Iterator[NotebookNode]:
    used = {name for cell in cells for name in re.findall(r'BUILT_IN\["(\w+)"\]', cell.source)}
    names = {**translation(manifest.language).idiom.names, **manifest.names}
    lines = [built_in_code(name, manifest.cloud, names) for name in sorted(used)]
    return _cells("built_in", manifest.language, code="\n".join(lines)) if lines else iter(())


def _chapter_cells(chapter: ChapterRecord, language: str) -> list[NotebookNode]:
    part = tomllib.loads(catalogue.file(chapter.id, "notebook.toml").read_text(encoding="utf-8"))
    part = translation(language).cells("notebook", part)
    exercise = {"either_sign": False, **part["exercise"], "hint": repr(part["exercise"]["hint"])}
    steps = [s for s in part["steps"] if not (chapter.own_data and s.get("built_in_only"))]
    data = "table" if chapter.own_data else f'BUILT_IN["{part.get("data")}"]'
    cloud = "table" if chapter.own_data else 'BUILT_IN["cloud"]'
    kept = len(chapter.loadings.components) if chapter.loadings else 2
    return [
        _heading("##", chapter.title, chapter.summary),
        *_from_steps(steps, data=data, cloud=cloud, kept=str(kept)),
        *_cells("exercise", language, **exercise),
    ]


def _cells(name: str, language: str, /, **values: str) -> Iterator[NotebookNode]:
    """The values go into the words too."""
    part = translation(language).cells("notebook", PARTS[name])
    steps = [
        step | {"text": Template(step["text"]).substitute(values)} if "text" in step else step
        for step in part["steps"]
    ]
    return _from_steps(steps, replies=repr(part["replies"]), **values)


def _from_steps(steps: list[dict[str, Any]], /, **values: str) -> Iterator[NotebookNode]:
    for step in steps:
        if "text" in step:
            yield v4.new_markdown_cell(step["text"].strip())
        if "code" in step:
            folded = {"jupyter": {"source_hidden": True}} if step.get("folded") else {}
            code = Template(step["code"].strip()).substitute(values)
            yield v4.new_code_cell(code, metadata=folded)


def _heading(level: str, title: str, line: str) -> NotebookNode:
    source = f"{level} {literal(title)}\n\n<p>{literal(line)}</p>"
    # MathJax looks for a pair of dollar signs in the finished page, but not across elements.
    return v4.new_markdown_cell(source.replace(literal("$"), f"<span>{literal('$')}</span>"))


def _colours() -> str:
    """Plots are drawn on white, whatever the lesson's theme."""
    colours = THEMES["light"]
    groups = [colour for role, colour in colours.items() if role.startswith("group")]
    marks = ", ".join(repr(colours[role]) for role in ("points", "pc1", "pc2", "residual"))
    return f"POINTS, PC1, PC2, GREY = {marks}\nGROUPS = {groups}"
