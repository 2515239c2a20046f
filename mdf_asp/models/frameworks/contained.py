"""`contained`, where a framework accepts one fixed set: what all its extensions hold."""

import numpy as np

from mdf_asp.asp.program import Program
from mdf_asp.core.arrays import Mask
from mdf_asp.graphs.graph import CERTAIN
from mdf_asp.graphs.labelling import grounded, optimistic
from mdf_asp.models.frameworks.facts import REJECTS, WANTS_INSIDE, WANTS_OUTSIDE
from mdf_asp.models.frameworks.member import Member, MemberEncoder
from mdf_asp.models.frameworks.query import Query
from mdf_asp.models.frameworks.verdict import accepted_set


def has_fixed_set(query: Query) -> bool:
    return query.kind == "contained" and (query.skeptical or query.semantics.only is not None)


class ContainedEncoder(MemberEncoder):
    """Exact for ordinary members. An open one is given the set that any completion could give at
    best. If that lets a false CX pass, the member moves on to the full rules."""

    def handles(self, member: Member) -> bool:
        if member.is_open and (member.in_full or not self.query.semantics.grounded):
            return False
        return has_fixed_set(self.query)

    def write(self, program: Program, members: list[Member]) -> Mask:
        program.use("models/frameworks/fixed_set")
        scope = np.zeros(len(self.space.x), bool)
        for member in members:
            program.add(WANTS_INSIDE if member.wanted else WANTS_OUTSIDE, member.id)
            scope |= self._rejected(member, self.space.x if member.wanted else np.ones_like(scope))
        return scope

    def extend_to(self, program: Program, members: list[Member], scope: Mask) -> None:
        pickable = scope & (self.question.space.x | self.question.space.free)
        for member in members:
            program.add(REJECTS, member.id, np.flatnonzero(self._rejected(member, pickable)))

    def learn(self, member: Member, included: set[int], y: Mask) -> None:
        member.in_full = True

    def _rejected(self, member: Member, among: Mask) -> Mask:
        graph = member.graph
        if not member.is_open:
            return among & ~accepted_set(graph, self.query.semantics, among)
        if member.wanted:
            return among & ~optimistic(graph).accepted
        return among & (~grounded(graph).accepted | (graph.argument_part != CERTAIN))
