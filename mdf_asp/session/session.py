"""Many questions about the same models."""

import math
import os
import queue
import time
from collections.abc import Callable, Collection, Generator, Iterator, Sequence
from typing import Any, Self, TypeVar

from mdf_asp.answer import (
    Answer,
    Counterfactual,
    Evaluation,
    Existence,
    Export,
    Frontier,
    Progress,
    Solution,
    Verification,
)
from mdf_asp.errors import InputError, MdfError, quoted
from mdf_asp.formats.source import Source
from mdf_asp.problem import Name, Problem
from mdf_asp.session import link

A = TypeVar("A", bound=Answer)

_TICK = 0.1


class Session:
    """Keeps a problem's models loaded. Each question may change `input`, the strength, `delta`,
    `fixed` and `costs` by keyword. `time_limit` is in seconds, per question.

        with Session(problem, time_limit=10) as session:
            for flips in (1, 2, 3):
                print(session.solve(flips=flips).distance)
    """

    # What stops a question as the time limit does, instead of being raised.
    stop_on: tuple[type[BaseException], ...] = ()
    _link: link.Link | None = None

    def __init__(
        self,
        problem: Problem | Source,
        *,
        encoding: str | os.PathLike[str] = "auto",
        time_limit: float | None = None,
        threads: int | None = None,
        clingo_options: Sequence[str] = (),
        progress: Callable[[Progress], None] | None = None,
    ) -> None:
        if not isinstance(problem, Problem | Source):
            raise InputError(f"expected a Problem, not {quoted(problem)}; load() reads a file")
        if not all(number is None or number > 0 for number in (threads, time_limit)):
            raise InputError("threads and the time limit must be above 0")
        self.problem, self.encoding, self.time_limit = problem, os.fspath(encoding), time_limit
        self.threads, self.clingo_options, self.progress = threads, clingo_options, progress

    def solve(self, *, n: int | None = 1, why: bool = False, **changes: Any) -> Solution:
        """Up to `n` optimal CXs; all of them if `n` is None. `why` adds each model's evidence."""
        if n is not None and n < 1:
            raise InputError("n must be 1 or more, or None for all the optima")
        return self._answer("solve", Solution(), changes, optima=n, why=why)

    def optima(self, *, why: bool = False, **changes: Any) -> Iterator[Counterfactual]:
        """Each optimal CX as it is found. Raises TimeoutError if the list is cut short."""
        answer = Solution()
        yield from self._ask("solve", answer, changes, {"optima": None, "why": why})
        if answer.status == "stopped":
            raise TimeoutError("the time limit came before the last optimal CX")

    def exists(self, **changes: Any) -> Existence:
        return self._answer("exists", Existence(), changes)

    def verify(
        self,
        candidate: Collection[Name] | None = None,
        *,
        add: Collection[Name] = (),
        remove: Collection[Name] = (),
        optimal: bool = False,
        **changes: Any,
    ) -> Verification:
        """Checks `candidate`, or else the input with `add` added and `remove` removed."""
        if candidate is not None and (len(add) or len(remove)):
            raise InputError("give a candidate, or what to add and remove, but not both")
        arguments = {"candidate": candidate, "add": add, "remove": remove, "optimal": optimal}
        return self._answer("verify", Verification(), changes, **arguments)

    def evaluate(self, **changes: Any) -> Evaluation:
        return self._answer("evaluate", Evaluation(), changes)

    def frontier(self, **changes: Any) -> Frontier:
        return self._answer("frontier", Frontier(), changes)

    def export(self, only: str | None = None, **changes: Any) -> Export:
        """One program for stock clingo, or `only` its "rules" or its "facts"."""
        if only not in (None, "rules", "facts"):
            raise InputError(f"only must be rules or facts, not {quoted(only)}")
        return self._answer("export", Export(), changes, only=only)

    def close(self) -> None:
        worker, self._link = self._link, None
        if worker:
            link.give_back(worker)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    __del__ = close

    def _answer(self, task: str, answer: A, changes: dict[str, Any], **arguments: Any) -> A:
        optima = list(self._ask(task, answer, changes, arguments))
        if isinstance(answer, Solution) and optima:
            answer.counterfactuals = optima
        return answer

    def _ask(
        self, task: str, answer: Answer, changes: dict[str, Any], arguments: dict[str, Any]
    ) -> Generator[Counterfactual, None, None]:
        """Keeps `answer` up to date, and yields the optima."""
        # The question owns the worker until it ends, so that another may be asked meanwhile.
        worker, self._link, source = self._link, None, None
        if worker and not worker.usable:
            worker.close()
            worker = None
        if worker is None:
            worker, source = link.borrow(), self.problem
        settings = self.encoding, self.threads, tuple(self.clingo_options)
        intact = False
        try:
            worker.send(link.Request(source, task, answer, arguments, changes, *settings))
            for kind, value in self._events(worker, answer):
                if kind == "optimum":
                    yield value
                elif kind == "error":
                    intact = isinstance(value, InputError) and source is None
                    raise value
                elif kind == "lost":
                    raise MdfError("the solver was killed, perhaps for lack of memory")
                else:
                    intact = True
        except self.stop_on:
            pass
        finally:
            if intact:
                self.close()
                self._link = worker
            else:
                worker.close()

    def _events(self, worker: link.Link, answer: Answer) -> Iterator[tuple[str, Any]]:
        start, phase, kind, shown = time.monotonic(), "starting", "", -_TICK
        limit = math.inf if self.time_limit is None else self.time_limit
        while kind != "done" and (seconds := time.monotonic() - start) < limit:
            if self.progress and seconds >= shown + _TICK:
                bounds = getattr(answer, "lower_bound", None), getattr(answer, "distance", None)
                self.progress(Progress(phase, seconds, *bounds))
                shown = seconds
            try:
                kind, value = worker.events.get(timeout=min(_TICK, limit - seconds))
            except queue.Empty:
                continue
            if kind == "phase":
                phase = value
            elif kind == "update":
                vars(answer).update(value)
            else:
                yield kind, value
