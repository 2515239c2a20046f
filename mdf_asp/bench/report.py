"""Solved counts, PAR-2 and speed-ups, as a terminal table, CSV and LaTeX."""

import csv
import io
import re
from collections import defaultdict
from contextlib import suppress
from pathlib import Path
from statistics import fmean, geometric_mean

from mdf_asp.bench.plots import plot_names, plot_runs
from mdf_asp.bench.runs import FILE, Run
from mdf_asp.bench.scores import charged, is_solved
from mdf_asp.core.errors import InputError
from mdf_asp.output.answer_file import csv_text
from mdf_asp.output.ledger import LEDGER, Ledger
from mdf_asp.output.text import printable

_HEADER = ["family", "solver", "problems", "solved", "PAR-2", "speed-up"]
_LATEX = {"\\": r"\textbackslash{}", "~": r"\textasciitilde{}", "^": r"\textasciicircum{}"}
_LATEX |= {"<": r"\textless{}", ">": r"\textgreater{}", "|": r"\textbar{}", "[": "{[}"}


def write_report(runs: list[Run], out: Path) -> tuple[str, list[str]]:
    """Writes the files. Returns the terminal table, and where solvers disagree."""
    if not runs:
        raise InputError.at(out / FILE, None, "there are no runs to report on")
    by_problem: dict[str, list[Run]] = defaultdict(list)
    for run in runs:
        by_problem[run["problem"]].append(run)
    rows = _rows(runs, by_problem)
    csv.writer(table := io.StringIO()).writerows([_HEADER, *([*map(csv_text, r)] for r in rows)])
    files = {"summary.csv": table.getvalue().encode(), "summary.tex": _latex(rows).encode()}
    report_ledger(out, len({run["solver"] for run in runs})).write(files | plot_runs(runs))
    return _terminal(rows), [
        line for group in by_problem.values() if (line := _disagreement(group))
    ]


def report_ledger(out: Path, solvers: int) -> Ledger:
    """Raises an error if a report on so many solvers would replace a file that is not ours."""
    ledger, names = Ledger(out), ["summary.csv", "summary.tex", *plot_names(solvers)]
    # Release 0.1 kept no ledger, but its reports are known by their header, beside their runs.
    with suppress(OSError):
        is_ours = (out / "summary.csv").read_bytes().startswith(f"{','.join(_HEADER)}\r\n".encode())
        if is_ours and (out / FILE).exists() and not (out / LEDGER).exists():
            ledger.adopt(names)
    ledger.check(names)
    return ledger


def _rows(runs: list[Run], by_problem: dict[str, list[Run]]) -> list[list[str]]:
    """A speed-up is the fastest other solver's time over this one's, as a geometric mean."""
    families = sorted({run["family"] for run in runs})
    groups = [(f, [run for run in runs if run["family"] == f]) for f in families]
    rows = []
    for family, group in groups + [("all", runs)] * (len(groups) > 1):
        for solver in dict.fromkeys(run["solver"] for run in group):
            own = [run for run in group if run["solver"] == solver]
            ratios = [
                min(map(charged, rivals)) / charged(run)
                for run in own
                if (rivals := [r for r in by_problem[run["problem"]] if r is not run])
            ]
            par2 = fmean(charged(run) * (1 if is_solved(run) else 2) for run in own)
            speedup = f"{geometric_mean(ratios):.2f}" if ratios else ""
            solved = sum(map(is_solved, own))
            rows.append([family, solver, str(len(own)), str(solved), f"{par2:.2f}", speedup])
    return rows


def _disagreement(runs: list[Run]) -> str | None:
    """Every answer brackets the optimum, even a stopped one. The brackets must overlap."""
    low, high, said = 0.0, float("inf"), []
    for run in runs:
        distance = float("inf") if run["distance"] is None else run["distance"]
        final = run["status"] in ("optimal", "none", "claimed")
        if final or run["status"] == "stopped":
            low = max(low, distance if final else run.get("lower_bound") or 0)
            high = min(high, distance)
            claim = run["distance"] if final else f"{run.get('lower_bound')} to {run['distance']}"
            said.append(f"{run['solver']} says {'none' if claim is None else claim}")
    return f"{runs[0]['problem']}: {', '.join(said)}" if low > high else None


def _terminal(rows: list[list[str]]) -> str:
    table = [_HEADER, *([*map(printable, row)] for row in rows)]
    widths = [max(map(len, column)) for column in zip(*table)]
    return "\n".join(
        "  ".join(f"{cell:{side}{width}}" for cell, side, width in zip(row, "<<>>>>", widths))
        for row in table
    )


def _latex(rows: list[list[str]]) -> str:
    def line(row: list[str]) -> str:
        special = r"[\\~^<>|[&%$#_{}]"
        cells = (re.sub(special, lambda m: _LATEX.get(m[0], f"\\{m[0]}"), cell) for cell in row)
        return " & ".join(cells) + r" \\"

    body = [r"\toprule", line(_HEADER), r"\midrule", *map(line, rows), r"\bottomrule"]
    return "\n".join(
        [r"% Needs \usepackage{booktabs}", r"\begin{tabular}{llrrrr}", *body, "\\end{tabular}\n"]
    )
