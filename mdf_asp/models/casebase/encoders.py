"""Case bases before the search: every rule in ASP, or a dispute that grows."""

import numpy as np

from mdf_asp.arrays import Mask, mask_of
from mdf_asp.models import dispute
from mdf_asp.models.casebase.order import Order, Priorities
from mdf_asp.models.dispute import Dispute, Region
from mdf_asp.models.family import Context, Encoder, Seat
from mdf_asp.models.labelling import grounded
from mdf_asp.solver import facts
from mdf_asp.solver.engine import Proposal
from mdf_asp.solver.program import Program


class _CaseEncoder(Encoder):
    def __init__(self, order: Order, models: dict[str, Priorities], context: Context) -> None:
        self.order, self.context = order, context
        before, complies = context.question.before, context.question.need.complies
        self._seats = [Seat(next(context.ids), before[name], 1) for name in models]
        self.models = {seat.id: model for seat, model in zip(self._seats, models.values())}
        # Whether each model complies by accepting its default case.
        self.defend = {
            seat.id: complies(seat.before, order.outcomes[self.models[seat.id].side])
            for seat in self._seats
        }

    def seats(self) -> list[Seat]:
        return self._seats


class PlainEncoder(_CaseEncoder):
    def scope(self) -> Mask:
        return np.ones(len(self.order.cases), bool)

    def write(self, program: Program, scope: Mask) -> None:
        order = self.order
        program.use("casebase", "semantics/gr")
        number = {feature: n for n, feature in enumerate(order.new)}
        for n, case in enumerate(order.cases):
            program.add(facts.Case, n, order.outcomes.index(case.outcome))
            program.add(facts.Has, n, [number.setdefault(f, len(number)) for f in case.features])
        program.add(facts.New, range(len(order.new)))
        for id, model in self.models.items():
            program.add(facts.Default, id, len(order.cases) + model.side, model.side)
            program.add(facts.Wanted, id, self.defend[id])
            for rank, tier in enumerate(model.tiers, 1):
                program.add(facts.Tier, id, rank, tier)


class DisputeEncoder(_CaseEncoder):
    def __init__(self, order: Order, models: dict[str, Priorities], context: Context) -> None:
        super().__init__(order, models, context)
        self.regions = {id: Region() for id in self.models}
        self._laid_out: dict[int, tuple[set[int], Program]] = {}
        pairs = order.on_side[0].bit_count() * order.on_side[1].bit_count()
        if pairs * len(models) < context.method.whole_below:
            for id, model in self.models.items():
                self.regions[id] = dispute.whole(
                    model.possible_attackers, model.default, self.defend[id]
                )

    def scope(self) -> Mask:
        for id in self.models.keys() - self._laid_out.keys():
            self._laid_out[id] = self._lay_out(id)
        nodes = set().union(*(nodes for nodes, _ in self._laid_out.values()))
        return mask_of(self.order.size, nodes)[: len(self.order.cases)]

    def write(self, program: Program, scope: Mask) -> None:
        for id in self.models:
            program.extend(self._laid_out[id][1])
        nodes = np.flatnonzero(scope).tolist()
        below = ((lower, node) for node in nodes for lower in self.order.just_below(node))
        program.add_rows(facts.Below, rows=below)

    def refine(self, proposal: Proposal, y: Mask) -> bool:
        refined = False
        for id in sorted(proposal.counted):
            model, defend, region = self.models[id], self.defend[id], self.regions[id]
            graph = model.framework(y)
            labels = grounded(graph)
            if bool(labels.rank[model.default]) != defend:
                region |= dispute.refutation(graph, labels, [model.default], defend, region)
                self._laid_out.pop(id, None)
                refined = True
        return refined

    def guess(self, y: Mask) -> Mask:
        """With only one outcome's cases left, that outcome wins."""
        order, (id, model) = self.order, next(iter(self.models.items()))
        losers = order.on_side[1 - model.side if self.defend[id] else model.side]
        return y & ~mask_of(order.size, order.members(losers))[: len(y)]

    def _lay_out(self, id: int) -> tuple[set[int], Program]:
        order, model, program = self.order, self.models[id], Program("tuned/casebase")
        laid = Dispute(model.possible_attackers, model.default, self.defend[id], self.regions[id])
        laid.write(program, id)
        program.add(facts.DefaultNode, id, model.default)
        # An attack may be withheld by any more concise threat.
        relevant: dict[int, int] = {}
        for source, target in (*laid.against, *laid.counters):
            relevant[target] = relevant.get(target, 0) | order.beneath(source)
        threats = [
            (source, target)
            for target, sources in relevant.items()
            for source in order.members(sources & model.threats(target))
        ]
        program.add_rows(facts.Threat, id, rows=threats)
        return laid.nodes | {source for source, _ in threats}, program
