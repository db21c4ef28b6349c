"""One worker process, from both ends: `Worker` in the parent, and `_serve` in the child."""

import gc
import os
import pickle
import queue
import signal
import subprocess
import sys
import threading
import traceback
from collections.abc import Callable
from contextlib import suppress
from importlib import import_module
from typing import IO, Any

from pca_explainer import console
from pca_explainer.job.deferred import seldom_used_deferred
from pca_math.errors import InputError

ENVIRONMENT = {
    # One core's share each, and the same arithmetic on every run.
    "OPENBLAS_NUM_THREADS": "1",
    "OMP_NUM_THREADS": "1",
    "MALLOC_ARENA_MAX": "1",  # or glibc keeps what each encoder's threads have freed
    "PYTHONIOENCODING": "utf-8",
}
LESS_MEMORY = "--jobs 1 needs less memory."
LAST_WORDS = 2
"""Seconds to wait for what a dead worker printed. A program that it started may hold its pipe."""


class Worker:
    def __init__(self, module: str) -> None:
        self.module = module
        self._process = subprocess.Popen(
            # -P: the user's folder, which may hold a random.py of their own, stays off the path.
            [sys.executable, "-P", "-m", __name__, module],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            env=os.environ | ENVIRONMENT,
            # Ctrl-C is the parent's to handle. POSIX heeds the first, and Windows the second.
            start_new_session=True,
            creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
        )
        self._last_line = ""
        self._relay = threading.Thread(target=self._pass_on_what_it_prints, daemon=True)
        self._relay.start()

    def call(self, function: str, task: Any, on_report: Callable[[Any], None]) -> Any:
        """The result of a function of its module. Calls may follow one another."""
        assert self._process.stdin and self._process.stdout
        try:
            _send(self._process.stdin, (function, task))
            while (message := pickle.load(self._process.stdout))[0] == "report":
                on_report(message[1])
        except (EOFError, OSError, pickle.UnpicklingError) as error:
            raise ChildProcessError(self._cause_of_death()) from error
        if message[0] == "error":
            raise message[1]
        return message[1]

    def kill(self) -> None:
        self._process.kill()

    def close(self) -> None:
        self.kill()
        self._relay.join(LAST_WORDS)
        if not self._relay.is_alive():
            with suppress(OSError), self._process:  # closes the pipes and waits
                pass

    def _pass_on_what_it_prints(self) -> None:
        assert self._process.stderr
        for line in self._process.stderr:
            text = line.decode(errors="replace").rstrip()
            self._last_line = text.strip() or self._last_line
            console.note(text)

    def _cause_of_death(self) -> str:
        status = self._process.wait()
        self._relay.join(LAST_WORDS)
        if status < 0 and -status == signal.SIGKILL:
            how = f"it was killed, as happens when memory runs out. {LESS_MEMORY}"
        elif status < 0:
            how = f"{signal.strsignal(-status)}."
        else:  # Windows reports a crash by a code that is looked up in hexadecimal
            how = f"its exit status was {status if status < 256 else hex(status)}."
        said = f' It last printed "{self._last_line}".' if self._last_line else ""
        return f"A worker process died: {how}{said} What was finished is kept for the next run."


def _send(pipe: IO[bytes], message: Any) -> None:
    pickle.dump(message, pipe, pickle.HIGHEST_PROTOCOL)
    pipe.flush()


def _take_pipes() -> tuple[IO[bytes], IO[bytes]]:
    """Move the parent's pipes away from the standard streams, which any library may touch.

    What a chapter prints must not enter the replies. And on Windows, NumPy's libraries cannot
    load while a thread is reading stdin.
    """
    requests, replies = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    with open(os.devnull, "rb") as nothing:  # noqa: PTH123
        os.dup2(nothing.fileno(), 0)
    os.dup2(2, 1)
    sys.stdout = sys.stderr
    return requests, replies


def _serve() -> None:
    requests, replies = _take_pipes()
    calls: queue.SimpleQueue[tuple[str, Any]] = queue.SimpleQueue()

    def listen() -> None:
        try:
            with suppress(EOFError, pickle.UnpicklingError):  # the parent has gone
                while True:
                    calls.put(pickle.load(requests))
        except Exception:
            traceback.print_exc()
        finally:
            os._exit(1)

    threading.Thread(target=listen, daemon=True).start()
    gc.disable()  # an import makes many objects and no garbage
    with seldom_used_deferred():
        module = import_module(f"{__package__}.{sys.argv[1]}")
    gc.freeze()
    gc.enable()
    while True:
        function, task = calls.get()
        try:
            result = getattr(module, function)(task, lambda news: _send(replies, ("report", news)))
            _send(replies, ("done", result))
            gc.collect()  # a scene is full of cycles, which hold its frames and its table
        except Exception as error:
            _send(replies, ("error", _portable(error)))


def _portable(error: Exception) -> Exception:
    """As a plain exception, which the parent can unpickle without importing its library."""
    if isinstance(error, InputError):
        return InputError(str(error))
    if isinstance(error, MemoryError):
        return ChildProcessError(f"A worker process ran out of memory. {LESS_MEMORY}")
    if isinstance(error, OSError):
        if error.errno is None:
            return OSError(str(error))
        return OSError(error.errno, error.strerror, error.filename)
    return RuntimeError("".join(traceback.format_exception(error)))


if __name__ == "__main__":
    _serve()
