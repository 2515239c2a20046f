"""The textbook encoding: a copy of the semantics for each member. It handles every query."""

import numpy as np

from mdf_asp.asp.program import Program
from mdf_asp.core.arrays import Mask, mask_of
from mdf_asp.graphs.facts import (
    ARG,
    ATT,
    FROZEN,
    OWNER,
    RIVALS,
    SATURATE,
    UNCERTAIN_ARG,
    UNCERTAIN_ATT,
    UNDER,
)
from mdf_asp.graphs.graph import CERTAIN, Graph
from mdf_asp.graphs.labelling import ancestors, grounded
from mdf_asp.models.frameworks.facts import GOAL, PART, QUERY, REASONING, UNCHECKED, WANTED
from mdf_asp.models.frameworks.learning import reasons_for
from mdf_asp.models.frameworks.member import Member, MemberEncoder
from mdf_asp.models.frameworks.query import Query, Trial


def write_framework(
    program: Program, model: int, query: Query, graph: Graph, wanted: bool, saturate: bool
) -> None:
    semantics = query.semantics
    program.use("graphs/framework", f"models/frameworks/{query.kind}", *semantics.files)
    program.add(QUERY, model, query.kind)
    program.add(UNDER, model, semantics.name)
    program.add(WANTED, model, wanted)
    if query.kind != "extension":
        program.use("models/frameworks/reasoning")
        program.add(REASONING, model, "skeptical" if query.skeptical else "credulous")
    if query.kind == "accepted":
        program.add(GOAL, model, query.goal)
    if not query.is_decided_by_rules(wanted):
        program.add(UNCHECKED, model)
    if saturate and query.is_saturable(wanted):
        program.use("graphs/saturation")
        program.add(SATURATE, model)
        if semantics.admissible:
            program.add(RIVALS, model, "stable" if semantics.stable else "admissible")
    doubtful, unsure = graph.argument_part != CERTAIN, graph.attack_part != CERTAIN
    program.add(ARG, model, np.flatnonzero(graph.present & ~doubtful))
    program.add(ATT, model, graph.source[~unsure], graph.target[~unsure])
    program.add(UNCERTAIN_ARG, model, np.flatnonzero(doubtful), graph.argument_part[doubtful])
    ends = graph.source[unsure], graph.target[unsure]
    program.add(UNCERTAIN_ATT, model, *ends, graph.attack_part[unsure])


def write_frozen(program: Program, model: int, owner: int, trial: Trial, output: bool) -> None:
    """The completion that `owner` chooses must give this output on this trial."""
    write_framework(program, model, trial.query, trial.graph, output, saturate=True)
    program.use("models/frameworks/completion")
    program.add(OWNER, model, owner)
    program.add(FROZEN, model, np.flatnonzero(trial.x))
    program.add(PART, owner, trial.graph.parts)


class PlainEncoder(MemberEncoder):
    def handles(self, member: Member) -> bool:
        return True

    def write(self, program: Program, members: list[Member]) -> Mask:
        scope = np.full(len(self.space.x), self.query.kind != "accepted")
        for member in members:
            graph = self._trimmed(member.graph)
            scope |= graph.present
            # A reason names every part, so it would teach little about an open member.
            saturate = self.context.style.saturate or member.is_open
            write_framework(program, member.id, self.query, graph, member.wanted, saturate)
            if member.is_open:
                program.use("models/frameworks/completion")
                program.add(PART, member.id, graph.parts)
        return scope

    def learn(self, member: Member, included: set[int], y: Mask) -> None:
        parts = set(self._trimmed(member.graph).parts.tolist())
        trial = Trial(self.query, member.graph.completion(included), y)
        member.reasons += [
            reason._replace(includes=parts & included, excludes=parts - included)
            for reason in reasons_for(trial, member.wanted)
        ]

    def _trimmed(self, graph: Graph) -> Graph:
        """Without the arguments that cannot affect the output."""
        if not self.context.style.tuned:
            return graph
        if self.query.kind == "contained" and self.query.semantics.reducible:
            return graph.only(~grounded(graph).out)
        if self.query.is_directional:
            return graph.only(ancestors(graph, mask_of(graph.size, [self.query.goal])) > 0)
        return graph
