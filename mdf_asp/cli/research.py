"""The commands for those who run benchmarks and compare encodings."""

import math
import sys
import textwrap
from pathlib import Path
from typing import Annotated

import typer

from mdf_asp.cli import interrupts
from mdf_asp.cli.options import STOPPED, Text, Texts, option
from mdf_asp.core.errors import InputError
from mdf_asp.output.text import printable


def encodings() -> None:
    """List the encodings."""
    from mdf_asp.search.methods import ENCODINGS

    for name, encoding in ENCODINGS.items():
        print(name)
        for line in encoding.how, f"Covers {encoding.covers}.":
            print(textwrap.fill(line, 96, initial_indent="    ", subsequent_indent="    "))
    print("FILE.lp\n    Your own rules, on the facts that `mdf-asp export --only facts` prints.")
    print("\nPass an option to clingo with, for example, --clingo=--opt-strategy=bb")


def generate(
    out: Annotated[Path, option("DIR", "Where to write a folder per problem.")],
    instances: Annotated[
        list[Path] | None, typer.Argument(metavar="FILE_OR_FOLDER...", help="ICCMA instances.")
    ] = None,
    seed: Annotated[int, typer.Option(metavar="N", help="One seed gives the same bytes.")] = 1,
    random: Annotated[
        Texts, option("KIND:N", "Also draw a graph: er, ba or ws, of N nodes.")
    ] = None,
    query: Annotated[Texts, option("NAME", "Only this query. [default: all three]")] = None,
    semantics: Annotated[Text, option("NAME", "[default: co for extension, else gr]")] = None,
    models: Annotated[int, typer.Option(metavar="N", min=2, help="Variants to list.")] = 5,
    uncertain: Annotated[
        int | None, option("N", "Write one incomplete framework with N uncertain parts.", min=1)
    ] = None,
    doubt: Annotated[float, typer.Option(min=0, max=1, help="Share of attacks that vary.")] = 0.05,
) -> None:
    """Turn instances into problems.

    \b
    mdf-asp generate instances/ --out problems --seed 1
    mdf-asp generate --random ba:1000 --uncertain 100 --query accepted --out problems
    """
    interrupts.release()
    from mdf_asp.bench.generate import Recipe, generate_all

    recipe = Recipe(seed, models, uncertain, doubt, semantics)
    for line in generate_all(instances or [], random or [], query, recipe, out):
        print(printable(line), flush=True)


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
) -> None:
    """Run encodings and solvers on problems, and report. Run it again to resume.

    \b
    mdf-asp bench problems --encoding auto --encoding direct --time-limit 30 --out results
    """
    interrupts.release()
    from mdf_asp.bench.campaign import run_campaign
    from mdf_asp.bench.jobs import Limits, solvers_of
    from mdf_asp.bench.report import write_report

    if not math.isfinite(time_limit):
        raise InputError(
            "--time-limit: PAR-2 charges unsolved runs the limit, so it must be finite"
        )
    solvers = solvers_of(encoding or [], solver or [])
    limits = Limits(time_limit, memory_limit, threads)
    try:
        runs = run_campaign(problems, solvers, limits, out, jobs, scheduler, _log)
    except KeyboardInterrupt:
        _log("stopped; the same command resumes")
        raise typer.Exit(STOPPED) from None
    _conclude(*write_report(runs, out))


def report(results: Annotated[Path, typer.Argument(help="A folder with runs.jsonl.")]) -> None:
    """Report on all the runs in a folder of results.

    \b
    mdf-asp report results
    """
    interrupts.release()
    from mdf_asp.bench.report import write_report
    from mdf_asp.bench.runs import latest, read_runs

    _conclude(*write_report(latest(read_runs(results)), results))


def _log(line: str) -> None:
    print(printable(line), file=sys.stderr, flush=True)


def _conclude(table: str, disagreements: list[str]) -> None:
    print(table)
    for line in disagreements:
        print(f"DISAGREEMENT {printable(line)}")
    if disagreements:
        raise typer.Exit(1)
