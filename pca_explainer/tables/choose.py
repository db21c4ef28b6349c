"""Finding the column or sheet that an option names."""

from collections import defaultdict
from collections.abc import Sequence

from pca_explainer.tables.wording import clean, listed, quoted
from pca_math.errors import InputError, nearest_hint


class Chooser:
    def __init__(self, names: Sequence[str], noun: str) -> None:
        self._names = names
        self._noun = noun
        self._by_folded: defaultdict[str, list[int]] = defaultdict(list)
        for index, name in enumerate(names):
            self._by_folded[name.casefold()].append(index)

    def matches(self, name: str) -> list[int]:
        """The exact name if there is one; otherwise the name in any letter case."""
        name = clean(name)
        alike = self._by_folded.get(name.casefold(), [])
        return [index for index in alike if self._names[index] == name] or alike

    def find(self, wanted: str | int, option: str) -> int:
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
