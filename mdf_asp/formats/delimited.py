"""Tables as people and spreadsheets save them."""

import csv
import io
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from mdf_asp.core.errors import InputError
from mdf_asp.core.sheet import Sheet
from mdf_asp.formats.text import read_text

_DELIMITERS = ",;\t|"
_TITLE_ROWS = 30


class _Row(NamedTuple):
    line: int
    cells: list[str]

    @property
    def fullness(self) -> int:
        """The first cell always counts, since a header may leave it empty above row labels."""
        return 1 + sum(map(bool, self.cells[1:]))


def read_sheet(path: Path, column: str | None) -> Sheet:
    """The header is the first full row that names `column`, if one is given. What stands above it
    is a title."""
    text = read_text(path)
    delimiter, skip = _find_header(text, column)
    try:
        rows = list(_rows(text, delimiter))[skip:]
    except csv.Error as error:
        line, cause = error.args
        raise InputError.at(path, line, f"{cause}; check the quotes") from None
    if len(rows) < 2:
        raise InputError.at(path, 1, "expected a header, and rows under it")
    (header_line, header), *body = rows
    for line, cells in body:
        if any(cells[len(header) :]) or any(header[len(cells) :]):
            cause = f"this row has {len(cells)} cells, and the header has {len(header)}"
            raise InputError.at(path, line, f"{cause}; quote cells that hold {delimiter!r}")
    used = [n for n, name in enumerate(header) if name or any(any(c[n : n + 1]) for _, c in body)]
    first, *table = [[cells[n] if n < len(cells) else "" for n in used] for _, cells in rows]
    for place in (place for place, name in zip(used[1:], first[1:]) if not name):
        raise _nameless(path, header_line, place)
    lines = [line for line, _ in rows]
    sheet = Sheet(first, table, lines, str(path), delimiter != ",").without_row_labels()
    if "" in sheet.header:
        raise _nameless(path, header_line, used[0])
    return sheet


def _nameless(path: Path, line: int, place: int) -> InputError:
    cause = f"column {place + 1} has values but no name; name it or delete it"
    return InputError.at(path, line, cause)


def _find_header(text: str, column: str | None) -> tuple[str, int]:
    """The delimiter and the number of the header's row.

    A title or a row of data may name the column too. But a title is emptier than most rows, and
    the data come after the header.
    """
    candidates, name = [], "\0" if column is None else column.strip().casefold()
    for delimiter in _DELIMITERS:
        rows = list[_Row]()
        with suppress(csv.Error):
            rows.extend(islice(_rows(text, delimiter), _TITLE_ROWS))
        if rows:
            naming = [n for n, row in enumerate(rows) if name in map(str.casefold, row.cells)]
            usual = sorted(row.fullness for row in rows)[len(rows) // 2]
            number = max(naming or range(len(rows)), key=lambda n: min(rows[n].fullness, usual))
            candidates.append((bool(naming), rows[number].fullness, -number, delimiter))
    _, _, number, delimiter = max(candidates, key=lambda c: c[:3], default=(0, 0, 0, ","))
    return delimiter, -number


def _rows(text: str, delimiter: str) -> Iterator[_Row]:
    """Those that are not blank, trimmed, with the line where each starts."""
    lines = io.StringIO(text.rstrip("\n") + "\n").readlines()
    reader, line = csv.reader(lines, delimiter=delimiter, skipinitialspace=True), 1
    try:
        for cells in reader:
            if "\n" in "".join(cells):
                _check_quotes(lines[line - 1 : reader.line_num], cells, delimiter)
            if any(cells := [cell.strip() for cell in cells]):
                yield _Row(line, cells)
            line = reader.line_num + 1
    except csv.Error as error:
        raise csv.Error(line, str(error)) from None


def _check_quotes(lines: list[str], cells: list[str], delimiter: str) -> None:
    """A quoted cell may hold a line break. So may one whose closing quote was forgotten, but that
    one ends badly, or holds what looks like whole rows."""
    are_rows = len(lines) > 1 and all(line.count(delimiter) >= len(cells) - 1 > 0 for line in lines)
    with suppress(csv.Error):
        list(csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=True))
        if not are_rows:
            return
    raise csv.Error('a " in this row is not closed, so the cell runs on into the next rows')
