"""A user's file, or data in memory, as a Dataset: read the cells, infer their meaning, prepare."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache, partial
from itertools import chain
from pathlib import Path

import pandas as pd
from numpy.typing import ArrayLike

from pca_explainer.tables.account import write_account
from pca_explainer.tables.choose import typed
from pca_explainer.tables.declared import Place
from pca_explainer.tables.formats import packing
from pca_explainer.tables.formats.arrays import cells_of, read_array
from pca_explainer.tables.formats.file import read_file
from pca_explainer.tables.infer.examine import examined
from pca_explainer.tables.infer.layout import find_layout
from pca_explainer.tables.infer.roles import groupings
from pca_explainer.tables.infer.view import Kind, Role, View
from pca_explainer.tables.options import TableOptions, says_no
from pca_explainer.tables.prepare.dataset import prepared
from pca_explainer.tables.questions import Questions
from pca_explainer.tables.settle import read_or_ask
from pca_explainer.tables.table import Table, read_column
from pca_explainer.tables.wording import clean
from pca_math.dataset import UNTITLED, Dataset, Indices
from pca_math.groups import UNLABELLED

_FOR_CELLS = {"sheet", "words", "sep", "decimal", "encoding", "header", "transpose"}


@dataclass(frozen=True)
class Reading:
    dataset: Dataset
    roles: Mapping[str, Role]
    """Each column's role and why, by its name in the file."""
    left_out: Mapping[str, Indices]
    """Each reason to leave rows out, and their numbers in the file."""
    offers: Mapping[Place, list[str]]
    """The columns that could colour the points, as --label takes them, and their words."""
    account: str
    """All that in a few lines of plain text."""
    recipe: TableOptions
    """Options with which `TableFile.follow` reads it alike. They name no column, row or folder."""
    titles: Mapping[str, str]
    """What is shown in place of a heading, where the file says so."""
    texts: str
    """The table's headings and words, shown or not, a line each: a tenth of the size of a set."""

    def replacements(self, names: Mapping[str, str]) -> dict[str, str]:
        """Those of a lesson's [names] that are needed: what is not shown needs no replacing."""
        shown = map(str.casefold, self.dataset.all_names)
        withheld = set(self.texts.casefold().split("\n") if names else ()).difference(shown)
        titles = {heading.casefold(): title for heading, title in self.titles.items()}
        names = {titles.get(old.casefold(), old): new for old, new in names.items()}
        return {old: new for old, new in names.items() if old.casefold() not in withheld}


class TableFile:
    """A file that may be read in several ways, though its cells are loaded only once."""

    def __init__(self, path: Path) -> None:
        self.title = Path(path.stem).stem if path.suffix.lower() in packing.SUFFIXES else path.stem
        self._load = lru_cache(maxsize=2)(partial(_load, path))

    def cells(self, options: TableOptions) -> Table:
        return self._load(TableOptions(**options.model_dump(include=_FOR_CELLS)))

    def view(self, options: TableOptions) -> View:
        """Even while something is in doubt."""
        return examined(self.cells(options), options, {})

    def read(self, options: TableOptions) -> Reading:
        """Raises the next Questions, with their answers untried."""
        return _undoubted(self.view(options), self.title)

    def examine(self, options: TableOptions) -> Reading:
        """Acts on what is proved, and raises Questions for all that is only likely."""
        return read_or_ask(self.read, options)

    def follow(self, recipe: TableOptions) -> Reading:
        """As a notebook does. It asks nothing, and looks for no derived column."""
        return _reading(examined(self.cells(recipe), recipe, {}, is_recipe=True), self.title)


def examine_table(path: Path, options: TableOptions) -> Reading:
    return TableFile(path).examine(options)


def read_memory(
    data: ArrayLike | pd.DataFrame,
    options: TableOptions,
    *,
    labels: Iterable[object] | None = None,
    features: Sequence[str] | None = None,
    names: Iterable[object] | None = None,
) -> Reading:
    """A DataFrame is examined as a table is, and an array or nested lists as an .npy file is."""
    table = read_array(data, features, options.decimal)
    given = {
        option: read_column(clean(str(getattr(values, "name", None) or heading)), cells_of(values))
        for option, values, heading in (("label", labels, "group"), ("name", names, "name"))
        if values is not None
    }
    return read_or_ask(lambda o: _undoubted(examined(table, o, given), UNTITLED), options)


def _load(path: Path, options: TableOptions) -> Table:
    return read_file(path, options, partial(find_layout, options=options))


def _undoubted(view: View, title: str) -> Reading:
    if view.doubts:
        raise Questions(*view.doubts)
    return _reading(view, title)


def _reading(view: View, title: str) -> Reading:
    dataset, points = prepared(view, title)
    view, table, options = points.view, points.view.table, view.options
    is_open = options.label is None and not dataset.label
    offers = groupings(view) if is_open else []
    beside = tuple(index + 1 for index in view.all(Kind.SUPPLEMENTARY))
    recipe = options.adding(
        {} if says_no(options.supplementary) else {"supplementary": beside},
        {"samples": options.samples and Path(options.samples.name)},
    )
    every_row = [*view.whole.columns, *table.columns[len(view.whole.columns) :]]
    words = (c.counts for c in every_row if c.is_nominal or not c.is_numeric)
    return Reading(
        dataset,
        {table.names[index]: view.roles[index] for index in sorted(view.roles)},
        view.left_out,
        {typed(table, index): [*table.columns[index].counts] for index in offers},
        write_account(view, dataset, offers, points.sentences),
        recipe,
        {
            name: title
            for name, title in zip(table.names, table.titles, strict=True)
            if name != title
        },
        "\n".join(chain(table.names, table.titles, [UNLABELLED], *words)),
    )
