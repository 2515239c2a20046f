"""Grounded `accepted`, as a dispute on a region that grows with each failure."""

import numpy as np

from mdf_asp.arrays import Mask, mask_of
from mdf_asp.models import dispute
from mdf_asp.models.dispute import Dispute
from mdf_asp.models.family import Context
from mdf_asp.models.frameworks.member import Member, MemberEncoder
from mdf_asp.models.frameworks.query import Query
from mdf_asp.models.graph import CERTAIN
from mdf_asp.models.labelling import grounded
from mdf_asp.solver import facts
from mdf_asp.solver.program import Program


class AcceptedEncoder(MemberEncoder):
    def __init__(self, query: Query, context: Context) -> None:
        super().__init__(query, context)
        self._laid_out: dict[int, tuple[Mask, Program]] = {}

    def handles(self, member: Member) -> bool:
        query = self.query
        grounded_goal = query.kind == "accepted" and query.semantics == "gr"
        return grounded_goal and bool(member.graph.present[query.goal])

    def scope(self, members: list[Member]) -> Mask:
        small = sum(len(m.graph.source) for m in members) < self.context.method.whole_below
        for member in members:
            if member.id not in self._laid_out:
                if small:
                    attackers = member.graph.attackers
                    member.region |= dispute.whole(attackers, self.query.goal, member.wanted)
                self._laid_out[member.id] = self._lay_out(member)
        return np.logical_or.reduce([self._laid_out[member.id][0] for member in members])

    def write(self, program: Program, members: list[Member], scope: Mask) -> None:
        for member in members:
            program.extend(self._laid_out[member.id][1])

    def learn(self, member: Member, included: set[int], y: Mask) -> None:
        graph = member.graph.completion(included) if member.is_open else member.graph
        labels, goals = grounded(graph, y), [self.query.goal]
        member.region |= dispute.refutation(graph, labels, goals, member.wanted, member.region)
        self._laid_out.pop(member.id, None)

    def guess(self, members: list[Member], y: Mask) -> Mask:
        """Removes the goal's live attackers; or, to reject it, all that attack one of them."""
        y, (question, goal) = y.copy(), (self.question, self.query.goal)
        price = np.where(question.free, question.cost, 2**40)
        for member in members:
            graph = member.graph
            if member.wanted:
                foes = np.array(graph.attackers(goal), np.int64)
                y[foes[~grounded(graph, question.x).out[foes]]] = False
            elif foes_left := [foe for foe in graph.sure.attackers(goal) if y[foe]]:
                guards = (
                    [a for a in graph.attackers(foe) if y[a] and a != goal] for foe in foes_left
                )
                y[min(guards, key=lambda guard: price[guard].sum())] = False
        return y

    def _lay_out(self, member: Member) -> tuple[Mask, Program]:
        graph, model, program = member.graph, member.id, Program("tuned/accepted")
        # A region inherited from a wider set of completions may name attacks that are gone.
        attacks = np.array(list(member.region), np.int64).reshape(-1, 2)
        region = attacks[graph.find(*attacks.T) >= 0].tolist()
        laid = Dispute(graph.attackers, self.query.goal, member.wanted, region)
        laid.write(program, model)
        program.add(facts.Disputed, model)
        nodes = mask_of(graph.size, laid.nodes)
        if member.is_open:
            shown = graph.only(nodes)
            doubtful, unsure = shown.argument_part != CERTAIN, shown.attack_part != CERTAIN
            program.use("completion")
            program.add(facts.Part, model, shown.parts)
            program.add(
                facts.Doubtful, model, np.flatnonzero(doubtful), shown.argument_part[doubtful]
            )
            ends = shown.source[unsure], shown.target[unsure]
            program.add(facts.DoubtfulAttack, model, *ends, shown.attack_part[unsure])
        return nodes, program
