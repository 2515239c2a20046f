"""Finds extensions of one ordinary framework, with a solver of its own and no disjunction."""

from collections.abc import Sequence

import numpy as np
from clingo import HeuristicType

from mdf_asp.arrays import Mask, mask_of
from mdf_asp.models.graph import Graph
from mdf_asp.models.labelling import grounded
from mdf_asp.solver import engine, facts
from mdf_asp.solver.program import Program


class Extensions:
    """Stable extensions, or else complete ones. clingo sees only what the grounded one leaves."""

    def __init__(self, graph: Graph, among: Mask | None, semantics: str) -> None:
        labels = grounded(graph, among)
        self.semantics, self.sure = semantics, labels.accepted
        rest = graph.only(~labels.accepted & ~labels.out)
        self.graph, self.open = rest, rest.present
        name = "st" if semantics == "st" else "co"
        program = Program("framework", "extensions", f"semantics/{name}")
        program.add(facts.Semantics, 0, name)
        program.add(facts.Arg, 0, np.flatnonzero(rest.present))
        program.add(facts.Att, 0, rest.source, rest.target)
        self.control = engine.ground(program, ["--heuristic=Domain"])
        self.literal = np.zeros(graph.size, np.int64)
        for atom in self.control.symbolic_atoms.by_signature("in", 2):
            self.literal[atom.symbol.arguments[1].number] = atom.literal

    def holding(self, asked: Mask) -> Mask | None:
        if (asked & ~self.sure & ~self.open).any():
            return None
        return self._solve(self._literals(asked))

    def lacking(self, asked: Mask) -> Mask | None:
        """An extension that lacks some of `asked`; under pr, a preferred one."""
        hopeless = (asked & ~self.sure & ~self.open).any()
        # Trying their attackers first drops many of the asked at once.
        attackers = mask_of(len(asked), self.graph.source[asked[self.graph.target]])
        clause = [-literal for literal in self._literals(asked)]
        switches = [] if hopeless else [self._switch(clause, first=self._literals(attackers))]
        while (found := self._solve(switches)) is not None:
            if self.semantics != "pr":
                return found
            found = self.maximal(found)
            if (asked & ~found).any():
                return found
            switches.append(self._switch(self._literals(~found)))
        return None

    def maximal(self, found: Mask) -> Mask:
        while (larger := self.larger(found)) is not None:
            found = larger
        return found

    def larger(self, found: Mask) -> Mask | None:
        return self._solve([*self._literals(found), self._switch(self._literals(~found))])

    def common(self) -> Mask:
        """The elements in every extension: all of them, if there is none."""
        common = np.ones(len(self.open), bool)
        while (found := self.lacking(common)) is not None:
            common &= found
        return common

    def _literals(self, arguments: Mask) -> list[int]:
        return self.literal[arguments & self.open].tolist()

    def _switch(self, clause: Sequence[int], first: Sequence[int] = ()) -> int:
        """An atom that, when assumed, demands one of the literals. There may be thousands, and
        grounding a rule for each would more than double the time."""
        with self.control.backend() as backend:
            switch = backend.add_atom()
            backend.add_rule([switch], choice=True)
            backend.add_rule([], [switch, *(-literal for literal in clause)])
            for literal in first:
                backend.add_heuristic(literal, HeuristicType.True_, 2, 1, [switch])
        return switch

    def _solve(self, assumptions: list[int]) -> Mask | None:
        with self.control.solve(assumptions, yield_=True) as models:
            for model in models:
                chosen = [symbol.number for symbol in model.symbols(shown=True)]
                return self.sure | mask_of(len(self.sure), chosen)
        return None
