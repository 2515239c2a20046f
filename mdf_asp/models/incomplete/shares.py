"""Ever closer bounds on the share of the completions that pass some tests."""

import heapq
from collections.abc import Iterator
from contextlib import suppress
from fractions import Fraction
from itertools import count
from typing import Any

from mdf_asp.models.incomplete.counting import halves, steps_for
from mdf_asp.models.incomplete.measure import Budget, Cube, TooSlow, Weighing
from mdf_asp.models.incomplete.witness import Test, parts_of

_SPLITS_FIRST = 20  # most questions end sooner than a decision diagram is even imported
_MOST_ARGUMENTS = 20_000  # for a decision diagram

# A change is checked, counted and reported in turn, which takes the same diagrams.
_latest: dict[object, Any] = {}

Between = tuple[Fraction, Fraction]


def narrowing(tests: list[Test] | None, weighing: Weighing, budget: Budget) -> Iterator[Between]:
    """Splits the heaviest undecided cube each time. The last bounds are equal."""
    low, tick = Fraction(tests == []), count()
    undecided, heap = Fraction(bool(tests)), [(Fraction(-1), 0, Cube(), tests)] if tests else []
    for splits in count():
        yield low, low + undecided
        if not heap:
            return
        if splits == _SPLITS_FIRST and (share := by_diagram(tests or [], weighing)) is not None:
            yield share, share
            return
        weight, _, cube, left = heapq.heappop(heap)
        budget.spend(steps_for(left))
        undecided += weight
        for half, rest in halves(cube, left, weighing):
            share = weighing.share(half, budget)
            if rest:
                heapq.heappush(heap, (-share, -1 - next(tick), half, rest))
                undecided += share
            elif rest is not None:
                low += share


def share_within(tests: list[Test] | None, weighing: Weighing, effort: float) -> Between:
    """As close as the effort gets. It is always enough to try a decision diagram."""
    bounds, budget = (Fraction(0), Fraction(1)), Budget()
    with suppress(TooSlow):
        for splits, bounds in enumerate(narrowing(tests, weighing, budget)):  # noqa: B007
            budget.steps = effort if splits == _SPLITS_FIRST else budget.steps
    return bounds


def by_diagram(tests: list[Test], weighing: Weighing) -> Fraction | None:
    """The exact share, unless the parts depend on each other or the diagram is large."""
    chances = weighing.chances(parts_of(tests))
    if chances is None or sum(test.trial.graph.size for test in tests) > _MOST_ARGUMENTS:
        return None
    from mdf_asp.models.incomplete.diagram import diagram_of

    key = tuple((t.trial.query, t.trial.graph, t.trial.x.tobytes(), t.output) for t in tests)
    if key not in _latest:
        for stale in list(_latest)[:-3]:
            del _latest[stale]
        _latest[key] = None
        with suppress(TooSlow):
            _latest[key] = diagram_of([tests])
    return _latest[key] and _latest[key].probability(chances)
