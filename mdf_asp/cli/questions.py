"""The commands that ask about one problem."""

import sys
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Annotated, TypeVar, cast

import typer

from mdf_asp.cli import interrupts
from mdf_asp.cli.options import STOPPED, Shared, Text, Texts, option, with_shared
from mdf_asp.core.answer import (
    Answer,
    Evaluation,
    Existence,
    Export,
    Frontier,
    Progress,
    Solution,
    Verification,
)
from mdf_asp.core.counterfactual import Counterfactual
from mdf_asp.core.errors import InputError
from mdf_asp.core.origin import Origin
from mdf_asp.core.problem import Candidate
from mdf_asp.formats.sets import read_sets
from mdf_asp.output.json import as_json, value_json
from mdf_asp.output.text import as_text, cx_text, printable
from mdf_asp.tasks.requests import (
    ChartFrontier,
    Evaluate,
    Exists,
    ExportProgram,
    Solve,
    Task,
    Verify,
)

A = TypeVar("A", bound=Answer)
Why = Annotated[bool, typer.Option("--why", help="Account for each model's verdict.")]
Jobs = Annotated[int, typer.Option(metavar="N", min=1, help="Rows at a time.")]


@with_shared
def solve(
    shared: Shared,
    all: Annotated[bool, typer.Option("--all", help="List every optimal CX.")] = False,
    n: Annotated[int | None, option("N", "List up to N optimal CXs.", "-n", min=1)] = None,
    why: Why = False,
    alternatives: Annotated[
        int | None, option("N", "List up to N different ways out.", min=1)
    ] = None,
    inputs: Annotated[Path | None, option("ROWS.csv", "Answer for each row; needs --out.")] = None,
    out: Annotated[
        Path | None, option("FILE", "Their answers: .jsonl or .csv. It resumes.")
    ] = None,
    jobs: Jobs = 2,
    scheduler: Annotated[Text, option("ADDRESS", "Answer the rows on this Dask scheduler.")] = None,
) -> None:
    """Find an optimal counterfactual.

    \b
    mdf-asp solve examples/patients/problem.toml --why
    mdf-asp solve m*.af --goal 7 --flips 90% --time-limit 60
    mdf-asp solve a.apx --query extension --semantics st,pr --input a,b --all
    """
    if all + (n is not None) + (alternatives is not None) > 1:
        raise InputError("give only one of --all, -n and --alternatives")
    task = Solve(None if all else n or 1, why, alternatives)
    if inputs and out:
        interrupts.release()
        from mdf_asp.cli.many import solve_rows

        return solve_rows(shared, task, inputs, out, jobs, scheduler)
    if inputs or out or scheduler:
        raise InputError("to answer for many rows, give both --inputs and --out")
    answer, listed = Solution(), list[str]()
    # Each CX is put into words as it arrives, so that the time limit covers that too.
    with suppress(KeyboardInterrupt):
        for cx in _optima(shared, task, answer):
            listed.append(value_json(cx) if shared.json else cx_text(cx, answer))
    _show(shared, answer, listed=listed)


@with_shared
def exists(shared: Shared) -> None:
    """Say whether there is a counterfactual, without optimising.

    \b
    mdf-asp exists examples/cover/problem.toml --delta 1
    """
    _show(shared, _ask(shared, Exists(), Existence()))


@with_shared
def verify(
    shared: Shared,
    candidate: Annotated[Texts, option("SET", "The whole of x'.")] = None,
    add: Annotated[Texts, option("SET", "What x' adds to the input.")] = None,
    remove: Annotated[Texts, option("SET", "What x' removes from it.")] = None,
    optimal: Annotated[bool, typer.Option("--optimal", help="Is it optimal too?")] = False,
    why: Why = False,
) -> None:
    """Check a candidate.

    \b
    mdf-asp verify examples/witness/problem.toml --remove b --optimal
    """
    if (candidate is None) == (add is None and remove is None):
        raise InputError("give either --candidate, or --add and --remove")
    whole = None if candidate is None else read_sets(candidate)
    asked = Candidate(whole, read_sets(add or []), read_sets(remove or []))
    answer = _ask(shared, Verify(asked, optimal, why), Verification())
    _show(shared, answer, omit=() if optimal else ("optimal",))


@with_shared
def evaluate(shared: Shared, why: Why = False) -> None:
    """Show each model's output on the input.

    \b
    mdf-asp evaluate examples/witness/problem.toml --input b
    """
    _show(shared, _ask(shared, Evaluate(why), Evaluation()))


@with_shared
def frontier(
    shared: Shared,
    plot: Annotated[Path | None, option("FILE", "Also plot it: .svg, .png or .pdf.")] = None,
) -> None:
    """Trade distance against the number of models that flip, or give the target.

    \b
    mdf-asp frontier examples/patients/problem.toml --plot frontier.svg
    """
    answer = _ask(shared, ChartFrontier(), Frontier())
    try:
        _show(shared, answer)
    finally:
        if plot:
            from mdf_asp.output.frontier import plot_frontier

            plot_frontier(answer, plot)


@with_shared
def multiplicity(
    shared: Shared,
    inputs: Annotated[Path, option("ROWS.csv", "The rows to ask about.")],
    outcome: Annotated[Text, option("COLUMN", "Their true outcomes, for the accuracy.")] = None,
    jobs: Jobs = 2,
) -> None:
    """Report how far the models differ over many rows, and what that costs.

    \b
    mdf-asp multiplicity examples/patients/problem.toml --inputs examples/patients/patients.csv
    """
    interrupts.release()
    from mdf_asp.cli.many import survey_rows

    _show(shared, survey_rows(shared, inputs, outcome, jobs))


@with_shared
def draw(
    shared: Shared, out: Annotated[Path, option("FILE", "The picture: .svg, .png, .pdf or .dot.")]
) -> None:
    """Draw each model before and after an optimal counterfactual.

    \b
    mdf-asp draw examples/patients/problem.toml --out patients.svg
    """
    from mdf_asp.output import drawing

    drawing.check(out)
    answer = _ask(shared, Solve(why=True), Solution())
    try:
        _show(shared, answer)
    finally:
        if answer.counterfactuals and answer.counterfactuals[0].why:
            drawing.draw(answer.counterfactuals[0], out)
        else:
            _warn(f"there is no optimal CX to draw, so {out} was not written")


@with_shared
def export(
    shared: Shared,
    only: Annotated[Text, option("PART", "Print only the rules, or only the facts.")] = None,
) -> None:
    """Print one program that stock clingo solves to the same optimum.

    \b
    mdf-asp export examples/cover/problem.toml > cover.lp
    """
    if shared.encoding not in (None, "direct"):
        raise InputError("export prints the encoding `direct`; drop --encoding")
    answer = _ask(
        shared, ExportProgram(only and Origin().choice("only", only, ("rules", "facts"))), Export()
    )
    print(as_json(answer) if shared.json else answer.program or "", end="")
    if answer.status == "stopped":
        raise typer.Exit(STOPPED)


def _ask(shared: Shared, task: Task, answer: A) -> A:
    if optima := list(_optima(shared, task, answer)):
        cast(Solution, answer).counterfactuals = optima
    return answer


def _optima(shared: Shared, task: Task, answer: Answer) -> Iterator[Counterfactual]:
    """Fills in the answer, until it is whole or the user or the time limit stops the task."""
    progress = _progress if sys.stderr.isatty() else None
    try:
        interrupts.release()
        with shared.session(progress) as session:
            yield from session.ask(task, answer, {})
    except KeyboardInterrupt:
        pass
    finally:
        if progress:
            print("\r\033[K", end="", file=sys.stderr, flush=True)
    for warning in answer.warnings:
        _warn(warning)


def _progress(progress: Progress) -> None:
    if progress.seconds >= 1:
        line = f"{progress.seconds:.0f} s, {progress.phase}"
        if progress.lower_bound:
            line += f", distance at least {progress.lower_bound}"
        if progress.distance is not None:
            line += f", best so far {progress.distance}"
        print(f"\r\033[K{line}", end="", file=sys.stderr, flush=True)


def _warn(warning: str) -> None:
    print(f"warning: {printable(warning)}", file=sys.stderr)


def _show(
    shared: Shared, answer: Answer, omit: tuple[str, ...] = (), listed: Sequence[str] = ()
) -> None:
    omit += () if shared.stats else ("stats",)
    print(
        as_json(answer, omit, listed) if shared.json else as_text(answer, shared.stats, listed),
        flush=True,
    )
    if answer.status == "stopped":
        raise typer.Exit(STOPPED)
