"""Lets the next frames be drawn while a codec takes the last."""

from collections import deque
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor

MOST_WAITING = 4


class Backlog:
    """Work that one other thread does, in order."""

    def __init__(self) -> None:
        self._thread = ThreadPoolExecutor(1)
        self._waiting: deque[Future[None]] = deque()

    def add(self, work: Callable[[], None]) -> None:
        self._waiting.append(self._thread.submit(work))
        if len(self._waiting) > MOST_WAITING:
            self._waiting.popleft().result()

    def finish(self) -> None:
        with self._thread:
            for work in self._waiting:
                work.result()
