"""A table of text, for the terminal, for spreadsheets and for LaTeX."""

import csv
import io
import re
from collections.abc import Collection, Iterable
from typing import NamedTuple

from mdf_asp.output.answer_file import csv_text
from mdf_asp.output.text import printable

_LATEX = {"\\": r"\textbackslash{}", "~": r"\textasciitilde{}", "^": r"\textasciicircum{}"}
_LATEX |= {"<": r"\textless{}", ">": r"\textgreater{}", "|": r"\textbar{}"}
# These would be read as an argument of the line break before them, or join into a dash.
_LATEX |= {"[": "{[}", "*": "{*}", "-": "-{}"}
_SPECIAL = re.compile(r"[\\~^<>|[*&%$#_{}]|-(?=-)")
_NAMES = ("family", "problem", "solver", "outcome")  # the columns that are set flush left

Row = dict[str, str]


class Table(NamedTuple):
    """Every row has the same columns."""

    title: str
    rows: list[Row]

    def without(self, columns: Collection[str]) -> "Table":
        rows = [{key: cell for key, cell in r.items() if key not in columns} for r in self.rows]
        return Table(self.title, rows)

    def lines(self) -> list[list[str]]:
        return [[*map(printable, row)] for row in (self.rows[0], *(r.values() for r in self.rows))]


def as_terminal(table: Table) -> str:
    lines = table.lines()
    formats = [
        f"{'<' if column[0] in _NAMES else '>'}{max(map(len, column))}" for column in zip(*lines)
    ]
    body = ("  ".join(map(format, line, formats)).rstrip() for line in lines)
    return "\n".join([*body, f"({table.title})"])


def as_csv(tables: Iterable[Table]) -> bytes:
    rows = [row for table in tables for row in table.rows]
    csv.writer(text := io.StringIO()).writerows(
        [map(csv_text, cells) for cells in (rows[0], *(row.values() for row in rows))]
    )
    return text.getvalue().encode(errors="backslashreplace")


def as_latex(tables: Iterable[Table], notes: Iterable[str] = ()) -> bytes:
    def escaped(cell: str) -> str:
        return _SPECIAL.sub(lambda special: _LATEX.get(special[0], f"\\{special[0]}"), cell)

    text = [r"% Needs \usepackage{booktabs}", *(f"% {printable(note)}" for note in notes)]
    for table in tables:
        header, *body = (" & ".join(map(escaped, line)) + r" \\" for line in table.lines())
        sides = "".join("l" if column in _NAMES else "r" for column in table.rows[0])
        title = rf"\multicolumn{{{len(sides)}}}{{l}}{{\footnotesize {escaped(table.title)}}}"
        text += [rf"\begin{{tabular}}{{{sides}}}", r"\toprule", header, r"\midrule", *body]
        text += [r"\bottomrule", title, r"\end{tabular}", ""]
    return "\n".join(text).encode(errors="backslashreplace")
