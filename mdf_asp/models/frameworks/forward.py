"""A specialist for getting a goal into the grounded extension by removing arguments.

A grounded proof accepts one argument after another. Take any set R of removals, and a model that
still rejects the goal. If a CX includes R and convinces that model, then its proof has a first
argument that R does not yet get accepted, and the CX removes all attackers of that argument that
are still standing. So the search tries each argument as that *step*. In a dense graph every step
is dear, and few sets of removals lie within the bound.

It assumes that only removals are open, that every model must accept the goal to comply, and that
no limit can force a change.
"""

from collections import Counter
from collections.abc import Callable, Sequence
from itertools import count
from typing import NamedTuple

import numpy as np

from mdf_asp.changes.space import Space
from mdf_asp.core.arrays import Ints, Mask, mask_of
from mdf_asp.graphs.batches import BatchGraph, Bits, from_bits, to_bits
from mdf_asp.graphs.graph import Graph
from mdf_asp.graphs.labelling import ancestors
from mdf_asp.models.specialist import Bounds, Specialist

_MOST_ARGUMENTS = 8_000
_MOST_BYTES = 2**30  # of sets seen, at which it gives up
_BATCH_CELLS = 2**20  # sets in a batch, times arguments
_GROWTH = 4  # how many times as many sets each pass should visit as the one before
_LEADING_DEGREE = 3.5  # attacks per argument
_BEAMS = (8, 64)

Refuters = Callable[[Mask], list[Graph]]


def forward_search(
    graphs: Sequence[Graph], goal: int, space: Space, spare: int, refuters: Refuters | None = None
) -> list[Specialist]:
    """At most `spare` of the graphs may reject the goal. With `refuters`, there is one incomplete
    graph instead, and that function finds completions that reject the goal on an input."""
    if (space.free & ~space.x).any() or space.constrained.any() or spare >= len(graphs):
        return []
    cone = np.zeros(len(space.x), bool)
    for graph in graphs:
        cone |= ancestors(graph, mask_of(graph.size, [goal])) > 0
        if cone.sum() > _MOST_ARGUMENTS:
            return []
    cone &= space.x

    def search(bounds: Bounds) -> bool:
        return _Forward([] if refuters else graphs, cone, goal, space, spare, refuters).run(bounds)

    return [Specialist(search, cone[graphs[0].target].sum() >= _LEADING_DEGREE * cone.sum())]


class _Sets(NamedTuple):
    """Sets of removals as rows of packed bits. `rest` is what the goal's attackers then cost, as
    last seen, which only guides the search."""

    rows: Ints
    cost: Ints
    rest: Ints

    def take(self, chosen: Ints | slice) -> "_Sets":
        return _Sets(self.rows[chosen], self.cost[chosen], self.rest[chosen])


class _Model:
    def __init__(self, graph: Graph, goal: int) -> None:
        self.batch, size = BatchGraph(graph), graph.size
        self.attackers = np.zeros((size, -(-size // 8)), np.uint8)
        bits = (128 >> graph.source % 8).astype(np.uint8)
        np.bitwise_or.at(self.attackers, (graph.target, graph.source // 8), bits)
        # No proof of the goal accepts an argument that conflicts with itself or with the goal.
        is_goal = mask_of(size, [goal])
        self.useless = graph.attacking(is_goal) | graph.attacked_by(is_goal)
        self.useless[graph.source[graph.source == graph.target]] = True


class _Forward:
    """Arguments are numbered within the `cone` of those that have a path to the goal."""

    def __init__(
        self,
        graphs: Sequence[Graph],
        cone: Mask,
        goal: int,
        space: Space,
        spare: int,
        refuters: Refuters | None,
    ) -> None:
        self.space, self.spare, self.refuters = space, spare, refuters
        self.cone, self.members, self.place = cone, np.flatnonzero(cone), np.cumsum(cone) - 1
        self.size, self.goal = len(self.members), int(self.place[goal])
        self.fixed, cost = ~space.free[cone], space.cost[cone]
        self.cost = cost.astype(np.int16 if cost.sum() < 2**15 else np.int32)[:, None]
        self.models = [self._model(graph) for graph in graphs]
        self.batch = max(1, _BATCH_CELLS // self.size)
        self.start = _Sets(np.packbits(np.zeros((1, self.size), bool), 1), *np.zeros((2, 1), int))

    def run(self, bounds: Bounds) -> bool:
        """Each pass visits every set up to a ceiling, and the next pass has a higher one."""
        for width in _BEAMS:
            self._beam(width, bounds)
        ceiling = 0
        while (outcome := self._pass(ceiling, bounds)) is not None:
            visited, beyond = outcome
            if not (costs := sorted(cost for cost in beyond if cost <= bounds.limit())):
                return True
            bounds.exclude_below(costs[0])
            counts = np.cumsum([beyond[cost] for cost in costs])
            ceiling = costs[min(len(costs) - 1, int(np.searchsorted(counts, _GROWTH * visited)))]
        return False

    def _beam(self, width: int, bounds: Bounds) -> None:
        """Follows only the most promising sets, to find a close CX early."""
        sets, seen = self.start, set[bytes]()
        while len(sets.cost):
            steps = self._steps(sets, bounds, bounds.limit(), Counter())
            steps = steps.take(np.lexsort((steps.cost, steps.cost + steps.rest))[: 20 * width])
            sets = _unseen(steps, seen).take(slice(width))

    def _pass(self, ceiling: int, bounds: Bounds) -> tuple[int, Counter[int]] | None:
        """How many sets it visited, and how many steps led to each cost above the ceiling."""
        stack, seen, beyond = [self.start], set[bytes](), Counter[int]()
        while stack:
            sets = stack.pop()
            while stack and len(sets.cost) < self.batch:
                sets = _Sets(*map(np.concatenate, zip(sets, stack.pop())))
            if len(sets.cost) > self.batch:
                stack.append(sets.take(slice(self.batch, None)))
            sets = sets.take(np.flatnonzero(sets.cost[: self.batch] <= bounds.limit()))
            if len(sets.cost):
                stack.append(_unseen(self._steps(sets, bounds, ceiling, beyond), seen))
            if len(seen) * (100 + self.size // 8) > _MOST_BYTES:
                return None
        return len(seen) + 1, beyond

    def _steps(self, sets: _Sets, bounds: Bounds, ceiling: float, beyond: Counter[int]) -> _Sets:
        """Offers the sets that convince enough models, and takes every step from the others.

        Of any `spare + 1` models that reject the goal, a CX convinces one. So the steps of the
        first such models are enough.
        """
        removed = np.unpackbits(sets.rows, axis=1, count=self.size).view(bool)
        rejections, found = np.zeros(len(removed), int), [sets.take(slice(0))]
        for number in count():
            undecided = np.flatnonzero(rejections <= self.spare)
            if not len(undecided):
                break
            if number == len(self.models) and not self._offer(sets.take(undecided), bounds):
                break
            model = self.models[number]
            accepted, fallen = model.batch.label(to_bits(removed[undecided]))
            rejects = ~from_bits(accepted[self.goal], len(undecided))
            rejections[undecided] += rejects
            reach = min(ceiling, bounds.limit())
            found.append(
                self._model_steps(
                    model, sets.take(undecided), rejects, fallen, reach, bounds, beyond
                )
            )
        return _Sets(*map(np.concatenate, zip(*found)))

    def _model_steps(
        self,
        model: _Model,
        sets: _Sets,
        rejects: Mask,
        fallen: Bits,
        ceiling: float,
        bounds: Bounds,
        beyond: Counter[int],
    ) -> _Sets:
        # Most sets lie at the ceiling, where any step leads beyond it by the least cost or more.
        is_full = sets.cost + (least := int(self.cost.min())) > ceiling
        beyond.update(_tally(sets.cost[rejects & is_full] + least))
        if not len(some := np.flatnonzero(rejects & ~is_full)):
            return sets.take(some)
        standing = ~from_bits(fallen, len(rejects)).take(some, axis=1)
        price = model.batch.over_attackers(np.add, standing * self.cost)
        stuck = model.batch.over_attackers(np.bitwise_or, np.where(self.fixed[:, None], ~fallen, 0))
        gone = np.unpackbits(sets.rows[some], axis=1, count=self.size).view(bool).T
        is_step = (price > 0) & ~gone & ~from_bits(stuck, len(rejects)).take(some, axis=1)
        is_step &= (model.batch.graph.present & ~model.useless)[:, None]
        argument, parent = np.nonzero(is_step & (price <= bounds.limit() - sets.cost[some]))
        cost = sets.cost[some][parent] + price[argument, parent]
        beyond.update(_tally(cost[cost > ceiling]))
        argument, parent, cost = (column[cost <= ceiling] for column in (argument, parent, cost))
        rows = (
            sets.rows[some][parent] | model.attackers[argument] & np.packbits(standing.T, 1)[parent]
        )
        return _Sets(rows, cost, price[self.goal][parent] * (argument != self.goal))

    def _offer(self, sets: _Sets, bounds: Bounds) -> bool:
        """Says whether a set failed on a completion, which is then one more model."""
        for row in np.argsort(sets.cost, kind="stable"):
            if sets.cost[row] > bounds.limit():
                break
            y = self.space.changed(self.members[np.unpackbits(sets.rows[row])[: self.size] > 0])
            if not bounds.offer(y) and self.refuters and (graphs := self.refuters(y)):
                self.models += map(self._model, graphs)
                return True
        return False

    def _model(self, graph: Graph) -> _Model:
        return _Model(graph.only(self.cone).renumbered(self.place, self.size), self.goal)


def _tally(costs: Ints) -> dict[int, int]:
    return dict(zip(*(column.tolist() for column in np.unique(costs, return_counts=True))))


def _unseen(sets: _Sets, seen: set[bytes]) -> _Sets:
    fresh = []
    keys = np.ascontiguousarray(sets.rows).view(f"V{sets.rows.shape[1]}").ravel().tolist()
    for row, key in enumerate(keys):
        if key not in seen:
            seen.add(key)
            fresh.append(row)
    return sets.take(np.array(fresh, int))
