"""Puts a report together: its files, and its text for the terminal."""

from collections.abc import Iterator
from typing import NamedTuple

from mdf_asp.bench.machine import machine_text
from mdf_asp.bench.report import view as views
from mdf_asp.bench.report.folder import report_files
from mdf_asp.bench.report.groups import contests_of, grouped
from mdf_asp.bench.report.plots import Plot, plots_of
from mdf_asp.bench.report.series import Series
from mdf_asp.bench.report.standings import Standings, for_reading
from mdf_asp.bench.report.tables import as_csv, as_latex, as_terminal
from mdf_asp.bench.report.verdicts import judge
from mdf_asp.bench.runs import FILE, Run
from mdf_asp.bench.scores import CLOCKS, is_solved, measured, outcome_of
from mdf_asp.core.errors import InputError, listing
from mdf_asp.output.figures import figure
from mdf_asp.output.ledger import Ledger


class Report(NamedTuple):
    tables: str
    notes: list[str]
    findings: list[str]  # wrong answers and disagreements


def write_report(runs: list[Run], view: views.View, ledger: Ledger) -> Report:
    if not runs:
        raise InputError.at(ledger.folder / FILE, None, "there are no runs to report on")
    runs, findings = judge(runs, view.optima)
    outcomes = grouped(runs, outcome_of)
    marks = {run["solver"]: bad for bad in ("disputed", "wrong") for run in outcomes.get(bad, [])}
    contests = [Standings(contest, view, marks) for contest in contests_of(runs)]
    summaries, notes = [standings.summary() for standings in contests], list(_notes(runs, view))
    shown = list(map(for_reading, summaries))
    files = {
        "summary.csv": as_csv(summaries),
        "summary.tex": as_latex(shown, notes),
        "instances.csv": as_csv(standings.instances() for standings in contests),
        "instances.tex": as_latex(standings.grid() for standings in contests),
        views.FILE: view.as_json(),
    }
    plots = plots_of(contests[0])
    for standings in contests[1:]:
        tag = "-".join(standings.contest.limits.phrases()).replace(" ", "")
        plots |= {f"{stem}-{tag}": plot for stem, plot in plots_of(standings).items()}
    if (series := Series(runs)).ks:
        shown.append(table := series.table())
        files |= {"distance-by-k.csv": as_csv([table]), "distance-by-k.tex": as_latex([table])}
        plots["distance-by-k"] = Plot(series.draw)
    for stem, plot in plots.items():
        for name in f"{stem}.png", f"{stem}.pdf":
            files[name] = figure(plot.draw, name, "bench", plot.size)
    ledger.write(files)
    if len(contests) > 1:
        notes.append("Each set of limits has its own table; do not compare figures between them.")
    if strays := [name for name in report_files(ledger.folder) if name not in files]:
        notes.append(f"Not part of this report, and not ours to delete: {listing(strays)}")
    return Report("\n\n".join(map(as_terminal, shown)), notes, findings)


def _notes(runs: list[Run], view: views.View) -> Iterator[str]:
    machines = sorted({machine_text(run["machine"]) for run in runs if run["machine"]})
    yield from (f"Machine: {machine}" for machine in machines)
    if len(machines) > 1:
        yield "The times come from different kinds of machine."
    problems = grouped(runs, "problem")
    if view.optima:
        known = len(view.optima.keys() & problems)
        yield f"{known} of {len(problems)} problems have a known optimum."
    solved = list(filter(is_solved, runs))
    if unchecked := [run for run in solved if run["distance"] is not None and not run["checked"]]:
        yield f"Some distances came with no CX that could be checked: {_solvers(unchecked, view)}"
    if untimed := [run for run in solved if measured(run, view.clock) is None]:
        yield f"Wall time stands in for {CLOCKS[view.clock]}: {_solvers(untimed, view)}"


def _solvers(runs: list[Run], view: views.View) -> str:
    return listing(map(view.label, grouped(runs, "solver")))
