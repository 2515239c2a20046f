"""One incomplete framework, as the family of its completions."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction
from functools import cached_property
from itertools import islice

import numpy as np

from mdf_asp.answer import MIXED, Evidence, Output, output_text
from mdf_asp.arrays import Mask
from mdf_asp.errors import listing
from mdf_asp.models.family import Context, Encoder, Family, Outputs, Question, Tally
from mdf_asp.models.frameworks.explain import explain
from mdf_asp.models.frameworks.query import Instance, Query
from mdf_asp.models.graph import CERTAIN, Graph
from mdf_asp.models.incomplete.completions import Budget, Completions, Cube, TooSlow
from mdf_asp.models.incomplete.counting import passing
from mdf_asp.models.incomplete.cubes import CubeEncoder
from mdf_asp.models.incomplete.encoders import EveryEncoder, listing_encoder
from mdf_asp.models.incomplete.witness import Test, settle, witness, witnesses
from mdf_asp.names import Names
from mdf_asp.need import Weight

_FEW_COMPLETIONS = 4096


class Incomplete(Family):
    def __init__(self, name: str, query: Query, graph: Graph, elements: Names) -> None:
        self.names, self.name = [name], name
        self.query, self.graph, self.elements = query, graph, elements
        self._settled: dict[tuple[bytes, bool], list[Test] | None] = {}
        self._refuted: tuple[object, list[tuple[bool, set[int]]]] = None, []

    @cached_property
    def completions(self) -> Completions:
        return Completions(self.graph)

    def size(self, exact: bool = False) -> tuple[int, int]:
        if exact:
            return (self.completions.count({}, Budget()),) * 2
        return self.completions.bounds()

    def outputs(self, x: Mask) -> Outputs:
        seen = [output for output in (False, True) if witness(self.giving(x, output)) is not None]
        return {self.name: MIXED if len(seen) == 2 else seen[0]}

    def known_outputs(self, y: Mask) -> Outputs:
        return {}

    def groups(self, before: Outputs) -> Counter[Output]:
        return Counter(dict.fromkeys(self.befores(before), self.size()[1]))

    def befores(self, before: Outputs) -> list[bool]:
        return [False, True] if before[self.name] == MIXED else [bool(before[self.name])]

    def giving(self, x: Mask, output: bool) -> list[Test] | None:
        """The settled test for this output on x."""
        key = np.packbits(x).tobytes(), output
        if key not in self._settled:
            for stale in list(self._settled)[2:-4]:  # the first two are usually the input's
                del self._settled[stale]
            self._settled[key] = settle([Test(Instance(self.query, self.graph, x), output)])
        return self._settled[key]

    def tests(self, question: Question, y: Mask, before: bool, comply: bool) -> list[Test] | None:
        """For the completions that gave `before` on x, and do or do not comply on y."""
        after = self.giving(y, question.need.wanted(before) == comply)
        first = self.giving(question.x, before) if self.is_mixed(question) else []
        return None if first is None or after is None else after + first

    def is_mixed(self, question: Question) -> bool:
        """Whether the wanted output differs between completions."""
        return question.before[self.name] == MIXED and question.need.target is None

    def sides(self, question: Question) -> list[bool]:
        target = question.need.target
        return self.befores(question.before) if target is None else [not target]

    def refuters(self, question: Question, y: Mask) -> list[tuple[bool, set[int]]]:
        """Some completions that do not comply, each with its output on x."""
        key = question.x.tobytes(), y.tobytes(), question.need.target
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

    def check(self, question: Question, y: Mask) -> Tally:
        if question.need.everyone:
            return Tally(Counter(), not self.refuters(question, y), exact=False)
        weights = {
            before: self.weigh(question, self.tests(question, y, before, True), {})
            for before in self.sides(question)
        }
        return Tally(Counter(weights), everyone=False, exact=False)

    def weigh(
        self, question: Question, tests: list[Test] | None, cube: Cube, cap: Weight | None = None
    ) -> Weight:
        """How much of the cube passes, in the need's unit and as far as the cap."""
        need, total = question.need, Fraction(0)
        cap = need.cap if cap is None else cap
        if not need.relative and cap == 1:
            return int(witness(tests) is not None)
        few = not need.relative and cap <= _FEW_COMPLETIONS
        for found in passing(tests, cube, self.completions, Budget(), few):
            total += self.weight(question, found)
            if total >= cap:
                return cap
        return total

    def weight(self, question: Question, cube: Cube) -> Weight:
        need = question.need
        if need.relative:
            return min(need.cap, self.completions.share(cube, Budget()))
        return min(need.cap, self.completions.count(cube, Budget(), int(need.cap)))

    def count(self, question: Question, y: Mask, effort: float) -> Tally:
        budget, sides, (low, high) = Budget(effort), self.sides(question), self.size()
        known = self._refuted == ((question.x.tobytes(), y.tobytes(), None), [])
        try:
            shares = {
                before: Fraction(1)
                if known and len(sides) == 1
                else sum(self._shares(self.tests(question, y, before, True), budget), Fraction(0))
                for before in sides
            }
        except TooSlow:
            return Tally(Counter(), everyone=known, exact=False)
        share = sum(shares.values(), Fraction(0))
        counts = Counter[Output]({before: int(part * low) for before, part in shares.items()})
        return Tally(counts, share == 1, exact=low == high or not share, share=share)

    def _shares(self, tests: list[Test] | None, budget: Budget) -> Iterator[Fraction]:
        for cube in passing(tests, {}, self.completions, budget):
            yield self.completions.share(cube, budget)

    def encoder(self, context: Context) -> Encoder:
        if not context.method.tuned:
            return listing_encoder(self, context)
        return (EveryEncoder if context.question.need.everyone else CubeEncoder)(self, context)

    def disagreement(self, x: Mask) -> str | None:
        found = {output: witness(self.giving(x, output)) for output in (True, False)}
        sides = [
            f"{output_text(o)} in {self.wording(p)}" for o, p in found.items() if p is not None
        ]
        return f"{self.name} answers {', but '.join(sides)}" if len(sides) == 2 else None

    def failure(self, question: Question, y: Mask) -> list[str]:
        refuters = self.refuters(question, y)[:1]
        return [f"{self.name}, in {self.wording(included)}" for _, included in refuters]

    def explain(self, question: Question, y: Mask) -> list[Evidence]:
        found = (witness(self.tests(question, y, side, True)) for side in self.sides(question))
        included = next((parts for parts in found if parts is not None), set())
        graph = self.graph.completion(included)
        evidence = explain(self.name, self.query, graph, self.graph, question.x, y, self.elements)
        lines = [f"for example in {self.wording(included)}:", *evidence.lines]
        return [replace(evidence, lines=lines)]

    def wording(self, included: set[int]) -> str:
        graph, name, chosen = self.graph, self.elements, list(included)
        arguments = np.isin(graph.argument_part, chosen)
        there = arguments | (graph.argument_part == CERTAIN)
        attacks = np.isin(graph.attack_part, chosen) & there[graph.source] & there[graph.target]
        parts = name.of(np.flatnonzero(arguments)) + [
            f"{name[a]} -> {name[b]}" for a, b in zip(graph.source[attacks], graph.target[attacks])
        ]
        if not parts:
            return "the completion with no uncertain part"
        return f"the completion with only {listing(parts, 30)}"
