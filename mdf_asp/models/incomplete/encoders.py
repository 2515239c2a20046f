"""Completions before the search: all of them listed, or those that refuted a proposal."""

from mdf_asp.asp.engine import Proposal
from mdf_asp.core.arrays import Mask
from mdf_asp.core.errors import InputError
from mdf_asp.core.outputs import Output
from mdf_asp.models.encoder import Context
from mdf_asp.models.frameworks.encoder import FrameworkEncoder
from mdf_asp.models.frameworks.member import Member
from mdf_asp.models.frameworks.verdict import holds
from mdf_asp.models.incomplete.worlds import Worlds

MOST_LISTED = 4096


def listing_encoder(worlds: Worlds, context: Context) -> FrameworkEncoder:
    """The paper's way: each completion is a model."""
    is_weighed = worlds.probability and context.question.need.relative
    if (2 ** len(worlds.graph.parts) if is_weighed else worlds.size()[1]) > MOST_LISTED:
        raise InputError(
            f"{worlds.name} has more than {MOST_LISTED:,} completions, too many to list in one "
            "program; solve it with --encoding auto"
        )
    encoder = FrameworkEncoder(worlds.query, context)
    encoder.has_fixed_seats = not worlds.probability
    question = context.question
    for cube in worlds.weighing(question.need).each(worlds.graph.parts.tolist()):
        graph = worlds.graph.fix(cube)
        member = encoder.add(graph, holds(worlds.query.on(graph, question.input)))
        member.weight = worlds.weight(question, cube) if question.need.relative else 1
    return encoder


class CompletionEncoder(FrameworkEncoder):
    has_fixed_seats = False

    def __init__(self, worlds: Worlds, context: Context) -> None:
        super().__init__(worlds.query, context)
        self.worlds = worlds

    def guess(self, y: Mask, before: Output) -> Mask:
        if before not in self.worlds.sides(self.question):
            return y
        whole = Member(0, self.worlds.graph, before, self.question.need.wanted(before))
        return self.greedy([whole], y)


class EveryEncoder(CompletionEncoder):
    """All completions must comply. The members are those that refuted a proposal."""

    def __init__(self, worlds: Worlds, context: Context) -> None:
        super().__init__(worlds, context)
        before, *others = worlds.sides(self.question)
        has_conditions = worlds.query.kind == "extension" and worlds.query.semantics.complete
        if has_conditions and not (others or self.patches) and self.question.need.wanted(before):
            self.add(worlds.graph, before).every = True

    def refine(self, proposal: Proposal, y: Mask) -> bool:
        if super().refine(proposal, y):
            return True
        refuters = self.worlds.refuters(self.question, y)
        for before, included in refuters:
            self.add(self.worlds.graph.completion(included), before)
        return bool(refuters)
