"""The encoder for when enough completions, but not all, must comply."""

from contextlib import suppress
from fractions import Fraction
from itertools import accumulate

from mdf_asp.asp.engine import Proposal
from mdf_asp.asp.program import Fact, Program
from mdf_asp.core.arrays import Mask
from mdf_asp.models.encoder import Context
from mdf_asp.models.frameworks.learning import Reason
from mdf_asp.models.frameworks.member import Member
from mdf_asp.models.frameworks.plain import write_frozen
from mdf_asp.models.incomplete.counting import halves, passing
from mdf_asp.models.incomplete.encoders import CompletionEncoder
from mdf_asp.models.incomplete.measure import Budget, Cube, TooSlow
from mdf_asp.models.incomplete.witness import Test, parts_of, settle, witness
from mdf_asp.models.incomplete.worlds import Worlds

ONE_OF = Fact("one_of", "set model")

_SPLITS = 6
_MOST_DECIDED = 16
_CUBES_PER_ROUND = 200
_LONGEST_CLAUSE = 32
_CLAUSE_EFFORT = 30_000


class CubeEncoder(CompletionEncoder):
    """The members are disjoint cubes, and one completion of the solver's choice speaks for the
    whole of its cube. Where that overstates, the cube is split.

    One tree of cubes must suit every proposal, and can grow to all the completions. So where a few
    cubes outweigh all that may fail, they become a *clause* beside the tree: one must comply.
    If that drags on while only a few parts ever matter, the tree is split on all of those.
    """

    def __init__(self, worlds: Worlds, context: Context) -> None:
        super().__init__(worlds, context)
        self._weighing = worlds.weighing(self.question.need)
        self._cubes: dict[int, Cube] = {}
        self._earlier: dict[int, list[Test]] = {}  # what makes a completion give `before` on x
        self._rounds, self._mattered, self._decided = 0, set[int](), set[int]()
        self._clauses: list[list[int]] = []
        self._in_clauses: dict[tuple[bool, frozenset[tuple[int, bool]]], Member] = {}
        for before in worlds.sides(self.question):
            self._add_cube({}, before)

    def write(self, program: Program) -> Mask:
        for member in self.members:
            for test in self._earlier[member.id]:
                write_frozen(program, next(self.context.ids), member.id, test.trial, test.output)
        for clause in self._clauses:
            program.add(ONE_OF, next(self.context.ids), clause)
        return super().write(program)

    def refine(self, proposal: Proposal, y: Mask) -> bool:
        if self._decide_all(y):
            return True
        learnt, overrated = False, []
        for member in [member for member in self.members if member.id in proposal.counted]:
            cube, earlier = self._cubes[member.id], self._earlier[member.id]
            tests = self.worlds.tests(self.question, y, bool(member.before), True)
            tests = settle(tests, cube) if tests and cube else tests
            included = proposal.included.get(member.id, set())
            if witness(tests) is not None:
                if tests and member.weight:
                    overrated.append((member, tests))
                continue
            learnt = True
            if all(test.passes(included) for test in earlier):
                self.learn(member, included, y)
            else:
                parts = set(parts_of(earlier))
                member.reasons.append(Reason((), (), parts & included, parts - included))
        if self._add_clause(y):
            return True
        for member, tests in overrated:
            cube = self._cubes[member.id]
            if self.worlds.weigh(self.question, tests, cube, member.weight) < member.weight:
                self._split(member, tests)
                learnt = True
        return learnt

    def _decide_all(self, y: Mask) -> bool:
        """Starts again with a cube per choice of the parts that mattered, once the rounds so far
        have cost about as much as that will."""
        worlds, sides = self.worlds, self.worlds.sides(self.question)
        for before in sides:
            self._mattered.update(parts_of(worlds.tests(self.question, y, before, True) or []))
        self._rounds += 1
        parts = self._mattered
        if parts == self._decided or len(parts) > _MOST_DECIDED:
            return False
        if (self._rounds - 2) * _CUBES_PER_ROUND < 2 ** len(parts):
            return False
        self.members, self._clauses, self._in_clauses = [], [], {}
        self._rounds, self._decided = 0, set(parts)
        for cube in self._weighing.each(sorted(parts)):
            for before in sides:
                self._add_cube(cube, before)
        return True

    def _add_clause(self, y: Mask) -> bool:
        """Says whether there is a new one."""
        clause = []
        for before, cube in self._too_many_failing(y):
            key = before, frozenset(cube.items())
            if key not in self._in_clauses and (member := self._add_cube(cube, before)):
                self._in_clauses[key], member.weight = member, 0
                if (
                    self.query.kind == "accepted"
                    and self.query.semantics.grounded
                    and not self.patches
                ):
                    self.learn(member, set(), y)  # or its empty region would waste a round
            clause.append(self._in_clauses[key].id)
        if not clause or clause in self._clauses:
            return False
        self._clauses.append(clause)
        return True

    def _too_many_failing(self, y: Mask) -> list[tuple[bool, Cube]]:
        """A few cubes that fail on y and weigh more than may fail, if such are quick to find."""
        worlds, need, budget = self.worlds, self.question.need, Budget(_CLAUSE_EFFORT)
        low, high = worlds.size()
        if not need.relative and (need.spare is None or low < high):
            return []
        spare = 1 - need.cap if need.relative else Fraction(need.spare or 0, low)
        failing = []
        with suppress(TooSlow):
            for before in worlds.sides(self.question):
                tests = worlds.tests(self.question, y, before, False)
                for cube in passing(tests, {}, self._weighing, budget):
                    failing.append((self._weighing.share(cube, budget), before, cube))
        failing.sort(key=lambda entry: -entry[0])
        for length, total in enumerate(accumulate(s for s, _, _ in failing[:_LONGEST_CLAUSE]), 1):
            if total > spare:
                return [(before, cube) for _, before, cube in failing[:length]]
        return []

    def _split(self, member: Member, tests: list[Test]) -> None:
        """Replaces the member by a few smaller cubes, split on the parts that the tests depend
        on."""
        leaves: list[tuple[Cube, list[Test] | None]] = [(self._cubes[member.id], tests)]
        for _ in range(_SPLITS):
            mixed = [leaf for leaf in leaves if leaf[1]]
            if mixed:
                leaves.remove(leaf := mixed[0])
                leaves += halves(leaf[0], leaf[1] or [], self._weighing)
        self.members.remove(member)
        for cube, _ in leaves:
            if child := self._add_cube(cube, bool(member.before)):
                child.region = set(member.region)

    def _add_cube(self, cube: Cube, before: bool) -> Member | None:
        worlds, question = self.worlds, self.question
        earlier = worlds.giving(question.input, before) if worlds.is_mixed(question) else []
        earlier = settle(earlier, cube) if earlier and cube else earlier
        if earlier is None:
            return None
        member = self.add(worlds.graph.fix(cube) if cube else worlds.graph, before)
        member.weight = worlds.weight(question, cube)
        self._cubes[member.id], self._earlier[member.id] = cube, earlier
        return member
