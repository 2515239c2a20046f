"""Costs, the way back, and models that disagree, through the Python API.

Usage: variations.py PROBLEM.toml...
"""

import random
import sys
import time
from pathlib import Path

from timing import header, row

import mdf_asp

LIMIT = 5


def timed(session: mdf_asp.Session, **changes: object) -> str:
    session.evaluate()  # a stopped question has taken the loaded models with it
    start = time.perf_counter()
    answer = session.solve(**changes)
    return "stopped" if answer.status == "stopped" else f"{time.perf_counter() - start:.2f}"


def main(path: Path) -> None:
    problem, rng = mdf_asp.load(path), random.Random(0)
    elements = list(problem.mdf().elements)
    x = set(elements if problem.input is None else map(str, problem.input))
    with mdf_asp.Session(problem, time_limit=LIMIT) as session:
        cells = [timed(session), timed(session, costs={a: rng.randint(1, 9) for a in elements})]
        # After a change that flips them all, and after one that flips a single model.
        for flips, strengths in ("all", [{"flips": "all"}]), (1, [{"flips": "all"}, {"k": 8}]):
            found = session.solve(flips=flips).counterfactuals
            if not found:
                cells += ["-"] * (1 if flips == "all" else 4)
                continue
            y = sorted(x ^ {*found[0].add, *found[0].remove})
            if flips == 1:
                outputs = sorted({*session.evaluate().outputs.values(), *found[0].outputs.values()})
                strengths += [{"target": output} for output in (outputs[0], outputs[-1])]
            cells += [timed(session, input=y, **strength) for strength in strengths]
    row(path.parent.name, *cells)


if __name__ == "__main__":
    header("problem", "solve", "costs", "back", "split: all", "k 8", "target", "other target")
    for argument in sys.argv[1:]:
        main(Path(argument))
