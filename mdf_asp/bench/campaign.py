"""Runs the jobs that have no result yet, here or on a cluster."""

import threading
from collections.abc import Callable, Generator, Sequence
from concurrent.futures import ThreadPoolExecutor, as_completed
from contextlib import closing
from pathlib import Path

from mdf_asp.bench.cluster import run_on_cluster
from mdf_asp.bench.distances import optimum_text
from mdf_asp.bench.execute import execute
from mdf_asp.bench.jobs import Job
from mdf_asp.bench.runs import FILE, Run, append_run, limits_of, read_runs, was_misread
from mdf_asp.bench.scores import outcome_of
from mdf_asp.core.errors import optional
from mdf_asp.output.files import writing


def run_campaign(
    jobs: Sequence[Job], out: Path, parallel: int, scheduler: str | None, log: Callable[[str], None]
) -> list[Run]:
    """Returns each job's run, old or new."""
    optional("psutil", "bench")
    with writing(out / FILE):
        (out / FILE).touch()
    earlier = read_runs(out)
    done = {_key(run): run for run in earlier if not was_misread(run)}
    todo = [job for job in jobs if _key(job.description) not in done]
    log(f"{len(todo)} runs to do, {len(jobs) - len(todo)} kept")
    tried = {(run["problem"], run["solver"], limits_of(run), run["repeat"]) for run in earlier}
    if again := sum((j.problem, j.solver.name, j.limits, j.repeat) in tried for j in todo):
        log(f"{again} are done again, since the problem, the solver or mdf-asp has changed")
    with closing(
        run_on_cluster(todo, scheduler) if scheduler else _run_here(todo, parallel)
    ) as runs:
        for number, run in enumerate(runs, 1):
            append_run(out, run)
            done[_key(run)] = run
            what = f"{run['problem']}, {run['solver']}"
            log(f"[{number}/{len(todo)}] {what}: {_result(run)} ({run['seconds']:.2f} s)")
    # A run of format 1 lacks some of what its job knows.
    return [done[_key(job.description)] | job.description for job in jobs]


def _key(run: Run) -> tuple[str, str, str, int]:
    return run["problem"], run["solver"], run["fingerprint"], run["repeat"]


def _result(run: Run) -> str:
    if (outcome := outcome_of(run)) == "solved":
        distance = run["distance"]
        return run["status"] + ("" if distance is None else f" {optimum_text(distance)}")
    detail = run["fault"] or run["error"] or (run["late"] and "it answered after the limit")
    return f"{outcome}: {detail}" if detail else outcome


def _run_here(jobs: Sequence[Job], parallel: int) -> Generator[Run, None, None]:
    cancelled, pool = threading.Event(), ThreadPoolExecutor(parallel)
    try:
        for future in as_completed([pool.submit(execute, job, cancelled) for job in jobs]):
            yield future.result()
    finally:
        cancelled.set()
        pool.shutdown(cancel_futures=True)
