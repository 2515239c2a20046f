"""Runs one command under limits of time and memory, and leaves none of its processes behind."""

import os
import signal
import subprocess
import threading
import time
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import suppress
from tempfile import TemporaryFile
from typing import Any, Literal, NamedTuple

from mdf_asp.core.errors import optional

# A short run is sampled more often, or its figures would be mostly error.
_FIRST_POLL, _POLL = 0.02, 0.05

Ending = int | Literal["timeout", "memout"]


class Outcome(NamedTuple):
    """`ending` is the exit code, or the limit at which the command was killed."""

    ending: Ending
    output: bytes
    errors: bytes
    seconds: float
    megabytes: float  # the peak of resident memory, over all its processes
    cpu_seconds: float


def watch(
    command: Sequence[str],
    seconds: float,
    megabytes: int | None = None,
    cancelled: threading.Event | None = None,
) -> Outcome:
    optional("psutil", "bench")  # the import must not count as the command's time
    # A pipe would stay open for as long as any child that the command left behind.
    with TemporaryFile() as output, TemporaryFile() as errors, ThreadPoolExecutor(1) as waiter:
        start = time.perf_counter()
        process = subprocess.Popen(
            command, stdin=subprocess.DEVNULL, stdout=output, stderr=errors, start_new_session=True
        )
        tree, ended = _Tree(process.pid), waiter.submit(_await, process)
        exceeded: Ending | None = None
        try:
            tree.limit_cpu(seconds)
            while not exceeded:
                elapsed = time.perf_counter() - start
                if wait([ended], min(_POLL, max(_FIRST_POLL, elapsed / 10))).done:
                    break
                tree.sample()
                if megabytes and tree.megabytes > megabytes:
                    exceeded = "memout"
                elif time.perf_counter() - start > seconds or (cancelled and cancelled.is_set()):
                    exceeded = "timeout"
        finally:
            tree.kill()
        end, cpu_seconds = ended.result()
        figures = end - start, tree.megabytes, max(cpu_seconds, tree.cpu_seconds)
        if exceeded:
            return Outcome(exceeded, b"", b"", *figures)
        output.seek(0)
        errors.seek(0)
        return Outcome(process.returncode, output.read(), errors.read(), *figures)


def _await(process: "subprocess.Popen[bytes]") -> tuple[float, float]:
    """When it ended, and the CPU time of itself and of the children that it waited for."""
    if not hasattr(os, "wait4"):
        process.wait()
        return time.perf_counter(), 0.0
    _, status, usage = os.wait4(process.pid, 0)
    process.returncode = os.waitstatus_to_exitcode(status)
    return time.perf_counter(), usage.ru_utime + usage.ru_stime


class _Tree:
    """A process and its descendants. Only samples see the children that nobody waits for."""

    def __init__(self, pid: int) -> None:
        self.psutil = optional("psutil", "bench")
        self.root = self.psutil.Process(pid)
        self.members: set[Any] = {self.root}
        self.megabytes = self.cpu_seconds = self._next_search = 0.0

    def limit_cpu(self, seconds: float) -> None:
        """Ends a solver that outlives a killed campaign."""
        if hasattr(self.root, "rlimit"):
            most = min(int(seconds * (os.cpu_count() or 1)) + 5, 2**31)
            with suppress(self.psutil.Error):
                self.root.rlimit(self.psutil.RLIMIT_CPU, (most, most))

    def sample(self) -> None:
        # Looking for children reads every process of the machine, which would slow a short run.
        if (now := time.perf_counter()) >= self._next_search:
            self._next_search = now + _POLL
            with suppress(self.psutil.Error):
                self.members.update(self.root.children(recursive=True))
        resident = cpu_seconds = 0.0
        for member in list(self.members):
            try:
                resident += member.memory_info().rss
                cpu_seconds += sum(member.cpu_times()[:4])
            except self.psutil.Error:
                self.members.discard(member)
        self.megabytes = max(self.megabytes, resident / 2**20)
        self.cpu_seconds = max(self.cpu_seconds, cpu_seconds)

    def kill(self) -> None:
        with suppress(OSError, AttributeError):
            os.killpg(self.root.pid, signal.SIGKILL)
        for member in self.members:
            with suppress(self.psutil.Error):
                member.kill()
