"""What a session may ask, and the news that it gets back. Both cross to the worker as pickles.

They are named tuples, which take far less time to define at each start than dataclasses.
"""

from typing import Any, NamedTuple

from mdf_asp.core.counterfactual import Counterfactual
from mdf_asp.core.errors import MdfError
from mdf_asp.core.problem import Candidate, Problem, Source


class Solve(NamedTuple):
    optima: int | None = 1
    why: bool = False
    alternatives: int | None = None


class Load:
    """Only reads the models, which must be such as judge rows."""


class Exists:
    pass


class Verify(NamedTuple):
    candidate: Candidate
    optimal: bool
    why: bool = False


class Evaluate(NamedTuple):
    why: bool = False


class ChartFrontier:
    pass


class ExportProgram(NamedTuple):
    only: str | None


Task = Load | Solve | Exists | Verify | Evaluate | ChartFrontier | ExportProgram


class Request(NamedTuple):
    source: Problem | Source | None  # None: the models that the worker holds
    task: Task
    changes: dict[str, Any]
    encoding: str
    threads: int | None
    clingo_options: tuple[str, ...]
    row: dict[str, Any] | None = None  # to ask about, in place of the problem's own


class Phase(NamedTuple):
    name: str


class Update(NamedTuple):
    """New values for some fields of the answer."""

    fields: dict[str, Any]


class Listed(NamedTuple):
    """One more optimal CX."""

    cx: Counterfactual


class Done(NamedTuple):
    error: MdfError | None = None


News = Phase | Update | Listed | Done
