"""Sorts runs into those that may be compared."""

from collections.abc import Callable, Iterable
from typing import Any, NamedTuple

from mdf_asp.bench.jobs import Limits
from mdf_asp.bench.runs import Run, limits_of
from mdf_asp.bench.scores import charged, is_solved, outcome_of

VIRTUAL_BEST = "virtual best"


class Contest(NamedTuple):
    """The runs under one set of limits. No figure mixes two contests."""

    limits: Limits
    runs: list[Run]

    def results(self, clock: str) -> dict[str, dict[str, Run]]:
        """For each solver and problem, the run that stands for all its `repeats`."""
        return {
            solver: {p: _typical(repeats, clock) for p, repeats in grouped(own, "problem").items()}
            for solver, own in grouped(self.runs, "solver").items()
        }


def contests_of(runs: list[Run]) -> list[Contest]:
    """The one that was begun last comes first."""
    return [Contest(*item) for item in reversed(grouped(runs, limits_of).items())]


def virtual_best(results: dict[str, dict[str, Run]], clock: str) -> dict[str, Run]:
    """The best run on each problem."""
    runs = (run for own in results.values() for run in own.values())
    return {p: _ranked(own, clock)[0] for p, own in grouped(runs, "problem").items()}


def grouped(runs: Iterable[Run], key: str | Callable[[Run], Any]) -> dict[Any, list[Run]]:
    groups: dict[Any, list[Run]] = {}
    for run in runs:
        groups.setdefault(run[key] if isinstance(key, str) else key(run), []).append(run)
    return groups


def _typical(repeats: list[Run], clock: str) -> Run:
    """The median, or the slower of the middle two. But one wrong answer is enough."""
    suspect = [run for bad in ("wrong", "disputed") for run in repeats if outcome_of(run) == bad]
    run = suspect[0] if suspect else _ranked(repeats, clock)[len(repeats) // 2]
    return run | {"repeats": repeats}


def _ranked(runs: list[Run], clock: str) -> list[Run]:
    return sorted(runs, key=lambda run: (not is_solved(run), charged(run, clock)))
