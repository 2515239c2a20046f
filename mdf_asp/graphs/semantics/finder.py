"""Finds extensions of one ordinary framework, with a solver of its own and no disjunction."""

from collections.abc import Callable, Sequence
from functools import cached_property

import clingo
import numpy as np

from mdf_asp.asp import engine
from mdf_asp.asp.program import Program
from mdf_asp.core.arrays import Ints, Mask, mask_of
from mdf_asp.graphs.facts import ARG, ATT, UNDER
from mdf_asp.graphs.graph import Graph
from mdf_asp.graphs.labelling import grounded
from mdf_asp.graphs.semantics.record import RANGE, Semantics


class Finder:
    """clingo proposes *candidates*: sets in which the rules of the semantics find no fault.

    Under a reducible semantics it sees only what the grounded extension leaves undecided.
    """

    def __init__(self, graph: Graph, among: Mask | None, semantics: Semantics) -> None:
        self.semantics, self._whole = semantics, graph if among is None else graph.only(among)
        self._sure, self._graph = np.zeros(graph.size, bool), self._whole
        if semantics.reducible:
            labels = grounded(graph, among)
            self._sure, self._graph = labels.accepted, graph.only(~labels.accepted & ~labels.out)
        self._open = self._graph.present
        self._literals: dict[str, Ints] = {}

    def holding(self, asked: Mask) -> Mask | None:
        """An extension that holds all of `asked`."""
        if (asked & ~self._sure & ~self._open).any():
            return None
        return self._extension(lambda: self._among(asked), lambda found: found[asked].all())

    def lacking(self, asked: Mask) -> Mask | None:
        """An extension that lacks some of `asked`."""

        def demand() -> list[int]:
            if (asked & ~self._sure & ~self._open).any():
                return []
            # Trying their attackers first drops many of the asked arguments at once.
            first = self._among(self._graph.attacking(asked))
            return [self._switch([-literal for literal in self._among(asked)], first)]

        return self._extension(demand, lambda found: not found[asked].all())

    def common(self, asked: Mask) -> Mask:
        """Those of `asked` that are in every extension: all of them, if there is none."""
        common = asked.copy()
        while (found := self.lacking(common)) is not None:
            common &= found
        return common

    def candidate_beyond(self, known: Mask) -> Mask | None:
        """A candidate with a member that is not `known`, or in the grounded extension."""
        return self._solve([self._switch(self._among(~known), self._among(~known))])

    def outdoing(self, found: Mask) -> Mask | None:
        """A candidate whose measure strictly includes that of `found`."""
        reached, missed = self._measured(found)
        return self._solve([*reached, self._switch(missed)]) if missed else None

    def _extension(
        self, demand: Callable[[], list[int]], suits: Callable[[Mask], object]
    ) -> Mask | None:
        """An extension that suits. `demand` makes the assumptions that say the same to clingo."""
        semantics = self.semantics
        if semantics.only:
            return only if suits(only := self._only) else None
        assumptions = demand()
        if semantics.maximises is RANGE and self._full_range is not None:
            return self._solve(assumptions + self._full_range)
        while (found := self._solve(assumptions)) is not None:
            if semantics.maximises:
                while (better := self.outdoing(found)) is not None:
                    found = better
                reached, missed = self._measured(found)
                # Another extension with the same measure may suit where this one does not.
                suiting = found if suits(found) else self._solve(assumptions + reached)
                if suiting is not None:
                    return suiting
                assumptions.append(self._switch(missed))
            elif semantics.basic or semantics.judge(self._whole, found).output:
                return found
            else:
                differs = self._among(~found) + [-literal for literal in self._among(found)]
                assumptions.append(self._switch(differs))
        return None

    @cached_property
    def _full_range(self) -> list[int] | None:
        """The assumptions for a range that holds everything, if some candidate has one. Then no
        other range is maximal."""
        literals = self._among(self._open, RANGE.predicate)
        return None if self._solve(literals) is None else literals

    @cached_property
    def _only(self) -> Mask:
        assert self.semantics.only
        return self.semantics.only(self._whole)

    @cached_property
    def _control(self) -> clingo.Control:
        program = Program("graphs/framework", "graphs/finder", *self.semantics.files)
        program.add(UNDER, 0, self.semantics.name)
        program.add(ARG, 0, np.flatnonzero(self._open))
        program.add(ATT, 0, self._graph.source, self._graph.target)
        return engine.ground(program, ["--heuristic=Domain"])

    def _measured(self, found: Mask) -> tuple[list[int], list[int]]:
        """The literals of the arguments in the set's measure, and of those outside it."""
        measure = self.semantics.maximises
        assert measure
        reached = measure.of(self._graph, found)
        return self._among(reached, measure.predicate), self._among(~reached, measure.predicate)

    def _among(self, arguments: Mask, predicate: str = "in") -> list[int]:
        if predicate not in self._literals:
            self._literals[predicate] = literals = np.zeros(len(arguments), np.int64)
            for atom in self._control.symbolic_atoms.by_signature(predicate, 2):
                literals[atom.symbol.arguments[1].number] = atom.literal
        return self._literals[predicate][arguments & self._open].tolist()

    def _switch(self, clause: Sequence[int], first: Sequence[int] = ()) -> int:
        """An atom that, when assumed, demands one of the literals. There may be thousands, and
        grounding a rule for each would more than double the time."""
        with self._control.backend() as backend:
            switch = backend.add_atom()
            backend.add_rule([switch], choice=True)
            backend.add_rule([], [switch, *(-literal for literal in clause)])
            for literal in first:
                backend.add_heuristic(literal, clingo.HeuristicType.True_, 2, 1, [switch])
        return switch

    def _solve(self, assumptions: list[int]) -> Mask | None:
        with self._control.solve(assumptions, yield_=True) as models:
            for model in models:
                chosen = [symbol.number for symbol in model.symbols(shown=True)]
                return self._sure | mask_of(len(self._sure), chosen)
        return None
