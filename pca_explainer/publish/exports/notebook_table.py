"""NAME-data.csv, which holds what a lesson uses of a table, and the code that reads it back."""

from collections.abc import Collection, Iterable, Mapping
from typing import NamedTuple

import numpy as np
import pandas as pd

from pca_math.dataset import Dataset


class TableCode(NamedTuple):
    content: bytes
    code: str
    """Leaves `table`, given DATA_FILE. It holds no word or number of the table's."""


def as_shown(table: Dataset, renamed: Mapping[str, Mapping[int, str]]) -> Dataset:
    """`renamed` gives the replacements by field and position."""
    names: dict[str, str] = {}
    for field, shown in renamed.items():
        own = getattr(table, field) or ()
        listed = [own] if isinstance(own, str) else [*own]
        names |= {listed[place]: new for place, new in shown.items() if place < len(listed)}
    return table.renamed(names)


def table_code(table: Dataset, shown_names: Collection[str]) -> TableCode:
    width = len(table.features)
    more: list[tuple[str, Iterable[object]]] = []
    lines: list[str] = []
    words: list[int] = []

    def column(heading: str, values: Iterable[object], is_text: bool = False) -> tuple[str, str]:
        """Adds it to the file, and gives expressions for its heading and its cells."""
        place = width + len(more)
        more.append((heading, map(_inert, map(str, values)) if is_text else values))
        words.extend([place] * is_text)
        return f"headings[{place}]", f"frame.iloc[:, {place}]"

    for heading, codes, names, fields in (
        (table.label, table.groups, table.group_names, ("label", "groups", "group_names")),
        (
            table.shape_label,
            table.shapes,
            table.shape_names,
            ("shape_label", "shapes", "shape_names"),
        ),
    ):
        if heading and codes is not None:
            name, cells = column(heading, [names[code] for code in codes], is_text=True)
            lines.append(f"table.{fields[0]} = {name}")
            lines.append(f"table.{fields[1]}, table.{fields[2]} = {cells}.factorize()")
            lines.append(f"table.{fields[2]} = list(table.{fields[2]})")
    if table.label and table.label_values is not None:
        name, cells = column(table.label, table.label_values)
        lines.append(f"table.label, table.label_values = {name}, {cells}.to_numpy()")
    for heading, values in table.supplementary.items():
        name, cells = column(heading, values)
        lines.append(f"table.supplementary[{name}] = {cells}.to_numpy()")
    if table.depths is not None:
        lines.append(f"table.depths = {column('depth', table.depths)[1]}.to_numpy()")
    if table.names and (table.word_vectors or shown_names):
        kept = (n if table.word_vectors or n in shown_names else "" for n in table.names)
        lines.append(f"table.names = list({column('name', kept, is_text=True)[1]})")

    frame = pd.DataFrame(table.values).join(
        pd.DataFrame({width + k: [*v] for k, (_, v) in enumerate(more)})
    )
    headings = [_inert(name) for name in (*table.features, *(heading for heading, _ in more))]
    text = frame.iloc[_order(table)].to_csv(header=headings, index=False, lineterminator="\n")
    start = [
        f"words = dict.fromkeys({words}, str.strip)  # columns of text, in which NA is a word",
        "frame = pd.read_csv(DATA_FILE, converters=words)",
        "headings = [heading.strip() for heading in frame.columns]",
        f"values = frame.iloc[:, :{width}].to_numpy(float)",
        f"table = dataset(DATA_FILE.stem, values, headings[:{width}], {table.standardise})",
        f"table.steps = {[step.name for step in table.preparation]!r}  # these are done already",
    ]
    # Excel needs the byte-order mark to show accents.
    return TableCode(text.encode("utf-8-sig"), "\n".join(start + lines))


def _order(table: Dataset) -> np.ndarray:
    """The rows are sorted, since their place in a class list would say whose marks they are."""
    if table.word_vectors:
        return np.arange(table.rows)
    groups = [] if table.groups is None else [table.groups]
    return np.lexsort([table.values.sum(axis=1), table.values[:, 0], *groups])


def _inert(text: str) -> str:
    """A spreadsheet would run =SUM(A1) as a formula, but not after a space."""
    return f" {text}" if text.startswith(("=", "+", "-", "@")) else text
