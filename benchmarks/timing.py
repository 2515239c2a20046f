"""What the experiments share: timing the command, and printing Markdown rows."""

import json
import os
import subprocess
import sys
import time
from pathlib import Path
from typing import NamedTuple

import mdf_asp
from mdf_asp.bench.process import watch

DATA = Path(os.environ.get("MDF_DATA", Path(__file__).parent / "data"))
PRODUCT = [sys.executable, "-P", "-m", "mdf_asp"]


class Timed(NamedTuple):
    seconds: float
    megabytes: float
    answer: dict

    def __str__(self) -> str:
        return "stopped" if self.answer.get("status") == "stopped" else f"{self.seconds:.2f}"


def timed(*words: object, limit: float = 30) -> Timed:
    """The whole process. Memory is the peak of resident memory over all its processes."""
    outcome = watch([*PRODUCT, *map(str, words), "--json", f"--time-limit={limit}"], limit + 10)
    if outcome.ending not in (0, 3):
        raise RuntimeError(outcome.errors.decode())
    return Timed(outcome.seconds, outcome.megabytes, json.loads(outcome.output))


def timed_in_python(problem: Path, limit: float, ask: str = "solve", **keys: object) -> str:
    """Reading the problem and answering it, in a program whose worker has started."""
    with mdf_asp.Session(mdf_asp.load(problem, **keys), time_limit=limit) as session:
        session.evaluate()
    start = time.perf_counter()
    answer = getattr(mdf_asp, ask)(mdf_asp.load(problem, **keys), time_limit=limit)
    return "stopped" if answer.status == "stopped" else f"{time.perf_counter() - start:.2f}"


def generate(out: Path, *words: object) -> list[Path]:
    """Runs `mdf-asp generate`, and returns the problem files."""
    subprocess.run(
        [*PRODUCT, "generate", *map(str, words), f"--out={out}"], check=True, capture_output=True
    )
    return sorted(out.glob("*/problem.toml"))


def row(*cells: object) -> None:
    print("| " + " | ".join(map(str, cells)) + " |", flush=True)


def header(*cells: object) -> None:
    print()
    row(*cells)
    row(*["---"] * len(cells))
