"""Notes and progress: on stderr, or for whoever listens in its place."""

import re
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import partial
from typing import Protocol


class Listener(Protocol):
    def note(self, line: str) -> None: ...

    def advance(self, what: str, done: float) -> None: ...


listener: ContextVar[Listener | None] = ContextVar("listener", default=None)


def printable(text: str) -> str:
    """A user's text must not drive their terminal."""
    return re.sub(r"[\x00-\x09\x0b-\x1f\x7f-\x9f]", " ", text)


def note(*lines: str, routine: bool = False) -> None:
    """A routine one is for a terminal alone."""
    for line in () if routine and listener.get() else lines:
        if listening := listener.get():
            listening.note(line)
        else:
            print(printable(line), file=sys.stderr)


@contextmanager
def progress(what: str) -> Iterator[Callable[[float], None]]:
    """A bar with the time left. Call what it yields with the fraction done."""
    if listening := listener.get():
        listening.advance(what, 0)
        yield partial(listening.advance, what)
        return
    from rich.console import Console
    from rich.progress import (
        BarColumn,
        Progress,
        TaskProgressColumn,
        TextColumn,
        TimeRemainingColumn,
    )

    with Progress(
        TextColumn("{task.description}", markup=False),
        BarColumn(),
        TaskProgressColumn(),
        TimeRemainingColumn(compact=True, elapsed_when_finished=True),
        console=Console(stderr=True, force_jupyter=False),
        refresh_per_second=4,
        redirect_stdout=False,
    ) as bar:
        task = bar.add_task(printable(what), total=1)
        yield lambda done: bar.update(task, completed=done)
