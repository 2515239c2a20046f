"""Holds Ctrl-C back while the command starts, until there is code in place to answer it."""

import signal

_held: list[int] = []


def hold() -> None:
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, _note)


def release() -> None:
    if signal.getsignal(signal.SIGINT) is _note:
        signal.signal(signal.SIGINT, signal.default_int_handler)
    if _held:
        _held.clear()
        raise KeyboardInterrupt


def _note(number: int, _: object) -> None:
    _held.append(number)
