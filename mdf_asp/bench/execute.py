"""One run in a process of its own. Whatever happens to it becomes a row."""

import json
import platform
import threading
from importlib.metadata import version
from typing import Any

from mdf_asp.bench.jobs import Job
from mdf_asp.bench.process import watch
from mdf_asp.bench.runs import FORMAT_VERSION, Run

_GRACE = 2.0  # for our own solver to start, stop by itself and print its bounds
_ANSWERS = ("optimal", "none", "claimed", "stopped")


def execute(job: Job, cancelled: threading.Event | None = None) -> Run:
    limits = job.limits
    deadline = limits.seconds + (0 if job.solver.outside else _GRACE)
    try:
        outcome = watch(job.solver.command(job.path, limits), deadline, limits.megabytes, cancelled)
    except OSError as error:
        return row(job, status="error", error=str(error))
    ending, output, errors, seconds, peak = outcome
    result = _parse(ending, output, errors) if isinstance(ending, int) else {"status": ending}
    return row(job, **result, seconds=round(seconds, 4), peak_memory_mb=round(peak) or None)


def row(job: Job, **outcome: Any) -> Run:
    fields = ("distance", "lower_bound", "peak_memory_mb", "rules", "atoms", "conflicts", "error")
    return {
        "format": FORMAT_VERSION,
        "problem": job.problem,
        "family": job.family,
        "solver": job.solver.name,
        "fingerprint": job.fingerprint,
        "time_limit": job.limits.seconds,
        "memory_limit_mb": job.limits.megabytes,
        "threads": job.limits.threads,
        "seconds": 0.0,
        "phases": {},
        **dict.fromkeys(fields),
        **outcome,
        "versions": {
            **{package: version(package) for package in ("mdf-asp", "clingo", "numpy")},
            "python": platform.python_version(),
        },
    }


def _parse(code: int, output: bytes, errors: bytes) -> dict[str, Any]:
    message = errors.decode(errors="replace").strip()[-400:]
    if code not in (0, 3):
        status = "memout" if "out of memory" in message else "error" if code == 2 else "crash"
        return {"status": status, "error": message or f"exit code {code}"}
    try:
        answer = json.loads(output[output.index(b"{") :])  # some solvers print a banner first
        status, distance, stats = answer["status"], answer["distance"], answer.get("stats", {})
        if status not in _ANSWERS or not isinstance(distance, int | None):
            raise ValueError
        if status in ("optimal", "none") and (distance is None) != (status == "none"):
            raise ValueError
        bound = answer.get("lower_bound")
        return {
            "status": status,
            "distance": distance,
            "lower_bound": bound if isinstance(bound, int) else None,
            "phases": {k[:-8]: round(v, 4) for k, v in stats.items() if k.endswith("_seconds")},
            **{key: stats.get(key) for key in ("rules", "atoms", "conflicts")},
        }
    except (ValueError, KeyError, TypeError, AttributeError):
        return {"status": "error", "error": 'expected JSON with "status" and "distance" on stdout'}
