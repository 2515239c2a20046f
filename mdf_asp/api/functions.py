"""One question about one problem. Keywords are those of `Session` and of its methods."""

from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import suppress
from os import PathLike
from typing import Any, TypedDict, Unpack

from mdf_asp.core.answer import (
    Evaluation,
    Existence,
    Frontier,
    Multiplicity,
    Progress,
    Solution,
    Verification,
)
from mdf_asp.core.counterfactual import Counterfactual
from mdf_asp.core.errors import NoRowError
from mdf_asp.core.problem import Name, Problem, Source, plain_changes
from mdf_asp.core.strength import read_strength
from mdf_asp.session.multiplicity import survey
from mdf_asp.session.rows import frame_rows
from mdf_asp.session.session import Session


class Settings(TypedDict, total=False):
    encoding: str | PathLike[str]
    time_limit: float | None
    threads: int | None
    clingo_options: Sequence[str]
    progress: Callable[[Progress], None] | None


def load(*paths: str | PathLike[str], trust_pickle: bool = False, **overrides: Any) -> Problem:
    """Reads a problem file, or framework files. Keywords override or add to the file's keys.

    It does not ground a user's program, which is left to a question and its time limit.
    """
    from mdf_asp.formats.problem_file import read_problem
    from mdf_asp.models.assembly import assemble

    problem = read_problem(
        Source(tuple(map(str, paths)), plain_changes(overrides), False, trust_pickle)
    )
    mdf = assemble(problem)
    with suppress(NoRowError):
        mdf.domain.space(problem)
    is_slow = any(family.is_slow_to_prepare for family in mdf.families)
    read_strength(problem, None if is_slow else mdf.values())
    return problem


def solve(
    problem: Problem,
    *,
    n: int | None = 1,
    why: bool = False,
    alternatives: int | None = None,
    **settings: Unpack[Settings],
) -> Solution:
    """Up to `n` optimal CXs; all of them if `n` is None. Or so many `alternatives`, by distance."""
    with Session(problem, **settings) as session:
        return session.solve(n=n, why=why, alternatives=alternatives)


def optima(problem: Problem, **settings: Unpack[Settings]) -> Iterator[Counterfactual]:
    """Each optimal CX as it is found."""
    with Session(problem, **settings) as session:
        yield from session.optima()


def solve_each(problem: Problem, frame: Any, *, jobs: int = 2, **settings: Unpack[Settings]) -> Any:
    """A data frame with the answer for each row of this one, under the same index. Its column
    `answer` has the whole `Solution`."""
    with Session(problem, **settings) as session:
        return session.solve_each(frame, jobs=jobs)


def multiplicity(
    problem: Problem,
    frame: Any,
    *,
    outcome: str | None = None,
    jobs: int = 2,
    **settings: Unpack[Settings],
) -> Multiplicity:
    """How far the models differ over the rows of a data frame, and what that costs."""
    with Session(problem, **settings) as session:
        return survey(session, frame_rows(frame, session.load().id_column), outcome, jobs)


def exists(problem: Problem, **settings: Unpack[Settings]) -> Existence:
    """Is there a CX? The one returned need not be optimal."""
    with Session(problem, **settings) as session:
        return session.exists()


def verify(
    problem: Problem,
    candidate: Collection[Name] | None = None,
    *,
    add: Collection[Name] = (),
    remove: Collection[Name] = (),
    optimal: bool = False,
    why: bool = False,
    **settings: Unpack[Settings],
) -> Verification:
    """Is this a CX and, with `optimal`, an optimal one?"""
    with Session(problem, **settings) as session:
        return session.verify(candidate, add=add, remove=remove, optimal=optimal, why=why)


def evaluate(problem: Problem, *, why: bool = False, **settings: Unpack[Settings]) -> Evaluation:
    """Each model's output on the input."""
    with Session(problem, **settings) as session:
        return session.evaluate(why=why)


def frontier(problem: Problem, **settings: Unpack[Settings]) -> Frontier:
    """Each distance at which more models can flip, or give the target, than at any smaller one."""
    with Session(problem, **settings) as session:
        return session.frontier()
