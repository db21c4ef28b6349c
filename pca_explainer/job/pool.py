"""Runs functions in other Python processes.

Not multiprocessing, which runs an unguarded caller's script again and whose workers outlive a
killed parent. A worker here exits when its input pipe closes, which any death of the parent does.
"""

import os
import threading
from collections.abc import Callable, Iterable
from concurrent.futures import FIRST_EXCEPTION, CancelledError, ThreadPoolExecutor, wait
from typing import Any, TypeVar

from pca_explainer.job.worker import Worker

T = TypeVar("T")
WAKE_EVERY = 0.2
"""Seconds. On Windows, Ctrl-C does not interrupt a wait."""


def available_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


class WorkerPool:
    """Runs `jobs` tasks at a time. No worker outlives the `with` block."""

    def __init__(self, jobs: int | None, first: str = "play") -> None:
        """`first` is the module of job/ that will be wanted first."""
        self.first = first
        self.jobs = jobs or available_cores()
        self._workers: list[Worker] = []
        self._idle: list[Worker] = []
        self._lock = threading.Lock()
        self._stopped = False

    def __enter__(self) -> "WorkerPool":
        # The first starts at once, and imports Manim while the lesson is being planned.
        self._idle.append(self._worker(self.first))
        return self

    def __exit__(self, *exception: object) -> None:
        self._close(self._workers)

    def run(
        self, function: str, tasks: Iterable[T], on_report: Callable[[T, Any], None]
    ) -> list[Any]:
        """What "module.function" of job/ returns for each task, which starts once it is made.

        The function also takes a way to report as it goes. Its workers end with the run, which
        gives back their memory and lets go of their files.
        """
        module, _, name = function.partition(".")

        def call(task: T) -> Any:
            with self._lock:
                if self._stopped:
                    raise CancelledError
                worker = self._worker(module)
            result = worker.call(name, task, lambda report: on_report(task, report))
            with self._lock:
                self._idle.append(worker)
            return result

        with ThreadPoolExecutor(self.jobs) as threads:
            try:
                futures = [threads.submit(call, task) for task in tasks]
                pending = set(futures)
                while pending:
                    done, pending = wait(pending, WAKE_EVERY, FIRST_EXCEPTION)
                    for future in done:
                        future.result()
            except BaseException:
                self.stop()
                threads.shutdown()
                self._close(self._workers)
                raise
        self._close([worker for worker in self._workers if worker.module == module])
        return [future.result() for future in futures]

    def stop(self) -> None:
        """From any thread. The run that is under way fails, as will any other."""
        with self._lock:
            self._stopped = True
            for worker in self._workers:
                worker.kill()  # which frees the threads that wait on them

    def _worker(self, module: str) -> Worker:
        for worker in self._idle:
            if worker.module == module:
                self._idle.remove(worker)
                return worker
        self._workers.append(Worker(module))
        return self._workers[-1]

    def _close(self, workers: list[Worker]) -> None:
        for worker in workers:
            worker.close()
        self._idle = [worker for worker in self._idle if worker not in workers]
        self._workers = [worker for worker in self._workers if worker not in workers]
