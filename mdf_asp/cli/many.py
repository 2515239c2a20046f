"""The commands' side of asking about every row of a table."""

import hashlib
import sys
from collections import Counter
from collections.abc import Callable, Generator, Iterable, Sequence
from contextlib import closing
from dataclasses import replace
from functools import partial
from itertools import count
from pathlib import Path
from typing import Any

import typer

from mdf_asp.cli.options import STOPPED, Shared
from mdf_asp.core.answer import Multiplicity
from mdf_asp.core.errors import MdfError
from mdf_asp.core.spelling import match_name
from mdf_asp.formats.delimited import read_sheet
from mdf_asp.formats.folders import digest
from mdf_asp.formats.problem_file import files_of
from mdf_asp.output.answer_file import AnswerFile, csv_line
from mdf_asp.output.json import as_json
from mdf_asp.output.text import printable
from mdf_asp.session.multiplicity import survey
from mdf_asp.session.rows import CSV_FIELDS, Asker, Row, in_parallel, solve_row, summary
from mdf_asp.session.session import Session
from mdf_asp.tasks.requests import Solve

_CHUNK = 50  # rows in one job on a cluster, each of which loads the models anew


def solve_rows(
    shared: Shared, task: Solve, inputs: Path, out: Path, jobs: int, scheduler: str | None
) -> None:
    session = shared.session()
    facts = session.load()
    rows = read_rows(inputs, facts.id_column)
    problem = Path(shared.problem[0])
    files = (problem, *files_of(problem))
    settings = session.problem, task, session.encoding, session.time_limit, session.clingo_options
    file = AnswerFile(
        out,
        f"{digest([*files, inputs])} {hashlib.sha256(repr(settings).encode()).hexdigest()}",
        CSV_FIELDS,
    )
    todo, lines_of = rows[file.kept :], partial(_lines, task=task, as_csv=file.is_csv)
    if scheduler:
        lines = _on_cluster(session, files, lines_of, todo, scheduler)
    else:
        lines = lines_of(session, todo, jobs)
    statuses = Counter[str]()
    with closing(lines), _progress_bar(lines, len(todo)) as answers:
        for line, status, complaint in answers:
            file.append(line)
            statuses[status] += 1
            if complaint:
                print(f"warning: {printable(complaint)}", file=sys.stderr)
    counts = [f"{file.kept:,} kept"] * bool(file.kept) + [f"{n:,} {s}" for s, n in statuses.items()]
    print(f"{len(rows):,} rows in {printable(str(out))}: {', '.join(counts)}")
    if statuses["stopped"]:
        raise typer.Exit(STOPPED)


def survey_rows(shared: Shared, inputs: Path, outcome: str | None, jobs: int) -> Multiplicity:
    session = shared.session()
    with _progress_bar(rows := read_rows(inputs, session.load().id_column), len(rows)) as shown:
        return survey(session, shown, outcome, jobs)


def read_rows(path: Path, id_column: str | None) -> list[Row]:
    """Without the problem's id column, the rows are numbered from 1."""
    sheet = read_sheet(path, None)
    named = match_name(id_column or "", sheet.header)
    ids = sheet.cells(sheet.column(named)) if named else map(str, count(1))
    cells = zip(*map(sheet.values, range(len(sheet.header))))
    return [(id, dict(zip(sheet.header, row))) for id, row in zip(ids, cells)]


def _lines(
    session: Session, rows: Sequence[Row], jobs: int, task: Solve, as_csv: bool
) -> Generator[tuple[str, str, str], None, None]:
    """For each row: its line, its status, and what to tell the user of a bad row."""

    def line(own: Asker, row: Row) -> tuple[str, str, str]:
        answer = solve_row(own, row, task, {})
        text = (
            csv_line(summary(row[0], answer).values())
            if as_csv
            else as_json(answer, ("stats",), id=row[0])
        )
        return text, answer.status, f"row {row[0]}: {answer.reason}" * (answer.status == "error")

    return in_parallel(session, line, rows, jobs)


def _on_cluster(
    session: Session,
    files: Sequence[Path],
    lines_of: Callable[..., Any],
    rows: Sequence[Row],
    address: str,
) -> Generator[tuple[str, str, str], None, None]:
    from mdf_asp.bench.cluster import distribute, pack

    packed, settings = (
        pack(files),
        (session.problem, session.encoding, session.time_limit, session.clingo_options),
    )
    calls = (
        partial(_chunk, packed, settings, lines_of, rows[at : at + _CHUNK])
        for at in range(0, len(rows), _CHUNK)
    )
    finished, following = {}, 0
    for number, lines in distribute(calls, address):
        if lines is None:
            raise MdfError("some rows took several workers down; the same command resumes")
        finished[number] = lines
        while following in finished:
            yield from finished.pop(following)
            following += 1


def _chunk(
    packed: Any, settings: Any, lines_of: Callable[..., Any], rows: Sequence[Row]
) -> list[Any]:
    from mdf_asp.bench.cluster import unpacked

    source, encoding, time_limit, options = settings
    with unpacked(packed) as problem:
        session = Session(
            replace(source, paths=(str(problem),)),
            encoding=encoding,
            time_limit=time_limit,
            clingo_options=options,
        )
        return list(lines_of(session, rows, 1))


def _progress_bar(items: Iterable[Any], length: int) -> Any:
    return typer.progressbar(
        items, length, file=sys.stderr, show_pos=True, hidden=not sys.stderr.isatty()
    )
