"""Files of known optima."""

import json
from collections.abc import Collection, Iterator
from pathlib import Path
from typing import Any

from mdf_asp.bench.distances import NO_CX, is_amount, is_below
from mdf_asp.core.errors import InputError, listing, quoted
from mdf_asp.core.spelling import BLANK, by_value, is_missing, is_number, match_name
from mdf_asp.formats.delimited import read_sheet
from mdf_asp.formats.frameworks import SUFFIXES
from mdf_asp.formats.text import plain_name, read_text

Entry = tuple[int, str, Any]  # a line, a name and its value


def read_optima(path: Path, column: str, problems: Collection[str]) -> dict[str, float]:
    """The optimum of each of these problems that the file names."""
    is_json = plain_name(path).suffix.lower() == ".json"
    known: dict[str, float] = {}
    for line, name, value in _json_entries(path) if is_json else _table_entries(path, column):
        if value is not None and not is_amount(value):
            cause = f"the optimum of {quoted(name)} must be a number, 0 or more, or "
            cause += f"{'null' if is_json else 'none'} if it has no CX; found {quoted(value)}"
            raise InputError.at(path, line, cause)
        optimum = NO_CX if value is None else value
        earlier = known.setdefault(_without_suffix(name), optimum)
        if is_below(*sorted((earlier, optimum))):
            raise InputError.at(path, line, f"{quoted(name)} has another optimum above; keep one")
    optima = {}
    for problem in problems:
        # A name without its folder will do, unless it could mean several problems.
        short = problem.rpartition("/")[2]
        if problem in known:
            optima[problem] = known[problem]
        elif short in known and sum(p.rpartition("/")[2] == short for p in problems) == 1:
            optima[problem] = known[short]
    if not optima:
        cause = f"it has no optimum for any of the problems, which are {listing(problems, 3)}"
        raise InputError.at(path, None, cause)
    return optima


def _without_suffix(name: str) -> str:
    """Published results name the instance's file."""
    suffix = plain_name(Path(name)).suffix if Path(name).name else ""
    return name[: name.rindex(suffix)] if suffix.lower() in (*SUFFIXES, ".toml") else name


def _json_entries(path: Path) -> Iterator[Entry]:
    text = read_text(path)
    try:
        pairs = json.loads(text, object_pairs_hook=tuple)
    except (ValueError, RecursionError) as error:
        cause = f"this is not valid JSON: {getattr(error, 'msg', error)}"
        raise InputError.at(path, getattr(error, "lineno", None), cause) from None
    if not isinstance(pairs, tuple):
        raise InputError.at(path, 1, 'expected an object, as in {"cover": 2, "hopeless": null}')
    line, place = 1, 0
    for name, value in pairs:
        spellings = (json.dumps(name, ensure_ascii=escaped) for escaped in (True, False))
        found = max(place, *(text.find(spelling, place) + 1 for spelling in spellings))
        line, place = line + text.count("\n", place, found), found
        yield line, name, value


def _table_entries(path: Path, column: str) -> Iterator[Entry]:
    sheet = read_sheet(path, column)
    headings = (match_name(heading, sheet.header) for heading in ("problem", "instance", "name"))
    names = sheet.cells(sheet.column(next(filter(None, headings), sheet.header[0])))
    for line, name, cell in zip(sheet.lines[1:], names, sheet.cells(sheet.column(column))):
        if is_number(text := by_value(cell, sheet.decimal_comma)):
            yield line, name, int(text) if text.isdigit() and len(text) < 20 else float(text)
        elif cell not in BLANK and not is_missing(cell):
            yield line, name, None if cell.lower() == "none" else cell
