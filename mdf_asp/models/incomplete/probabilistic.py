"""A probabilistic framework: an incomplete one whose shares are probabilities."""

import math
from collections import Counter
from collections.abc import Mapping
from dataclasses import replace
from fractions import Fraction
from typing import Any

from mdf_asp.core.arrays import Mask
from mdf_asp.core.names import Names
from mdf_asp.core.outputs import Output
from mdf_asp.graphs.graph import Graph
from mdf_asp.models.describe import QUICK, THOROUGH
from mdf_asp.models.family import Tally
from mdf_asp.models.frameworks.query import Query
from mdf_asp.models.incomplete.family import Incomplete
from mdf_asp.models.incomplete.measure import Budget, Probability
from mdf_asp.models.incomplete.shares import Between, narrowing, share_within
from mdf_asp.models.incomplete.witness import Test
from mdf_asp.models.question import Question


class Probabilistic(Incomplete):
    def __init__(
        self,
        name: str,
        query: Query,
        graph: Graph,
        elements: Names,
        chances: Mapping[int, Fraction],
    ) -> None:
        super().__init__(name, query, graph, elements)
        self.probability = self.worlds.probability = Probability(chances)

    def grain(self) -> Fraction:
        return self.probability.grain

    def probabilities(self, x: Any) -> dict[Output, Between]:
        low, high = share_within(self.worlds.giving(x, True), self.probability, THOROUGH)
        return {True: (low, high), False: (1 - high, 1 - low)}

    def check(self, question: Question, y: Mask) -> Tally:
        if not question.need.relative:
            return super().check(question, y)
        least, sides = question.need.cap, self._complying(question, y)
        streams = [narrowing(tests, self.probability, Budget()) for tests in sides]
        bounds = list(map(next, streams))
        while sum(low for low, _ in bounds) < least <= sum(high for _, high in bounds):
            bounds = [next(stream, last) for stream, last in zip(streams, bounds)]
        weights: dict[Output, Any] = dict(zip(self.worlds.sides(question), (b[0] for b in bounds)))
        return Tally(Counter(weights), everyone=False, exact=False)

    def count(self, question: Question, y: Mask, effort: float) -> Tally:
        # Only the probability is ever worth an unlimited effort.
        tally = super().count(question, y, QUICK if math.isinf(effort) else effort)
        if tally.everyone:
            return replace(tally, share=1)
        sides = [share_within(t, self.probability, effort) for t in self._complying(question, y)]
        low, high = map(sum, zip(*sides))
        if low < high:
            return replace(tally, share=None, bounds=(low, min(high, 1)))
        return replace(tally, share=low, everyone=low == 1)

    def failure(self, question: Question, y: Mask) -> list[str]:
        return [] if question.need.relative else super().failure(question, y)

    def _complying(self, question: Question, y: Mask) -> list[list[Test] | None]:
        return [self.worlds.tests(question, y, side, True) for side in self.worlds.sides(question)]
