"""The distance as objective.lp minimises it."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from mdf_asp.asp.program import Program
from mdf_asp.changes.facts import FREE
from mdf_asp.changes.space import Space
from mdf_asp.core.arrays import Ints, Mask
from mdf_asp.core.cliques import cliques
from mdf_asp.search.facts import CLIQUE, CORE, IN_CLIQUE, IN_CORE, PAID


class Term(NamedTuple):
    price: int
    mass: int  # how many elements it speaks of


class Objective:
    """At most one member of a clique can stay, so all but one are `paid` for in advance, at the
    price of the cheapest. It is the same sum, but starts from a far better lower bound.

    Prepaid cores raise that bound for clingo's own search. `paid`, `cost` and `terms` leave them
    out, since cores.py chooses its own."""

    def __init__(self, space: Space, conflicts: list[tuple[Ints, Ints]]) -> None:
        self._space = space
        self.free, self.cost = space.free, space.cost
        self.cliques: dict[int, list[int]] = {}  # numbered after the elements
        self.price: dict[int, int] = {}
        self._cores: list[tuple[int, list[int]]] = []  # with their prices
        if conflicts:
            self._cover(*map(np.concatenate, zip(*conflicts)))
        self.paid = sum(self.price[n] * (len(clique) - 1) for n, clique in self.cliques.items())
        self._left = self.cost  # after the prepaid cores too

    def _cover(self, source: Ints, target: Ints) -> None:
        """A dearer member has some cost left, with which it may join a further clique."""
        self.cost = self.cost.copy()
        cost, x = self.cost.data, self._space.x
        while found := cliques(source, target, x & self.free & (self.cost > 0)):
            for number, clique in enumerate(found, len(x) + len(self.cliques)):
                self.cliques[number], self.price[number] = clique, min(cost[a] for a in clique)
                for a in clique:
                    cost[a] -= self.price[number]

    def prepay(self, cores: Iterable[frozenset[int]]) -> None:
        """Pays for one change in each core that still fits, the smallest first. For each core that
        it must find itself, clingo passes over all the elements."""
        self._left = self._left.copy()
        left, free = self._left.data, self.free.data
        changeable = sorted(sorted(a for a in core if free[a]) for core in cores)
        for core in sorted(changeable, key=len):
            if len(core) > 1 and (price := min(left[a] for a in core)):
                self._cores.append((price, core))
                for a in core:
                    left[a] -= price

    def floor(self) -> int:
        """What the cliques and the cores cost in any case."""
        return self.paid + sum(price for price, _ in self._cores)

    def distance(self, change: list[int]) -> int:
        return int(self._space.cost[change].sum())

    def write(self, program: Program, scope: Mask) -> None:
        free = np.flatnonzero(scope & self.free)
        program.add(FREE, free, self._left[free])
        if cores := list(enumerate(self._cores)):
            program.add_rows(CORE, rows=((n, price, len(c)) for n, (price, c) in cores))
            program.add_rows(IN_CORE, rows=((n, a) for n, (_, c) in cores for a in c))
        if self.floor():
            program.use("search/objective")
            program.add(PAID, self.floor())
        if self.cliques:
            program.add_rows(CLIQUE, rows=self.price.items())
            members = ((number, a) for number, clique in self.cliques.items() for a in clique)
            program.add_rows(IN_CLIQUE, rows=members)

    def terms(self) -> dict[int, Term]:
        """What is left after `paid`, by the number of an element or a clique."""
        priced = np.flatnonzero(self.free & (self.cost > 0)).tolist()
        terms = {a: Term(int(self.cost[a]), 1) for a in priced}
        return terms | {n: Term(self.price[n], len(some)) for n, some in self.cliques.items()}
