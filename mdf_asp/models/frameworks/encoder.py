"""A family's members, each routed to the best encoder that can handle it."""

from itertools import islice
from typing import Any, cast

import numpy as np

from mdf_asp.asp.engine import Proposal
from mdf_asp.asp.program import Program
from mdf_asp.core.arrays import Ints, Mask
from mdf_asp.core.outputs import Output, output_text
from mdf_asp.graphs.graph import Graph
from mdf_asp.graphs.labelling import grounded
from mdf_asp.models.encoder import Context, Encoder, Seat
from mdf_asp.models.frameworks.accepted import AcceptedEncoder
from mdf_asp.models.frameworks.becoming import BecomingEncoder
from mdf_asp.models.frameworks.breaking import BreakingEncoder
from mdf_asp.models.frameworks.contained import ContainedEncoder
from mdf_asp.models.frameworks.greedy import greedy
from mdf_asp.models.frameworks.member import Member, MemberEncoder
from mdf_asp.models.frameworks.plain import PlainEncoder
from mdf_asp.models.frameworks.prepaid import shared_conflicts, shared_violations
from mdf_asp.models.frameworks.query import Query, changes_attacks
from mdf_asp.models.frameworks.verdict import holds

_TUNED = (ContainedEncoder, AcceptedEncoder, BecomingEncoder, BreakingEncoder)
_SMALL, _SPARSE, _DENSE = 5_000, 3, 16  # undecided arguments, and attacks for each
_MUTUAL = 0.3  # the share of attacks that are returned
_ONE_AT_A_TIME = 8  # refinements


class FrameworkEncoder(Encoder):
    def __init__(self, query: Query, context: Context) -> None:
        self.query, self.context, self.question = query, context, context.question
        self.members: list[Member] = []
        self._refinements = 0
        self.patches = changes_attacks(self.question.space)
        kinds = _patch_kinds() if self.patches else (*_TUNED, PlainEncoder)
        kinds = kinds if context.style.tuned else kinds[-1:]
        self._encoders: list[MemberEncoder] = [kind(query, context) for kind in kinds]

    def add(self, graph: Graph, before: bool) -> Member:
        member = Member(next(self.context.ids), graph, before, self.question.need.wanted(before))
        self.members.append(member)
        if not self.query.is_decided_by_rules(member.wanted):
            query = self.query
            self.needs_loop = (
                f"making {'a skeptical' if query.skeptical else 'this'} query "
                f"{output_text(member.wanted)} under {query.semantics.name} is beyond what "
                "saturation can check, so it takes refinement; use `solve`"
            )
        return member

    def seats(self) -> list[Seat]:
        return [member.seat for member in self.members]

    def write(self, program: Program) -> Mask:
        scope = np.zeros(len(self.question.space.x), bool)
        for encoder, members in self._routes(self.members):
            scope |= encoder.write(program, members)
        for member in self.members:
            for reason in member.reasons:
                reason.write(program, next(self.context.ids), member.id)
        return scope

    def extend_to(self, program: Program, scope: Mask) -> None:
        for encoder, members in self._routes(self.members):
            encoder.extend_to(program, members, scope)

    def grow(self, program: Program, stage: int) -> Mask | None:
        routes = self._routes(self.members)
        return routes[0][0].grow(program, self.members, stage) if len(routes) == 1 else None

    def refine(self, proposal: Proposal, y: Mask) -> bool:
        counted = [member for member in self.members if member.id in proposal.counted]
        failing = (member for member in counted if not member.every and self.fails(member, y))
        # Where all must comply, one dispute often proves the bound, and the others only repeat it.
        self._refinements += 1
        early = self.query.kind == "accepted" and self._refinements <= _ONE_AT_A_TIME
        wrong = list(islice(failing, 1 if early and self.question.need.everyone else None))
        for member in wrong:
            member.exempt = proposal.exempt.get(member.id, set())
            self.learn(member, set(), y)
        return bool(wrong)

    def keep_ties(self) -> None:
        for encoder in self._encoders:
            encoder.keeps_ties = True

    def fails(self, member: Member, y: Mask) -> bool:
        return holds(self.query.on(member.graph, self.question.space.point(y))) != member.wanted

    def learn(self, member: Member, included: set[int], y: Mask) -> None:
        self._route(member).learn(member, included, y)

    def guess(self, y: Mask, before: Output) -> Mask:
        moving = [m for m in self.members if m.before == before != m.wanted]
        return self.greedy(moving, y)

    def greedy(self, members: list[Member], y: Mask) -> Mask:
        if not self.patches:
            return greedy(self.query, members, self.question.space, y)
        from mdf_asp.models.frameworks.patches.greedy import greedy_patch

        return greedy_patch(self.query, members, cast(Any, self.question.space), y)

    def conflicts(self) -> tuple[Ints, Ints] | None:
        members, spare = self._becoming_extensions(), self.question.need.spare
        if not members or spare is None:
            return None
        return shared_conflicts(members, self.question.space.x, spare)

    def cores(self) -> set[frozenset[int]]:
        members, spare = self._becoming_extensions(), self.question.need.spare
        if not members or spare is None:
            return set()
        return shared_violations(members, self.query.semantics, self.question.space.x, spare)

    def has_few_solutions(self) -> bool:
        """Extensions multiply where attacks are mutual, or where a graph is large and sparse."""
        if not (members := self._becoming_extensions()) or self.query.semantics.only:
            return False
        labels = grounded(members[0].graph)
        rest = members[0].graph.only(~labels.accepted & ~labels.out)
        size, attacks = int(rest.present.sum()), len(rest.source)
        if not _SPARSE * size < attacks or size > _SMALL:
            return False
        return (
            attacks > _DENSE * size or (rest.find(rest.target, rest.source) >= 0).mean() < _MUTUAL
        )

    def _becoming_extensions(self) -> list[Member]:
        """The members that count, and comply only if x' is an extension of all that they stand
        for."""
        members = self.members if self.query.kind == "extension" and not self.patches else []
        return [m for m in members if m.wanted and m.weight and (m.every or not m.is_open)]

    def seats_settle_change(self) -> bool:
        routes = ((member, self._route(member)) for member in self.members)
        return all(m.wanted and isinstance(route, ContainedEncoder) for m, route in routes)

    def _route(self, member: Member) -> MemberEncoder:
        return next(encoder for encoder in self._encoders if encoder.handles(member))

    def _routes(self, members: list[Member]) -> list[tuple[MemberEncoder, list[Member]]]:
        routes: dict[MemberEncoder, list[Member]] = {}
        for member in members:
            routes.setdefault(self._route(member), []).append(member)
        return list(routes.items())


def _patch_kinds() -> tuple[type[MemberEncoder], ...]:
    from mdf_asp.models.frameworks.patches.plain import PlainPatchEncoder
    from mdf_asp.models.frameworks.patches.standing import StandingEncoder

    return StandingEncoder, PlainPatchEncoder
