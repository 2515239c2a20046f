"""Case bases before the search: every rule in ASP, or a dispute that grows."""

from collections import defaultdict
from collections.abc import Iterable

import numpy as np

from mdf_asp.asp.engine import Proposal
from mdf_asp.asp.program import Program
from mdf_asp.changes.facts import INPUT
from mdf_asp.core.arrays import Mask, mask_of
from mdf_asp.core.outputs import Output
from mdf_asp.graphs import dispute
from mdf_asp.graphs.dispute import Dispute, Region
from mdf_asp.graphs.labelling import grounded
from mdf_asp.models.casebase.facts import (
    BELOW,
    CASE,
    DEFAULT,
    HAS,
    NEW,
    STANDS_FOR,
    THREAT,
    TIER,
    WANTS_DEFAULT,
)
from mdf_asp.models.casebase.order import Order, Priorities
from mdf_asp.models.encoder import Context, Encoder, Seat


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


class PlainCaseEncoder(_CaseEncoder):
    def write(self, program: Program) -> Mask:
        self._write_cases(program, range(len(self.order.cases)))
        return np.ones(len(self.order.cases), bool)

    def _write_cases(self, program: Program, numbers: Iterable[int]) -> None:
        order = self.order
        program.use("models/casebase/casebase", "graphs/semantics/gr")
        number = {feature: n for n, feature in enumerate(order.new)}
        for n, case in zip(numbers, order.cases):
            program.add(CASE, n, order.outcomes.index(case.outcome))
            program.add(HAS, n, [number.setdefault(f, len(number)) for f in case.features])
        program.add(NEW, range(len(order.new)))
        for id, model in self.models.items():
            program.add(DEFAULT, id, model.default, model.side)
            program.add(WANTS_DEFAULT, id, self.defend[id])
            for rank, tier in enumerate(model.tiers, 1):
                program.add(TIER, id, rank, tier)


class DisputeEncoder(_CaseEncoder):
    def __init__(self, order: Order, models: dict[str, Priorities], context: Context) -> None:
        super().__init__(order, models, context)
        self.regions = {id: Region() for id in self.models}
        pairs = order.on_side[0].bit_count() * order.on_side[1].bit_count()
        if pairs * len(models) < context.style.whole_below:
            for id, model in self.models.items():
                self.regions[id] = dispute.whole(
                    model.possible_attackers, model.default, self.defend[id]
                )

    def write(self, program: Program) -> Mask:
        """Starts the disputes afresh."""
        self._disputes = {
            id: Dispute(id, model.possible_attackers, model.default, self.defend[id])
            for id, model in self.models.items()
        }
        self._threats: dict[tuple[int, int], int] = {}  # those written, per model and target
        self._nodes, self._written = set[int](), set[int]()
        program.use("models/casebase/threats")
        program.add(INPUT, list({model.default for model in self.models.values()}))
        self._write(program, 0)
        return self._scope()

    def grow(self, program: Program, stage: int) -> Mask | None:
        return self._scope() if self._write(program, stage) else None

    def refine(self, proposal: Proposal, y: Mask) -> bool:
        refined, cases = False, self._cases_in(y)
        for id in sorted(proposal.counted):
            model, defend, region = self.models[id], self.defend[id], self.regions[id]
            graph = model.framework(model.present(cases))
            labels = grounded(graph)
            if bool(labels.rank[model.default]) != defend:
                dispute.grow(region, graph, labels, model.default, defend)
                refined = True
                self._interlink(id)
        return refined

    def guess(self, y: Mask, before: Output) -> Mask:
        """With only the other outcome's cases left, that outcome wins."""
        order = self.order
        losers = order.members(order.on_side[order.outcomes.index(str(before))])
        return y & ~mask_of(len(y), [case for node in losers for case in order.cases_of[node]])

    def _interlink(self, id: int) -> None:
        """Threats are dense, so a foe shown to one ally usually bears on many others. Setting it
        against them all adds no case, and cuts the rounds severalfold."""
        order, model, region = self.order, self.models[id], self.regions[id]
        foes = {foe for foe, _ in region} | (set() if self.defend[id] else {model.default})
        shown = sum(order.bit(foe) for foe in foes)
        for ally in {ally for foe in foes for ally in model.possible_attackers(foe)}:
            region.update((foe, ally) for foe in order.most_concise(model.threats(ally) & shown))

    def _scope(self) -> Mask:
        return np.isin(self.order.node_of, list(self._nodes))

    def _write(self, program: Program, stage: int) -> bool:
        grown = False
        for id, laid in self._disputes.items():
            attacks = laid.write(program, self.regions[id], stage)
            self._write_threats(program, id, attacks, stage)
            self._nodes |= laid.nodes
            grown |= bool(attacks)
        self._write_presence(program, self._nodes - self._written, stage)
        self._written |= self._nodes
        return grown

    def _cases_in(self, y: Mask) -> Mask:
        return y

    def _write_presence(self, program: Program, nodes: set[int], stage: int) -> None:
        space = self.context.question.space
        cases = np.flatnonzero(np.isin(self.order.node_of, list(nodes)) & (space.x | space.free))
        program.add(STANDS_FOR, self.order.node_of[cases], cases, stage)

    def _write_threats(
        self, program: Program, id: int, attacks: list[tuple[int, int]], stage: int
    ) -> None:
        """An attack is withheld by any more concise threat, so all of those come with it."""
        order, model, sources = self.order, self.models[id], defaultdict[int, int](int)
        for source, target in attacks:
            sources[target] |= order.beneath(source)
        threats, below = [], []
        for target, wanted in sources.items():
            every, written = model.threats(target), self._threats.get((id, target), 0)
            self._threats[id, target] = written | wanted
            for source in order.members(wanted & every & ~written):
                threats.append((source, target))
                lower = (c for c in order.just_below(source) if every & order.bit(c))
                below += [(c, source, target) for c in lower]
        program.add_rows(THREAT, id, rows=threats, last=stage)
        program.add_rows(BELOW, id, rows=below, last=stage)
        self._nodes.update(source for source, _ in threats)
