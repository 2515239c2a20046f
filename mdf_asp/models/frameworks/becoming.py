"""`extension`, where x' must become one, under a semantics whose extensions are complete."""

from collections import defaultdict

import numpy as np

from mdf_asp.asp.program import Program
from mdf_asp.core.arrays import Mask
from mdf_asp.graphs.semantics.record import MEMBERS
from mdf_asp.models.encoder import Context
from mdf_asp.models.frameworks.conditions import Conditions
from mdf_asp.models.frameworks.facts import RIVAL, RIVAL_ATTACKER, RIVAL_REPLY, RIVAL_THREAT
from mdf_asp.models.frameworks.learning import reasons_for
from mdf_asp.models.frameworks.member import Member, MemberEncoder
from mdf_asp.models.frameworks.query import Query, Trial
from mdf_asp.models.frameworks.verdict import defence, verdict

_MOST_RIVALS = 200
_DENSE = 16  # attacks per argument


class BecomingEncoder(MemberEncoder):
    """States that x' is complete, and stable or maximal where the semantics says so.

    For an `every` member, each condition ranges over the possible or the sure attacks, whichever
    is harder to meet. Under a basic semantics that is exactly "an extension of every completion".
    Otherwise it is a first relaxation.
    """

    def __init__(self, query: Query, context: Context) -> None:
        super().__init__(query, context)
        self._shared: tuple[list[tuple[int, bool]], Program] = [], Program()
        self._rivals: dict[int, Program] = defaultdict(Program)

    def handles(self, member: Member) -> bool:
        semantics = self.query.semantics
        if not (self.query.kind == "extension" and member.wanted and semantics.complete):
            return False
        saturated = self.context.style.saturate and self.query.is_saturable(True)
        return member.every or not (member.is_open or saturated)

    def write(self, program: Program, members: list[Member]) -> Mask:
        scope = np.ones(len(self.space.x), bool)
        # Dense graphs share few conditions, and those of one usually lead to an extension of all.
        attacks = sum(len(member.graph.source) for member in members)
        lazy = attacks > max(self.context.style.whole_below, _DENSE * len(members) * len(scope))
        for number, member in enumerate(members):
            member.in_full |= number == 0 or member.every or not lazy
        state = [(member.id, member.in_full) for member in members]
        if self._shared[0] != state:
            self._shared = state, Conditions(self.query.semantics, members, self.context).program
        program.extend(self._shared[1])
        for member in members:
            program.extend(self._rivals[member.id])
        return scope

    def learn(self, member: Member, included: set[int], y: Mask) -> None:
        if not member.in_full:
            member.in_full = True
        elif self.query.semantics.maximises is MEMBERS:
            self._add_rivals(member, y)
        else:
            member.reasons += reasons_for(Trial(self.query, member.graph, y), True)

    def _add_rivals(self, member: Member, y: Mask) -> None:
        """y is complete but not maximal. Each small set that it could take in is a rival."""
        graph, program = member.graph, self._rivals[member.id]
        larger = verdict(Trial(self.query, graph, y)).extension
        assert larger is not None
        standing, covered = ~graph.attacked_by(y), set[int]()
        for seed in np.flatnonzero(larger & ~y)[:_MOST_RIVALS].tolist():
            if seed in covered:
                continue
            rival, (core, threats) = next(self.context.ids), defence(graph, larger, seed, standing)
            covered |= core
            program.add(RIVAL, rival, member.id, list(core))
            program.add(RIVAL_ATTACKER, rival, graph.attackers.gather(np.array(list(core))))
            program.add(RIVAL_THREAT, rival, list(threats))
            replies = ((threat, a) for threat in threats for a in graph.attackers(threat))
            program.add_rows(RIVAL_REPLY, rival, rows=replies)
