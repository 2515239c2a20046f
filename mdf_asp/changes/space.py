"""The space of changes of one question, as the search sees it."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from mdf_asp.asp.program import Ids, Program
from mdf_asp.core.arrays import Ints, Mask, mask_of
from mdf_asp.core.counterfactual import Counterfactual
from mdf_asp.core.problem import Candidate, Problem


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

    @abstractmethod
    def space(self, problem: Problem) -> Space:
        """Raises an error for whatever is wrong with the problem's input, costs or limits."""

    @abstractmethod
    def locate(self, problem: Problem, candidate: Candidate) -> tuple[Space, Mask]:
        """The problem's space, and the candidate in it."""
