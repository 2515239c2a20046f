"""The errors that the package raises."""

from collections.abc import Iterable
from importlib import import_module
from itertools import islice
from os import PathLike
from typing import Any


class MdfError(Exception):
    """Any failure that has a message for the user."""


class InputError(MdfError):
    """A file, an option or a value is wrong."""

    @classmethod
    def at(cls, file: str | PathLike[str] | None, line: int | None, cause: str) -> "InputError":
        place = f"{file}:{line}" if file and line else file
        return cls(f"{place}: {cause}" if place else cause)


class NoRowError(InputError):
    """A problem names no row to ask about, which is no fault if each question brings its own."""


class BeyondReach(Exception):
    """A search cannot go on. The task stops with what it has, and this is the reason."""


class EncodingError(MdfError):
    """A user's encoding proposed something that is not a counterfactual."""


def quoted(text: object) -> str:
    """Text from a user, short and on one line."""
    shown = str(text)
    return repr(shown if len(shown) <= 60 else shown[:57] + "...")


def lookalike(name: object, known: Iterable[str], likeness: float = 0.6) -> str | None:
    """The known name of which `name` may be a misspelling."""
    from difflib import get_close_matches

    folded = {choice.casefold(): choice for choice in islice(known, 20_000)}
    close = get_close_matches(str(name).casefold()[:200], folded, 1, likeness)
    return folded[close[0]] if close else None


def unknown(what: str, name: object, known: Iterable[str]) -> str:
    """Says that `name` is unknown, and suggests what may have been meant."""
    choices = list(known)
    close = lookalike(name, choices)
    hint = f"expected {listing(choices)}" if close is None else f"did you mean {quoted(close)}?"
    return f"unknown {what} {quoted(name)}; {hint}"


def listing(names: Iterable[str], most: int = 8) -> str:
    names = list(names)
    more = f" and {len(names) - most:,} more" if len(names) > most else ""
    return (", ".join(names[:most]) or "nothing") + more


def optional(module: str, extra: str) -> Any:
    try:
        return import_module(module)
    except ImportError:
        remedy = f'install the extra with `pip install ".[{extra}]"` in the project\'s folder'
        raise MdfError(f"this needs {module.partition('.')[0]}; {remedy}") from None
