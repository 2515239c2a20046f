"""`contained`, where a framework accepts one fixed set: grounded or skeptical reasoning."""

from weakref import WeakKeyDictionary

import numpy as np

from mdf_asp.arrays import Mask
from mdf_asp.models.frameworks.extensions import Extensions
from mdf_asp.models.frameworks.member import Member, MemberEncoder
from mdf_asp.models.frameworks.query import Query
from mdf_asp.models.graph import CERTAIN, Graph
from mdf_asp.models.labelling import grounded, optimistic
from mdf_asp.solver import facts
from mdf_asp.solver.program import Program

_common: WeakKeyDictionary[Graph, dict[str, Mask]] = WeakKeyDictionary()


def has_fixed_set(query: Query) -> bool:
    return query.kind == "contained" and (query.semantics == "gr" or query.skeptical)


def accepted_set(graph: Graph, semantics: str) -> Mask:
    """What every extension of an ordinary framework holds."""
    if semantics == "gr":
        return grounded(graph).accepted
    known = _common.setdefault(graph, {})
    if semantics not in known:
        known[semantics] = Extensions(graph, None, semantics).common()
    return known[semantics]


class ContainedEncoder(MemberEncoder):
    """Exact for ordinary members. An open one gets the set most favourable to it, until that
    misleads."""

    def handles(self, member: Member) -> bool:
        if member.is_open and (member.awake or self.query.semantics != "gr"):
            return False
        return has_fixed_set(self.query)

    def scope(self, members: list[Member]) -> Mask:
        scope = np.zeros(len(self.question.x), bool)
        for member in members:
            scope |= self._rejected(member) & (self.question.x if member.wanted else True)
        return scope

    def write(self, program: Program, members: list[Member], scope: Mask) -> None:
        program.use("tuned/contained")
        pickable = scope & (self.question.x | self.question.free)
        for member in members:
            program.add(facts.WantsInside if member.wanted else facts.WantsOutside, member.id)
            program.add(facts.Rejects, member.id, np.flatnonzero(self._rejected(member) & pickable))

    def learn(self, member: Member, included: set[int], y: Mask) -> None:
        member.awake = True

    def _rejected(self, member: Member) -> Mask:
        graph = member.graph
        if not member.is_open:
            return ~accepted_set(graph, self.query.semantics)
        if member.wanted:
            return ~optimistic(graph).accepted
        return ~grounded(graph).accepted | (graph.argument_part != CERTAIN)
