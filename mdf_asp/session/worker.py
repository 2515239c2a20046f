"""The worker's side: holds one problem's models, and answers questions about them."""

import gc
import os
import pickle
import queue
import signal
import sys
import threading
import time
from dataclasses import replace

from mdf_asp.core.errors import InputError, MdfError
from mdf_asp.core.problem import Problem, Source
from mdf_asp.formats.encodings import read_encoding
from mdf_asp.formats.problem_file import read_problem
from mdf_asp.models.assembly import assemble
from mdf_asp.models.mdf import Mdf, rows_of
from mdf_asp.search.methods import portfolio_of
from mdf_asp.tasks.requests import Done, News, Phase, Request
from mdf_asp.tasks.tasks import Tasks


class Worker:
    def __init__(self, news: int) -> None:
        self._news = open(news, "wb")  # noqa: SIM115  (it stays open for the life of the process)
        self._loaded: tuple[Problem, Mdf] | None = None
        if hasattr(os, "register_at_fork"):
            # The session must see the end of this pipe when the worker dies, even if a search
            # lives.
            os.register_at_fork(after_in_child=lambda: os.dup2(1, news))

    def serve(self, message: bytes) -> None:
        """An empty message asks the worker to free its models."""
        if not message:
            self._loaded = None
            gc.collect()
            return
        try:
            self._answer(_unpickled(message))
            self._post(Done())
        except MdfError as error:
            self._post(Done(error))
        except MemoryError:
            self._loaded = None
            self._post(Done(MdfError("out of memory")))
        except Exception as error:
            sys.excepthook(*sys.exc_info())  # shown only under MDF_ASP_DEBUG
            self._post(Done(MdfError(f"internal error; please report it: {error!r}")))

    def _post(self, news: News) -> None:
        self._news.write(pickle.dumps(news))
        self._news.flush()

    def _answer(self, request: Request) -> None:
        start, encoding = time.perf_counter(), read_encoding(request.encoding)
        portfolio = portfolio_of(encoding, request.threads, request.clingo_options)
        if request.source is not None:
            self._loaded = None
            self._post(Phase("reading"))
            self._loaded = _load(request.source)
        assert self._loaded
        problem, mdf = self._loaded
        problem = problem.asking(**request.changes)
        if request.row is not None:
            mdf, problem = rows_of(mdf).about(problem, request.row)
        tasks = Tasks(problem, mdf, portfolio, self._post)
        tasks.stats["read_seconds"] = time.perf_counter() - start
        tasks.run(request.task)
        tasks.measure(total_seconds=time.perf_counter() - start)


def _load(source: Problem | Source) -> tuple[Problem, Mdf]:
    """Only the MDF keeps the models, so that what it does not need of them is freed."""
    problem = source if isinstance(source, Problem) else read_problem(source)
    return replace(problem, models=(), data=None), assemble(problem)


def _unpickled(message: bytes) -> Request:
    try:
        return pickle.loads(message)
    except (AttributeError, ImportError) as error:
        cause = "the problem holds an object whose class only your script knows"
        raise InputError(f"{cause}; pass plain values ({error})") from None


def _listen(requests: int, messages: "queue.SimpleQueue[bytes]") -> None:
    """The end of the input means that the session is gone, however it went."""
    try:
        with open(requests, "rb") as pipe:
            while length := pipe.read(8):
                messages.put(pipe.read(int.from_bytes(length)))
    finally:
        if hasattr(os, "killpg"):
            os.killpg(0, signal.SIGKILL)
        os._exit(1)


def main(requests: int, news: int) -> None:
    sys.setrecursionlimit(100_000)  # counting completions branches once per uncertain argument
    worker, messages = Worker(news), queue.SimpleQueue[bytes]()
    gc.freeze()
    threading.Thread(target=_listen, args=[requests, messages], daemon=True).start()
    while True:
        worker.serve(messages.get())
