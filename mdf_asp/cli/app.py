"""The commands together, and how failures become exit codes."""

import io
import os
import sys
from typing import Annotated

import typer

from mdf_asp.cli import questions, research
from mdf_asp.errors import InputError, MdfError
from mdf_asp.output.text import printable

app = typer.Typer(
    add_completion=False,
    no_args_is_help=True,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
)
for command in (
    questions.solve,
    questions.exists,
    questions.verify,
    questions.evaluate,
    questions.frontier,
    questions.draw,
    questions.export,
    research.encodings,
    research.generate,
    research.bench,
    research.report,
):
    app.command()(command)


def _version(wanted: bool) -> None:
    if wanted:
        from importlib.metadata import version

        print(f"mdf-asp {version('mdf-asp')}, clingo {version('clingo')}")
        raise typer.Exit


@app.callback()
def _main(
    version: Annotated[
        bool, typer.Option("--version", callback=_version, is_eager=True, help="Show versions.")
    ] = False,
) -> None:
    """Proven-optimal counterfactual explanations under model multiplicity.

    \b
    mdf-asp solve examples/patients/problem.toml
    mdf-asp solve --help
    """


def run() -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        app(prog_name="mdf-asp")
    except (MdfError, MemoryError) as error:
        print(f"error: {printable(str(error) or 'out of memory')}", file=sys.stderr)
        sys.exit(2 if isinstance(error, InputError) else 1)
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), 1)  # Python flushes once more on exit
        sys.exit(1)
