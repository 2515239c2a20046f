"""Grounded `accepted`, as a dispute on a region that grows with each failure."""

import numpy as np

from mdf_asp.asp.program import Program
from mdf_asp.core.arrays import Mask, mask_of
from mdf_asp.graphs import dispute
from mdf_asp.graphs.dispute import Dispute
from mdf_asp.graphs.graph import CERTAIN, Graph
from mdf_asp.graphs.labelling import grounded
from mdf_asp.models.encoder import Context
from mdf_asp.models.frameworks.facts import DOUBTFUL, DOUBTFUL_ATTACK, PART
from mdf_asp.models.frameworks.member import Member, MemberEncoder
from mdf_asp.models.frameworks.query import Query


class AcceptedEncoder(MemberEncoder):
    def __init__(self, query: Query, context: Context) -> None:
        super().__init__(query, context)
        self._disputes: dict[int, Dispute] = {}
        self._programs: dict[int, Program] = {}  # each member's dispute, until it learns more

    def handles(self, member: Member) -> bool:
        query = self.query
        grounded_goal = query.kind == "accepted" and query.semantics.grounded
        return grounded_goal and bool(member.graph.present[query.goal])

    def write(self, program: Program, members: list[Member]) -> Mask:
        small = sum(len(m.graph.source) for m in members) < self.context.style.whole_below
        for member in members:
            if member.id not in self._programs:
                self._start(member, small)
            program.extend(self._programs[member.id])
        return self._nodes(members)

    def grow(self, program: Program, members: list[Member], stage: int) -> Mask | None:
        if any(member.is_open or member.id not in self._disputes for member in members):
            return None
        added = [self._disputes[m.id].write(program, m.region, stage) for m in members]
        return self._nodes(members) if any(added) else None

    def learn(self, member: Member, included: set[int], y: Mask) -> None:
        graph = member.graph.completion(included) if member.is_open else member.graph
        dispute.grow(member.region, graph, grounded(graph, y), self.query.goal, member.wanted)
        self._programs.pop(member.id, None)

    def _start(self, member: Member, whole: bool) -> None:
        graph, goal, program = member.graph, self.query.goal, Program()
        if whole:
            member.region = dispute.whole(graph.attackers, goal, member.wanted)
        # A region inherited from a wider set of completions may name attacks that are gone.
        attacks = np.array(list(member.region), np.int64).reshape(-1, 2)
        member.region = set(zip(*attacks[graph.find(*attacks.T) >= 0].T.tolist()))
        laid = Dispute(member.id, graph.attackers, goal, member.wanted)
        laid.write(program, member.region, 0)
        if member.is_open:
            _write_doubts(program, member.id, graph.only(mask_of(graph.size, laid.nodes)))
        self._disputes[member.id], self._programs[member.id] = laid, program

    def _nodes(self, members: list[Member]) -> Mask:
        nodes = set().union(*(self._disputes[member.id].nodes for member in members))
        return mask_of(len(self.question.space.x), nodes)


def _write_doubts(program: Program, model: int, graph: Graph) -> None:
    doubtful, unsure = graph.argument_part != CERTAIN, graph.attack_part != CERTAIN
    program.use("models/frameworks/completion", "models/frameworks/doubts")
    program.add(PART, model, graph.parts)
    program.add(DOUBTFUL, model, np.flatnonzero(doubtful), graph.argument_part[doubtful])
    ends = graph.source[unsure], graph.target[unsure]
    program.add(DOUBTFUL_ATTACK, model, *ends, graph.attack_part[unsure])
