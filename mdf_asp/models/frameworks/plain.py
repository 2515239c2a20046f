"""The textbook encoding: a copy of the semantics for each member. It handles every query."""

import numpy as np

from mdf_asp.arrays import Mask, mask_of
from mdf_asp.models.frameworks.member import Member, MemberEncoder, Reason
from mdf_asp.models.frameworks.query import Instance, Query
from mdf_asp.models.frameworks.verdict import defence, relevant, verdict
from mdf_asp.models.graph import CERTAIN, Graph
from mdf_asp.models.labelling import ancestors, grounded
from mdf_asp.solver import facts
from mdf_asp.solver.program import Program


def write_framework(
    program: Program, model: int, query: Query, graph: Graph, wanted: bool, saturate: bool
) -> None:
    program.use("framework", f"queries/{query.kind}", f"semantics/{query.semantics}")
    program.add(facts.Query, model, query.kind)
    program.add(facts.Semantics, model, query.semantics)
    program.add(facts.Wanted, model, wanted)
    if query.semantics == "pr":
        program.use("semantics/co")
    if query.kind != "extension":
        program.use("queries/reasoning")
        program.add(facts.Reasoning, model, "skeptical" if query.skeptical else "credulous")
    if query.kind == "accepted":
        program.add(facts.Goal, model, query.goal)
    if saturate and query.is_universal(wanted) and not query.is_beyond_saturation(wanted):
        program.use("saturation")
        program.add(facts.Saturate, model)
    doubtful, unsure = graph.argument_part != CERTAIN, graph.attack_part != CERTAIN
    program.add(facts.Arg, model, np.flatnonzero(graph.present & ~doubtful))
    program.add(facts.Att, model, graph.source[~unsure], graph.target[~unsure])
    program.add(facts.UncertainArg, model, np.flatnonzero(doubtful), graph.argument_part[doubtful])
    ends = graph.source[unsure], graph.target[unsure]
    program.add(facts.UncertainAtt, model, *ends, graph.attack_part[unsure])


def write_frozen(
    program: Program, model: int, owner: int, instance: Instance, output: bool
) -> None:
    """The completion that `owner` chooses must give this output on this instance."""
    write_framework(program, model, instance.query, instance.graph, output, saturate=True)
    program.use("completion")
    program.add(facts.Owner, model, owner)
    program.add(facts.Frozen, model, np.flatnonzero(instance.x))
    program.add(facts.Part, owner, instance.graph.parts)


class PlainEncoder(MemberEncoder):
    def handles(self, member: Member) -> bool:
        return True

    def scope(self, members: list[Member]) -> Mask:
        if self.query.kind != "accepted":
            return np.ones(len(self.question.x), bool)
        return np.logical_or.reduce([self._trimmed(member.graph).present for member in members])

    def write(self, program: Program, members: list[Member], scope: Mask) -> None:
        for member in members:
            graph = self._trimmed(member.graph)
            # A reason names every part, so it would teach little about an open member.
            saturate = self.context.method.saturate or member.is_open
            write_framework(program, member.id, self.query, graph, member.wanted, saturate)
            if member.is_open:
                program.use("completion")
                program.add(facts.Part, member.id, graph.parts)

    def learn(self, member: Member, included: set[int], y: Mask) -> None:
        parts = set(self._trimmed(member.graph).parts.tolist())
        instance = Instance(self.query, member.graph.completion(included), y)
        member.reasons += [
            reason._replace(includes=parts & included, excludes=parts - included)
            for reason in _reasons(instance, member.wanted)
        ]

    def _trimmed(self, graph: Graph) -> Graph:
        if not self.context.method.tuned:
            return graph
        if self.query.kind == "contained":
            return graph.only(~grounded(graph).out)
        if self.query.is_directional:
            return graph.only(ancestors(graph, mask_of(graph.size, [self.query.goal])) > 0)
        return graph


def _reasons(instance: Instance, wanted: bool) -> list[Reason]:
    """Why a universal check failed: the inputs on which the same extension refutes it too."""
    query, graph, y = instance
    extension = verdict(instance).extension
    if query.kind == "extension" or (query.kind == "contained" and not wanted):
        # Under skeptical reasoning y itself is inside every extension.
        bound = y if extension is None else extension
        if query.kind == "contained":
            return [Reason(omits=np.flatnonzero(~bound).tolist())]
        outside = np.flatnonzero(~bound).tolist()
        return [Reason(omits=[*outside, a]) for a in np.flatnonzero(bound & ~y)[:8].tolist()]
    if query.kind == "contained":
        assert extension is not None
        return [Reason(keeps=[a]) for a in np.flatnonzero(~extension).tolist()]
    if not graph.present[query.goal]:
        return [Reason()]
    if extension is not None and query.semantics == "st":
        unattacked = graph.present & ~extension & ~graph.attacked_by(extension)
        return [Reason(np.flatnonzero(extension).tolist(), np.flatnonzero(unattacked).tolist())]
    if extension is not None:
        seeds = [a for a in graph.attackers(query.goal) if extension[a]] if wanted else [query.goal]
        if seeds:
            return [Reason(*defence(graph, extension, seed, y)) for seed in seeds]
    cone = relevant(instance)
    border = {a for a in graph.source[cone[graph.target]].tolist() if not y[a]}
    return [Reason(np.flatnonzero(cone).tolist(), border)]
