"""Work on a Dask cluster. Each job carries its files, so workers need no shared disk."""

import os
import tempfile
from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from itertools import islice
from pathlib import Path
from typing import TypeVar

from mdf_asp.bench.execute import execute, row
from mdf_asp.bench.jobs import Job
from mdf_asp.bench.runs import Run
from mdf_asp.core.errors import MdfError, optional

R = TypeVar("R")
Packed = dict[str, bytes]  # files by their paths under a common folder; the first is the problem


def distribute(
    calls: Iterable[Callable[[], R]], address: str
) -> Generator[tuple[int, R | None], None, None]:
    """Each call's number and result as it ends; None if it took several workers down with it.

    Dask repeats the calls of a lost worker. Only a few wait at a time, to bound the memory.
    """
    distributed = optional("distributed", "dask")
    try:
        client = distributed.Client(address, timeout=15)
    except (OSError, ValueError) as error:
        raise MdfError(f"cannot reach a Dask scheduler at {address}: {error}") from None
    with client:
        waiting, running, finished = (
            enumerate(calls),
            dict[object, int](),
            distributed.as_completed(),
        )
        while True:
            room = max(2, 2 * sum(client.nthreads().values())) - len(running)
            for number, call in islice(waiting, max(0, room)):
                running[future := client.submit(call, pure=False)] = number
                finished.add(future)
            if not running:
                return
            number = running.pop(future := next(finished))
            try:
                result = future.result()
            except distributed.KilledWorker:
                result = None
            except Exception as error:
                raise MdfError(
                    f"the cluster failed ({error!r}); the same command resumes"
                ) from None
            yield number, result


def pack(files: Iterable[Path]) -> Packed:
    paths = [os.path.abspath(path) for path in files if path.is_file()]
    root = os.path.commonpath([os.path.dirname(path) for path in paths])
    return {os.path.relpath(path, root): Path(path).read_bytes() for path in paths}


@contextmanager
def unpacked(files: Packed) -> Iterator[Path]:
    """Yields the first file, in a folder that is then deleted."""
    with tempfile.TemporaryDirectory() as scratch:
        for name, content in files.items():
            (path := Path(scratch, name)).parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(content)
        yield Path(scratch, next(iter(files)))


def run_on_cluster(jobs: Sequence[Job], address: str) -> Generator[Run, None, None]:
    def call(job: Job) -> Callable[[], Run]:
        encoding = job.solver.encoding_file
        return partial(
            _unpack_and_run, job, pack(job.files), pack([encoding]) if encoding else None
        )

    for number, run in distribute(map(call, jobs), address):
        yield run or row(jobs[number], status="crash", error="it took several workers down with it")


def _unpack_and_run(job: Job, files: Packed, encoding: Packed | None) -> Run:
    with unpacked(files) as problem:
        if encoding is None:
            return execute(replace(job, path=problem))
        with unpacked(encoding) as rules:
            solver = replace(job.solver, words=(str(rules), *job.solver.words[1:]))
            return execute(replace(job, path=problem, solver=solver))
