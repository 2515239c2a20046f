"""How completions are weighed: all alike (completions.py), or by their probability.

A *cube* decides some parts, and stands for the completions that agree with it.
"""

import math
from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Mapping
from fractions import Fraction
from functools import cached_property

Cube = dict[int, bool]


class TooSlow(Exception):
    """A count ran over its budget."""


class Budget:
    """Counts steps, not seconds, so that answers do not depend on the machine."""

    def __init__(self, steps: float = math.inf) -> None:
        self.steps = steps

    def spend(self, steps: float) -> None:
        self.steps -= steps
        if self.steps < 0:
            raise TooSlow


class Weighing(ABC):
    @abstractmethod
    def share(self, cube: Cube, budget: Budget) -> Fraction: ...

    @abstractmethod
    def chances(self, parts: Iterable[int]) -> dict[int, Fraction] | None:
        """The share in which each part is included, if each is independent of all others."""

    def decide(self, cube: Cube, part: int, included: bool) -> Cube:
        return {**cube, part: included}

    def each(self, parts: list[int]) -> Iterator[Cube]:
        """Every distinct way to decide these parts."""
        cubes = [Cube()]
        while cubes:
            cube = cubes.pop()
            part = next((part for part in parts if part not in cube), None)
            if part is None:
                yield cube
            else:
                cubes += [self.decide(cube, part, included) for included in (True, False)]


class Probability(Weighing):
    """Each part tosses its own coin. An attack whose coin says yes still needs both its ends."""

    def __init__(self, chances: Mapping[int, Fraction]) -> None:
        self._chances = chances

    def share(self, cube: Cube, budget: Budget) -> Fraction:
        factors = (self._chances[p] if yes else 1 - self._chances[p] for p, yes in cube.items())
        return math.prod(factors, start=Fraction(1))

    def chances(self, parts: Iterable[int]) -> dict[int, Fraction]:
        return {part: self._chances[part] for part in parts}

    @cached_property
    def grain(self) -> Fraction:
        """Every probability is a multiple of this."""
        return Fraction(1, math.prod(chance.denominator for chance in self._chances.values()))
