"""The session's side of a worker process."""

import atexit
import contextlib
import os
import pickle
import queue
import signal
import subprocess
import sys
import threading
from typing import TYPE_CHECKING, Any, NamedTuple

if TYPE_CHECKING:
    from mdf_asp.answer import Answer
    from mdf_asp.formats.source import Source
    from mdf_asp.problem import Problem

# Frequent garbage collection would slow the imports, and finds little among arrays.
_BOOT = """import gc, sys
gc.set_threshold(200_000)
sys.path[:] = sys.argv[1:]
from mdf_asp.session.worker import main
main()"""

# clingo never frees a symbol, so a worker is retired after this many problems.
_LIFETIME = 200


class Request(NamedTuple):
    source: "Problem | Source | None"  # None: the models that the worker holds
    task: str
    answer: "Answer"
    arguments: dict[str, Any]
    changes: dict[str, Any]
    encoding: str
    threads: int | None
    clingo_options: tuple[str, ...]


class Link:
    """A fresh interpreter, not a fork, so the caller may have threads and needs no main guard."""

    def __init__(self) -> None:
        self.owner, self.folder, self.uses = os.getpid(), os.getcwd(), 0
        self.process = subprocess.Popen(
            [sys.executable, "-P", "-c", _BOOT, *map(os.path.abspath, sys.path)],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=None if os.environ.get("MDF_ASP_DEBUG") else subprocess.DEVNULL,
            env={**os.environ, "OPENBLAS_NUM_THREADS": "1"},  # its threads only slow the start
            start_new_session=True,  # Ctrl-C is the session's to handle
        )
        # Bounded, so that a listing waits for its reader.
        self.events: queue.Queue[tuple[str, Any]] = queue.Queue(64)
        threading.Thread(target=self._receive, daemon=True).start()

    @property
    def usable(self) -> bool:
        ours = self.owner == os.getpid() and self.folder == os.getcwd()
        return ours and self.uses < _LIFETIME and self.process.poll() is None

    def send(self, request: Request) -> None:
        """Does not wait, so that a time limit covers a slow transfer too."""
        self.uses += 1
        threading.Thread(target=self._write, args=[pickle.dumps(request)], daemon=True).start()

    def forget(self) -> None:
        """Has an idle worker free its models."""
        if self.uses and self.owner == os.getpid():
            self._write(pickle.dumps(None))

    def _write(self, message: bytes) -> None:
        assert self.process.stdin
        with contextlib.suppress(OSError, ValueError):  # the reader reports the worker's end
            self.process.stdin.write(message)
            self.process.stdin.flush()

    def _receive(self) -> None:
        assert self.process.stdout
        with self.process.stdout, contextlib.suppress(EOFError, OSError, pickle.UnpicklingError):
            while True:
                self.events.put(pickle.load(self.process.stdout))
        self.events.put(("lost", None))

    def close(self) -> None:
        if self.owner != os.getpid():
            return
        with contextlib.suppress(OSError):
            if hasattr(os, "killpg"):
                os.killpg(self.process.pid, signal.SIGKILL)
            self.process.kill()
        self.process.wait()
        with contextlib.suppress(OSError):
            assert self.process.stdin
            self.process.stdin.close()
        self.events.maxsize = 0  # lets the reader run to the end
        with contextlib.suppress(queue.Empty):
            self.events.get_nowait()


_idle: list[Link] = []


def borrow() -> Link:
    """The idle worker if there is one, which saves its start-up."""
    with contextlib.suppress(IndexError):
        while not (link := _idle.pop()).usable:
            link.close()
        return link
    return Link()


def give_back(link: Link) -> None:
    if _idle:
        link.close()
    else:
        link.forget()
        _idle.append(link)


@atexit.register
def close_idle() -> None:
    while _idle:
        _idle.pop().close()
