"""Tables as people and spreadsheets save them."""

import csv
import io
from collections.abc import Iterator
from itertools import islice
from pathlib import Path

from mdf_asp.errors import InputError
from mdf_asp.formats.text import read_text
from mdf_asp.models.sheet import Sheet

_DELIMITERS = ",;\t|"
_TITLE_ROWS = 30

Row = tuple[int, list[str]]


def read_sheet(path: Path, column: str) -> Sheet:
    """The header is the first full row that names `column`. What stands above it is a title."""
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
    for place in (place for place, name in enumerate(header) if not name):
        if any(any(cells[place : place + 1]) for _, cells in body):
            cause = f"column {place + 1} has values but no name; name it or delete it"
            raise InputError.at(path, header_line, cause)
    named = [place for place, name in enumerate(header) if name]
    table = [[row[place] for place in named] for _, row in rows]
    return Sheet(table[0], table[1:], [line for line, _ in rows], str(path))


def _find_header(text: str, column: str) -> tuple[str, int]:
    """The delimiter and row that name the column and give the most cells."""
    candidates = []
    for delimiter in _DELIMITERS:
        try:
            for number, (_, cells) in enumerate(islice(_rows(text, delimiter), _TITLE_ROWS)):
                named = column.strip().casefold() in map(str.casefold, cells)
                candidates.append((named, sum(map(bool, cells)), -number, delimiter))
        except csv.Error:
            continue
    _, _, number, delimiter = max(candidates, key=lambda c: c[:3], default=(0, 0, 0, ","))
    return delimiter, -number


def _rows(text: str, delimiter: str) -> Iterator[Row]:
    """Those that are not blank, trimmed, with the line where each starts."""
    reader, line = csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True), 1
    try:
        for cells in reader:
            if any(cells := [cell.strip() for cell in cells]):
                yield line, cells
            line = reader.line_num + 1
    except csv.Error as error:
        raise csv.Error(line, str(error)) from None
