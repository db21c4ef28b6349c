"""A worker that is kept between calls, with Manim and the voice loaded."""

import threading
from collections.abc import Callable
from typing import Any

from pca_explainer.job.worker import Worker


class WarmWorker:
    def __init__(self) -> None:
        self._worker: Worker | None = None
        self._is_closed = False
        self._lock, self._busy = threading.Lock(), threading.Lock()

    def start(self) -> Worker:
        with self._lock:
            if self._is_closed:
                raise ChildProcessError("The studio has stopped.")
            self._worker = self._worker or Worker("preview")
            return self._worker

    def call(self, function: str, task: Any, on_report: Callable[[Any], None] = print) -> Any:
        """A function of job/preview.py. If the worker dies, the next call gets a new one."""
        with self._busy:
            try:
                return self.start().call(function, task, on_report)
            except ChildProcessError:
                self._end()
                raise

    def close(self) -> None:
        self._is_closed = True
        self._end()

    def _end(self) -> None:
        with self._lock:
            if self._worker:
                self._worker.close()
            self._worker = None
