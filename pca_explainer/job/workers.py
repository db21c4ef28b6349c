"""Runs functions in fresh Python processes.

Not multiprocessing, which runs an unguarded caller's script again and whose workers outlive a
killed parent. A worker here exits when its input pipe closes, which any death of the parent does.
"""

import os
import pickle
import queue
import subprocess
import sys
import threading
import traceback
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor, as_completed
from contextlib import suppress
from pkgutil import resolve_name
from typing import IO, Any

from pca_math.errors import InputError


def available_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def run_all(
    function: str, tasks: Sequence[Any], jobs: int, on_progress: Callable[[int, float], None]
) -> list[Any]:
    """Call "module:function" with each task and a way to report its progress, in task order."""
    workers = [_Worker() for _ in range(min(jobs, len(tasks)))]
    idle: queue.SimpleQueue[_Worker] = queue.SimpleQueue()
    for worker in workers:
        idle.put(worker)

    def run(index: int) -> Any:
        worker = idle.get()
        try:
            return worker.call(function, tasks[index], lambda done: on_progress(index, done))
        finally:
            idle.put(worker)

    with ThreadPoolExecutor(max(1, len(workers))) as threads:
        try:
            futures = [threads.submit(run, index) for index in range(len(tasks))]
            for future in as_completed(futures):
                future.result()
            return [future.result() for future in futures]
        finally:
            for worker in workers:
                worker.process.kill()
            threads.shutdown(cancel_futures=True)
            for worker in workers:
                worker.close()


class _Worker:
    def __init__(self) -> None:
        self.process = subprocess.Popen(
            # -P: the user's folder, which may hold a random.py of their own, stays off the path.
            [sys.executable, "-P", "-m", __name__],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            # Each worker has one core's share, and the same arithmetic on every run.
            env=os.environ | {"OPENBLAS_NUM_THREADS": "1", "OMP_NUM_THREADS": "1"},
            start_new_session=True,  # Ctrl-C is the parent's to handle
        )

    def call(self, function: str, task: Any, on_progress: Callable[[float], None]) -> Any:
        assert self.process.stdin and self.process.stdout
        try:
            _send(self.process.stdin, (function, task))
            while (message := pickle.load(self.process.stdout))[0] == "progress":
                on_progress(message[1])
        except (EOFError, OSError, pickle.UnpicklingError) as error:
            raise ChildProcessError(
                f"A worker process died (status {self.process.wait()}), perhaps out of memory. "
                "Run the command again: finished chapters are kept. --jobs 1 needs less memory."
            ) from error
        if message[0] == "error":
            raise message[1]
        return message[1]

    def close(self) -> None:
        with suppress(OSError), self.process:  # closes the pipes and waits
            pass


def _send(pipe: IO[bytes], message: Any) -> None:
    pickle.dump(message, pipe, pickle.HIGHEST_PROTOCOL)
    pipe.flush()


def _serve() -> None:
    # Anything that a chapter prints goes to stderr, not into the replies.
    replies = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)
    calls: queue.SimpleQueue[tuple[str, Any]] = queue.SimpleQueue()

    def listen() -> None:
        try:
            while True:
                calls.put(pickle.load(sys.stdin.buffer))
        finally:
            os._exit(0)

    threading.Thread(target=listen, daemon=True).start()
    while True:
        function, task = calls.get()
        try:
            result = resolve_name(function)(task, lambda done: _send(replies, ("progress", done)))
            _send(replies, ("done", result))
        except InputError as error:
            _send(replies, ("error", InputError(str(error))))
        except OSError as error:
            _send(replies, ("error", OSError(error.errno, error.strerror, error.filename)))
        except Exception:
            _send(replies, ("error", RuntimeError(traceback.format_exc())))


if __name__ == "__main__":
    _serve()
