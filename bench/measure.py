"""Timing of whole processes, and the rows that benchmarks report."""

import subprocess
import tempfile
import threading
import time
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

import psutil

SAMPLE_SECONDS = 0.05


class Row(NamedTuple):
    work: str
    ratio: float
    target: str
    met: bool
    detail: str


class Run(NamedTuple):
    seconds: float
    peak_mb: float
    """The largest sum of resident memory over the process and its descendants."""


def timed(argv: Sequence[str | Path], status: int = 0, **options: Any) -> Run:
    peaks, finished = [0], threading.Event()

    def watch_memory() -> None:
        while not finished.wait(SAMPLE_SECONDS):
            with suppress(psutil.Error):
                family = [process, *process.children(recursive=True)]
                peaks.append(sum(member.memory_info().rss for member in family))

    with tempfile.TemporaryFile() as output:
        start = time.perf_counter()
        child = subprocess.Popen(argv, stdout=output, stderr=subprocess.STDOUT, **options)
        process = psutil.Process(child.pid)
        threading.Thread(target=watch_memory).start()
        try:
            child.wait()
        finally:
            finished.set()
        seconds = time.perf_counter() - start
        if child.returncode != status:
            output.seek(0)
            raise RuntimeError(f"{argv} ended with {child.returncode}:\n{output.read().decode()}")
    return Run(seconds, max(peaks) / 1e6)
