"""The commands that run solvers on problems, and report on them."""

import math
import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from mdf_asp.cli import interrupts
from mdf_asp.cli.options import STOPPED, Text, Texts, option
from mdf_asp.core.errors import InputError
from mdf_asp.output.text import printable

if TYPE_CHECKING:
    from mdf_asp.bench.report.write import Report

Optima = Annotated[Path | None, option("FILE", "Known optima, as JSON or a table.")]
OptimaColumn = Annotated[Text, option("NAME", "Their column in the table. [default: optimum]")]
Par = Annotated[float | None, option("F", "An unsolved run costs F limits. [default: 2]")]
Clock = Annotated[Text, option("NAME", "wall, cpu or solving. [default: wall]")]
Labels = Annotated[Texts, option("NAME=LABEL", "What the report calls a solver.")]


def bench(
    problems: Annotated[list[Path], typer.Argument(metavar="DIR...", help="Folders of problems.")],
    out: Annotated[Path, option("RESULTS", "The folder for runs.jsonl and the report.")],
    encoding: Annotated[
        Texts, option("NAME|FILE.lp", "May end in clingo options. [default: auto]")
    ] = None,
    solver: Annotated[
        Texts, option("NAME=COMMAND", "Another solver; {problem} is the file.")
    ] = None,
    time_limit: Annotated[float, typer.Option(metavar="S", min=0.01, help="Per run.")] = 60,
    memory_limit: Annotated[
        int | None, option("MB", "Per run, over all its processes.", min=1)
    ] = None,
    jobs: Annotated[int, typer.Option(metavar="N", min=1, help="Runs at a time.")] = 1,
    threads: Annotated[int, typer.Option(metavar="N", min=1, help="Threads per run.")] = 1,
    scheduler: Annotated[Text, option("ADDRESS", "Run on this Dask scheduler.")] = None,
    repeat: Annotated[int, typer.Option(metavar="N", min=1, help="Runs of each pair.")] = 1,
    optima: Optima = None,
    optima_column: OptimaColumn = None,
    par: Par = None,
    clock: Clock = None,
    label: Labels = None,
) -> None:
    """Run encodings and solvers on problems, and report. Run it again to resume.

    \b
    mdf-asp bench problems --encoding auto --encoding direct --time-limit 30 --out results
    """
    interrupts.release()
    from mdf_asp.bench.campaign import run_campaign
    from mdf_asp.bench.jobs import Limits, jobs_of, solvers_of
    from mdf_asp.bench.report.folder import check_room, report_ledger
    from mdf_asp.bench.report.view import Options, View
    from mdf_asp.bench.report.write import write_report
    from mdf_asp.output.figures import load_matplotlib

    if not math.isfinite(time_limit):
        raise InputError("--time-limit: unsolved runs are charged the limit, so it must be finite")
    solvers = solvers_of(encoding or [], solver or [])
    todo = jobs_of(problems, solvers, Limits(time_limit, memory_limit, threads), repeat)
    # Whatever would stop the report stops the campaign before its first run.
    options = Options(par, clock, label or [], optima, optima_column)
    view = View().changed(options, [job.description for job in todo])
    load_matplotlib("bench")
    check_room(out, len(solvers))
    try:
        runs = run_campaign(todo, out, jobs, scheduler, _log)
    except KeyboardInterrupt:
        _log("stopped; the same command resumes")
        raise typer.Exit(STOPPED) from None
    _conclude(write_report(runs, view, report_ledger(out)))


def report(
    results: Annotated[Path, typer.Argument(help="A folder with runs.jsonl.")],
    optima: Optima = None,
    optima_column: OptimaColumn = None,
    par: Par = None,
    clock: Clock = None,
    label: Labels = None,
) -> None:
    """Report on all the runs in a folder of results. Options stay as in its last report.

    \b
    mdf-asp report results --par 10 --clock solving --label auto=ours
    """
    interrupts.release()
    from mdf_asp.bench.report.folder import report_ledger
    from mdf_asp.bench.report.view import Options, View
    from mdf_asp.bench.report.write import write_report
    from mdf_asp.bench.runs import latest, read_runs

    runs, ledger = latest(read_runs(results)), report_ledger(results)
    options = Options(par, clock, label or [], optima, optima_column)
    _conclude(write_report(runs, View.saved_in(ledger).changed(options, runs), ledger))


def _log(line: str) -> None:
    print(printable(line), file=sys.stderr, flush=True)


def _conclude(report: "Report") -> None:
    print(report.tables)
    for line in report.notes + report.findings:
        print(printable(line))
    if report.findings:
        raise typer.Exit(1)
