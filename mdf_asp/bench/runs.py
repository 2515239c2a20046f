"""RESULTS/runs.jsonl: one line per run, only ever appended to."""

import json
import os
import re
from collections.abc import Callable
from pathlib import Path
from typing import Any

from mdf_asp.bench.distances import is_amount
from mdf_asp.bench.jobs import Limits, log2_of_k
from mdf_asp.core.errors import InputError
from mdf_asp.formats.text import read_text
from mdf_asp.output.files import writing

FORMAT_VERSION = 2
FILE = "runs.jsonl"

Run = dict[str, Any]

FINAL = ("optimal", "none", "claimed")
UNREADABLE = 'expected JSON with "status" and "distance" on stdout'

# The fields that a line may lack, as those of format 1 do.
BLANK: Run = {
    "repeat": 1,
    "threads": 1,
    "phases": {},
    "outside": True,
    "checked": False,
    **dict.fromkeys(("lower_bound", "late", "fault", "error", "cpu_seconds", "peak_memory_mb")),
    **dict.fromkeys(("rules", "atoms", "conflicts", "memory_limit_mb", "content", "series", "k")),
    **dict.fromkeys(("models", "machine")),
}


def _is(kind: Any) -> Callable[[Any], bool]:
    return lambda value: isinstance(value, kind)


_STATUSES = (*FINAL, "stopped", "timeout", "memout", "refused", "crash", "error")
_TESTS: dict[str, Callable[[Any], bool]] = {
    **dict.fromkeys(("problem", "family", "solver", "fingerprint"), _is(str)),
    **dict.fromkeys(("error", "fault", "late", "content", "series"), _is(str | None)),
    **dict.fromkeys(("seconds", "repeat", "threads"), is_amount),
    **dict.fromkeys(
        ("distance", "lower_bound", "cpu_seconds", "peak_memory_mb", "memory_limit_mb"),
        lambda value: value is None or is_amount(value),
    ),
    "status": lambda value: value in _STATUSES,
    "time_limit": lambda value: is_amount(value) and value > 0,
    "phases": lambda value: isinstance(value, dict) and is_amount(value.get("total", 0)),
    "machine": _is(dict | None),
    "k": lambda value: value is None or log2_of_k(value) is not None,
}


def read_runs(folder: Path) -> list[Run]:
    """Each in today's form, whatever its format. A line that a kill cut short is no run."""
    path, runs = folder / FILE, []
    for number, line in enumerate(read_text(path).split("\n"), 1):
        try:
            run = json.loads(line)
        except (ValueError, RecursionError):
            if not line.strip() or '{"format"'.startswith(line[:9]):
                continue
            run = None
        if not isinstance(run, dict):
            raise InputError.at(path, number, "this line is not a run; delete it")
        run = {"format": 1} | BLANK | run
        if run["format"] not in (1, FORMAT_VERSION):
            cause = f"this run is in format {run['format']}, from a later release; upgrade"
            raise InputError.at(path, number, cause)
        for key in (key for key, test in _TESTS.items() if key not in run or not test(run[key])):
            cause = f'this line is not a run, since "{key}" is missing or wrong; mend or delete it'
            raise InputError.at(path, number, cause)
        runs.append(_from_format_1(run) if run["format"] == 1 else run)
    return runs


def _from_format_1(run: Run) -> Run:
    """It did not say whose solver ran, but ours always reported the time that it spent reading.
    It called a refusal an error, as it did a command that would not start or printed no answer."""
    is_ours = "read" in run["phases"]
    run |= {"outside": not is_ours, "checked": is_ours and run["distance"] is not None}
    if run["status"] == "error" and not (run["error"] or "").startswith((UNREADABLE, "[Errno")):
        run["status"] = "refused"
    return with_lateness(run)


def was_misread(run: Run) -> bool:
    """Format 1 took the exit codes of SAT solvers, and distances that are floats, for failures."""
    error = run["error"] or ""
    return run["format"] == 1 and (
        error == UNREADABLE or re.fullmatch("exit code (10|11|20|30)", error) is not None
    )


def with_lateness(run: Run) -> Run:
    """An answer after the limit is a time-out. `late` keeps its claim, which may yet be wrong."""
    if run["status"] in FINAL and run["seconds"] > run["time_limit"]:
        return run | {"status": "timeout", "late": run["status"]}
    return run


def limits_of(run: Run) -> Limits:
    return Limits(run["time_limit"], run["memory_limit_mb"], run["threads"])


def append_run(folder: Path, run: Run) -> None:
    path = folder / FILE
    with writing(path), path.open("a+b") as file:
        file.seek(max(0, file.tell() - 1))
        ended = file.read(1) in (b"", b"\n")
        file.write(b"\n" * (not ended) + json.dumps(run).encode() + b"\n")
        file.flush()
        os.fsync(file.fileno())


def latest(runs: list[Run]) -> list[Run]:
    """Leaves out the runs that a later version of their problem or solver has replaced."""

    def pair(run: Run) -> tuple[str, str, Limits]:
        return run["problem"], run["solver"], limits_of(run)

    contents = {run["problem"]: run["content"] for run in runs}
    models = {run["series"]: run["models"] for run in runs}
    fingerprints = {pair(run): run["fingerprint"] for run in runs}
    current = {
        (pair(run), run["repeat"]): run
        for run in runs
        if run["fingerprint"] == fingerprints[pair(run)]
        and run["content"] in (None, contents[run["problem"]])
        and run["models"] == models[run["series"]]
    }
    return list(current.values())
