"""Costs, the way back, models that disagree, and the frontier, through the Python API.

Usage: variations.py PROBLEM.toml...
"""

import math
import random
import sys
import time
from pathlib import Path

from timing import header, row

import mdf_asp

LIMIT = 5


def seconds(session: mdf_asp.Session, task: str = "solve", **changes: object) -> float:
    session.evaluate()  # a stopped question has taken the loaded models with it
    start = time.perf_counter()
    answer = getattr(session, task)(**changes)
    return math.inf if answer.status == "stopped" else time.perf_counter() - start


def after(session: mdf_asp.Session, x: set[str], flips: int | str) -> list[str] | None:
    """The input once a CX of this strength is applied."""
    found = session.solve(flips=flips).counterfactuals
    return sorted(x ^ {*found[0].add, *found[0].remove}) if found else None


def each_count(session: mdf_asp.Session, models: int) -> float:
    total = 0.0
    for flips in range(1, models + 1):
        if (total := total + seconds(session, flips=flips)) == math.inf:
            break
    return total


def main(path: Path) -> None:
    problem, rng = mdf_asp.load(path), random.Random(0)
    mdf = problem.mdf()
    x = set(mdf.elements if problem.input is None else map(str, problem.input))
    with mdf_asp.Session(problem, time_limit=LIMIT) as session:
        times = [
            seconds(session),
            seconds(session, costs={a: rng.randint(1, 9) for a in mdf.elements}),
            seconds(session, input=after(session, x, "all"), flips="all"),
        ]
        split = after(session, x, 1)
        strengths = [{"k": 8}, *({"target": output} for output in mdf.outputs), {"flips": "all"}]
        times += [seconds(session, input=split, **strength) for strength in strengths]
        times += [seconds(session, "frontier"), each_count(session, mdf.size()[1])]
    row(path.parent.name, *("stopped" if t == math.inf else f"{t:.2f}" for t in times))


if __name__ == "__main__":
    splits = "split: k 8", "one target", "the other", "all"
    header("problem", "solve", "costs", "back", *splits, "frontier", "each count")
    for argument in sys.argv[1:]:
        main(Path(argument))
