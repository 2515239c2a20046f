"""One run in a process of its own. Whatever happens to it becomes a row."""

import threading
from typing import Any

from mdf_asp.bench.answers import read_answer
from mdf_asp.bench.checking import check_cxs
from mdf_asp.bench.jobs import Job
from mdf_asp.bench.machine import this_machine, versions
from mdf_asp.bench.process import watch
from mdf_asp.bench.runs import BLANK, FORMAT_VERSION, Run, with_lateness

_GRACE = 2.0  # for our own solver to start, stop by itself and print its bounds


def execute(job: Job, cancelled: threading.Event | None = None) -> Run:
    limits, outside = job.limits, job.solver.outside
    deadline = limits.seconds + (0 if outside else _GRACE)
    try:
        outcome = watch(job.solver.command(job.path, limits), deadline, limits.megabytes, cancelled)
    except OSError as error:
        return row(job, status="error", error=str(error))
    run = row(
        job,
        status=outcome.ending,
        seconds=round(outcome.seconds, 4),
        cpu_seconds=round(outcome.cpu_seconds, 3),
        peak_memory_mb=round(outcome.megabytes) or None,
        machine=this_machine(),
    )
    if isinstance(outcome.ending, int):
        fields, cxs = read_answer(outcome.ending, outcome.output, outcome.errors)
        run |= fields
        if cxs:  # our own solver checks each CX before it prints it
            run |= check_cxs(job, run, cxs, cancelled) if outside else {"checked": True}
    return with_lateness(run)


def row(job: Job, **outcome: Any) -> Run:
    head = {"format": FORMAT_VERSION, **job.description, "status": None, "distance": None}
    return head | {"seconds": 0.0} | BLANK | job.description | outcome | {"versions": versions()}
