"""Measures how well generated problems test multiplicity.

python tests/bench/shares.py FOLDER [SECONDS]
"""

import sys
from collections import Counter
from pathlib import Path

from mdf_asp import Session, load


def measure(path, seconds=None):
    """Whether convincing all models is dearer than convincing one, and whether every optimum goes
    beyond the goal's attackers. An answer is None if the bounds leave it open."""
    problem = load(path)
    with Session(problem, time_limit=seconds) as session:
        every = session.solve(flips="all")
        answers = {"dearer": is_closer(session.solve(flips=1), every)}
        if problem.goal is not None and problem.change is None:
            names, attackers = problem.models[0].framework.names, set()
            for model in problem.models:
                own = model.framework.names
                attackers |= {
                    own[a] for a in model.framework.graph.attackers(own.number(problem.goal))
                }
            direct = session.solve(flips="all", fixed=sorted({*names} - attackers))
            answers["indirect"] = is_closer(every, direct)
    return answers


def is_closer(one, other):
    if "none" in (one.status, other.status):
        return False
    if one.distance is not None and one.distance < other.lower_bound:
        return True
    return False if other.distance is not None and other.distance <= one.lower_bound else None


if __name__ == "__main__":
    counts, seconds = Counter(), float(sys.argv[2]) if sys.argv[2:] else None
    for path in sorted(Path(sys.argv[1]).glob("*/problem.toml")):
        print(path.parent.name, answers := measure(path, seconds), flush=True)
        counts.update(answers.items())
    for question in "dearer", "indirect":
        yes, no, unsettled = (counts[question, answer] for answer in (True, False, None))
        print(f"{question}: {yes} yes, {no} no, {unsettled} open")
