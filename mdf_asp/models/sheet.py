"""A table of text cells, from a file or a data frame."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from mdf_asp.errors import InputError, quoted, unknown

_PAIRS = (("0", "1"), ("n", "y"), ("no", "yes"), ("f", "t"), ("false", "true"))
BLANK = ("", "?")


@dataclass(frozen=True, eq=False)
class Sheet:
    """`lines` has the header's line, then each row's."""

    header: list[str]
    rows: list[list[str]]
    lines: list[int]
    file: str

    def __post_init__(self) -> None:
        for number, name in enumerate(self.header):
            if name in self.header[:number]:
                raise self.error(-1, f"two columns are called {quoted(name)}; rename one")

    @classmethod
    def from_frame(cls, frame: Any) -> "Sheet":
        cells = frame.astype(object).where(frame.notna(), "").to_numpy().tolist()
        rows = [[str(cell).strip() for cell in row] for row in cells]
        header = [str(name).strip() for name in frame.columns]
        return cls(header, rows, list(range(len(rows) + 1)), "data frame row")

    def error(self, row: int, cause: str) -> InputError:
        return InputError.at(self.file, self.lines[row + 1], cause)

    def column(self, name: object) -> int:
        found = match_name(str(name), self.header)
        if found is None:
            raise self.error(-1, unknown("column", name, self.header))
        return self.header.index(found)

    def cells(self, column: int) -> list[str]:
        return [row[column] for row in self.rows]


def match_name(name: str, names: Iterable[str]) -> str | None:
    """The name itself, or else the only one that differs from it in letter case alone."""
    alike = [other for other in names if other.casefold() == name.strip().casefold()]
    return name if name in alike else alike[0] if len(alike) == 1 else None


def spelling(cell: str) -> str:
    """Without what a spreadsheet may add: capitals, and the 1.0 or 1.00E+00 of a whole number."""
    return re.sub(r"^(-?\d+)[.,]0+(e\+0+)?$", r"\1", cell.lower())


def yes_no(cells: Iterable[str]) -> dict[str, bool] | None:
    """What each cell says, if all that are not blank come from one yes/no pair."""
    words = {cell: spelling(cell) for cell in {*cells} - {*BLANK}}
    for pair in _PAIRS:
        if all(word in pair for word in words.values()):
            return {cell: word == pair[1] for cell, word in words.items()}
    return None
