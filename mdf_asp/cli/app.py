"""The commands together, and how failures become exit codes."""

import io
import os
import signal
import sys
from collections import Counter
from collections.abc import Callable
from typing import Annotated, Any

import typer

from mdf_asp.cli import benchmarks, questions, research
from mdf_asp.cli.options import STOPPED
from mdf_asp.core.errors import InputError, MdfError
from mdf_asp.output.text import printable

_INTERRUPTED = 130  # typer's exit code after Ctrl-C


class _Command(typer.core.TyperCommand):
    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        """typer would silently keep the last value of an option that is given twice."""
        given = Counter(self.make_parser(ctx).parse_args(list(args))[2])
        for option, times in given.items():
            if times > 1 and not (option.multiple or getattr(option, "is_flag", False)):
                raise InputError(f"{option.opts[0]} takes one value, and is given {times} times")
        return super().parse_args(ctx, args)


_COMMANDS: list[Callable[..., None]] = [
    questions.solve,
    questions.exists,
    questions.verify,
    questions.evaluate,
    questions.frontier,
    questions.multiplicity,
    questions.draw,
    questions.export,
    research.encodings,
    research.generate,
    benchmarks.bench,
    benchmarks.report,
]


def _app(words: list[str]) -> typer.Typer:
    """Has only the command that is asked for, since typer is slow to build them all."""
    app = typer.Typer(
        add_completion=False,
        no_args_is_help=True,
        rich_markup_mode=None,
        pretty_exceptions_enable=False,
        context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
    )
    app.callback()(_main)
    for command in [c for c in _COMMANDS if [c.__name__] == words[:1]] or _COMMANDS:
        app.command(cls=_Command)(command)
    return app


def _version(wanted: bool) -> None:
    if wanted:
        from importlib.metadata import version

        print(f"mdf-asp {version('mdf-asp')}, clingo {version('clingo')}")
        raise typer.Exit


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


def run() -> int:
    """Returns the exit code."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    if hasattr(signal, "SIGCHLD"):  # if ignored, the exit codes of benchmark runs would be lost
        signal.signal(signal.SIGCHLD, signal.SIG_DFL)
    try:
        try:
            _app(sys.argv[1:])(prog_name="mdf-asp")
        finally:
            sys.stdout.flush()
    except SystemExit as exit:
        return STOPPED if exit.code == _INTERRUPTED else int(exit.code or 0)
    except KeyboardInterrupt:
        return STOPPED
    except (MdfError, MemoryError) as error:
        print(f"error: {printable(str(error) or 'out of memory')}", file=sys.stderr)
        return 2 if isinstance(error, InputError) else 1
    except OSError as error:
        os.dup2(os.open(os.devnull, os.O_WRONLY), 1)  # Python flushes once more on exit
        if not isinstance(error, BrokenPipeError):
            print(f"error: {error.filename or 'the output'}: {error.strerror}", file=sys.stderr)
        return 1
    return 0
