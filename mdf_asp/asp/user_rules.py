"""Hands a user's ASP to clingo as data: no script, no other file, and errors with a line."""

import re
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager
from os import PathLike

import clingo

from mdf_asp.core.errors import InputError, quoted

File = str | PathLike[str]

_TOKEN = re.compile(
    r'"(?:[^\\"\n\0]|\\["\\n])*+"|%\*|%[^\n]*|#script|#include|@\s*[a-z_]\w*\s*\(|[^\t\n -~]'
)
_REMEDIES = {
    clingo.MessageCode.AtomUndefined: "check its spelling, or declare it with #defined",
    clingo.MessageCode.OperationUndefined: "avoid division by zero, arithmetic on text and @ calls",
}
MISTAKES = tuple(_REMEDIES)

_IN_COMMENT = re.compile(r"%\*|\*%|%[^\n]*")


def scrub(text: str, file: File) -> str:
    """Drops the comments, so that clingo parses exactly what was checked here. Lines stay put."""
    if not re.search(r"[%#@]|[^\t\n -~]", text):
        return text
    kept, position = [], 0
    while match := _TOKEN.search(text, position):
        kept.append(text[position : match.start()])
        token, position = match[0], match.end()
        if token == "%*":
            position = _comment_end(text, match.start(), file)
            kept.append(" " + "\n" * text.count("\n", match.start(), position))
        elif len(token) > 1 and token[0] == '"':
            kept.append(token)
        elif token[0] != "%":
            # clingo cuts such a character in two when it reports it, which kills the process.
            cause = "may only stand inside quotes"
            if len(token) > 1:
                cause = "is not allowed: a program runs no script and reads no other file"
            line = text.count("\n", 0, match.start()) + 1
            raise InputError.at(file, line, f"{quoted(token)} {cause}")
    return "".join(kept) + text[position:]


def _comment_end(text: str, start: int, file: File) -> int:
    depth = 0
    for mark in _IN_COMMENT.finditer(text, start):
        depth += {"%*": 1, "*%": -1}.get(mark[0], 0)
        if not depth:
            return mark.end()
    raise InputError.at(file, text.count("\n", 0, start) + 1, "this comment needs a closing *%")


@contextmanager
def clingo_errors(
    file: File, mistakes: Collection[clingo.MessageCode] = ()
) -> Iterator[Callable[[clingo.MessageCode, str], None]]:
    """Yields a logger, and turns the first error that it hears into an InputError.

    clingo only mentions the `mistakes`, and then drops the rule. Here they are errors too.
    """
    messages: list[tuple[clingo.MessageCode, str]] = []
    try:
        yield lambda code, text: messages.append((code, text))
    except RuntimeError as error:
        raise _located(file, next((m for _, m in messages if "error:" in m), str(error))) from None
    for code, text in messages:
        if code in mistakes and "#show" not in text and "over signature" not in text:
            raise _located(file, f"{text}; {_REMEDIES[code]}")


def _located(file: File, message: str) -> InputError:
    place = re.match(r"<\w+>:(\d+)", message)
    cause = re.sub(r"<\w+>:[\d:-]+ (error: |info: )?|\[#inc_base\];?|\s+(?=;)", "", message)
    return InputError.at(file, int(place[1]) if place else None, " ".join(cause.split())[:300])
