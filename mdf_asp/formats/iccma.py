"""ICCMA's format: `p af N`, then a line `I J` per attack."""

import io
import re
from pathlib import Path

import numpy as np

from mdf_asp.core.errors import InputError, quoted
from mdf_asp.core.names import Names
from mdf_asp.graphs.framework import MOST_ARGUMENTS, MOST_ATTACKS, Framework
from mdf_asp.graphs.graph import Graph

_PREAMBLE = re.compile(r"(?:\s++|#.*+)*+")
_HEADER = re.compile(r"p[ \t]+af[ \t]+([0-9]+)[ \t]*(?:#.*)?$", re.IGNORECASE | re.MULTILINE)


def read_iccma(text: str, path: Path, warn: list[str]) -> Framework:
    start = _PREAMBLE.match(text).end()  # type: ignore[union-attr]
    header, line = _HEADER.match(text, start), text.count("\n", 0, start) + 1
    if not header:
        found = quoted(text[start : start + 80].partition("\n")[0])
        raise InputError.at(path, line, f"expected the header `p af N`, found {found}")
    if len(header[1]) > 20 or (size := int(header[1])) > MOST_ARGUMENTS:
        raise InputError.at(path, line, f"more than {MOST_ARGUMENTS:,} arguments, the limit")
    body = text[header.end() :]
    try:
        rows = np.empty((0, 2), np.int32)
        if not _PREAMBLE.fullmatch(body):  # loadtxt warns of an empty table
            rows = np.loadtxt(io.BytesIO(body.encode()), np.int32, ndmin=2, encoding="utf-8")
        if rows.size and (rows.shape[1] != 2 or rows.min() < 1 or rows.max() > size):
            raise ValueError
    except ValueError:
        raise _first_fault(body, size, path, line) from None
    if len(rows) > MOST_ATTACKS:
        raise InputError.at(path, None, f"more than {MOST_ATTACKS:,} attacks, the limit")
    rows -= 1
    return Framework(Names(size), Graph.certain(np.ones(size, bool), rows[:, 0], rows[:, 1]))


def _first_fault(body: str, size: int, path: Path, first_line: int) -> InputError:
    for line, text in enumerate(body.split("\n"), first_line):
        words = text.partition("#")[0].split()
        if words and not re.fullmatch(r"\+?[0-9]{1,30} \+?[0-9]{1,30}", " ".join(words)):
            return InputError.at(
                path, line, f"expected an attack, as in `1 2`, found {quoted(text)}"
            )
        for word in words:
            if not 1 <= int(word) <= size:
                cause = f"there is no argument {word}; the header declares 1 to {size}"
                return InputError.at(path, line, cause)
    return InputError.at(path, None, "expected two numbers on each line after the header")
