"""Runs searches side by side in forked processes, and merges what they find.

A process can be killed in the middle of grounding, and takes clingo's symbols with it.
"""

import contextlib
import os
import signal
import time
import warnings
from collections.abc import Callable, Sequence
from multiprocessing.connection import Connection, Pipe, wait
from typing import TypeVar, cast

from mdf_asp.core.errors import MdfError
from mdf_asp.search.board import Board, Chart, Measured

B = TypeVar("B", Board, Chart)

# Most questions are answered before a second search would have helped.
_HEAD_START = 0.05
_LAST_WORD = 0.03  # how long to wait for the winner's figures

_killed: list[int] = []


def race(searches: Sequence[Callable[[B], None]], board: B) -> None:
    """Returns once the board is done. Where no process can be forked, the first runs alone."""
    if len(searches) == 1 or not hasattr(os, "fork"):
        return searches[0](board)
    while _killed:
        os.waitpid(_killed.pop(), 0)
    waiting, running, next_start = list(searches), dict[Connection, int](), 0.0
    try:
        while not board.done:
            if waiting and time.monotonic() >= next_start:
                try:
                    running.update([_start(waiting.pop(0), board)])
                except OSError:
                    if not running:
                        return searches[0](board)
                next_start = time.monotonic() + _HEAD_START
            for ready in wait(list(running), _HEAD_START if waiting else None):
                _relay(cast(Connection, ready), board, running, bool(waiting))
    finally:
        for connection in list(running):
            _end(connection, running)


def _relay(pipe: Connection, board: B, running: dict[Connection, int], more: bool) -> None:
    try:
        event = pipe.recv()
    except EOFError:
        event = MdfError("the solver was killed, perhaps for lack of memory")
    if board.done:
        return
    if not isinstance(event, BaseException):
        board.post(event)
        if board.done:
            _last_figures(pipe, board)
        return
    # A search that ran out of memory leaves the others in the race.
    _end(pipe, running)
    exhausted = isinstance(event, MemoryError) or type(event) is MdfError
    if not (exhausted and (running or more)):
        raise event


def _last_figures(pipe: Connection, board: B) -> None:
    """The winner measures itself just after it has answered."""
    deadline = time.monotonic() + _LAST_WORD
    with contextlib.suppress(EOFError):
        while (left := deadline - time.monotonic()) > 0 and pipe.poll(left):
            if isinstance(event := pipe.recv(), Measured):
                return board.post(event)


def _start(search: Callable[[B], None], board: B) -> tuple[Connection, int]:
    reader, writer = Pipe(duplex=False)
    with warnings.catch_warnings():
        # The worker's only other thread sits in a read, and holds no lock that a search takes.
        warnings.simplefilter("ignore", DeprecationWarning)
        pid = os.fork()
    if pid == 0:
        try:
            board.watch = writer.send
            search(board)
        except BaseException as error:
            writer.send(error)
        finally:
            os._exit(0)
    writer.close()
    return reader, pid


def _end(pipe: Connection, running: dict[Connection, int]) -> None:
    pid = running.pop(pipe)
    os.kill(pid, signal.SIGKILL)
    # Freeing its memory takes a while, and the answer need not wait for that.
    _killed.append(pid)
    pipe.close()
