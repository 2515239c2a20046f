"""Many questions about the same models."""

import copy
import math
import os
import pickle
import queue
import time
from collections.abc import Callable, Collection, Generator, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any, Self, TypeVar

from mdf_asp.core.answer import (
    Answer,
    Evaluation,
    Existence,
    Export,
    Frontier,
    Loaded,
    Progress,
    Solution,
    Verification,
)
from mdf_asp.core.counterfactual import Counterfactual
from mdf_asp.core.errors import InputError, MdfError, optional, quoted
from mdf_asp.core.plain import plain
from mdf_asp.core.problem import Candidate, Name, Problem, Source, plain_changes
from mdf_asp.session import link
from mdf_asp.session.rows import CSV_FIELDS, Asker, Row, frame_rows, in_parallel, solve_row, summary
from mdf_asp.tasks.requests import (
    ChartFrontier,
    Done,
    Evaluate,
    Exists,
    ExportProgram,
    Listed,
    Load,
    News,
    Phase,
    Request,
    Solve,
    Task,
    Update,
    Verify,
)

A = TypeVar("A", bound=Answer)

_TICK = 0.1


class Session:
    """Keeps a problem's models loaded. By keyword, each question may replace `input`, the strength,
    `delta` and `max_changes`, add to `fixed`, `costs` and `constraints`, or `free` what is fixed.
    `time_limit` is in seconds, per question.

        with Session(problem, time_limit=10) as session:
            for flips in (1, 2, 3):
                print(session.solve(flips=flips).distance)
    """

    # What stops a question as the time limit does, instead of being raised.
    stop_on: tuple[type[BaseException], ...] = ()
    _link: link.Link | None = None
    _loaded: Loaded | None = None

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
        time_limit, threads, options = plain(time_limit), plain(threads), plain(clingo_options)
        if not (time_limit is None or (isinstance(time_limit, int | float) and time_limit > 0)):
            raise InputError(f"the time limit must be above 0 seconds, not {quoted(time_limit)}")
        self.problem, self.time_limit, self.progress = problem, time_limit, progress
        self.encoding, self.threads = str(plain(encoding)), _positive("threads", threads)
        self.clingo_options = options.split() if isinstance(options, str) else options

    def solve(
        self,
        *,
        n: int | None = 1,
        why: bool = False,
        alternatives: int | None = None,
        **changes: Any,
    ) -> Solution:
        """Up to `n` optimal CXs; all of them if `n` is None. `why` adds each model's evidence.

        `alternatives` asks instead for so many different ways out, by distance.
        """
        if alternatives is not None and n != 1:
            raise InputError("give n or alternatives, not both")
        answer, task = (
            Solution(),
            Solve(_positive("n", n), bool(why), _positive("alternatives", alternatives)),
        )
        if optima := list(self.ask(task, answer, changes)):
            answer.counterfactuals = optima
        return answer

    def optima(self, *, why: bool = False, **changes: Any) -> Iterator[Counterfactual]:
        """Each optimal CX as it is found. Raises TimeoutError if the list is cut short."""
        answer = Solution()
        yield from self.ask(Solve(None, bool(why)), answer, changes)
        if answer.status == "stopped":
            raise TimeoutError("the time limit came before the last optimal CX")

    def solve_each(self, frame: Any, *, jobs: int = 2, **changes: Any) -> Any:
        """A data frame with the answer for each row of this one, under the same index. Its column
        `answer` has the whole `Solution`. The time limit holds for each row."""
        pandas, changes = optional("pandas", "trained"), plain_changes(changes)

        def answer(own: Asker, row: Row) -> dict[str, Any]:
            solution = solve_row(own, row, Solve(), changes)
            return summary(row[0], solution) | {"answer": solution}

        rows = frame_rows(frame, self.load().id_column)
        answers = list(in_parallel(self, answer, rows, _positive("jobs", jobs) or 1))
        return pandas.DataFrame(answers, frame.index, [*CSV_FIELDS, "answer"])

    def load(self) -> Loaded:
        """Has the worker read the models, unless it holds them. The time limit does not apply."""
        if not (self._link and self._link.usable and self._loaded):
            time_limit, self.time_limit = self.time_limit, None
            try:
                self._loaded = self._answer(Load(), Loaded(), {})
            finally:
                self.time_limit = time_limit
        return self._loaded

    def twin(self, progress: Callable[[Progress], None], threads: int) -> "Session":
        """Another session on the same problem, which takes over this one's worker."""
        twin = copy.copy(self)
        twin.progress, twin.threads, self._link = progress, threads, None
        return twin

    def exists(self, **changes: Any) -> Existence:
        return self._answer(Exists(), Existence(), changes)

    def verify(
        self,
        candidate: Collection[Name] | None = None,
        *,
        add: Collection[Name] = (),
        remove: Collection[Name] = (),
        optimal: bool = False,
        why: bool = False,
        **changes: Any,
    ) -> Verification:
        """Checks `candidate`, or else the input with `add` added and `remove` removed."""
        asked = Candidate(plain(candidate), plain(add), plain(remove))
        if asked.whole is not None and (asked.add or asked.remove):
            raise InputError("give a candidate, or what to add and remove, but not both")
        return self._answer(Verify(asked, bool(optimal), bool(why)), Verification(), changes)

    def evaluate(self, *, why: bool = False, **changes: Any) -> Evaluation:
        return self._answer(Evaluate(bool(why)), Evaluation(), changes)

    def frontier(self, **changes: Any) -> Frontier:
        return self._answer(ChartFrontier(), Frontier(), changes)

    def export(self, only: str | None = None, **changes: Any) -> Export:
        """One program for stock clingo, or `only` its "rules" or its "facts"."""
        if only not in (None, "rules", "facts"):
            raise InputError(f"only must be rules or facts, not {quoted(only)}")
        return self._answer(ExportProgram(plain(only)), Export(), changes)

    def close(self) -> None:
        worker, self._link = self._link, None
        if worker:
            link.give_back(worker)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    __del__ = close

    def ask(
        self,
        task: Task,
        answer: Answer,
        changes: Mapping[str, Any],
        row: dict[str, Any] | None = None,
    ) -> Generator[Counterfactual, None, None]:
        """Keeps `answer` up to date, and yields the optima. The other methods are built on this."""
        changes = plain_changes(changes)
        # The question owns the worker until it ends, so that another may be asked meanwhile.
        worker, self._link, source = self._link, None, None
        if worker and not worker.usable:
            worker.close()
            worker = None
        if worker is None:
            worker, source = _borrowed(), self.problem
        settings = self.encoding, self.threads, tuple(map(str, self.clingo_options))
        intact = False
        try:
            _send(worker, Request(source, task, changes, *settings, row))
            for news in self._news(worker):
                match news:
                    case Update(fields):
                        vars(answer).update(fields)
                    case Listed(cx):
                        yield cx
                    case Done(error):
                        intact = error is None or (isinstance(error, InputError) and source is None)
                        if error:
                            raise error
        except self.stop_on:
            pass
        finally:
            if intact:
                self.close()
                self._link = worker
            else:
                worker.close()

    def _answer(self, task: Task, answer: A, changes: dict[str, Any]) -> A:
        list(self.ask(task, answer, changes))
        return answer

    def _news(self, worker: link.Link) -> Iterator[News]:
        """Ends with `Done`, or at the time limit."""
        start, news, shown = time.monotonic(), None, -_TICK
        state = Progress("starting", 0, None, None)
        limit = math.inf if self.time_limit is None else self.time_limit
        while not isinstance(news, Done) and (seconds := time.monotonic() - start) < limit:
            if self.progress and seconds >= shown + _TICK:
                self.progress(replace(state, seconds=(shown := seconds)))
            try:
                news = worker.news.get(timeout=min(_TICK, limit - seconds))
            except queue.Empty:
                continue
            if news is None:
                raise MdfError("the solver was killed, perhaps for lack of memory")
            if isinstance(news, Phase):
                state = replace(state, phase=news.name)
            elif isinstance(news, Update):
                bounds = news.fields.keys() & {"lower_bound", "distance"}
                state = replace(state, **{key: news.fields[key] for key in bounds})
            yield news


def _positive(what: str, value: object) -> int | None:
    number = plain(value)
    if number is None or (type(number) is int and number > 0):
        return number
    raise InputError(f"{what} must be 1 or more, not {quoted(value)}")


def _borrowed() -> link.Link:
    try:
        return link.borrow()
    except OSError as error:
        raise MdfError(f"cannot start the solver's process: {error.strerror}") from None


def _send(worker: link.Link, request: Request) -> None:
    try:
        worker.send(request)
    except (pickle.PicklingError, TypeError, AttributeError) as error:
        raise InputError(f"the problem holds an object that cannot be copied: {error}") from None
