"""Runs the jobs that have no result yet, here or on a cluster."""

import threading
from collections.abc import Callable, Generator, Sequence
from concurrent.futures import ThreadPoolExecutor, as_completed
from contextlib import closing
from pathlib import Path

from mdf_asp.bench.cluster import run_on_cluster
from mdf_asp.bench.execute import execute
from mdf_asp.bench.jobs import Job, Limits, Solver, jobs_of
from mdf_asp.bench.report import report_ledger
from mdf_asp.bench.runs import FILE, Run, append_run, read_runs
from mdf_asp.core.errors import optional
from mdf_asp.output.figures import load_matplotlib
from mdf_asp.output.files import writing


def run_campaign(
    folders: Sequence[Path],
    solvers: Sequence[Solver],
    limits: Limits,
    out: Path,
    parallel: int,
    scheduler: str | None,
    log: Callable[[str], None],
) -> list[Run]:
    """Returns each job's run, old or new."""
    optional("psutil", "bench")
    load_matplotlib("bench")
    report_ledger(out, len(solvers))
    jobs = jobs_of(folders, solvers, limits)
    with writing(out / FILE):
        (out / FILE).touch()
    done = {_key(run): run for run in read_runs(out)}
    keys = [(job.problem, job.solver.name, job.fingerprint) for job in jobs]
    todo = [job for job, key in zip(jobs, keys) if key not in done]
    log(f"{len(todo)} runs to do, {len(jobs) - len(todo)} kept")
    with closing(
        run_on_cluster(todo, scheduler) if scheduler else _run_here(todo, parallel)
    ) as runs:
        for number, run in enumerate(runs, 1):
            append_run(out, run)
            done[_key(run)] = run
            result = " ".join(str(run[key]) for key in ("status", "distance", "error") if run[key])
            what = f"{run['problem']}, {run['solver']}"
            log(f"[{number}/{len(todo)}] {what}: {result} ({run['seconds']:.2f} s)")
    return [done[key] for key in keys]


def _key(run: Run) -> tuple[str, str, str]:
    return run["problem"], run["solver"], run["fingerprint"]


def _run_here(jobs: Sequence[Job], parallel: int) -> Generator[Run, None, None]:
    cancelled, pool = threading.Event(), ThreadPoolExecutor(parallel)
    try:
        for future in as_completed([pool.submit(execute, job, cancelled) for job in jobs]):
            yield future.result()
    finally:
        cancelled.set()
        pool.shutdown(cancel_futures=True)
