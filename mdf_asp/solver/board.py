"""What a search knows so far. Racing searches post to one board."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from mdf_asp.answer import Counterfactual


@dataclass(frozen=True)
class Aim:
    optimal: bool = True  # False: any CX will do
    optima: int | None = 1  # None: all of them
    widest: bool = False  # prefer more flips among the closest


@dataclass
class Board:
    """`watch` hears of each post, as the name of a method and its arguments."""

    aim: Aim
    watch: Callable[..., None]
    lower: int = 0
    best: Counterfactual | None = None
    optima: set[tuple[tuple[str, ...], tuple[str, ...]]] = field(default_factory=set)
    exhausted: bool = False

    @property
    def proved(self) -> bool:
        return self.best is not None and self.lower >= self.best.distance

    @property
    def done(self) -> bool:
        aim = self.aim
        if self.exhausted or not aim.optimal:
            return self.exhausted or self.best is not None
        return not aim.widest and aim.optima is not None and len(self.optima) >= aim.optima

    def bound(self, lower: int) -> None:
        if lower > self.lower:
            self.lower = lower
            self.watch("bound", lower)
            self._settle()

    def found(self, cx: Counterfactual) -> None:
        best = self.best
        if best is None or _rank(cx, self.aim) < _rank(best, self.aim):
            self.best = cx
            self.watch("found", cx)
            self._settle()

    def optimum(self, cx: Counterfactual) -> None:
        key = tuple(cx.add), tuple(cx.remove)
        if key not in self.optima and not self.done:
            self.optima.add(key)
            self.watch("optimum", cx)

    def measured(self, stats: dict[str, Any]) -> None:
        self.watch("measured", stats)

    def finish(self) -> None:
        """Nothing is left to find."""
        if self.best is not None:
            self.bound(self.best.distance)
        self.exhausted = True
        self.watch("finish")

    def _settle(self) -> None:
        if self.best is not None and self.proved:
            self.optimum(self.best)


@dataclass
class Chart:
    """The board of a frontier. All its sweeps find the same points, so it follows the one ahead."""

    watch: Callable[..., None]
    points: list[Counterfactual] = field(default_factory=list)
    done: bool = False

    def plot(self, points: list[Counterfactual], done: bool) -> None:
        if done or len(points) >= len(self.points):
            self.points, self.done = points, done
            self.watch("plot", points, done)

    def measured(self, stats: dict[str, Any]) -> None:
        self.watch("measured", stats)


def _rank(cx: Counterfactual, aim: Aim) -> tuple[int, float]:
    return cx.distance, -(cx.share or 0) if aim.widest else 0
