"""A file with one answer per row, which the same command can go on writing after a kill."""

import csv
import io
from collections.abc import Iterable, Sequence
from pathlib import Path

from mdf_asp.core.errors import InputError
from mdf_asp.output.files import writing
from mdf_asp.output.text import printable


class AnswerFile:
    """`fingerprint` stands for the question. It is kept in a hidden file beside the answers."""

    def __init__(self, path: Path, fingerprint: str, header: Sequence[str]) -> None:
        self.path, self.is_csv = path, path.suffix.lower() == ".csv"
        if not self.is_csv and path.suffix.lower() != ".jsonl":
            raise InputError(f"{path}: the name must end in .jsonl or .csv")
        mark = path.with_name(f".{path.name}.mdf-asp")
        with writing(path):
            content = path.read_bytes() if path.exists() else b""
            if content and not (mark.exists() and mark.read_text() == fingerprint):
                cause = "this file does not hold answers to the same question on the same rows"
                raise InputError.at(path, None, f"{cause}; move it, or use another --out")
            mark.write_text(fingerprint)
            with path.open("ab") as file:
                file.truncate(content.rfind(b"\n") + 1)  # a line that a kill cut short
        lines = content.count(b"\n")
        if self.is_csv and not lines:
            self.append(csv_line(header))
        self.kept = max(0, lines - self.is_csv)

    def append(self, line: str) -> None:
        with writing(self.path), self.path.open("ab") as file:
            file.write(line.encode(errors="backslashreplace") + b"\n")


def csv_line(cells: Iterable[object]) -> str:
    """On one line, whatever the names in it hold."""
    texts = (csv_text(printable(cell)) if isinstance(cell, str) else cell for cell in cells)
    csv.writer(line := io.StringIO(), lineterminator="").writerow(texts)
    return line.getvalue()


def csv_text(cell: str) -> str:
    """The apostrophe keeps a spreadsheet from running a name as a formula."""
    return f"'{cell}" if cell.startswith(("=", "+", "-", "@", "\t", "\r")) else cell
