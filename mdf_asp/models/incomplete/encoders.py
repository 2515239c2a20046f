"""Three ways to put the completions of an incomplete framework before the search."""

from typing import TYPE_CHECKING

from mdf_asp.arrays import Mask
from mdf_asp.errors import InputError
from mdf_asp.models.family import Context
from mdf_asp.models.frameworks.encoder import FrameworkEncoder
from mdf_asp.models.frameworks.greedy import greedy
from mdf_asp.models.frameworks.member import Member, Reason
from mdf_asp.models.frameworks.plain import write_frozen
from mdf_asp.models.frameworks.query import Instance
from mdf_asp.models.frameworks.verdict import holds
from mdf_asp.models.incomplete.completions import Cube
from mdf_asp.models.incomplete.counting import halves
from mdf_asp.models.incomplete.witness import Test, parts_of, settle
from mdf_asp.solver.engine import Proposal
from mdf_asp.solver.program import Program

if TYPE_CHECKING:
    from mdf_asp.models.incomplete.family import Incomplete

MOST_LISTED = 4096
_SPLITS = 6


def encoder_for(family: "Incomplete", context: Context) -> FrameworkEncoder:
    if not context.method.tuned:
        return _listing(family, context)
    return (EveryEncoder if context.question.need.everyone else CubeEncoder)(family, context)


def _listing(family: "Incomplete", context: Context) -> FrameworkEncoder:
    """The paper's way: each completion is a model."""
    if family.size()[1] > MOST_LISTED:
        raise InputError(
            f"{family.name} has more than {MOST_LISTED:,} completions, too many to list in one "
            "program; solve it with --encoding auto"
        )
    encoder = FrameworkEncoder(family.query, context)
    for cube in family.completions.each():
        graph = family.graph.fix(cube)
        encoder.add(graph, holds(Instance(family.query, graph, context.question.x)))
    return encoder


class _CompletionEncoder(FrameworkEncoder):
    def __init__(self, family: "Incomplete", context: Context) -> None:
        super().__init__(family.query, context)
        self.family = family

    def guess(self, y: Mask) -> Mask:
        before = self.family.sides(self.question)[0]
        whole = Member(0, self.family.graph, before, self.question.need.wanted(before))
        return greedy(self.query, [whole], self.question, y)


class EveryEncoder(_CompletionEncoder):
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


class CubeEncoder(_CompletionEncoder):
    """Enough completions must comply. The members are disjoint cubes, and one completion of the
    solver's choice speaks for the whole of its cube. Where that overstates, the cube is split."""

    def __init__(self, family: "Incomplete", context: Context) -> None:
        super().__init__(family, context)
        self._cubes: dict[int, Cube] = {}
        self._earlier: dict[int, list[Test]] = {}  # what makes a completion give `before` on x
        for before in family.sides(self.question):
            self._add_cube({}, before)

    def write(self, program: Program, scope: Mask) -> None:
        super().write(program, scope)
        for member in self.members:
            for test in self._earlier[member.id]:
                write_frozen(program, next(self.context.ids), member.id, *test)

    def refine(self, proposal: Proposal, y: Mask) -> bool:
        refined = False
        for member in [member for member in self.members if member.id in proposal.counted]:
            cube, earlier = self._cubes[member.id], self._earlier[member.id]
            tests = self.family.tests(self.question, y, bool(member.before), True)
            tests = settle(tests, cube) if tests and cube else tests
            weight = self.family.weigh(self.question, tests, cube, member.weight)
            included = proposal.included.get(member.id, set())
            if weight == member.weight:
                continue
            refined = True
            if tests and weight:
                self._split(member, tests)
            elif all(test.passes(included) for test in earlier):
                self.learn(member, included, y)
            else:
                parts = set(parts_of(earlier))
                member.reasons.append(Reason((), (), parts & included, parts - included))
        return refined

    def _split(self, member: Member, tests: list[Test]) -> None:
        """Into the heaviest few branches of the tree that tells passing from failing."""
        leaves: list[tuple[Cube, list[Test] | None]] = [(self._cubes[member.id], tests)]
        for _ in range(_SPLITS):
            mixed = [leaf for leaf in leaves if leaf[1]]
            if mixed:
                leaves.remove(leaf := mixed[0])
                leaves += halves(leaf[0], leaf[1] or [], self.family.completions)
        self.members.remove(member)
        for cube, _ in leaves:
            if child := self._add_cube(cube, bool(member.before)):
                child.region = set(member.region)

    def _add_cube(self, cube: Cube, before: bool) -> Member | None:
        family, question = self.family, self.question
        earlier = family.giving(question.x, before) if family.is_mixed(question) else []
        earlier = settle(earlier, cube) if earlier and cube else earlier
        if earlier is None:
            return None
        member = self.add(family.graph.fix(cube) if cube else family.graph, before)
        member.weight = family.weight(question, cube)
        self._cubes[member.id], self._earlier[member.id] = cube, earlier
        return member
