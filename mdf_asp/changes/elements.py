"""Changing a set: each element is one choice, and may be added or removed."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import partial

import numpy as np

from mdf_asp.asp.program import LARGEST_INTEGER
from mdf_asp.changes.space import Domain, Limit, Space
from mdf_asp.core.arrays import Ints, Mask, mask_of
from mdf_asp.core.counterfactual import Counterfactual
from mdf_asp.core.errors import InputError, NoRowError, quoted
from mdf_asp.core.names import Names
from mdf_asp.core.origin import Origin
from mdf_asp.core.problem import DATA_KEYS, FEATURE_KEYS, Candidate, Problem


@dataclass(frozen=True, eq=False)
class ElementSpace(Space):
    elements: Names
    goals: list[int]

    def describe(self, y: Mask) -> Counterfactual:
        added, removed = np.flatnonzero(y & ~self.x), np.flatnonzero(self.x & ~y)
        return Counterfactual(self.elements.of(added), self.elements.of(removed), self.distance(y))

    def names(self) -> Iterable[str]:
        return self.elements

    def fixed_among(self, y: Mask) -> list[str]:
        return self.elements.of(np.flatnonzero((y != self.x) & ~self.free))

    def restrictions(self) -> list[str]:
        some_are_fixed = np.count_nonzero(~self.free) > len(set(self.goals))
        return ["spares the fixed elements"] if some_are_fixed else []


@dataclass(frozen=True)
class Elements(Domain):
    """The `goals` must be in the input, and never change."""

    names: Names
    goals: list[int] = field(default_factory=list)
    takes_all: bool = False  # the input defaults to every element
    missing: NoRowError | None = None  # what every question fails with, if there is no new case
    enforced: Sequence[frozenset[str] | InputError] = ()  # what the files offer as the input
    kinds = ("elements", "cases", "arguments")
    foreign_keys = DATA_KEYS

    def space(self, problem: Problem) -> ElementSpace:
        if self.missing:
            raise self.missing
        origin, x = problem.origin, self.input(problem)
        released = self._set(origin, "free", problem.free)
        for goal in (goal for goal in self.goals if released[goal]):
            raise origin.error("free", f"the goal {quoted(self.names[goal])} is always fixed")
        free = ~self._set(origin, "fixed", problem.fixed) | released
        free[self.goals] = False
        limits: list[Limit] = []
        if problem.constraints or problem.max_changes is not None:
            from mdf_asp.changes.constraints import read_limits

            limits = read_limits(problem, self.names, np.arange(len(x)), np.arange(len(x)))
        delta, cost = origin.count("delta", problem.delta), self._costs(problem)
        return ElementSpace(x, free, cost, delta, tuple(limits), self.names, self.goals)

    def locate(self, problem: Problem, candidate: Candidate) -> tuple[Space, Mask]:
        space, named = self.space(problem), partial(self._set, Origin())
        if candidate.whole is not None:
            return space, named("candidate", candidate.whole)
        x, added, removed = space.x, named("add", candidate.add), named("remove", candidate.remove)
        for wrong, cause in (added & x, "add {}: it is"), (removed & ~x, "remove {}: it is not"):
            for name in self.names.of(np.flatnonzero(wrong)[:1]):
                raise InputError(f"cannot {cause.format(quoted(name))} in the input")
        return space, x ^ added ^ removed

    def _set(self, origin: Origin, key: str, names: object) -> Mask:
        return mask_of(len(self.names), origin.numbers(key, names, self.names))

    def input(self, problem: Problem) -> Mask:
        origin, given = problem.origin, problem.input
        for key in (key for key in FEATURE_KEYS if getattr(problem, key)):
            raise origin.error(key, f"{key} applies to features, and none changes here; drop it")
        if given is None and self.takes_all:
            return np.ones(len(self.names), bool)
        for offered in self.enforced if given is None else ():
            if isinstance(offered, InputError):
                raise offered
            if given is not None:
                raise origin.error("input", "the files' enf facts differ; set the input")
            given = list(offered)
        if given is None:
            cause = 'there is no input; set input = ["a", "b"], or --input a,b (--input= is empty)'
            raise origin.error("input", cause)
        x = self._set(origin, "input", given)
        for goal in self.goals:
            if not x[goal]:
                cause = f"the goal {quoted(self.names[goal])} must be in the input; add it"
                raise origin.error("input", cause)
        return x

    def _costs(self, problem: Problem) -> Ints:
        costs, cost = read_costs(problem, len(self.names)), np.ones(len(self.names), np.int64)
        cost[problem.origin.numbers("costs", list(costs), self.names)] = list(costs.values())
        return cost


def read_costs(problem: Problem, count: int) -> dict[str, int]:
    """The whole costs that a problem names. The others of `count` choices cost 1."""
    origin = problem.origin
    costs = origin.table("costs", problem.costs)
    for name, value in costs.items():
        if not (type(value) is int and value > 0):
            cause = f"the cost of {quoted(name)} must be a whole number, 1 or more"
            raise origin.error("costs", f"{cause}, not {quoted(value)}")
    if sum(costs.values()) + count - len(costs) > LARGEST_INTEGER:
        raise origin.error("costs", "the costs add up to 2^31 or more; scale them down")
    return costs
