"""The figures of one contest: by family, and by problem."""

from collections import Counter
from statistics import fmean, geometric_mean

from mdf_asp.bench.distances import optimum_text
from mdf_asp.bench.report.groups import VIRTUAL_BEST, Contest, virtual_best
from mdf_asp.bench.report.tables import Row, Table
from mdf_asp.bench.report.view import View
from mdf_asp.bench.runs import Run
from mdf_asp.bench.scores import CLOCKS, UNSOLVED, charged, is_solved, measured, outcome_of

_NOT_RUN = "not run"
_LIMITS = ("time limit", "memory limit", "threads")


class Standings:
    """`marks` has "wrong" or "disputed" for each solver that is, in this contest or another."""

    def __init__(self, contest: Contest, view: View, marks: dict[str, str]) -> None:
        self.contest, self.view, self.marks = contest, view, marks
        self.results = contest.results(view.clock)
        self.best = virtual_best(self.results, view.clock)
        self.title = f"{CLOCKS[view.clock]}, limit {', '.join(contest.limits.phrases())}"

    def name(self, solver: str) -> str:
        return _marked(self.view.label(solver), self.marks.get(solver, ""))

    def summary(self) -> Table:
        families = sorted({run["family"] for run in self.best.values()})
        groups = [(f, [p for p, run in self.best.items() if run["family"] == f]) for f in families]
        rows = []
        for family, problems in groups + [("all", list(self.best))] * (len(groups) > 1):
            present = [solver for solver, own in self.results.items() if own.keys() & problems]
            rows += [self._score(family, solver, problems) for solver in present]
            rows += [self._score(family, None, problems)] * (len(present) > 1)
        return Table(self.title, rows)

    def instances(self) -> Table:
        rows = [
            self._instance(own[problem])
            for problem in self.best
            for own in self.results.values()
            if problem in own
        ]
        return Table(self.title, rows)

    def grid(self) -> Table:
        """A line for each problem, and a column for each solver."""

        def cell(run: Run | None) -> str:
            if run and is_solved(run):
                return _seconds(charged(run, self.view.clock))
            return outcome_of(run) if run else _NOT_RUN

        # The space keeps a solver that is called "problem" from taking that column.
        rows = [
            {"problem": problem}
            | {f" {self.name(s)}": cell(own.get(problem)) for s, own in self.results.items()}
            for problem in self.best
        ]
        return Table(self.title, rows)

    def _score(self, family: str, solver: str | None, problems: list[str]) -> Row:
        """No solver means the virtual best, whose failures have no one cause."""
        own, clock = self.best if solver is None else self.results[solver], self.view.clock
        runs = [own[problem] for problem in problems if problem in own]
        counts = Counter(map(outcome_of, runs)) + Counter({_NOT_RUN: len(problems) - len(runs)})
        ratios = [] if solver is None else [r for run in runs if (r := self._speedup(run))]
        solved = list(filter(is_solved, runs))
        return {
            "family": family,
            "solver": VIRTUAL_BEST if solver is None else self.view.label(solver),
            "problems": str(len(runs)),
            "solved": str(len(solved)),
            f"PAR-{self.view.par:g}": _score(fmean(charged(r, clock, self.view.par) for r in runs)),
            "speed-up": f"{geometric_mean(ratios):.2f}" if ratios else "",
            **{kind: "" if solver is None else str(counts[kind]) for kind in (*UNSOLVED, _NOT_RUN)},
            **{clock: _mean([measured(run, clock) for run in solved]) for clock in CLOCKS},
            **self._setting(solver),
        }

    def _speedup(self, run: Run) -> float | None:
        """The fastest other solver's time over this run's."""
        others = (own for solver, own in self.results.items() if solver != run["solver"])
        rivals = [
            charged(own[p], self.view.clock) for own in others if (p := run["problem"]) in own
        ]
        return min(rivals) / charged(run, self.view.clock) if rivals else None

    def _instance(self, run: Run) -> Row:
        clock, known = self.view.clock, self.view.optima.get(run["problem"])
        times = [charged(repeat, clock) for repeat in run["repeats"] if is_solved(repeat)]
        solving = measured(run, "solving")
        return {
            "family": run["family"],
            "problem": run["problem"],
            "solver": self.view.label(run["solver"]),
            "outcome": outcome_of(run),
            "status": run["status"],
            "distance": _text(run["distance"]),
            "lower bound": _text(run["lower_bound"]),
            "known optimum": "" if known is None else optimum_text(known),
            "checked": "yes" if run["checked"] else "no",
            **{clock: _seconds(measured(run, clock)) for clock in CLOCKS},
            "start-up": _seconds(None if solving is None else max(0, run["seconds"] - solving)),
            "memory": _text(run["peak_memory_mb"]),
            "runs": str(len(run["repeats"])),
            "solved runs": str(len(times)),
            "fastest": _seconds(min(times, default=None)),
            "slowest": _seconds(max(times, default=None)),
            **self._setting(run["solver"]),
            "detail": run["fault"] or run["error"] or "",
        }

    def _setting(self, solver: str | None) -> Row:
        limits = self.contest.limits
        values = f"{limits.seconds:g}", _text(limits.megabytes), str(limits.threads)
        mark = self.marks.get(solver or "", "")
        return {"mark": mark, **dict(zip(_LIMITS, values)), "clock": self.view.clock}


def for_reading(summary: Table) -> Table:
    """Moves the mark into the solver's name, and drops what the title says or no row has."""
    rows = [row | {"solver": _marked(row["solver"], row["mark"])} for row in summary.rows]
    optional = (*UNSOLVED, _NOT_RUN, *CLOCKS)
    empty = [column for column in optional if all(row[column] in ("", "0") for row in rows)]
    return Table(summary.title, rows).without(["mark", "clock", *_LIMITS, *empty])


def _marked(label: str, mark: str) -> str:
    return f"{label} ({mark.upper()})" if mark else label


def _score(seconds: float) -> str:
    return f"{seconds:.2f}" if seconds >= 0.1 else f"{seconds:.3f}"


def _mean(times: list[float | None]) -> str:
    """Blank unless every run has this time, since a mean over some would not be comparable."""
    known = [seconds for seconds in times if seconds is not None]
    return _score(fmean(known)) if known and len(known) == len(times) else ""


def _seconds(seconds: float | None) -> str:
    return "" if seconds is None else f"{seconds:.3f}"


def _text(value: object) -> str:
    return "" if value is None else str(value)
