"""The completions of one incomplete framework under one query: which comply, and their weight."""

import math
from fractions import Fraction
from functools import cached_property
from itertools import islice

from mdf_asp.core.arrays import Mask
from mdf_asp.core.need import Need, Weight
from mdf_asp.core.outputs import MIXED
from mdf_asp.graphs.graph import Graph
from mdf_asp.models.frameworks.query import Point, Query
from mdf_asp.models.incomplete.completions import Completions
from mdf_asp.models.incomplete.counting import passing
from mdf_asp.models.incomplete.measure import Budget, Cube, Probability, Weighing
from mdf_asp.models.incomplete.shares import by_diagram
from mdf_asp.models.incomplete.witness import Test, both, parts_of, settle, witness, witnesses
from mdf_asp.models.question import Outputs, Question

_FEW_COMPLETIONS = 4096
_FEW_PARTS = 7


class Worlds:
    def __init__(self, name: str, query: Query, graph: Graph) -> None:
        self.name, self.query, self.graph = name, query, graph
        self.probability: Probability | None = None
        self._diagrams_below = math.inf  # parts, for which no decision diagram has failed yet
        self._settled: dict[tuple[bytes, bool], list[Test] | None] = {}
        self._refuted: tuple[object, list[tuple[bool, set[int]]]] = None, []

    def weighing(self, need: Need) -> Weighing:
        """Only shares are probabilities. Counts are of completions."""
        return self.probability if self.probability and need.relative else self.completions

    @cached_property
    def completions(self) -> Completions:
        return Completions(self.graph)

    def size(self, exact: bool = False) -> tuple[int, int]:
        if exact:
            return (self.completions.count({}, Budget()),) * 2
        return self.completions.bounds()

    def befores(self, before: Outputs) -> list[bool]:
        return [False, True] if before[self.name] == MIXED else [bool(before[self.name])]

    def giving(self, x: Point, output: bool) -> list[Test] | None:
        """The settled test for this output on x."""
        key = x.tobytes(), output
        if key not in self._settled:
            for stale in list(self._settled)[2:-4]:  # the first two are usually the input's
                del self._settled[stale]
            self._settled[key] = settle([Test(self.query.on(self.graph, x), output)])
        return self._settled[key]

    def tests(self, question: Question, y: Mask, before: bool, comply: bool) -> list[Test] | None:
        """For the completions that gave `before` on x, and do or do not comply on y."""
        return self.tests_at(question, question.space.point(y), before, comply)

    def tests_at(
        self, question: Question, point: Point, before: bool, comply: bool
    ) -> list[Test] | None:
        after = self.giving(point, question.need.wanted(before) == comply)
        first = self.giving(question.input, before) if self.is_mixed(question) else []
        return both(after, first)

    def is_mixed(self, question: Question) -> bool:
        """Whether the wanted output differs between completions."""
        return question.before[self.name] == MIXED and question.need.target is None

    def sides(self, question: Question) -> list[bool]:
        """The outputs on x by which the completions are told apart. A target makes them one
        side."""
        target = question.need.target
        return self.befores(question.before) if target is None else [not target]

    def refuters(self, question: Question, y: Mask) -> list[tuple[bool, set[int]]]:
        """Some completions that do not comply, each with its output on x."""
        key = _key(question, y)
        if self._refuted[0] != key:
            # Under `contained` each refutes other members of y, and costs the search very little.
            most = 8 if self.query.kind == "contained" else 1
            found = [
                (before, included)
                for before in self.sides(question)
                for included in islice(witnesses(self.tests(question, y, before, False)), most)
            ]
            self._refuted = key, found
        return self._refuted[1]

    def all_known_to_comply(self, question: Question, y: Mask) -> bool:
        """Whether the last search for refuters was for this change, and found none."""
        return self._refuted == (_key(question, y), [])

    def weigh(
        self, question: Question, tests: list[Test] | None, cube: Cube, cap: Weight | None = None
    ) -> Weight:
        """How much of the cube passes, in the need's unit and as far as the cap."""
        need, total = question.need, Fraction(0)
        cap = need.cap if cap is None else cap
        if not need.relative and cap == 1:
            return int(witness(tests) is not None)
        few = not need.relative and cap <= _FEW_COMPLETIONS
        (low, high), weighing = self.size(), self.weighing(need)
        is_countable = need.relative or low == high
        if is_countable and not few and (share := self.share_at_once(tests, weighing)) is not None:
            return min(cap, share * weighing.share(cube, Budget()) * (1 if need.relative else low))
        for found in passing(tests, cube, weighing, Budget(), few):
            total += self.weight(question, found)
            if total >= cap:
                return cap
        return total

    def share_at_once(self, tests: list[Test] | None, weighing: Weighing) -> Fraction | None:
        """By a decision diagram, where there are too many parts to decide them in turn."""
        parts = len(parts_of(tests or []))
        if not (tests and _FEW_PARTS < parts < self._diagrams_below):
            return None
        if (share := by_diagram(tests, weighing)) is None:
            self._diagrams_below = parts
        return share

    def weight(self, question: Question, cube: Cube) -> Weight:
        need = question.need
        if need.relative:
            return min(need.cap, self.weighing(need).share(cube, Budget()))
        return min(need.cap, self.completions.count(cube, Budget(), int(need.cap)))


def _key(question: Question, y: Mask) -> object:
    return question.input.tobytes(), question.space.point(y).tobytes(), question.need.target
