"""Runs one command under limits of time and memory, and leaves none of its processes behind."""

import os
import signal
import subprocess
import threading
import time
from collections.abc import Sequence
from contextlib import suppress
from typing import Any, Literal, NamedTuple

from mdf_asp.core.errors import optional

_POLL = 0.05


class Outcome(NamedTuple):
    """`ending` is the exit code, or the limit at which the command was killed."""

    ending: int | Literal["timeout", "memout"]
    output: bytes
    errors: bytes
    seconds: float
    megabytes: float  # the peak of resident memory, over all its processes


def watch(
    command: Sequence[str],
    seconds: float,
    megabytes: int | None = None,
    cancelled: threading.Event | None = None,
) -> Outcome:
    psutil, start = optional("psutil", "bench"), time.perf_counter()
    pipes: Any = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen(command, start_new_session=True, **pipes) as process:
        root, tree, peak = psutil.Process(process.pid), set[Any](), 0.0
        if hasattr(root, "rlimit"):  # ends a solver that outlives a killed campaign
            with suppress(psutil.Error):
                cpu_seconds = min(int(seconds * (os.cpu_count() or 1)) + 5, 2**31)
                root.rlimit(psutil.RLIMIT_CPU, (cpu_seconds, cpu_seconds))
        try:
            while True:
                with suppress(subprocess.TimeoutExpired):
                    output, errors = process.communicate(timeout=_POLL)
                    elapsed = time.perf_counter() - start
                    return Outcome(process.returncode, output, errors, elapsed, peak)
                with suppress(psutil.Error):
                    tree.update(alive := [root, *root.children(recursive=True)])
                    peak = max(peak, sum(member.memory_info().rss for member in alive) / 2**20)
                elapsed = time.perf_counter() - start
                if megabytes and peak > megabytes:
                    return Outcome("memout", b"", b"", elapsed, peak)
                if elapsed > seconds or (cancelled and cancelled.is_set()):
                    return Outcome("timeout", b"", b"", elapsed, peak)
        finally:
            with suppress(OSError, AttributeError):
                os.killpg(process.pid, signal.SIGKILL)
            for member in tree:
                with suppress(psutil.Error):
                    member.kill()
