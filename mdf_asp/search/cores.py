"""Core-guided optimisation that chooses its cores, for programs on which clingo's own stalls.

A *core* is a set of terms of the objective of which one must be due. As in OLL, its price moves
into the lower bound, and a new term charges for a second one. clingo takes the first core that it
meets. Here, several are drawn and the lightest is taken, so that more disjoint cores fit and the
sums stay small. Each further core that fits about halves the time of the proof.
"""

from collections import Counter
from collections.abc import Callable, Generator, Iterable, Sequence
from itertools import count
from typing import Any, cast

import clingo
import numpy as np

from mdf_asp.asp import engine
from mdf_asp.asp.engine import Proposal
from mdf_asp.asp.program import Program, rules
from mdf_asp.search.facts import AT_LEAST, OBJECTIVE_TERM, SUMMAND
from mdf_asp.search.objective import Objective

Core = list[int]
Sum = tuple[tuple[int, ...], int]  # at least so many of these terms

_DRAWS = 20
_LIGHT_ENOUGH = 1.3  # times the mass of the core before
_GLANCE = 5  # conflicts, for a question that need not be answered


class Cores:
    """Takes over a grounded program, whose own objective must be `objective`."""

    def __init__(self, control: clingo.Control, objective: Objective, seed: int) -> None:
        self._oracle, self._random = _Oracle(control), np.random.default_rng(seed)
        terms = objective.terms()
        self._lower, self._distance = objective.paid, objective.distance
        self._mass = {n: term.mass for n, term in terms.items()}
        # New terms wait until the others have no core left, which keeps cores disjoint.
        self._refused = Counter({n: term.price for n, term in terms.items()})
        self._waiting = Counter[int]()
        self._numbers = count(len(objective.cost) + len(objective.cliques))
        self._sums: dict[int, Sum] = {}
        self._known: dict[Sum, int] = {}
        self._spare: list[Core] = []  # drawn, and passed over so far
        self._usual = 2  # the mass of the last core
        self._oracle.add(list(terms))

    def proposals(
        self, limit: int | None, on_bound: Callable[[int], None], every: bool
    ) -> Generator[Proposal, None, None]:
        """Ever closer answer sets within the limit, up to an optimum; or else `every` optimum."""
        while not (every and self._lower == limit):
            if limit is not None and self._lower > limit:
                return
            if (core := self._any_core()) is not None:
                if not (core := self._minimal(self._lightest(core))):
                    return
                self._relax(core)
                on_bound(self._lower)
                continue
            distance = self._distance(self._oracle.latest.change)
            if not every and (limit is None or distance <= limit):
                limit = distance - 1
                yield self._oracle.latest
            if not self._waiting:
                break
            self._refused, self._waiting = self._refused + self._waiting, Counter()
        if every:
            yield from self._oracle.every(self._refused + self._waiting)

    def _any_core(self) -> Core | None:
        self._spare = [core for core in self._spare if all(n in self._refused for n in core)]
        if self._spare:
            return min(self._spare, key=self._weigh)
        return self._oracle.core(self._shuffled())

    def _lightest(self, core: Core) -> Core:
        for _ in range(_DRAWS):
            if len(core) <= 2 or self._weigh(core) <= self._usual * _LIGHT_ENOUGH:
                break
            if (other := self._oracle.core(self._shuffled(), _GLANCE)) is None:
                break
            core, heavier = sorted((core, other), key=self._weigh)
            self._spare.append(heavier)
        self._usual = self._weigh(core)
        return core

    def _minimal(self, core: Core) -> Core:
        """Tries to do without each term, the heaviest first."""
        needed, rest = list[int](), sorted(core, key=self._mass.__getitem__)
        while rest and len(needed) + len(rest) > 1:
            term = rest.pop()
            if (smaller := self._oracle.core(needed + rest, _GLANCE)) is None:
                needed.append(term)
            else:
                kept = set(smaller)
                needed, rest = [n for n in needed if n in kept], [n for n in rest if n in kept]
        return needed + rest

    def _relax(self, core: Core) -> None:
        price = min(self._refused[term] for term in core)
        self._lower += price
        for term in core:
            self._refused[term] -= price
            if not self._refused[term]:
                del self._refused[term]
            if term in self._sums:
                self._charge_beyond(*self._sums[term], price)
        self._charge_beyond(tuple(core), 1, price)

    def _charge_beyond(self, terms: tuple[int, ...], least: int, price: int) -> None:
        if least == len(terms):
            return
        if (total := (terms, least + 1)) not in self._known:
            number = self._known[total] = next(self._numbers)
            self._sums[number], self._mass[number] = total, self._weigh(terms)
            self._oracle.add([number], total)
        self._waiting[self._known[total]] += price

    def _weigh(self, core: Iterable[int]) -> int:
        return sum(map(self._mass.__getitem__, core))

    def _shuffled(self) -> Sequence[int]:
        return cast(list[int], self._random.permutation(list(self._refused)).tolist())


class _Oracle:
    """Asks clingo whether some terms can all be refused."""

    def __init__(self, control: clingo.Control) -> None:
        self.latest = Proposal()
        self._control, self._settings = control, cast(Any, control.configuration.solve)
        self._settings.opt_mode, self._settings.models = "ignore", 1
        self._settings.parallel_mode = 1  # thousands of short calls
        cast(Any, control.configuration.solver).heuristic = "Domain,92"
        control.configuration.stats = "1"  # adds up their conflicts
        control.add(rules("search/cores"))
        self._literals: dict[int, int] = {}
        self._terms: dict[int, int] = {}
        self._steps = count()

    def add(self, terms: list[int], total: Sum | None = None) -> None:
        program, step = Program(), next(self._steps)
        program.add(OBJECTIVE_TERM, terms, step)
        if total:
            program.add(SUMMAND, terms[0], total[0])
            program.add(AT_LEAST, terms[0], total[1], step)
        engine.ground_step(self._control, program, "terms", step)
        atoms = self._control.symbolic_atoms
        for term in terms:
            if atom := atoms[clingo.Function("refuse", [clingo.Number(term)])]:
                self._literals[term], self._terms[atom.literal] = atom.literal, term

    def core(self, refused: Sequence[int], conflicts: int | None = None) -> Core | None:
        """None if they can, or if `conflicts` ran out. Without a limit, `latest` shows how."""
        if self._control.is_conflicting:  # then nothing more is grounded
            return []
        self._settings.solve_limit = conflicts or "umax"
        core: list[int] = []
        result = self._control.solve(
            [self._literals[term] for term in refused],
            on_core=core.extend,
            on_model=None if conflicts else self._keep,
        )
        if result.unknown and not conflicts:
            raise engine.UnfinishedError
        return [self._terms[literal] for literal in core] if result.unsatisfiable else None

    def every(self, refused: Iterable[int]) -> Generator[Proposal, None, None]:
        self._settings.solve_limit, self._settings.models = "umax", 0
        if not self._control.is_conflicting:
            yield from engine.proposals(self._control, None, [self._literals[n] for n in refused])

    def _keep(self, model: clingo.Model) -> None:
        self.latest = Proposal.read(model.symbols(shown=True))
