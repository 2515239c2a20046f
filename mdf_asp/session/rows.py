"""One question for each row of a table."""

import queue
import threading
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator, Mapping
from itertools import islice
from typing import Any, Protocol, TypeVar

from mdf_asp.core.answer import Answer, Loaded, Progress, Solution
from mdf_asp.core.counterfactual import Counterfactual
from mdf_asp.core.errors import InputError
from mdf_asp.core.plain import name_of, plain
from mdf_asp.tasks.requests import Solve, Task

R = TypeVar("R")
Row = tuple[str, dict[str, Any]]  # its id, and its cells


class Asker(Protocol):
    """What this module needs of a `Session`."""

    threads: int | None

    def ask(
        self,
        task: Task,
        answer: Answer,
        changes: Mapping[str, Any],
        row: dict[str, Any] | None = None,
    ) -> Iterator[Counterfactual]: ...

    def load(self) -> Loaded: ...

    def twin(self, progress: Callable[[Progress], None], threads: int) -> "Asker": ...

    def close(self) -> None: ...


CSV_FIELDS = ("id", "status", "distance", "lower_bound", "change", "flips", "reached", "reason")


def in_parallel(
    session: Asker, ask: Callable[[Asker, Row], R], rows: Iterable[Row], jobs: int
) -> Generator[R, None, None]:
    """Each row's result, in the rows' order. Each job has a worker of its own, on one core, so that
    a row always gets the same answer. Only a few rows wait at a time."""
    from concurrent.futures import ThreadPoolExecutor

    idle, stop = queue.SimpleQueue[Asker](), threading.Event()

    def check(_: object) -> None:
        if stop.is_set():
            raise InterruptedError

    for _ in range(jobs):
        idle.put(session.twin(progress=check, threads=session.threads or 1))

    def answer(row: Row) -> R:
        own = idle.get()
        try:
            own.load()
            return ask(own, row)
        finally:
            idle.put(own)

    with ThreadPoolExecutor(jobs) as pool:
        waiting, rest = deque[Any](), iter(rows)
        try:
            while True:
                waiting.extend(
                    pool.submit(answer, row) for row in islice(rest, 4 * jobs - len(waiting))
                )
                if not waiting:
                    return
                yield waiting.popleft().result()
        finally:
            stop.set()
            pool.shutdown(cancel_futures=True)
            while not idle.empty():
                idle.get().close()


def solve_row(session: Asker, row: Row, task: Solve, changes: Mapping[str, Any]) -> Solution:
    """A bad row gets the status "error", with the cause as its reason."""
    answer = Solution()
    try:
        if found := list(session.ask(task, answer, changes, row[1])):
            answer.counterfactuals = found
    except InputError as error:
        answer = Solution("error", str(error), lower_bound=None)
    return answer


def summary(id: str, answer: Solution) -> dict[str, Any]:
    """An answer as one row of a table."""
    cx = answer.counterfactuals[0] if answer.counterfactuals else None
    own = {"change": cx.whole_change, "flips": cx.flips, "reached": cx.reached} if cx else {}
    return {key: (vars(answer) | own | {"id": id}).get(key) for key in CSV_FIELDS}


def frame_rows(frame: Any, id_column: str | None) -> Iterator[Row]:
    """A row's id is in the problem's id column, or else it is the frame's label for the row."""
    if not hasattr(frame, "columns"):
        raise InputError(f"expected a pandas data frame, not {type(frame).__name__}")
    for label, *cells in frame.itertuples(name=None):
        row = dict(zip(map(name_of, frame.columns), plain(cells)))
        yield name_of(row.get(id_column or "", label)), row
