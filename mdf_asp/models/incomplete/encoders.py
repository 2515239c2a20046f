"""Completions before the search: all of them listed, or those that refuted a proposal."""

from typing import TYPE_CHECKING

from mdf_asp.answer import Output
from mdf_asp.arrays import Mask
from mdf_asp.errors import InputError
from mdf_asp.models.family import Context
from mdf_asp.models.frameworks.encoder import FrameworkEncoder
from mdf_asp.models.frameworks.greedy import greedy
from mdf_asp.models.frameworks.member import Member
from mdf_asp.models.frameworks.query import Instance
from mdf_asp.models.frameworks.verdict import holds
from mdf_asp.solver.engine import Proposal

if TYPE_CHECKING:
    from mdf_asp.models.incomplete.family import Incomplete

MOST_LISTED = 4096


def listing_encoder(family: "Incomplete", context: Context) -> FrameworkEncoder:
    """The paper's way: each completion is a model."""
    if family.size()[1] > MOST_LISTED:
        raise InputError(
            f"{family.name} has more than {MOST_LISTED:,} completions, too many to list in one "
            "program; solve it with --encoding auto"
        )
    encoder = FrameworkEncoder(family.query, context)
    for cube in family.completions.each(family.graph.parts.tolist()):
        graph = family.graph.fix(cube)
        encoder.add(graph, holds(Instance(family.query, graph, context.question.x)))
    return encoder


class CompletionEncoder(FrameworkEncoder):
    has_fixed_seats = False

    def __init__(self, family: "Incomplete", context: Context) -> None:
        super().__init__(family.query, context)
        self.family = family

    def guess(self, y: Mask, before: Output) -> Mask:
        if before not in self.family.sides(self.question):
            return y
        whole = Member(0, self.family.graph, before, self.question.need.wanted(before))
        return greedy(self.query, [whole], self.question, y)


class EveryEncoder(CompletionEncoder):
    """All completions must comply. The members are those that refuted a proposal."""

    def __init__(self, family: "Incomplete", context: Context) -> None:
        super().__init__(family, context)
        before, *others = family.sides(self.question)
        if family.query.kind == "extension" and not others and self.question.need.wanted(before):
            self.add(family.graph, before).every = True

    def refine(self, proposal: Proposal, y: Mask) -> bool:
        if super().refine(proposal, y):
            return True
        refuters = self.family.refuters(self.question, y)
        for before, included in refuters:
            self.add(self.family.graph.completion(included), before)
        return bool(refuters)
