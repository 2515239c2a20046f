"""Turns a new process into a worker. The imports that take time come after it is set up."""

import gc
import os
import signal
import sys

# Whatever a worker's interpreter printed before this line, such as a site's banner, is skipped.
GREETING = b"mdf-asp worker\n"


def become_worker(requests: int, news: int) -> None:
    """Takes the descriptors of the two pipes, and never returns."""
    try:
        gc.set_threshold(200_000)  # frequent collections would slow the imports, and find little
        # These libraries' threads slow the start, and do not survive a fork.
        os.environ.update(OPENBLAS_NUM_THREADS="1", OMP_NUM_THREADS="1")
        if hasattr(signal, "SIGCHLD"):
            signal.signal(signal.SIGCHLD, signal.SIG_DFL)
        # Nothing that a library prints may reach the session's pipe, or the user's output.
        silence = os.open(os.devnull, os.O_WRONLY)
        for descriptor in [1] if os.environ.get("MDF_ASP_DEBUG") else [1, 2]:
            os.dup2(silence, descriptor)
        os.write(news, GREETING)
        from mdf_asp.session.worker import main

        main(requests, news)
    except BaseException:
        sys.excepthook(*sys.exc_info())
    os._exit(1)
