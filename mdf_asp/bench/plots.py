"""The cactus plot of all solvers, and a scatter plot of the first against each other one."""

from functools import partial
from itertools import cycle
from typing import Any

from mdf_asp.bench.runs import Run
from mdf_asp.bench.scores import charged, is_solved
from mdf_asp.output.figures import figure

_MARKERS = "os^Dv<>P"


def plot_names(solvers: int) -> list[str]:
    stems = ["cactus", *(f"scatter-{number}" for number in range(1, solvers))]
    return [f"{stem}.{suffix}" for suffix in ("png", "pdf") for stem in stems]


def plot_runs(runs: list[Run]) -> dict[str, bytes]:
    """Each file's name and content."""
    by_solver: dict[str, dict[str, Run]] = {}
    for run in runs:
        by_solver.setdefault(run["solver"], {})[run["problem"]] = run
    span = min(map(charged, runs)) / 1.5, max(run["time_limit"] for run in runs) * 1.5
    first, *others = by_solver

    def draw(number: int, axes: Any) -> None:
        if not number:
            return _cactus(axes, by_solver, span)
        axes.set(xlabel=f"{others[number - 1]} (s)", ylabel=f"{first} (s)")
        _scatter(axes, by_solver[others[number - 1]], by_solver[first], span)

    return {
        name: figure(partial(draw, number), name, "bench", (5, 5) if number else (6, 4))
        for name, number in zip(plot_names(len(by_solver)), cycle(range(len(by_solver))))
    }


def _cactus(axes: Any, by_solver: dict[str, dict[str, Run]], span: tuple[float, float]) -> None:
    for runs, marker in zip(by_solver.values(), cycle(_MARKERS)):
        times = sorted(charged(run) for run in runs.values() if is_solved(run))
        axes.plot(range(1, len(times) + 1), times, marker=marker, markersize=4, linewidth=1)
    most = max(map(len, by_solver.values()))
    axes.set(xlabel=f"problems solved, of {most}", xlim=(0, most + 1), ylabel="seconds")
    axes.set(ylim=span, yscale="log")
    _plain_numbers(axes.yaxis)
    axes.locator_params(axis="x", integer=True)
    axes.legend(axes.lines, by_solver)


def _scatter(axes: Any, xs: dict[str, Run], ys: dict[str, Run], span: tuple[float, float]) -> None:
    families: dict[str, list[tuple[float, float]]] = {}
    for problem in xs.keys() & ys.keys():
        point = charged(xs[problem]), charged(ys[problem])
        families.setdefault(xs[problem]["family"], []).append(point)
    for family, marker in zip(sorted(families), cycle(_MARKERS)):
        axes.scatter(*zip(*families[family]), marker=marker, s=24, alpha=0.8)
    axes.legend(axes.collections, sorted(families))
    axes.plot(span, span, color="grey", linewidth=0.8)
    axes.set(
        xlim=span, ylim=span, xscale="log", yscale="log", title="unsolved runs lie at the limit"
    )
    _plain_numbers(axes.xaxis)
    _plain_numbers(axes.yaxis)


def _plain_numbers(axis: Any) -> None:
    """The default labels of a log axis are mathtext, which is off so that names stay text."""
    axis.set_major_formatter("{x:g}")
    axis.set_minor_formatter(
        lambda value, _: f"{value:g}" if f"{value:e}".startswith(("2", "5")) else ""
    )
