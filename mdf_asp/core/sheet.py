"""A table of text cells, from a file or a data frame."""

from dataclasses import dataclass, replace
from typing import Any

from mdf_asp.core.errors import InputError, quoted, unknown
from mdf_asp.core.plain import plain
from mdf_asp.core.spelling import BLANK, by_value, is_missing, is_number, match_name, yes_no


@dataclass(frozen=True, eq=False)
class Sheet:
    """`lines` has the header's line, then each row's."""

    header: list[str]
    rows: list[list[str]]
    lines: list[int]
    file: str
    decimal_comma: bool = False

    def __post_init__(self) -> None:
        for number, name in enumerate(self.header):
            if name in self.header[:number]:
                raise self.error(-1, f"two columns are called {quoted(name)}; rename one")

    @classmethod
    def from_frame(cls, frame: Any) -> "Sheet":
        if not hasattr(frame, "columns"):
            raise InputError(f"expected a pandas data frame, not {type(frame).__name__}")
        rows = [list(map(cell_text, row)) for row in frame.astype(object).to_numpy().tolist()]
        header = list(map(cell_text, frame.columns))
        return cls(header, rows, list(range(len(rows) + 1)), "data frame row").without_row_labels()

    def without_row_labels(self) -> "Sheet":
        """pandas and R write the row labels as a first column without a name. When pandas reads
        such a file back, it calls that column "Unnamed: 0"."""
        if self.header[:1] not in ([""], ["Unnamed: 0"]) or len({*self.cells(0)}) < len(self.rows):
            return self
        return replace(self, header=self.header[1:], rows=[row[1:] for row in self.rows])

    def error(self, row: int, cause: str) -> InputError:
        return InputError.at(self.file, self.lines[row + 1], cause)

    def column(self, name: object) -> int:
        found = match_name(str(name), self.header)
        if found is None:
            raise self.error(-1, unknown("column", name, self.header))
        return self.header.index(found)

    def cells(self, column: int) -> list[str]:
        return [row[column] for row in self.rows]

    def values(self, column: int) -> list[str]:
        """The cells with each number in one spelling, and with missing values empty."""
        cells = self.cells(column)
        spelt = {cell: by_value(cell, self.decimal_comma) for cell in set(cells)}
        given = [text for text in spelt.values() if text not in BLANK and not is_missing(text)]
        # In a column of words, NA may be a word too, such as Namibia's code.
        if yes_no(given) is not None or all(map(is_number, given)):
            spelt = {cell: "" if is_missing(text) else text for cell, text in spelt.items()}
        return [spelt[cell] for cell in cells]


def cell_text(value: object) -> str:
    """A Python value as a table would hold it."""
    value = plain(value)
    return "" if value is None or value != value else str(value).strip()
