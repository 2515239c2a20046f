"""`max_changes` and [[constraint]]: the limits that bind x' for every kind of model."""

import math
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import TYPE_CHECKING

import numpy as np

from mdf_asp.asp.program import LARGEST_INTEGER, Ids, Program
from mdf_asp.changes.facts import (
    AMONG,
    AVOIDED,
    AVOIDS,
    BETWEEN,
    CONCLUSION,
    GUARD,
    MAX_CHANGES,
    PREMISE,
    UNCOUNTED,
)
from mdf_asp.changes.space import Inequality, Limit, Space
from mdf_asp.core.arrays import Ints, Mask
from mdf_asp.core.errors import listing
from mdf_asp.core.names import Names
from mdf_asp.core.problem import Constraint, Problem

if TYPE_CHECKING:
    from mdf_asp.asp.user_program import UserProgram

_KINDS = {"among": ("among", "at_least", "at_most"), "if": ("if", "then"), "program": ("program",)}


@dataclass(frozen=True)
class MostChanges(Limit):
    """Each element or feature that differs changes exactly one of the `openers`."""

    most: int
    openers: Ints
    wording: str

    def holds(self, space: Space, y: Mask) -> bool:
        return int((y != space.x)[self.openers].sum()) <= self.most

    def write(self, space: Space, program: Program, ids: Ids) -> None:
        program.use("changes/constraints")
        program.add(MAX_CHANGES, min(self.most, LARGEST_INTEGER))
        program.add(UNCOUNTED, np.setdiff1d(np.arange(len(space.x)), self.openers))

    def over(self, size: int) -> Limit:
        return replace(self, openers=np.arange(size))

    def inequalities(self, space: Space) -> list[Inequality]:
        held = space.x[self.openers]
        return [Inequality(self.openers, np.where(held, -1, 1), -math.inf, self.most - held.sum())]


@dataclass(frozen=True)
class Avoiding(MostChanges):
    """Only the `openers` of an earlier answer count, and not all of its elements may change."""

    def write(self, space: Space, program: Program, ids: Ids) -> None:
        program.use("changes/constraints")
        program.add(AVOIDS, number := next(ids), self.most)
        program.add(AVOIDED, number, self.openers)

    def choices(self) -> Ints:
        """It forces no change, but its rule must see these choices from the first stage on."""
        return self.openers

    def over(self, size: int) -> Limit:
        return self


@dataclass(frozen=True)
class Among(Limit):
    members: list[int]
    least: int
    most: int
    wording: str

    def holds(self, space: Space, y: Mask) -> bool:
        return self.least <= int(y[self.members].sum()) <= self.most

    def write(self, space: Space, program: Program, ids: Ids) -> None:
        program.use("changes/constraints")
        program.add(BETWEEN, number := next(ids), self.least, self.most)
        program.add(AMONG, number, self.members)

    def choices(self) -> list[int]:
        return self.members

    def inequalities(self, space: Space) -> list[Inequality]:
        return [
            Inequality(
                self.members, [1] * len(self.members), self.least, max(self.least, self.most)
            )
        ]


@dataclass(frozen=True)
class Implication(Limit):
    premises: list[int]
    conclusions: list[int]
    wording: str

    def holds(self, space: Space, y: Mask) -> bool:
        return bool(not y[self.premises].all() or y[self.conclusions].all())

    def write(self, space: Space, program: Program, ids: Ids) -> None:
        program.use("changes/constraints")
        program.add(PREMISE, number := next(ids), self.premises)
        program.add(CONCLUSION, number, self.conclusions)

    def choices(self) -> list[int]:
        return self.premises + self.conclusions

    def inequalities(self, space: Space) -> list[Inequality]:
        size = len(self.premises)
        return [
            Inequality([*self.premises, a], [1] * size + [-1], -math.inf, size - 1)
            for a in self.conclusions
        ]


@dataclass(frozen=True)
class Guard(Limit):
    """A user's program, whose integrity constraints x' must pass."""

    rules: "UserProgram"
    inputs: Ints  # the choice behind each of the program's elements
    wording: str

    def holds(self, space: Space, y: Mask) -> bool:
        ground = self.rules.ground
        return ground.true_atoms(ground.assuming(y[self.inputs]), ()) is not None

    def write(self, space: Space, program: Program, ids: Ids) -> None:
        program.use("changes/constraints")
        program.add(GUARD, number := next(ids))
        self.rules.ground.write(program, number, self.inputs)

    def choices(self) -> Ints:
        return self.inputs[self.rules.ground.read()]


def read_limits(problem: Problem, elements: Names, choices: Ints, openers: Ints) -> list[Limit]:
    """`choices` has the choice that says whether x' holds each element. For `openers`, see
    `MostChanges`."""
    limits = [_limit(constraint, elements, choices) for constraint in problem.constraints]
    if (most := problem.origin.count("max_changes", problem.max_changes)) is not None:
        limits.append(MostChanges(most, openers, f"max_changes = {most}"))
    return limits


def _limit(constraint: Constraint, elements: Names, choices: Ints) -> Limit:
    keys, origin, file = constraint
    origin.allow(keys, [key for allowed in _KINDS.values() for key in allowed])
    kind = next((kind for kind in _KINDS if kind in keys), None)
    if kind is None:
        raise origin.error("", "a constraint needs among, if or program")
    for key in sorted(keys.keys() - _KINDS[kind]):
        raise origin.error(key, f"{key} does not go with {kind}; start another [[constraint]]")

    def named(key: str) -> tuple[list[int], str]:
        numbers = list(dict.fromkeys(origin.numbers(key, keys[key], elements)))
        return choices[numbers].tolist(), listing(elements.of(numbers))

    if kind == "program":
        rules = _program(str(keys["program"]), file, tuple(elements))
        return Guard(rules, choices, f"the constraints in {file}")
    if kind == "if":
        if "then" not in keys:
            raise origin.error("if", 'if needs then, as in then = ["a"]')
        (premises, condition), (conclusions, result) = named("if"), named("then")
        return Implication(premises, conclusions, f"the constraint: if {condition} then {result}")
    least, most = (origin.count(key, keys.get(key)) for key in ("at_least", "at_most"))
    if least is None and most is None:
        raise origin.error("among", "among needs at_least, at_most or both")
    if least is not None and most is not None and least > most:
        raise origin.error("at_least", f"at_least is {least}, which is above at_most; swap them")
    members, names = named("among")
    bounds = [
        f"{word} {n}" for word, n in (("at least", least), ("at most", most)) if n is not None
    ]
    size, wording = len(members), f"the constraint: {' and '.join(bounds)} of {names}"
    return Among(
        members, min(least or 0, size + 1), size if most is None else min(most, size), wording
    )


@lru_cache(16)
def _program(text: str, file: str, elements: tuple[str, ...]) -> "UserProgram":
    """A session asks many questions under the same program, which is grounded only once."""
    from mdf_asp.asp.user_program import UserProgram

    return UserProgram(text, file, elements, is_constraint=True)
