"""A campaign on Dask. Each job carries its files, so workers need no shared disk."""

import os
import tempfile
from collections.abc import Generator, Sequence
from dataclasses import replace
from itertools import islice
from pathlib import Path

from mdf_asp.bench.execute import execute, row
from mdf_asp.bench.jobs import Job
from mdf_asp.bench.runs import Run
from mdf_asp.core.errors import MdfError, optional


def run_on_cluster(jobs: Sequence[Job], address: str) -> Generator[Run, None, None]:
    """Dask reruns the jobs of a lost worker. Only a few wait at a time, to bound the memory."""
    distributed = optional("distributed", "dask")
    try:
        client = distributed.Client(address, timeout=15)
    except (OSError, ValueError) as error:
        raise MdfError(f"cannot reach a Dask scheduler at {address}: {error}") from None
    with client:
        waiting, running, finished = iter(jobs), dict[object, Job](), distributed.as_completed()
        while True:
            room = max(2, 2 * sum(client.nthreads().values())) - len(running)
            for job in islice(waiting, max(0, room)):
                future = client.submit(_unpack_and_run, job, *_pack(job), pure=False)
                running[future] = job
                finished.add(future)
            if not running:
                return
            job = running.pop(future := next(finished))
            try:
                yield future.result()
            except distributed.KilledWorker:
                yield row(job, status="crash", error="it took several workers down with it")
            except Exception as error:
                raise MdfError(
                    f"the cluster failed ({error!r}); the same command resumes"
                ) from None


def _pack(job: Job) -> tuple[dict[str, bytes], str, bytes | None]:
    """The files by their paths under a common folder, the problem's path, and a user's encoding."""
    paths = [os.path.abspath(path) for path in job.files if path.is_file()]
    root = os.path.commonpath([os.path.dirname(path) for path in paths])
    encoding = job.solver.encoding_file
    files = {os.path.relpath(path, root): Path(path).read_bytes() for path in paths}
    return files, os.path.relpath(job.path, root), encoding.read_bytes() if encoding else None


def _unpack_and_run(job: Job, files: dict[str, bytes], problem: str, encoding: bytes | None) -> Run:
    with tempfile.TemporaryDirectory() as scratch:
        for name, content in files.items():
            (path := Path(scratch, "problem", name)).parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(content)
        solver = job.solver
        if encoding is not None:
            (path := Path(scratch, "encoding.lp")).write_bytes(encoding)
            solver = replace(solver, words=(str(path), *solver.words[1:]))
        return execute(replace(job, path=Path(scratch, "problem", problem), solver=solver))
