"""The text of a lesson.toml, cut into headers, keys and comments, each with its place."""

import tomllib
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from typing import Any, NamedTuple

from pca_explainer.lesson.fields import Place


class Statement(NamedTuple):
    text: str
    """Whole lines, as they were typed."""
    line: int
    table: Place
    """The header that it stands under, or is."""
    key: Place = ()
    is_header: bool = False

    @property
    def place(self) -> Place | None:
        """None for a comment or an empty line."""
        return folded((*self.table, *self.key)) if self.key or self.is_header else None


def statements(text: str) -> Iterator[Statement]:
    """`text` is valid TOML."""
    table: Place = ()
    items: Counter[Place] = Counter()
    pending = ""
    for number, line in enumerate(text.removesuffix("\n").split("\n") if text else [], start=1):
        pending += line + "\n"
        try:
            content = tomllib.loads(pending)
        except tomllib.TOMLDecodeError:  # the value runs on
            continue
        first = number + 1 - pending.count("\n")
        if pending.lstrip().startswith("["):
            table = folded(_path(content))
            if pending.lstrip().startswith("[["):
                items[table] += 1
                table = (*table, items[table] - 1)
            yield Statement(pending, first, table, is_header=True)
        else:
            yield Statement(pending, first, table, _key(pending) if content else ())
        pending = ""


def folded(place: Place) -> Place:
    """Keys may be typed in any case, but for those of [names], which are the data's own."""
    lower = tuple(part.lower() if isinstance(part, str) else part for part in place)
    return ("names", *place[1:]) if lower[:1] == ("names",) else lower


def within(place: Place | None, other: Place | None) -> bool:
    return place is not None and other is not None and place[: len(other)] == other


def _key(pair: str) -> Place:
    for sign in (at for at, letter in enumerate(pair) if letter == "="):
        with suppress(tomllib.TOMLDecodeError):  # a quoted key may hold one too
            return _path(tomllib.loads(pair[:sign] + "= 0"))
    raise AssertionError(pair)


def _path(content: Any) -> Place:
    if not (isinstance(content, dict) and content):
        return ()
    ((key, inner),) = content.items()
    return (key, *_path(inner))
