"""`extension`, where x' must become one."""

from collections import defaultdict
from functools import reduce

import numpy as np

from mdf_asp.arrays import Ints, Mask, distinct, pair_keys, unpair
from mdf_asp.models.family import Context
from mdf_asp.models.frameworks.conditions import Conditions, conflicts_of
from mdf_asp.models.frameworks.member import Member, MemberEncoder
from mdf_asp.models.frameworks.query import Instance, Query
from mdf_asp.models.frameworks.verdict import defence, verdict
from mdf_asp.models.frameworks.violations import violations
from mdf_asp.solver import facts
from mdf_asp.solver.program import Program

_MOST_RIVALS = 200
_DENSE = 16  # attacks per argument


class ExtensionEncoder(MemberEncoder):
    """An `every` member's conditions range over possible or sure attacks, whichever is harder to
    meet. That is exactly "an extension of every completion" under st and co; under gr and pr, whose
    extensions are complete, it is a first relaxation."""

    def __init__(self, query: Query, context: Context) -> None:
        super().__init__(query, context)
        self._shared: tuple[list[tuple[int, bool]], Program] = [], Program()
        self._rivals: dict[int, Program] = defaultdict(Program)

    def handles(self, member: Member) -> bool:
        if self.query.kind != "extension" or not member.wanted:
            return False
        saturated = self.query.semantics == "pr" and self.context.method.saturate
        return member.every or not (member.is_open or saturated)

    def scope(self, members: list[Member]) -> Mask:
        return np.ones(len(self.question.x), bool)

    def write(self, program: Program, members: list[Member], scope: Mask) -> None:
        # Dense graphs share few conditions, and those of one usually lead to an extension of all.
        attacks = sum(len(member.graph.source) for member in members)
        lazy = attacks > max(self.context.method.whole_below, _DENSE * len(members) * len(scope))
        for number, member in enumerate(members):
            member.awake |= number == 0 or member.every or not lazy
        state = [(member.id, member.awake) for member in members]
        if self._shared[0] != state:
            self._shared = state, Conditions(self.query.semantics, members, self.context).program
        program.extend(self._shared[1])
        for member in members:
            program.extend(self._rivals[member.id])

    def learn(self, member: Member, included: set[int], y: Mask) -> None:
        if member.awake:
            self._add_rivals(member, y)
        member.awake = True

    def _add_rivals(self, member: Member, y: Mask) -> None:
        """y is complete but not maximal. Each small set that it could take in is a rival."""
        graph, program = member.graph, self._rivals[member.id]
        larger = verdict(Instance(self.query, graph, y)).extension
        assert larger is not None
        standing, covered = ~graph.attacked_by(y), set[int]()
        for seed in np.flatnonzero(larger & ~y)[:_MOST_RIVALS].tolist():
            if seed in covered:
                continue
            rival, (core, threats) = next(self.context.ids), defence(graph, larger, seed, standing)
            covered |= core
            program.add(facts.Rival, rival, member.id, list(core))
            program.add(facts.RivalAttacker, rival, graph.attackers.gather(np.array(list(core))))
            program.add(facts.RivalThreat, rival, list(threats))
            replies = ((threat, a) for threat in threats for a in graph.attackers(threat))
            program.add_rows(facts.RivalReply, rival, rows=replies)

    def conflicts(self, members: list[Member]) -> tuple[Ints, Ints] | None:
        """Those in more members than may fail."""
        spare = self.question.need.spare
        if spare is None:
            return None
        x, pairs = self.question.x, []
        for member in (member for member in members if member.weight):
            pairs.append(distinct(pair_keys(*conflicts_of(member.graph.only(x)))))
        keys, counts = np.unique(np.concatenate(pairs), return_counts=True)
        return unpair(keys[counts > spare])

    def cores(self, members: list[Member]) -> set[frozenset[int]]:
        """Those that one more member than may fail share. The others would add few."""
        spare, weighty = self.question.need.spare, [member for member in members if member.weight]
        if spare is None or spare >= len(weighty):
            return set()
        found = (violations(m, self.query.semantics, self.question.x) for m in weighty[: spare + 1])
        return reduce(set.intersection, found)
