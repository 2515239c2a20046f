"""One run in a process of its own. Whatever happens to it becomes a row."""

import contextlib
import json
import os
import platform
import signal
import subprocess
import threading
import time
from importlib.metadata import version
from typing import Any

from mdf_asp.bench.jobs import Job
from mdf_asp.bench.runs import FORMAT_VERSION, Run
from mdf_asp.output.files import optional

_POLL = 0.05
_GRACE = 2.0  # for our own solver to start, stop by itself and print its bounds
_ANSWERS = ("optimal", "none", "claimed", "stopped")


def execute(job: Job, cancelled: threading.Event | None = None) -> Run:
    start = time.perf_counter()
    try:
        process = subprocess.Popen(
            job.solver.command(job.path, job.limits),
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            start_new_session=True,
        )
    except OSError as error:
        return row(job, status="error", error=str(error))
    with process:
        outcome = _watch(process, job, start, cancelled or threading.Event())
    return row(job, **outcome)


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


def _watch(process: Any, job: Job, start: float, cancelled: threading.Event) -> dict[str, Any]:
    psutil, limits = optional("psutil", "bench"), job.limits
    deadline = limits.seconds + (0 if job.solver.outside else _GRACE)
    root, tree, peak = psutil.Process(process.pid), set[Any](), 0.0
    if hasattr(root, "rlimit"):  # ends a solver that outlives a killed campaign
        with contextlib.suppress(psutil.Error):
            root.rlimit(
                psutil.RLIMIT_CPU, (min(int(deadline * (os.cpu_count() or 1)) + 5, 2**31),) * 2
            )
    try:
        while True:
            try:
                output, errors = process.communicate(timeout=_POLL)
                outcome = _parse(process.returncode, output, errors)
            except subprocess.TimeoutExpired:
                outcome = {}
                with contextlib.suppress(psutil.Error):
                    tree.update(alive := [root, *root.children(recursive=True)])
                    peak = max(peak, sum(p.memory_info().rss for p in alive) / 2**20)
            seconds = time.perf_counter() - start
            if limits.megabytes and peak > limits.megabytes:
                outcome = {"status": "memout"}
            elif not outcome and (seconds > deadline or cancelled.is_set()):
                outcome = {"status": "timeout"}
            if outcome:
                return {
                    **outcome,
                    "seconds": round(seconds, 4),
                    "peak_memory_mb": round(peak) or None,
                }
    finally:
        with contextlib.suppress(OSError, AttributeError):
            os.killpg(process.pid, signal.SIGKILL)
        for member in tree:
            with contextlib.suppress(psutil.Error):
                member.kill()


def _parse(code: int, output: bytes, errors: bytes) -> dict[str, Any]:
    message = errors.decode(errors="replace").strip()[-400:]
    if code not in (0, 3):
        status = "memout" if "out of memory" in message else "error" if code == 2 else "crash"
        return {"status": status, "error": message or f"exit code {code}"}
    try:
        answer = json.loads(output)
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
