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
from typing import Any

import mdf_asp.formats.problem_file  # noqa: F401  (imported while the session is still starting)
from mdf_asp.errors import MdfError
from mdf_asp.models.family import Mdf
from mdf_asp.problem import Problem
from mdf_asp.session.link import Request
from mdf_asp.solver.methods import methods_of
from mdf_asp.tasks import Tasks


class Worker:
    def __init__(self) -> None:
        self.loaded: tuple[Problem, Mdf] | None = None

    def post(self, kind: str, value: Any = None) -> None:
        sys.stdout.buffer.write(pickle.dumps((kind, value)))
        sys.stdout.buffer.flush()

    def answer(self, request: Request) -> None:
        start, answer = time.perf_counter(), request.answer
        methods = methods_of(request.encoding, request.threads, request.clingo_options)
        if request.source is not None:
            self.loaded = None
            self.post("phase", "reading")
            source = request.source
            problem = source if isinstance(source, Problem) else source.load()
            self.loaded = replace(problem, models=()), problem.mdf()
            del source, problem
        assert self.loaded
        read = time.perf_counter()
        problem, mdf = self.loaded
        tasks = Tasks(problem.asking(**request.changes), mdf, methods, answer, self.post)
        answer.stats = {
            "read_seconds": read - start,
            "evaluate_seconds": time.perf_counter() - read,
        }
        getattr(tasks, request.task)(**request.arguments)
        answer.stats["total_seconds"] = time.perf_counter() - start
        self.post("update", vars(answer))

    def serve(self, requests: "queue.SimpleQueue[Request | None]") -> None:
        while True:
            try:
                if request := requests.get():
                    self.answer(request)
                    self.post("done")
                else:
                    self.loaded = None
                    gc.collect()
            except MdfError as error:
                self.post("error", error)
            except MemoryError:
                self.loaded = None
                self.post("error", MdfError("out of memory"))
            except Exception as error:
                self.post("error", MdfError(f"internal error; please report it: {error!r}"))
                if os.environ.get("MDF_ASP_DEBUG"):
                    raise


def _listen(requests: "queue.SimpleQueue[Request | None]") -> None:
    """The end of the input means that the session is gone, however it went."""
    try:
        while True:
            requests.put(pickle.load(sys.stdin.buffer))
    finally:
        if hasattr(os, "killpg"):
            os.killpg(0, signal.SIGKILL)
        os._exit(1)


def main() -> None:
    sys.setrecursionlimit(100_000)  # counting completions branches once per uncertain argument
    requests: queue.SimpleQueue[Request | None] = queue.SimpleQueue()
    gc.freeze()
    threading.Thread(target=_listen, args=[requests], daemon=True).start()
    try:
        Worker().serve(requests)
    except BrokenPipeError:
        os._exit(1)
