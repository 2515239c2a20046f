"""The cactus plot of all solvers, and a scatter plot of the first against each other one."""

from collections.abc import Callable
from functools import partial
from typing import Any, NamedTuple

from mdf_asp.bench.report.groups import VIRTUAL_BEST, grouped, virtual_best
from mdf_asp.bench.report.standings import Standings
from mdf_asp.bench.report.style import MOST_NAMED, legend, shortened, styles
from mdf_asp.bench.runs import Run
from mdf_asp.bench.scores import CLOCKS, charged, is_solved, measured, outcome_of

_LIMIT = {"color": "0.3", "linestyle": ":", "linewidth": 1.2}
_BEYOND = 1.6  # a failure other than a time-out is drawn at so many times the limit


class Plot(NamedTuple):
    draw: Callable[[Any], None]
    size: tuple[float, float] = (6, 4.4)


def plots_of(standings: Standings) -> dict[str, Plot]:
    """By the stems of their files."""
    clock, (first, *others) = standings.view.clock, standings.results
    plots = {"cactus": Plot(partial(_cactus, standings, clock))}
    if clock == "wall" and any(measured(run, "solving") for run in standings.contest.runs):
        plots["cactus-solving"] = Plot(partial(_cactus, standings, "solving"))
    for number, other in enumerate(others, 1):
        if standings.results[first].keys() & standings.results[other].keys():
            plots[f"scatter-{number}"] = Plot(partial(_scatter, standings, other, first), (5, 5.6))
    return plots


def _cactus(standings: Standings, clock: str, axes: Any) -> None:
    def curve(runs: dict[str, Run], **style: Any) -> Any:
        times = sorted(charged(run, clock) for run in runs.values() if is_solved(run))
        # Markers on every point of a long curve would hide its dashes.
        every = slice((len(times) - 1) % (step := len(times) // 25 + 1), None, step)
        return axes.plot(range(1, len(times) + 1), times, markevery=every, **style)[0]

    results, entries = standings.contest.results(clock), []
    for (solver, runs), style in zip(results.items(), styles()):
        is_timed = all(measured(run, clock) is not None for run in runs.values() if is_solved(run))
        name = standings.name(solver) + ("" if is_timed else ", wall time")
        entries.append((curve(runs, **style, linewidth=1.1, fillstyle="none"), name))
    if len(results) > 1:
        best = curve(virtual_best(results, clock), color="0.8", linewidth=5, zorder=1.8)
        entries.append((best, VIRTUAL_BEST))
    entries.append((axes.axhline(standings.contest.limits.seconds, **_LIMIT), _limit(standings)))
    most = len(standings.best)
    axes.set(xlabel=f"problems solved, of {most}", xlim=(0, most + 1), yscale="log")
    axes.set(ylabel=f"{CLOCKS[clock]} (s)", ylim=_span(standings, clock))
    _plain_numbers(axes.yaxis)
    axes.locator_params(axis="x", integer=True)
    legend(axes, entries)


def _scatter(standings: Standings, across: str, up: str, axes: Any) -> None:
    clock, limit = standings.view.clock, standings.contest.limits.seconds
    xs, ys = standings.results[across], standings.results[up]

    def place(run: Run) -> float:
        return charged(run, clock, 1 if outcome_of(run) == "time-out" else _BEYOND)

    def points(runs: list[Run], **style: Any) -> Any:
        places = [place(run) for run in runs], [place(ys[run["problem"]]) for run in runs]
        return axes.plot(*places, **style | {"linestyle": "none", "markersize": 6})[0]

    shared, entries = [run for problem, run in xs.items() if problem in ys], []
    if len(families := grouped(shared, "family")) > MOST_NAMED:
        families = {"solved by both": shared}
    for (family, runs), style in zip(sorted(families.items()), styles()):
        by_both = grouped(runs, lambda run: is_solved(run) and is_solved(ys[run["problem"]]))
        entries.append((points(by_both.get(True, []), **style, alpha=0.75), family))
        points(by_both.get(False, []), **style, fillstyle="none")
    entries.append((points([], marker="o", color="0.3", fillstyle="none"), "hollow: unsolved"))
    entries.append((axes.axhline(limit, **_LIMIT), _limit(standings)))
    axes.axvline(limit, **_LIMIT)
    axes.plot(span := _span(standings, clock), span, color="0.6", linewidth=0.8)
    axes.set(xlim=span, ylim=span, xscale="log", yscale="log")
    axes.set_title("time-outs lie on the limit, and other failures beyond it", fontsize=9)
    for axis, solver in (axes.xaxis, across), (axes.yaxis, up):
        axis.set_label_text(f"{shortened(standings.name(solver))}: {CLOCKS[clock]} (s)")
        _plain_numbers(axis)
    legend(axes, entries)


def _limit(standings: Standings) -> str:
    return f"limit, {standings.contest.limits.seconds:g} s"


def _span(standings: Standings, clock: str) -> tuple[float, float]:
    times = [standings.contest.limits.seconds, *(charged(r, clock) for r in standings.contest.runs)]
    return min(times) / 1.5, max(times) * _BEYOND * 1.3


def _plain_numbers(axis: Any) -> None:
    """The default labels of a log axis are mathtext, which is off so that names stay text."""
    low, high = axis.get_view_interval()
    labelled = ("2", "5") if high / low < 300 else ()
    axis.set_major_formatter("{x:g}")
    axis.set_minor_formatter(
        lambda value, _: f"{value:g}" if f"{value:e}".startswith(labelled) else ""
    )
