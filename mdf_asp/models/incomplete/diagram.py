"""Tests on completions as binary decision diagrams, which weigh them without listing them."""

import operator
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from fractions import Fraction
from functools import reduce
from itertools import chain, repeat
from typing import NamedTuple

from oxidd.bdd import BDDFunction as Function
from oxidd.bdd import BDDManager
from oxidd.util import DDMemoryError

from mdf_asp.core.arrays import Mask
from mdf_asp.graphs.graph import CERTAIN
from mdf_asp.graphs.semantics import semantics_named
from mdf_asp.graphs.semantics.record import MEMBERS
from mdf_asp.models.incomplete.covering import Branches, cover
from mdf_asp.models.incomplete.measure import TooSlow
from mdf_asp.models.incomplete.ordering import tree_order
from mdf_asp.models.incomplete.witness import Test

_ROOM, _CACHE = 1_500_000, 2**17  # nodes and results, while a diagram is built
_MOST_NODES = 200_000  # in the end, since Python then visits each

_FEW_ARGUMENTS, _FEW_PARTS = 24, 24

# A variable says whether a part is included, or x' holds an argument, or some set under test does.
Variable = tuple[str, int]
Vector = dict[int, Function]  # for each argument, when it is in a set


class Node(NamedTuple):
    """Its branches are places in the list of nodes. Place 0 is false, and place 1 is true."""

    level: int
    kind: str
    number: int
    yes: int
    no: int


class Diagram(NamedTuple):
    """The nodes are sorted from the last variable to the first."""

    nodes: list[Node]
    root: int

    def probability(self, chances: Mapping[int, Fraction]) -> Fraction:
        values = [Fraction(0), Fraction(1)]
        for _, _, part, yes, no in self.nodes[2:]:
            values.append(values[no] + chances[part] * (values[yes] - values[no]))
        return values[self.root]


def diagram_of(options: Sequence[Sequence[Test]], free: Mask | None = None) -> Diagram:
    """True where all the tests of some option pass. In the first test of each, whether x' holds a
    `free` argument is a variable too. Raises `TooSlow` if the diagram is large."""
    tests = [test for option in options for test in option]
    try:
        builder = _Builder(tests)
        total = builder.false
        for option in options:
            frees = chain([free], repeat(None))
            total |= builder.all(builder.passing(test, f) for test, f in zip(option, frees))
    except DDMemoryError:
        raise TooSlow from None
    if total.node_count() > _MOST_NODES:
        raise TooSlow
    return builder.listed(total)


class _Builder:
    """Arguments go by their numbers in the whole framework, which all tests share."""

    def __init__(self, tests: list[Test]) -> None:
        self.manager = BDDManager(_ROOM, _CACHE, 1)
        self.true, self.false = self.manager.true(), self.manager.false()
        attacks = {attack for test in tests for attack in test.attacks()}
        arguments = (a for test in tests for a in test.arguments())
        order = tree_order(arguments, sorted((a, b) for a, b, _ in attacks))
        self.place = place = {a: number for number, a in enumerate(order)}
        before: dict[int, list[Variable]] = defaultdict(list)
        for a, b, part in sorted(attacks):
            before[max(a, b, key=place.__getitem__)].append(("part", part))
        for a, part in {pair for test in tests for pair in test.arguments().items()}:
            before[a].append(("part", part))
        listed = (v for a in order for v in [*before[a], ("pick", a), ("in", a), ("rival", a)])
        self.variables = [v for v in dict.fromkeys(listed) if v != ("part", CERTAIN)]
        self.manager.add_vars(len(self.variables))
        self._levels = {variable: level for level, variable in enumerate(self.variables)}

    def variable(self, kind: str, number: int) -> Function:
        return self.true if number == CERTAIN else self.manager.var(self._levels[kind, number])

    def all(self, functions: Iterable[Function]) -> Function:
        return reduce(operator.and_, functions, self.true)

    def any(self, functions: Iterable[Function]) -> Function:
        return reduce(operator.or_, functions, self.false)

    def passing(self, test: Test, free: Mask | None) -> Function:
        output = _Rules(self, test, free).output()
        return output if test.output else ~output

    def listed(self, root: Function) -> Diagram:
        branches, stack = dict[Function, tuple[Function, Function]](), [root]
        while stack:
            if (top := stack.pop()) not in branches and (both := top.cofactors()):
                branches[top] = both
                stack += both
        levels = {function: function.node_level() or 0 for function in branches}
        order = sorted(branches, key=levels.__getitem__, reverse=True)
        place = {function: n for n, function in enumerate([self.false, self.true, *order])}
        nodes = [Node(len(self.variables), "end", end, end, end) for end in (0, 1)]
        for function in order:
            (yes, no), level = branches[function], levels[function]
            nodes.append(Node(level, *self.variables[level], place[yes], place[no]))
        return Diagram(nodes, place[root])


class _Rules:
    """One trial's output, from the properties that its semantics declares."""

    def __init__(self, builder: _Builder, test: Test, free: Mask | None) -> None:
        self.builder, self.query, parts = builder, test.trial.query, test.arguments()
        variable, x, self.test = builder.variable, test.trial.x, test
        is_small = len(parts) <= _FEW_ARGUMENTS or free is not None
        self._has_few_parts = not is_small and len(test.trial.graph.parts) <= _FEW_PARTS
        # Functions that are joined from the last variable upwards stay small on the way.
        self.arguments = sorted(parts, key=builder.place.__getitem__, reverse=True)
        self.given = {
            a: variable("pick", a)
            if free is not None and a in parts and free[a]
            else (builder.true if held else builder.false)
            for a, held in zip(test.numbers().tolist(), x.tolist())
        }
        self.here = self.exists = {a: variable("part", part) for a, part in parts.items()}
        self.asked = self.given
        if self.query.kind == "accepted":
            self.here = {a: there & self.given[a] for a, there in self.here.items()}
            self.asked = {int(test.numbers()[self.query.goal]): builder.true}
        self.attackers: dict[int, list[tuple[int, Function]]] = defaultdict(list)
        for a, b, part in sorted(test.attacks(), key=lambda attack: -builder.place[attack[0]]):
            self.attackers[b].append((a, variable("part", part) & self.here[a]))
        self.nothing_lacked = builder.all(~f for a, f in self.asked.items() if a not in parts)

    def output(self) -> Function:
        query, semantics, each = self.query, self.query.semantics, self._each
        if semantics.grounded:
            inside = self._grounded()
            if query.kind == "extension":
                return self.nothing_lacked & each(lambda a: inside[a].equiv(self.given[a]))
            return self._holds_asked(inside)
        if not (semantics.basic or semantics.maximises):
            raise TooSlow
        if query.kind == "extension":
            return self.nothing_lacked & self._is_extension(self.given)
        if self._has_few_parts and semantics.basic:
            shown = self._covered()
        else:
            some, variables = self._guess("in")
            shown = self._shows(some).exists(variables)
        return ~shown if query.skeptical else shown

    def _shows(self, some: Vector) -> Function:
        """Where this set shows a credulous yes, or a skeptical no."""
        is_extension, holding = self._is_extension(some), self._holds_asked(some)
        if not self.query.skeptical:
            return is_extension & holding
        has_goal = (
            self._holds_asked(self.exists) if self.query.kind == "accepted" else self.builder.true
        )
        return is_extension & ~holding | ~has_goal

    def _covered(self) -> Function:
        """The same as a guessed set gives, but clingo finds the sets, and the diagram has only
        parts."""
        builder, numbers, covers = self.builder, self.test.numbers(), list[Function]()
        if self.query.semantics.covers_admissible and not self.query.skeptical:
            # An admissible set is enough, and serves more completions than a complete one.
            self.query = self.query._replace(semantics=semantics_named("ad"))

        def covered_by(members: list[int]) -> tuple[int, Branches]:
            some = dict.fromkeys(self.arguments, builder.false)
            covers.append(
                self._shows(some | dict.fromkeys(numbers[members].tolist(), builder.true))
            )
            nodes, root = builder.listed(covers[-1])
            return root, [(n, *node[2:]) for n, node in enumerate(nodes)][2:]

        cover(self.test.trial._replace(query=self.query), covered_by)
        return builder.any(covers)

    def _each(self, condition: Callable[[int], Function]) -> Function:
        return self.builder.all(map(condition, self.arguments))

    def _guess(self, kind: str) -> tuple[Vector, Function]:
        guess = {a: self.builder.variable(kind, a) for a in self.arguments}
        return guess, self._each(guess.__getitem__)

    def _holds_asked(self, inside: Vector) -> Function:
        asked = (self.asked[a].imp(inside[a]) for a in self.arguments if a in self.asked)
        return self.nothing_lacked & self.builder.all(asked)

    def _attacked(self, a: int, inside: Vector) -> Function:
        return self.builder.any(live & inside[b] for b, live in self.attackers[a])

    def _defended(self, a: int, out: Vector) -> Function:
        return self.here[a] & self.builder.all(live.imp(out[b]) for b, live in self.attackers[a])

    def _grounded(self) -> Vector:
        inside = dict.fromkeys(self.arguments, self.builder.false)
        out, before = dict(inside), None
        while before != (now := [*inside.values(), *out.values()]):
            before = now
            for a in chain(self.arguments, reversed(self.arguments)):
                inside[a], out[a] = self._defended(a, out), self._attacked(a, inside)
        return inside

    def _is_extension(self, inside: Vector) -> Function:
        measure, valid = self.query.semantics.maximises, self._is_candidate(inside)
        if measure is None:
            return valid

        def measured(some: Vector) -> Vector:
            if measure is MEMBERS:
                return some
            return {a: some[a] | self.here[a] & self._attacked(a, some) for a in self.arguments}

        rival, variables = self._guess("rival")
        own, other = measured(inside), measured(rival)
        is_larger = self._each(lambda a: own[a].imp(other[a]))
        is_larger &= ~self._each(lambda a: other[a].imp(own[a]))
        return valid & ~(valid & is_larger & self._is_candidate(rival)).exists(variables)

    def _is_candidate(self, inside: Vector) -> Function:
        semantics, out = self.query.semantics, {a: self._attacked(a, inside) for a in self.here}

        def fits(a: int) -> Function:
            if semantics.stable:
                return inside[a].equiv(self.here[a] & ~out[a])
            fitting = inside[a].imp(self.here[a] & ~out[a])
            if semantics.complete:
                return fitting & inside[a].equiv(self._defended(a, out))
            return (
                fitting & inside[a].imp(self._defended(a, out)) if semantics.admissible else fitting
            )

        return self._each(fits)
