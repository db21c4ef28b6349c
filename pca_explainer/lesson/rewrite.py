"""Changes one value in the text of a lesson.toml, and leaves the rest as it was typed.

A new key is written dotted, under the nearest header, as `init` writes its examples. tomlkit would
open a table for it, which would clash with any of those that the teacher then uncomments.
"""

from collections.abc import Iterator
from functools import reduce
from typing import Any

import tomlkit

from pca_explainer.lesson.fields import Place
from pca_explainer.lesson.statements import Statement, folded, statements, within


def value_at(content: Any, place: Place) -> Any:
    """None where there is nothing."""
    try:
        return reduce(lambda inner, key: inner[key], place, content)
    except (LookupError, TypeError):
        return None


def rewritten(text: str, place: Place, value: Any) -> str:
    """None removes the value. A table can only be added, as an item of a list such as `slides`."""
    found = list(statements(text))
    texts = [statement.text for statement in found]
    holder = next((n for n, s in enumerate(found) if s.key and within(place, s.place)), None)
    if holder is not None and (value is not None or found[holder].place != place):
        texts[holder] = _with_value(found[holder], place, value)
    elif value is None:
        texts = [_comments(s) if within(s.place, place) else s.text for s in found]
    elif isinstance(place[-1], int):
        items = [n for n, s in enumerate(found) if s.is_header and within(s.place, place[:-1])]
        at = [*items, len(found)][min(place[-1], len(items))]
        pairs = "".join(_pair((key,), inner) for key, inner in value.items())
        item = f"[[{_dotted(place[:-1])}]]\n{pairs}"
        texts.insert(at, f"{item}\n" if at < len(found) else f"\n{item}")
    else:
        _add(found, texts, place, value)
    return "".join(texts)


def _add(found: list[Statement], texts: list[str], place: Place, value: Any) -> None:
    section = place[: 3 if place[0] == "words" and len(place) > 3 else len(place) - 1]
    headers = (s.table for s in found if s.is_header and within(place, s.table))
    table = max(headers, key=len, default=())
    # A section that dotted keys have begun can have no header of its own.
    begun = [s.table for s in found if s.key and within(s.place, section)]
    table = next((t for t in begun if len(table) <= len(t) and within(place, t)), table)
    if len(table) < len(section) and table not in begun:
        texts.append(f"\n[{_dotted(section)}]\n{_pair(place[len(section) :], value)}")
        return
    pair = _pair(place[len(table) :], value)
    own = [n for n, s in enumerate(found) if s.table == table]
    example = [n for n in own if found[n].text.startswith(f"# {pair.partition(' = ')[0]} = ")]
    live = [n for n in own if found[n].place is not None]
    texts.insert(max(example or live, default=-1) + 1, pair)


def _with_value(statement: Statement, place: Place, value: Any) -> str:
    """`place` is the statement's own, or lies in its inline table or list."""
    document = tomlkit.parse(statement.text)
    inner: Any = document
    *way, last = place[len(statement.table) :]
    for depth, key in enumerate(way):
        key = _as_typed(inner, place[: len(statement.table) + depth + 1])
        if isinstance(key, str) and key not in inner:
            inner[key] = tomlkit.inline_table()
        inner = inner[key]
    if value is None and isinstance(last, int):
        del inner[last]
    elif value is None:
        inner.pop(_as_typed(inner, place), None)
    elif isinstance(last, int):
        inner.insert(last, tomlkit.item(value, _parent=inner))
    else:
        inner[_as_typed(inner, place)] = value
    text = document.as_string()
    lost = (line for line in _comments(statement).splitlines(True) if line.strip() not in text)
    return "".join(lost) + text


def _as_typed(table: Any, place: Place) -> str | int:
    typed = table if isinstance(table, dict) else ()
    return next((key for key in typed if folded((*place[:-1], key)) == place), place[-1])


def _comments(statement: Statement) -> str:
    """Those within and after it, a line each."""

    def of_lines() -> Iterator[str]:
        whole, meaning = statement.text, tomlkit.parse(statement.text).unwrap()
        start = whole.find("#")
        while start >= 0:
            end = whole.index("\n", start)
            try:  # a comment is a # and what follows it, if nothing changes without them
                is_comment = tomlkit.parse(whole[:start] + whole[end:]).unwrap() == meaning
            except ValueError:
                is_comment = False
            if is_comment:
                yield whole[start : end + 1]
            start = whole.find("#", end if is_comment else start + 1)

    return "".join(of_lines())


def _pair(key: Place, value: Any) -> str:
    return f"{_dotted(key)} = {tomlkit.item(value).as_string()}\n"


def _dotted(key: Place) -> str:
    return ".".join(tomlkit.key(str(part)).as_string() for part in key)
