"""The `mdf-asp` command."""

import gc
import sys

from mdf_asp.session import link


def main() -> None:
    try:
        # The worker imports numpy and clingo on one core while typer is imported on the other.
        link.give_back(link.Link())
        gc.set_threshold(200_000)
        from mdf_asp.cli.app import run

        gc.freeze()  # spares the exit a walk through every module
        run()
    except KeyboardInterrupt:
        sys.exit(3)


if __name__ == "__main__":
    main()
