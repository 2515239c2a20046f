"""What the searches know so far, and the events by which they tell each other."""

import mmap
import os
from collections.abc import Callable, MutableSequence
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple, cast

from mdf_asp.changes.space import Space
from mdf_asp.core.counterfactual import Counterfactual
from mdf_asp.models.question import Question


class Aim(NamedTuple):
    optimal: bool = True  # False: any CX will do
    optima: int | None = 1  # None: all of them
    widest: bool = False  # prefer more flips among the closest


class Bound(NamedTuple):
    """No CX is closer than this."""

    lower: int


class Found(NamedTuple):
    """A checked CX, as the choices that it changes and in the user's terms."""

    change: tuple[int, ...]
    distance: int
    cx: Counterfactual


class Optimum(NamedTuple):
    """A CX at the distance that is proved least."""

    found: Found


class Exhausted:
    """Nothing is left to find."""


class Measured(NamedTuple):
    stats: dict[str, Any]


class Points(NamedTuple):
    """The frontier so far."""

    points: list[Counterfactual]
    are_final: bool


_NO_CX = 2**62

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
    grown: Space | None = None  # the space of the changes here, if the question's was outgrown
    # The lower bound and the best distance of all the searches, in memory that their forks share.
    _shared: MutableSequence[int] = field(default_factory=lambda: [0, _NO_CX])
    _keeper: int = field(default_factory=os.getpid)

    def share(self) -> None:
        """Lets the processes that are forked from now on see this board's bounds as they move."""
        shared = memoryview(mmap.mmap(-1, 16)).cast("q")
        shared[0], shared[1] = self._shared
        self._shared = cast(MutableSequence[int], shared)

    @property
    def closest(self) -> int | None:
        """The distance of the best CX that any search has found."""
        closest = min(self.best.distance if self.best else _NO_CX, self._shared[1])
        return None if closest == _NO_CX else closest

    @property
    def floor(self) -> int:
        """The best lower bound that any search has proved."""
        return max(self.lower, self._shared[0])

    def current(self, question: Question) -> Question:
        return question if self.grown is None else replace(question, space=self.grown)

    def limit(self, question: Question) -> int | None:
        """The greatest distance at which a CX would be news."""
        return question.space.delta if (closest := self.closest) is None else closest - 1

    @property
    def proved(self) -> bool:
        return (closest := self.closest) is not None and self.floor >= closest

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
                if (closest := self.closest) is not None:
                    self.post(Bound(closest))
                self.exhausted = True
            case Measured():
                pass
            case _:
                return
        if os.getpid() == self._keeper:
            self._shared[0], self._shared[1] = (
                self.lower,
                self.best.distance if self.best else _NO_CX,
            )
        self.watch(event)
        if isinstance(event, Bound | Found) and self.best and self.best.distance <= self.lower:
            self.post(Optimum(self.best))

    def _rank(self, found: Found) -> tuple[int, float]:
        share = found.cx.share if found.cx.reached_share is None else found.cx.reached_share
        return found.distance, -(share or 0) if self.aim.widest else 0


@dataclass
class Chart:
    """The board of a frontier. All searches find the same points, so it follows the one ahead."""

    watch: Callable[[Event], None]
    length: int = 0
    done: bool = False

    def share(self) -> None:
        """Searches for a frontier share nothing, since each may be at a different point."""

    def post(self, event: Event) -> None:
        if isinstance(event, Points):
            if not event.are_final and len(event.points) < self.length:
                return
            self.length, self.done = len(event.points), event.are_final
        self.watch(event)
