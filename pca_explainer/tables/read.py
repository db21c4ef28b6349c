"""A user's file, or data in memory, as a Dataset: read the cells, infer their meaning, prepare."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import chain
from pathlib import Path

import pandas as pd
from numpy.typing import ArrayLike

from pca_explainer.tables.account import write_account
from pca_explainer.tables.formats import packing
from pca_explainer.tables.formats.arrays import cells_of, read_array
from pca_explainer.tables.formats.file import read_file
from pca_explainer.tables.infer.layout import find_layout
from pca_explainer.tables.infer.meaning import (
    Meaning,
    as_its_program_implies,
    doubt_of_orientation,
    examined,
    meaning_of,
)
from pca_explainer.tables.options import TableOptions
from pca_explainer.tables.prepare.dataset import prepared
from pca_explainer.tables.questions import Questions
from pca_explainer.tables.table import Column, Table, read_column
from pca_explainer.tables.wording import clean
from pca_math.dataset import Dataset
from pca_math.errors import InputError

Load = Callable[[TableOptions], Table]


@dataclass(frozen=True)
class Reading:
    dataset: Dataset
    account: str
    """How the data was read, in a few lines of plain text."""
    recipe: TableOptions
    """Options with which `read_table` reads it the same way. They name no column, row or folder."""
    texts: str
    """The table's headings and words, shown or not, a line each: a tenth of the size of a set."""

    def withheld(self) -> set[str]:
        """Those of them that the dataset does not show, in lower case."""
        shown = map(str.casefold, self.dataset.all_names)
        return set(self.texts.casefold().split("\n")).difference(shown)


def examine_table(path: Path, options: TableOptions) -> Reading:
    """A file's first reading: act on what it proves, and raise Questions for what is in doubt."""
    return _reading(_examined(partial(_load, path), options, {}), _title(path))


def read_table(path: Path, options: TableOptions) -> Reading:
    """Follow a recipe, as a notebook does. It looks for no doubt and no derived column."""
    return _reading(follow_recipe(path, options), _title(path))


def follow_recipe(path: Path, options: TableOptions) -> Meaning:
    return meaning_of(_load(path, options), options, {})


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
    return _reading(_examined(lambda _: table, options, given), "Your data")


def _load(path: Path, options: TableOptions) -> Table:
    return read_file(path, options, partial(find_layout, options=options))


def _title(path: Path) -> str:
    return Path(path.stem).stem if path.suffix.lower() in packing.SUFFIXES else path.stem


def _examined(load: Load, options: TableOptions, given: Mapping[str, Column]) -> Meaning:
    table = load(options)
    options = as_its_program_implies(table, options)
    if question := doubt_of_orientation(table, options):
        # All questions come at once, so look ahead to those that the turned table raises.
        try:
            _examined(load, options.model_copy(update=question.answers[0].options), given)
        except Questions as more:
            raise Questions(question, *more.questions) from None
        except InputError:
            pass  # it shows, with its mend, if that answer is given
        raise Questions(question)
    return examined(meaning_of(table, options, given))


def _reading(meaning: Meaning, title: str) -> Reading:
    done = prepared(meaning, title)
    account = write_account(
        meaning.table.noting(*done.notes), done.roles, done.dataset, done.sentences
    )
    samples = meaning.options.samples
    recipe = meaning.options.model_copy(update={"samples": samples and Path(samples.name)})
    words = (pd.unique(column.texts) for column in meaning.table.columns if not column.is_numeric)
    return Reading(done.dataset, account, recipe, "\n".join(chain(meaning.table.names, *words)))
