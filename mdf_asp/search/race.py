"""Runs searches side by side in forked processes, and merges what they find.

A process can be killed in the middle of grounding, and takes clingo's symbols with it. Where the
searches outnumber the cores, they take turns.
"""

import os
import pickle
import select
import signal
import time
import warnings
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from typing import Generic, NoReturn, TypeVar

from mdf_asp.core.errors import MdfError
from mdf_asp.search.board import Board, Chart, Event, Measured

B = TypeVar("B", Board, Chart)

_HEAD_START = 0.02  # most questions are answered before a second search would have helped
_FIRST_TURN = 1.0  # seconds, for the searches that the structure of the problem put first
_TURN = 0.25
_LAST_WORD = 0.03  # how long to wait for the winner's figures

_killed: list[int] = []


def race(searches: Sequence[Callable[[B], None]], board: B, cores: int) -> None:
    """Returns once the board is done. A search may give up, but the last to remain must not."""
    if cores > 1 and len(searches) > 1 and hasattr(os, "fork"):
        while _killed:
            os.waitpid(_killed.pop(), 0)
        _Race(searches, board, cores).run()
    # With one core, or where no process could be forked, each search runs until it gives up.
    for search in searches:
        if not board.done:
            search(board)


class _Runner:
    """One search in a process of its own. It sends each event as a length and a pickle."""

    def __init__(self, search: Callable[[B], None], board: B) -> None:
        self.pipe, writer = os.pipe()
        try:
            with warnings.catch_warnings():
                # The worker's other thread sits in a read, and holds no lock that a search takes.
                warnings.simplefilter("ignore", DeprecationWarning)
                self.pid = os.fork()
            if self.pid == 0:
                _run(search, board, writer)
        except OSError:
            os.close(self.pipe)
            raise
        finally:
            os.close(writer)
        os.set_blocking(self.pipe, False)
        self._received = b""

    def fileno(self) -> int:
        return self.pipe

    def events(self) -> Iterator[Event | BaseException | None]:
        """Those that have arrived whole. None says that the search has ended by itself."""
        if not (chunk := os.read(self.pipe, 2**20)):
            yield MdfError("the solver was killed, perhaps for lack of memory")
        data, start = self._received + chunk, 0
        while (end := start + 8 + int.from_bytes(data[start : start + 8])) <= len(data):
            yield pickle.loads(data[start + 8 : end])
            start = end
        self._received = data[start:]

    def end(self) -> None:
        os.kill(self.pid, signal.SIGKILL)
        # Freeing its memory takes a while, and the answer need not wait for that.
        _killed.append(self.pid)
        os.close(self.pipe)


def _run(search: Callable[[B], None], board: B, writer: int) -> NoReturn:
    with open(writer, "wb") as pipe:

        def send(event: object) -> None:
            message = pickle.dumps(event)
            pipe.write(len(message).to_bytes(8) + message)
            pipe.flush()

        try:
            board.watch = send
            search(board)
            send(None)
        except BaseException as error:
            send(error)
        finally:
            os._exit(0)


class _Race(Generic[B]):
    """The first search keeps its core. The others queue for the remaining ones."""

    def __init__(self, searches: Sequence[Callable[[B], None]], board: B, cores: int) -> None:
        self.board: B = board
        self.cores, self.running = cores, list[_Runner]()
        self.queue: deque[Callable[[B], None] | _Runner] = deque(searches)
        self.has_figures = False
        board.share()

    def run(self) -> None:
        next_start, next_turn = 0.0, time.monotonic() + _FIRST_TURN
        try:
            while not self.board.done and (self.running or self.queue):
                now, has_room = time.monotonic(), len(self.running) < self.cores
                if self.queue and has_room and (now >= next_start or not self.running):
                    self._resume()
                    next_start = now + _HEAD_START
                elif self.queue and not has_room and now >= next_turn:
                    self._pause(self.running[1])
                    self._resume()
                    next_turn = now + _TURN
                else:
                    due = next_start if has_room else next_turn
                    self._listen(due - now if self.queue else None)
        finally:
            for runner in *self.running, *self.queue:
                if isinstance(runner, _Runner):
                    runner.end()

    def _resume(self) -> None:
        waiting = self.queue.popleft()
        if isinstance(waiting, _Runner):
            os.kill(waiting.pid, signal.SIGCONT)
            self.running.append(waiting)
        else:
            with suppress(OSError):
                self.running.append(_Runner(waiting, self.board))

    def _pause(self, runner: _Runner) -> None:
        os.kill(runner.pid, signal.SIGSTOP)
        self.running.remove(runner)
        self.queue.append(runner)

    def _listen(self, seconds: float | None) -> None:
        for runner in select.select(self.running, [], [], seconds)[0]:
            self._relay(runner)
            if self.board.done:
                return self._await_figures(runner)

    def _relay(self, runner: _Runner) -> None:
        for event in runner.events():
            if not (event is None or isinstance(event, BaseException)):
                self.has_figures = isinstance(event, Measured)
                if self.has_figures or not self.board.done:
                    self.board.post(event)
                continue
            runner.end()
            self.running.remove(runner)
            # A search that ran out of memory leaves the others in the race.
            is_fatal = not (isinstance(event, MemoryError) or type(event) is MdfError)
            if event and not self.board.done and (is_fatal or not (self.running or self.queue)):
                raise event
            return

    def _await_figures(self, winner: _Runner) -> None:
        """The winner measures itself just after it has answered."""
        deadline = time.monotonic() + _LAST_WORD
        while winner in self.running and not self.has_figures:
            if not select.select([winner], [], [], max(0, deadline - time.monotonic()))[0]:
                return
            self._relay(winner)
