"""What the experiments share: timing the command, and printing Markdown rows."""

import contextlib
import json
import os
import subprocess
import sys
import time
from pathlib import Path
from typing import NamedTuple

import psutil

DATA = Path(os.environ.get("MDF_DATA", Path(__file__).parent / "data"))


class Timed(NamedTuple):
    seconds: float
    megabytes: float
    answer: dict

    def __str__(self) -> str:
        return "stopped" if self.answer.get("status") == "stopped" else f"{self.seconds:.2f}"


def timed(*words: object, limit: float = 30, memory: bool = False) -> Timed:
    """The whole process. Memory is the peak over all its processes, shared pages counted once."""
    command = [
        sys.executable,
        "-P",
        "-m",
        "mdf_asp",
        *map(str, words),
        "--json",
        f"--time-limit={limit}",
    ]
    start, peak = time.perf_counter(), 0
    with psutil.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        while True:
            try:
                output, errors = process.communicate(timeout=0.05 if memory else None)
                break
            except subprocess.TimeoutExpired:
                with contextlib.suppress(psutil.Error):
                    tree = [process, *process.children(recursive=True)]
                    peak = max(peak, sum(member.memory_full_info().pss for member in tree))
    if process.returncode not in (0, 3):
        raise RuntimeError(errors.decode())
    return Timed(time.perf_counter() - start, peak / 2**20, json.loads(output))


def row(*cells: object) -> None:
    print("| " + " | ".join(map(str, cells)) + " |", flush=True)


def header(*cells: object) -> None:
    print()
    row(*cells)
    row(*["---"] * len(cells))
