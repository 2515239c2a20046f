"""RESULTS/runs.jsonl: one line per run, only ever appended to."""

import json
import os
from pathlib import Path
from typing import Any

from mdf_asp.core.errors import InputError
from mdf_asp.formats.text import read_text
from mdf_asp.output.files import writing

FORMAT_VERSION = 1
FILE = "runs.jsonl"

Run = dict[str, Any]

_NEEDED = {
    "problem",
    "family",
    "solver",
    "fingerprint",
    "status",
    "distance",
    "seconds",
    "time_limit",
}


def read_runs(folder: Path) -> list[Run]:
    """A line that a kill cut short is no run."""
    path, runs = folder / FILE, []
    for number, line in enumerate(read_text(path).split("\n"), 1):
        try:
            run = json.loads(line)
        except ValueError:
            if not line.strip() or '{"format"'.startswith(line[:9]):
                continue
            run = None
        if isinstance(run, dict) and run.get("format", FORMAT_VERSION) != FORMAT_VERSION:
            cause = f"this run is in format {run['format']}, from a later release; upgrade"
            raise InputError.at(path, number, cause)
        if not isinstance(run, dict) or not run.keys() >= _NEEDED:
            raise InputError.at(path, number, "this line is not a run; delete it")
        runs.append(run)
    return runs


def append_run(folder: Path, run: Run) -> None:
    path = folder / FILE
    with writing(path), path.open("a+b") as file:
        file.seek(max(0, file.tell() - 1))
        ended = file.read(1) in (b"", b"\n")
        file.write(b"\n" * (not ended) + json.dumps(run).encode() + b"\n")
        file.flush()
        os.fsync(file.fileno())


def latest(runs: list[Run]) -> list[Run]:
    """The last run of each solver on each problem."""
    return list({(run["problem"], run["solver"]): run for run in runs}.values())
