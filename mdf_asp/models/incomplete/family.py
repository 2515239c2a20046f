"""One incomplete framework, as the family of its completions."""

from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import replace
from fractions import Fraction
from itertools import chain
from typing import Any

import numpy as np

from mdf_asp.core.arrays import Mask
from mdf_asp.core.evidence import Evidence, completion_text
from mdf_asp.core.names import Names
from mdf_asp.core.outputs import MIXED, Output, output_text
from mdf_asp.graphs.graph import CERTAIN, Graph
from mdf_asp.models.encoder import Context, Encoder
from mdf_asp.models.family import Family, Tally
from mdf_asp.models.frameworks.query import Query, changes_attacks
from mdf_asp.models.frameworks.specialists import specialists_for
from mdf_asp.models.frameworks.verdict import without_extension
from mdf_asp.models.incomplete.counting import passing
from mdf_asp.models.incomplete.cubes import CubeEncoder
from mdf_asp.models.incomplete.encoders import EveryEncoder, listing_encoder
from mdf_asp.models.incomplete.measure import Budget, TooSlow
from mdf_asp.models.incomplete.tradeoff import tradeoff_search
from mdf_asp.models.incomplete.twins import twin_search
from mdf_asp.models.incomplete.witness import Test, both, settle, witness
from mdf_asp.models.incomplete.worlds import Worlds
from mdf_asp.models.question import Outputs, Question
from mdf_asp.models.specialist import Specialist

_FEW_PARTS = 6


class Incomplete(Family):
    def __init__(self, name: str, query: Query, graph: Graph, elements: Names) -> None:
        self.names, self.name, self.stated = [name], name, query
        self.query, self.graph, self.elements = query.normal(), graph, elements
        self.worlds = Worlds(name, self.query, graph)

    def size(self, exact: bool = False) -> tuple[int, int]:
        return self.worlds.size(exact)

    def outputs(self, x: Mask) -> Outputs:
        seen = [
            output for output in (False, True) if witness(self.worlds.giving(x, output)) is not None
        ]
        return {self.name: MIXED if len(seen) == 2 else seen[0]}

    def known_outputs(self, y: Mask) -> Outputs:
        return {}

    def groups(self, before: Outputs) -> Counter[Output]:
        return Counter(dict.fromkeys(self.worlds.befores(before), self.size()[1]))

    def check(self, question: Question, y: Mask) -> Tally:
        if question.need.everyone:
            return Tally(Counter(), not self.worlds.refuters(question, y), exact=False)
        weights = {
            before: self.worlds.weigh(question, self.worlds.tests(question, y, before, True), {})
            for before in self.worlds.sides(question)
        }
        return Tally(Counter(weights), everyone=False, exact=False)

    def count(self, question: Question, y: Mask, effort: float) -> Tally:
        budget, sides, (low, high) = Budget(effort), self.worlds.sides(question), self.size()
        known = self.worlds.all_known_to_comply(question, y)
        try:
            shares = {
                before: Fraction(1)
                if known and len(sides) == 1
                else sum(
                    self._shares(self.worlds.tests(question, y, before, True), budget), Fraction(0)
                )
                for before in sides
            }
        except TooSlow:
            return Tally(Counter(), everyone=known, exact=False)
        share = sum(shares.values(), Fraction(0))
        counts = Counter[Output]({before: int(part * low) for before, part in shares.items()})
        return Tally(counts, share == 1, exact=low == high or not share, share=share)

    def _shares(self, tests: list[Test] | None, budget: Budget) -> Iterator[Fraction]:
        completions = self.worlds.completions
        if (share := self.worlds.share_at_once(tests, completions)) is not None:
            yield share
        else:
            yield from (
                completions.share(c, budget) for c in passing(tests, {}, completions, budget)
            )

    def encoder(self, context: Context) -> Encoder:
        context = context._replace(is_alone=False)
        need, query = context.question.need, self.query
        # Refinement learns about one completion at a time, so a few are better listed at once.
        wanted = map(need.wanted, self.worlds.sides(context.question))
        is_refined = not (need.everyone or all(map(query.is_decided_by_rules, wanted)))
        if not context.style.tuned or (is_refined and len(self.graph.parts) <= _FEW_PARTS):
            return listing_encoder(self.worlds, context)
        return (EveryEncoder if context.question.need.everyone else CubeEncoder)(
            self.worlds, context
        )

    def specialists(self, question: Question) -> list[Specialist]:
        def refuters(y: Mask) -> list[Graph]:
            found = self.worlds.refuters(question, y)
            return [self.graph.completion(included) for _, included in found]

        if changes_attacks(question.space):
            return []
        # Twins are alike in their doubts, but perhaps not in their probabilities.
        twins = (
            [] if self.worlds.probability else twin_search(self.graph, self.query, question.space)
        )
        if not question.need.everyone or self.worlds.sides(question) != [False]:
            return twins or tradeoff_search(self.worlds, question)
        return twins or specialists_for(self.query, [self.graph], question.space, 0, refuters)

    def disagreement(self, x: Mask) -> str | None:
        found = {output: witness(self.worlds.giving(x, output)) for output in (True, False)}
        sides = [
            f"{output_text(o)} in {self.wording(p)}" for o, p in found.items() if p is not None
        ]
        return f"{self.name} answers {', but '.join(sides)}" if len(sides) == 2 else None

    def failure(self, question: Question, y: Mask) -> list[str]:
        refuters = self.worlds.refuters(question, y)[:1]
        return [f"{self.name}, in {self.wording(included)}" for _, included in refuters]

    def explain(self, question: Question, y: Mask | None) -> list[Evidence]:
        from mdf_asp.models.frameworks.explain import explain

        included = set[int]() if y is None else self._example(question, y)
        graph, points = self.graph.completion(included), question.points(y)
        evidence = explain(self.name, self.stated, graph, self.graph, points, self.elements)
        return [replace(evidence, completion=self._part_names(included))]

    def needing(self, question: Question, point: Any) -> Callable[[Any], list[str]]:
        """It needs a part if any of its completions does."""
        worlds = self.worlds

        def loses(undone: Any, before: bool) -> bool:
            complying = worlds.tests_at(question, point, before, True)
            failing = worlds.giving(undone, not question.need.wanted(before))
            return witness(both(complying, failing)) is not None

        sides = worlds.sides(question)
        return lambda undone: self.names * any(loses(undone, before) for before in sides)

    def _example(self, question: Question, y: Mask) -> set[int]:
        """A completion that complies by flipping if there is one, or else any that complies."""
        sides = self.worlds.sides(question)
        complying = [(side, self.worlds.tests(question, y, side, True)) for side in sides]
        flipping = (
            both(tests, self.worlds.giving(question.input, side)) for side, tests in complying
        )
        found = map(witness, chain(flipping, (tests for _, tests in complying)))
        return next((parts for parts in found if parts is not None), set())

    def caveats(self, y: Any) -> list[str]:
        if not self.query.may_hold_vacuously:
            return []
        lacking = Test(self.query.on(self.graph, y).having_an_extension(), False)
        tests, true = settle([lacking]), self.worlds.giving(y, True)
        included = witness(both(tests, true))
        if included is None:
            return []
        return [without_extension(f"{self.name}, in {self.wording(included)},", self.query)]

    def wording(self, included: set[int]) -> str:
        return completion_text(self._part_names(included))

    def _part_names(self, included: set[int]) -> list[str]:
        graph, name, chosen = self.graph, self.elements, list(included)
        arguments = np.isin(graph.argument_part, chosen)
        there = arguments | (graph.argument_part == CERTAIN)
        attacks = np.isin(graph.attack_part, chosen) & there[graph.source] & there[graph.target]
        return name.of(np.flatnonzero(arguments)) + [
            f"{name[a]}->{name[b]}" for a, b in zip(graph.source[attacks], graph.target[attacks])
        ]
