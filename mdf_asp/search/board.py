"""What the searches know so far, and the events by which they tell each other."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from mdf_asp.core.answer import Counterfactual


@dataclass(frozen=True)
class Aim:
    optimal: bool = True  # False: any CX will do
    optima: int | None = 1  # None: all of them
    widest: bool = False  # prefer more flips among the closest


@dataclass(frozen=True)
class Bound:
    """No CX is closer than this."""

    lower: int


@dataclass(frozen=True)
class Found:
    """A checked CX, as the choices that it changes and in the user's terms."""

    change: tuple[int, ...]
    distance: int
    cx: Counterfactual


@dataclass(frozen=True)
class Optimum:
    """A CX at the distance that is proved least."""

    found: Found


@dataclass(frozen=True)
class Exhausted:
    """Nothing is left to find."""


@dataclass(frozen=True)
class Measured:
    stats: dict[str, Any]


@dataclass(frozen=True)
class Points:
    """The frontier so far."""

    points: list[Counterfactual]
    are_final: bool


Event = Bound | Found | Optimum | Exhausted | Measured | Points


@dataclass
class Board:
    """`watch` hears of each event that tells something new."""

    aim: Aim
    watch: Callable[[Event], None]
    lower: int = 0
    best: Found | None = None
    optima: set[tuple[int, ...]] = field(default_factory=set)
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

    def post(self, event: Event) -> None:
        match event:
            case Bound(lower) if lower > self.lower:
                self.lower = lower
            case Found() if self.best is None or self._rank(event) < self._rank(self.best):
                self.best = event
            case Optimum(found) if found.change not in self.optima and not self.done:
                self.optima.add(found.change)
            case Exhausted():
                if self.best:
                    self.post(Bound(self.best.distance))
                self.exhausted = True
            case Measured():
                pass
            case _:
                return
        self.watch(event)
        if isinstance(event, Bound | Found) and self.best and self.proved:
            self.post(Optimum(self.best))

    def _rank(self, found: Found) -> tuple[int, float]:
        return found.distance, -(found.cx.share or 0) if self.aim.widest else 0


@dataclass
class Chart:
    """The board of a frontier. All searches find the same points, so it follows the one ahead."""

    watch: Callable[[Event], None]
    length: int = 0
    done: bool = False

    def post(self, event: Event) -> None:
        if isinstance(event, Points):
            if not event.are_final and len(event.points) < self.length:
                return
            self.length, self.done = len(event.points), event.are_final
        self.watch(event)
