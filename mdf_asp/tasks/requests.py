"""What a session may ask, and the news that it gets back. Both cross to the worker as pickles."""

from dataclasses import dataclass
from typing import Any

from mdf_asp.core.answer import Counterfactual
from mdf_asp.core.errors import MdfError
from mdf_asp.core.problem import Candidate, Problem, Source


@dataclass(frozen=True)
class Solve:
    optima: int | None = 1
    why: bool = False


@dataclass(frozen=True)
class Exists:
    pass


@dataclass(frozen=True)
class Verify:
    candidate: Candidate
    optimal: bool


@dataclass(frozen=True)
class Evaluate:
    pass


@dataclass(frozen=True)
class ChartFrontier:
    pass


@dataclass(frozen=True)
class ExportProgram:
    only: str | None


Task = Solve | Exists | Verify | Evaluate | ChartFrontier | ExportProgram


@dataclass(frozen=True)
class Request:
    source: Problem | Source | None  # None: the models that the worker holds
    task: Task
    changes: dict[str, Any]
    encoding: str
    threads: int | None
    clingo_options: tuple[str, ...]


@dataclass(frozen=True)
class Phase:
    name: str


@dataclass(frozen=True)
class Update:
    """New values for some fields of the answer."""

    fields: dict[str, Any]


@dataclass(frozen=True)
class Listed:
    """One more optimal CX."""

    cx: Counterfactual


@dataclass(frozen=True)
class Done:
    error: MdfError | None = None


News = Phase | Update | Listed | Done
