"""The session's side of a worker process.

The command line starts a worker before it imports anything else, so this module imports little.
"""

import atexit
import os
import signal
import sys
from _thread import start_new_thread
from collections.abc import Callable
from contextlib import suppress
from functools import cached_property
from io import BufferedReader, BufferedWriter

from mdf_asp.session.boot import GREETING, become_worker

TYPE_CHECKING = False
if TYPE_CHECKING:
    import queue

    from mdf_asp.tasks.requests import News, Request

_BOOT = """import os, sys
sys.path[:] = sys.argv[1:]
from mdf_asp.session.boot import become_worker
become_worker(os.dup(0), os.dup(1))"""

# clingo never frees a symbol, so a worker is retired after this many questions.
_LIFETIME = 200


class Link:
    """Sends requests to one worker, and queues its news. None in the queue means that it died."""

    def __init__(
        self, pid: int, requests: BufferedWriter, news: BufferedReader, wait: Callable[[], object]
    ) -> None:
        self.pid, self._requests, self._news, self._wait = pid, requests, news, wait
        self.owner, self.folder, self.uses, self._has_ended = os.getpid(), os.getcwd(), 0, False

    @classmethod
    def spawn(cls) -> "Link":
        """A fresh interpreter, so that the caller may have threads and needs no main guard."""
        import subprocess

        process = subprocess.Popen(
            [sys.executable, "-P", "-c", _BOOT, *map(os.path.abspath, sys.path)],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=None if os.environ.get("MDF_ASP_DEBUG") else subprocess.DEVNULL,
            start_new_session=True,  # Ctrl-C is the session's to handle
        )
        assert isinstance(process.stdin, BufferedWriter)
        assert isinstance(process.stdout, BufferedReader)
        return cls(process.pid, process.stdin, process.stdout, process.wait)

    @classmethod
    def fork(cls) -> "Link":
        """For a process that has just started. The worker starts sooner, and can read the files
        that the shell piped in."""
        (from_session, to_worker), (from_worker, to_session) = os.pipe(), os.pipe()
        if (pid := os.fork()) == 0:
            os.setsid()
            os.close(to_worker)
            os.close(from_worker)
            become_worker(from_session, to_session)
        os.close(from_session)
        os.close(to_session)
        return cls(pid, open(to_worker, "wb"), open(from_worker, "rb"), lambda: os.waitpid(pid, 0))

    @property
    def usable(self) -> bool:
        ours = self.owner == os.getpid() and self.folder == os.getcwd()
        return ours and self.uses < _LIFETIME and not self._has_ended

    @cached_property
    def news(self) -> "queue.Queue[News | None]":
        import queue

        news: queue.Queue[News | None] = queue.Queue(64)  # so that a listing waits for its reader
        start_new_thread(self._receive, (news,))
        return news

    def send(self, request: "Request") -> None:
        """Does not wait, so that a time limit covers a slow transfer too."""
        import pickle

        message = pickle.dumps(request)
        self.uses += 1
        start_new_thread(self._write, (message,))

    def forget(self) -> None:
        """Has an idle worker free its models."""
        if self.uses and self.owner == os.getpid():
            self._write(b"")

    def kill(self) -> None:
        if self.owner == os.getpid():
            with suppress(OSError):
                os.kill(self.pid, getattr(signal, "SIGKILL", signal.SIGTERM))
            with suppress(OSError, AttributeError):
                os.killpg(self.pid, signal.SIGKILL)

    def close(self) -> None:
        if self.owner != os.getpid():
            return
        self.kill()
        with suppress(ChildProcessError):  # the caller may have told the system to reap children
            self._wait()
        with suppress(OSError):
            self._requests.close()
        self.news.maxsize = 0  # lets the reader run to the end
        if not self.news.empty():
            self.news.get()

    def _write(self, message: bytes) -> None:
        with suppress(OSError, ValueError):  # the reader reports the worker's end
            self._requests.write(len(message).to_bytes(8) + message)
            self._requests.flush()

    def _receive(self, news: "queue.Queue[News | None]") -> None:
        import pickle

        with self._news, suppress(EOFError, OSError, pickle.UnpicklingError):
            next((line for line in self._news if line.endswith(GREETING)), None)
            while True:
                news.put(pickle.load(self._news))
        self._has_ended = True
        news.put(None)


_idle: list[Link] = []


def borrow() -> Link:
    """The idle worker if there is one, which saves its start-up."""
    with suppress(IndexError):
        while not (link := _idle.pop()).usable:
            link.close()
        return link
    return Link.spawn()


def give_back(link: Link) -> None:
    if _idle:
        link.close()
    else:
        link.forget()
        _idle.append(link)


def kill_idle() -> None:
    """Like `close_idle`, for a process that is about to end and need not wait."""
    while _idle:
        _idle.pop().kill()


@atexit.register
def close_idle() -> None:
    while _idle:
        _idle.pop().close()
