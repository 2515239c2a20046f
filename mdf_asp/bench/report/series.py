"""The paper's trade-off: the optimal distance against k, for problems that differ only in k."""

from statistics import fmean
from typing import Any

from mdf_asp.bench.distances import NO_CX, is_below
from mdf_asp.bench.jobs import log2_of_k
from mdf_asp.bench.report.groups import grouped
from mdf_asp.bench.report.style import MOST_NAMED, legend, styles
from mdf_asp.bench.report.tables import Table
from mdf_asp.bench.report.verdicts import bracket, bracket_text
from mdf_asp.bench.runs import Run
from mdf_asp.bench.scores import outcome_of

_MOST_TICKS = 12


class Series:
    """A distance does not depend on the limits, so all runs that nothing contradicts count."""

    def __init__(self, runs: list[Run]) -> None:
        runs = [run for run in runs if run["series"] and run["k"]]
        self.ks = sorted(grouped(runs, "k"), key=_place)
        self.brackets = {
            name: {k: _tightest(same) for k, same in grouped(own, "k").items()}
            for name, own in grouped(runs, "series").items()
        }

    def table(self) -> Table:
        rows = [
            {"problem": name}
            | {f"k={k}": bracket_text(*own[k]) if k in own else "" for k in self.ks}
            for name, own in self.brackets.items()
        ]
        return Table("optimal distance, or its bounds", rows)

    def draw(self, axes: Any) -> None:
        """A k that has no CX, or no proved optimum, leaves a gap."""
        optima = {
            name: {
                k: high for k, (low, high) in own.items() if low < NO_CX and not is_below(low, high)
            }
            for name, own in self.brackets.items()
        }

        def line(distances: dict[str, float], **style: Any) -> Any:
            heights = [distances.get(k, float("nan")) for k in self.ks]
            return axes.plot(list(map(_place, self.ks)), heights, **style)[0]

        if len(optima) <= MOST_NAMED:
            entries = [
                (line(own, **style, linewidth=1.1, fillstyle="none"), name)
                for (name, own), style in zip(optima.items(), styles())
            ]
        else:
            faint = [line(own, color="0.7", linewidth=0.8, marker=".") for own in optima.values()]
            entries = [(faint[0], f"each of {len(optima)} problems")]
            if whole := [own for own in optima.values() if len(own) == len(self.ks)]:
                means = {k: fmean(own[k] for own in whole) for k in self.ks}
                mean = line(means, color="black", linewidth=2, marker="o")
                entries.append((mean, f"mean of the {len(whole)} without gaps"))
        ticks = self.ks[:: len(self.ks) // (_MOST_TICKS + 1) + 1]
        axes.set_xticks(list(map(_place, ticks)), ticks)
        axes.set(xlabel="k (log scale)", ylabel="optimal distance", ylim=(0, None))
        axes.locator_params(axis="y", integer=True)
        legend(axes, entries)


def _place(k: str) -> float:
    return log2_of_k(k) or 0


def _tightest(runs: list[Run]) -> tuple[float, float]:
    sound = [bracket(run) for run in runs if outcome_of(run) not in ("wrong", "disputed")]
    lows, highs = zip((0, NO_CX), *sound)
    return max(lows), min(highs)
