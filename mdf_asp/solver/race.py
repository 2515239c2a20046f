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
from typing import Any, NoReturn, TypeVar, cast

from mdf_asp.errors import MdfError
from mdf_asp.solver.board import Board, Chart

B = TypeVar("B", Board, Chart)

# Most questions are answered before a second lane would have helped.
_HEAD_START = 0.05
_LAST_WORD = 0.03  # how long to wait for the winner's figures

_killed: list[int] = []


def race(lanes: Sequence[Callable[[B], None]], board: B) -> None:
    """Returns once the board is done."""
    if len(lanes) == 1 or not hasattr(os, "fork"):
        return lanes[0](board)
    while _killed:
        os.waitpid(_killed.pop(), 0)
    waiting, running, next_start = list(lanes), dict[Connection, int](), 0.0
    try:
        while not board.done:
            if waiting and time.monotonic() >= next_start:
                running.update([_start(waiting.pop(0), board)])
                next_start = time.monotonic() + _HEAD_START
            for ready in wait(list(running), _HEAD_START if waiting else None):
                _relay(cast(Connection, ready), board, running, bool(waiting))
    finally:
        for connection in list(running):
            _end(connection, running)


def _relay(pipe: Connection, board: B, running: dict[Connection, int], more: bool) -> None:
    try:
        post, *arguments = pipe.recv()
    except EOFError:
        post, arguments = "error", [MdfError("the solver was killed, perhaps for lack of memory")]
    if board.done:
        return
    if post != "error":
        getattr(board, post)(*arguments)
        if board.done:
            _last_figures(pipe, board)
        return
    # A lane that ran out of memory leaves the others in the race.
    _end(pipe, running)
    exhausted = isinstance(arguments[0], MemoryError) or type(arguments[0]) is MdfError
    if not (exhausted and (running or more)):
        raise arguments[0]


def _last_figures(pipe: Connection, board: B) -> None:
    """The winner measures itself just after it has answered."""
    deadline = time.monotonic() + _LAST_WORD
    with contextlib.suppress(EOFError):
        while (left := deadline - time.monotonic()) > 0 and pipe.poll(left):
            post, *arguments = pipe.recv()
            if post == "measured":
                return board.measured(*arguments)


def _start(lane: Callable[[B], None], board: B) -> tuple[Connection, int]:
    reader, writer = Pipe(duplex=False)
    with warnings.catch_warnings():
        # The worker's only other thread sits in a read, and holds no lock that a lane takes.
        warnings.simplefilter("ignore", DeprecationWarning)
        pid = os.fork()
    if pid == 0:
        _run(lane, board, writer)
    writer.close()
    return reader, pid


def _run(lane: Callable[[B], None], board: B, writer: Connection) -> NoReturn:
    def post(*message: Any) -> None:
        writer.send(message)

    try:
        os.close(1)  # the session must see the end of this pipe when the worker dies
        board.watch = post
        lane(board)
    except BaseException as error:
        post("error", error)
    finally:
        os._exit(0)


def _end(pipe: Connection, running: dict[Connection, int]) -> None:
    pid = running.pop(pipe)
    os.kill(pid, signal.SIGKILL)
    # Freeing its memory takes a while, and the answer need not wait for that.
    _killed.append(pid)
    pipe.close()
