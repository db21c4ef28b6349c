"""Timing of whole processes, and the rows that benchmarks report."""

import subprocess
import tempfile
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


def timed(argv: Sequence[str | Path], **options: Any) -> Run:
    with tempfile.TemporaryFile() as output:
        expected = options.pop("status", 0)
        start = time.perf_counter()
        process = psutil.Popen(argv, stdout=output, stderr=subprocess.STDOUT, **options)
        peak = 0
        while True:
            with suppress(psutil.Error):
                family = [process, *process.children(recursive=True)]
                peak = max(peak, sum(member.memory_info().rss for member in family))
            with suppress(psutil.TimeoutExpired):
                status = process.wait(SAMPLE_SECONDS)
                break
        seconds = time.perf_counter() - start
        if status != expected:
            output.seek(0)
            raise RuntimeError(f"{argv} ended with {status}:\n{output.read().decode()}")
    return Run(seconds, peak / 1e6)
