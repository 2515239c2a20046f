"""The space of changes of one question, as the search sees it."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, ClassVar, NamedTuple

import numpy as np

from mdf_asp.asp.program import Ids, Program
from mdf_asp.core.arrays import Ints, Mask, mask_of
from mdf_asp.core.counterfactual import Counterfactual, Distance
from mdf_asp.core.problem import Candidate, Problem


class Inequality(NamedTuple):
    """The weights of the choices that x' holds add up to a number between two bounds."""

    choices: Sequence[int] | Ints
    weights: Sequence[int] | Ints
    low: float
    high: float


class Outgrown(Exception):
    """The search must start again in a space that is `grown` at these choices. But first it should
    try the `hint`, a point that may lie outside the space."""

    def __init__(self, choices: Sequence[int], hint: Any = None) -> None:
        super().__init__(choices, hint)
        self.choices, self.hint = choices, hint


class Limit(ABC):
    """A condition on x' that holds apart from the models."""

    wording: str  # completes "the candidate breaks ..."

    @abstractmethod
    def holds(self, space: "Space", y: Mask) -> bool: ...

    @abstractmethod
    def write(self, space: "Space", program: Program, ids: Ids) -> None: ...

    def choices(self) -> Sequence[int] | Ints:
        """Those that it may force to change. Undoing a change to any other never breaks it."""
        return ()

    def over(self, size: int) -> "Limit":
        """The same condition in a space that has grown to so many choices."""
        return self

    def inequalities(self, space: "Space") -> list[Inequality] | None:
        """The same condition for a linear solver, if it can be put so."""
        return None


@dataclass(frozen=True, eq=False)
class Space(ABC):
    """Numbered yes/no *choices*. `x` has their values in the input, and a mask `y` has them in x'.

    A *change* lists the choices on which y differs from x. Only `free` ones may differ, and each
    has a whole `cost`.
    """

    x: Mask
    free: Mask
    cost: Ints
    delta: int | None
    limits: tuple[Limit, ...]
    grain: int = field(default=1, kw_only=True)  # how many units of the whole space a cost of 1 is

    # A wide space has costs that clingo's integers cannot hold. It is searched `within` a radius.
    is_wide: ClassVar[bool] = False

    @abstractmethod
    def describe(self, y: Mask) -> Counterfactual:
        """The change in the user's terms."""

    @abstractmethod
    def names(self) -> Iterable[str]:
        """What each choice stands for."""

    @abstractmethod
    def fixed_among(self, y: Mask) -> list[str]:
        """What y changes though it may not."""

    @abstractmethod
    def restrictions(self) -> list[str]:
        """What the user has ruled out. Each completes "no change that ..."."""

    def point(self, y: Mask) -> Any:
        """x' as the models read it."""
        return y

    def undone(self, y: Mask) -> Iterator[Any]:
        """x' without each part of its change in turn, in the order in which `describe` has them."""
        for choice in self._parts(y):
            yield self.point(y ^ mask_of(len(y), [choice]))

    def _parts(self, y: Mask) -> Ints:
        return np.append(np.flatnonzero(y & ~self.x), np.flatnonzero(self.x & ~y))

    def notes(self) -> list[str]:
        """What a reader should know of the changes that were open."""
        return []

    def shown(self, distance: int) -> Distance:
        """A lower bound in the user's units."""
        return distance

    def delta_shown(self) -> Distance | None:
        return self.delta

    def openers(self, y: Mask) -> tuple[Ints, int]:
        """The choices of which one changes for each element or feature on which y differs from x,
        and the number of those elements or features."""
        changed = np.flatnonzero(y != self.x)
        return changed, len(changed)

    def nearer_than(self, y: Mask) -> "Space":
        return replace(self, delta=self.distance(y) - 1)

    def extent(self) -> tuple[int, int]:
        """The least and the greatest distance of a change."""
        costs = self.cost[self.free]
        return int(costs.min(initial=costs.sum())), int(costs.sum())

    def within(self, radius: int) -> "Space":
        """A space whose costs clingo can hold, with every change up to this distance."""
        return replace(self, delta=radius)

    # A space may be too large to list. Some of its choices then stand in for those left out.

    @property
    def can_grow(self) -> bool:
        return False

    def require_exact(self, change: Iterable[int]) -> None:  # noqa: B027
        """Raises `Outgrown` if any of these choices stands in for others."""

    def grown(self, stand_ins: Sequence[int]) -> "Space":
        """Lists more of what these stand in for. Every choice keeps its number."""
        return self

    def reaching(self, point: Any) -> tuple["Space", list[int]]:
        """A space that has grown to hold this point, and the change that leads there."""
        raise NotImplementedError

    def in_full(self) -> "Space":
        return self

    def pinned(self, change: Sequence[int]) -> "Space":
        """A space in which these choices stand only for themselves, so that a limit may name
        them."""
        return self

    def changed(self, change: Sequence[int] | Ints) -> Mask:
        y = self.x.copy()
        y[np.asarray(change, np.int64)] ^= True
        return y

    def distance(self, y: Mask) -> int:
        return int(self.cost[self.x != y].sum())

    def broken(self, y: Mask) -> Limit | None:
        return next((limit for limit in self.limits if not limit.holds(self, y)), None)

    def allows(self, y: Mask) -> bool:
        within = self.delta is None or self.distance(y) <= self.delta
        return within and not ((y != self.x) & ~self.free).any() and not self.broken(y)

    @cached_property
    def constrained(self) -> Mask:
        """The choices that may have to change even where no model depends on them."""
        return mask_of(len(self.x), [a for limit in self.limits for a in limit.choices()])

    def write_limits(self, program: Program, ids: Ids) -> None:
        for limit in self.limits:
            limit.write(self, program, ids)


class Domain(ABC):
    """A kind of change over the inputs of some models. It gives each question its space."""

    kinds: ClassVar[tuple[str, ...]]  # what the key `change` may call it
    # The keys of a problem that mean nothing here, and so must not be dropped in silence.
    foreign_keys: ClassVar[tuple[str, ...]] = ()

    @abstractmethod
    def space(self, problem: Problem) -> Space:
        """Raises an error for whatever is wrong with the problem's input, costs or limits."""

    @abstractmethod
    def locate(self, problem: Problem, candidate: Candidate) -> tuple[Space, Mask]:
        """The problem's space, and the candidate in it."""
