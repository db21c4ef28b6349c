"""Finding the columns, rows or sheet that an option names."""

import re
from collections import defaultdict
from collections.abc import Sequence
from typing import Any

import numpy as np

from pca_explainer.tables.declared import OPTIONS, Place
from pca_explainer.tables.options import TableOptions, says_no
from pca_explainer.tables.table import Table
from pca_explainer.tables.wording import clean, listed, quoted
from pca_math.errors import InputError, nearest_hint


class Chooser:
    def __init__(self, names: Sequence[str], noun: str, titles: Sequence[str] = ()) -> None:
        self._names, self._noun = names, noun
        self._by_folded: defaultdict[str, dict[int, str]] = defaultdict(dict)
        for index, name in (*enumerate(titles), *enumerate(names)):
            self._by_folded[name.casefold()][index] = name

    def matches(self, name: str) -> list[int]:
        """The exact name if there is one; otherwise the name in any letter case."""
        alike = self._by_folded.get(clean(name).casefold(), {})
        return [index for index in alike if alike[index] == clean(name)] or [*alike]

    def find_several(self, wanted: Place, option: str) -> range:
        """As `find`, but a range of positions such as 2-5 will do too."""
        several = _span(wanted) if isinstance(wanted, str) and not self.matches(wanted) else None
        first, last = (several[0], several[-1]) if several else (wanted, wanted)
        return range(self.find(first, option), self.find(last, option) + 1)

    def find(self, wanted: Place, option: str) -> int:
        """The index for a name or, failing that, for a position counted from 1."""
        if isinstance(wanted, str):
            found = self.matches(wanted)
            if len(found) == 1:
                return found[0]
            if found:
                raise InputError(
                    f"{option}: {quoted(wanted)} could be any of "
                    f"{listed([self._names[index] for index in found])}. Type it exactly."
                )
            if not wanted.strip().isdecimal():
                raise InputError(
                    f"{option}: there is no {self._noun} called {quoted(wanted)}. "
                    + nearest_hint(wanted, self._names)
                )
        if not 1 <= int(wanted) <= len(self._names):
            raise InputError(
                f"{option}: there is no {self._noun} {int(wanted)}. "
                f"Give a name, or a position from 1 to {len(self._names)}."
            )
        return int(wanted) - 1


def columns_by_position(table: Table, options: TableOptions) -> TableOptions:
    """The same options with each column as its position, or "none" where that is allowed."""
    chooser = Chooser(table.names, "column", table.titles)
    found: dict[str, Any] = {}
    ranged: set[int] = set()
    for name, option in OPTIONS.items():
        given = getattr(options, name)
        if not option.about.names_columns or given in (None, ()):
            continue
        if says_no(given) and not chooser.matches("none") and name not in ("columns", "ignore"):
            found[name] = ("none",) if option.is_list else "none"
        elif option.is_list:
            spans = [chooser.find_several(each, option.flag) for each in given]
            found[name] = tuple(index + 1 for span in spans for index in span)
            ranged.update(index for span in spans if len(span) > 1 for index in span)
        else:
            found[name] = chooser.find(given, option.flag) + 1
    for name in ("label", "shape", "name", "supplementary"):
        for index in indices(found.get(name)):
            if index + 1 in found.get("columns", ()) and index not in ranged:
                raise InputError(
                    f"{quoted(table.names[index])} is given to both --{name} and --columns. "
                    "Take it out of one of them."
                )
    return options.model_copy(update=found)


def indices(given: object) -> list[int]:
    """Of the columns in an option that gives them by position."""
    return [p - 1 for p in (given if isinstance(given, tuple) else [given]) if isinstance(p, int)]


def typed(table: Table, index: int) -> Place:
    """A column as an option takes it: by name, if every shell passes that on unharmed."""
    name = table.names[index]
    is_plain = name == table.columns[index].heading and re.fullmatch(r"\w[\w. ]*", name)
    return name if is_plain or str(index + 1) in table.names else index + 1


def rows_by_place(table: Table, wanted: Sequence[Place], flag: str) -> tuple[int, ...]:
    """A name is looked for in each column of text in turn, and wins over a number."""
    columns = [c for c in table.columns if wanted and c.unread.any() and not c.is_numeric]
    columns.sort(key=lambda column: not column.is_index)
    found = np.zeros(len(table.places), dtype=bool)
    for place in wanted:
        name = clean(str(place))
        tries = (
            np.array([spelling(text) == spelling(name) for text in column.texts])
            for spelling in ((str, str.casefold) if isinstance(place, str) else ())
            for column in columns
        )
        several = _span(name) or range(0)
        numbered = (table.places >= several.start) & (table.places < several.stop)
        if not (rows := next(filter(np.any, tries), numbered)).any():
            hint = f"Those with data are {listed(table.places[table.filled].tolist(), 3)}."
            if columns and not name.isdecimal():
                hint = nearest_hint(name, columns[0].texts[:20_000])
            raise InputError(f"{flag}: there is no {table.place_word} {quoted(name)}. {hint}")
        found |= rows
    return tuple(table.places[found].tolist())


def _span(wanted: Place) -> range | None:
    """The numbers that 7 or 2-5 stands for."""
    found = re.fullmatch(r"(\d{1,9})(?: ?[-–] ?(\d{1,9}))?", str(wanted).strip())
    return (range(int(found[1]), int(found[2] or found[1]) + 1) or None) if found else None
