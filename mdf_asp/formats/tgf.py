"""Trivial Graph Format: a node per line, `#`, an edge per line. Labels are ignored."""

import re
from pathlib import Path

import numpy as np

from mdf_asp.core.arrays import run_starts
from mdf_asp.core.errors import InputError
from mdf_asp.formats.tokens import number_words, spans
from mdf_asp.graphs.framework import Framework, declare

_DIVIDER = re.compile(rb"\n[ \t]*#[ \t]*(?=\n)")


def read_tgf(text: str, path: Path, warn: list[str]) -> Framework:
    data = b"\n" + text.replace("\xa0", " ").encode() + b"\n"
    divider = _DIVIDER.search(data)
    if not divider:
        cause = "there is no line `#`; put one between the arguments and the attacks"
        raise InputError.at(path, text.rstrip().count("\n") + 1, cause)
    characters = np.frombuffer(data, np.uint8)
    starts, ends = spans(characters > ord(" "))
    line = np.cumsum(characters == ord("\n"), dtype=np.int32)[starts]
    leading = np.flatnonzero(run_starts(line))
    nodes = leading[starts[leading] < divider.start()]
    sources = leading[starts[leading] >= divider.end()]
    for lone in sources[np.append(line, 0)[sources + 1] != line[sources]][:1]:
        raise InputError.at(path, line[lone], "an attack needs two arguments, as in `a b`")
    used = np.append(nodes, np.column_stack([sources, sources + 1]))
    words, word = number_words(data, starts[used], ends[used])
    rows = np.append(nodes, sources)
    return declare(
        words,
        word[: len(nodes)],
        word[len(nodes) :].reshape(-1, 2),
        np.zeros(len(rows), bool),
        {},
        lambda row, cause: InputError.at(path, int(line[rows[row]]), cause),
    )
