"""Every strength compiles to one need: thresholds on how many models give their wanted output."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cache
from typing import NamedTuple, Protocol

from mdf_asp.core.outputs import Output
from mdf_asp.core.strength import Power, Strength

Weight = int | Fraction
START, END = 1, 0


class Step(NamedTuple):
    """Leads on if `least` models comply among those that gave `group` on x (None: among all)."""

    state: int
    group: Output | None
    least: Weight
    next: int


class Census(Protocol):
    """What a need must know of the models."""

    def size(self, exact: bool = False) -> tuple[int, int]: ...

    def has_shares(self) -> bool: ...


@dataclass(frozen=True)
class Need:
    """A model *complies* when it gives the target or, without a target, flips.

    Either `everyone` complies, or some path of `steps` leads from START to END. With neither,
    the strength is out of reach.
    """

    steps: tuple[Step, ...] = ()
    everyone: bool = False
    target: Output | None = None
    relative: bool = False  # thresholds are shares, because the models are too hard to count
    spare: int | None = None  # at most this many models may fail

    @property
    def reachable(self) -> bool:
        return self.everyone or bool(self.steps)

    @property
    def cap(self) -> Weight:
        """Counting beyond this changes nothing."""
        return max(step.least for step in self.steps)

    def complies(self, before: Output, after: Output) -> bool:
        return after != before if self.target is None else after == self.target

    def wanted(self, before: Output) -> bool:
        """The output that makes a true-or-false model comply."""
        return self.complies(before, True)

    def met(self, counts: Mapping[Output, Weight]) -> bool:
        total, met = sum(counts.values()), {END}
        for step in self.steps:
            count = total if step.group is None else counts.get(step.group, 0)
            if step.next in met and count >= step.least:
                met.add(step.state)
        return START in met


ANY_FLIP = Need((Step(START, None, 1, END),))


def compile_need(strength: Strength, census: Census, groups: Mapping[Output, int]) -> Need:
    """`groups` bounds how many models give each output on x."""
    if strength.k is None:
        return replace(at_least(strength.least, census), target=strength.target)
    # One model must flip, so k = 1 acts as k = 2.
    k = strength.k
    exponent = max(1, k.exponent if isinstance(k, Power) else (k - 1).bit_length())
    if len(groups) == 1 or exponent == 1 or exponent > census.size()[1]:
        return at_least(exponent, census)
    if isinstance(k, Power) and len(groups) == 2:
        # Two groups that each fall short add up to less than the power, which stays unexpanded.
        able = [group for group, size in groups.items() if size >= exponent]
        return Need(tuple(Step(START, group, exponent, END) for group in able))
    return Need(_diagram((2**exponent if isinstance(k, Power) else k) - 1, groups))


def at_least(least: Weight, census: Census) -> Need:
    """A Fraction is a share of all the models."""
    if isinstance(least, Fraction):
        if least >= 1:
            return Need(everyone=least == 1, spare=0)
        if census.has_shares():
            return Need((Step(START, None, least, END),), relative=True)
        least = math.ceil(least * census.size(exact=True)[0])
    fewest, most = census.size()
    if least > most or least == fewest == most:
        return at_least(Fraction(least, most), census)
    return Need((Step(START, None, least, END),), spare=most - least)


def f_value(counts: Mapping[Output, int]) -> int:
    """The paper's F(x,x')."""
    return 1 + sum(2**count - 1 for count in counts.values())


def _diagram(total: int, groups: Mapping[Output, int]) -> tuple[Step, ...]:
    """Every least way to make the sum of 2^a - 1 over the groups reach `total`.

    A state is what remains for the groups not yet visited; equal states are shared. Steps are
    listed after those that they lead to.
    """
    order = [(group, min(size, total.bit_length())) for group, size in groups.items()]
    room = [sum(2**size - 1 for _, size in order[i:]) for i in range(len(order) + 1)]
    states: dict[tuple[int, tuple[tuple[int, int], ...]], int] = {}

    @cache
    def state(position: int, remaining: int) -> int | None:
        if remaining <= 0:
            return END
        if remaining > room[position]:
            return None
        ways: list[tuple[int, int]] = []
        fewest = max(0, remaining - room[position + 1]).bit_length()
        for count in range(fewest, min(order[position][1], remaining.bit_length()) + 1):
            following = state(position + 1, remaining - (2**count - 1))
            if following is not None and not (ways and ways[-1][1] == following):
                ways.append((count, following))
        return states.setdefault((position, tuple(ways)), len(states) + 2 if position else START)

    state(0, total)
    return tuple(
        Step(number, order[position][0], count, following)
        for (position, ways), number in states.items()
        for count, following in ways
    )
