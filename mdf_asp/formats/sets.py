"""Sets and costs as they are written on the command line."""

import csv
import re
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from mdf_asp.core.errors import InputError, quoted
from mdf_asp.core.spelling import is_number
from mdf_asp.formats.text import read_text


def read_set(text: str) -> list[str]:
    """`a,b`, quoted as in CSV where a name needs it; or `@file`."""
    if not text.startswith("@"):
        return _split(text)
    path = Path(text[1:])
    lines = [line.strip() for line in read_text(path).split("\n") if line.strip()]
    # An ICCMA solver's output: perhaps YES or NO, then one extension.
    answer = lines[1:] if lines[:1] in (["YES"], ["NO"]) else lines
    if len(answer) == 1 and re.fullmatch(r"w(\s.*)?", answer[0]):
        return answer[0].split()[1:]
    if len(answer) == 1 and re.fullmatch(r"\[[^][]*\]", answer[0]):
        return _split(answer[0][1:-1])
    if lines and (lines[0].startswith("[[") or all(re.match(r"w\s|[][]", line) for line in lines)):
        raise InputError.at(path, 1, "this lists several extensions; keep one")
    return lines


def read_sets(texts: Iterable[str]) -> list[str]:
    """An option that is given several times means the union."""
    return [name for text in texts for name in read_set(text)]


def read_table(option: str, texts: Iterable[str], example: str) -> dict[str, Any]:
    """`a=2,b=0.5`. A value with colons, as in `a=1:9`, is a list."""
    table: dict[str, Any] = {}
    for entry in read_sets(texts):
        name, _, text = (part.strip() for part in entry.rpartition("="))
        value = list(map(read_number, text.split(":"))) if ":" in text else read_number(text)
        if not name or not text or table.setdefault(name, value) != value:
            cause = f"expected one value for each name, as in {example}; found {quoted(entry)}"
            raise InputError(f"--{option.replace('_', '-')}: {cause}")
    return table


def read_number(text: str) -> int | float | str:
    """Text that is no number stays as it is, for whoever knows what was expected to say so."""
    if re.fullmatch(r"[-+]?[0-9]{1,30}", text):
        return int(text)
    return float(text) if is_number(text) else text


def _split(text: str) -> list[str]:
    cells = (
        cell.strip() for row in csv.reader(text.splitlines(), skipinitialspace=True) for cell in row
    )
    return [cell for cell in cells if cell]
