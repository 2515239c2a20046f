"""The `mdf-asp` command."""

import atexit
import gc
import os
from contextlib import suppress

from mdf_asp.cli import interrupts
from mdf_asp.session import link


def main() -> None:
    interrupts.hold()
    # The worker imports numpy and clingo on one core while typer is imported on the other. Where
    # it cannot be forked, the session starts a fresh interpreter later.
    with suppress(OSError, AttributeError):
        link.give_back(link.Link.fork())
    gc.disable()
    from mdf_asp.cli.app import run

    gc.freeze()
    gc.set_threshold(200_000)
    gc.enable()
    code = run()
    # Taking the interpreter and the worker apart in good order would add a tenth to a short run.
    link.kill_idle()
    atexit._run_exitfuncs()
    os._exit(code)


if __name__ == "__main__":
    main()
