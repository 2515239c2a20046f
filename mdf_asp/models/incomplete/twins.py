"""A specialist for counts and shares of completions, where many arguments are interchangeable.

Two arguments are *twins* if they have the same attackers, targets, doubts, cost and place in x.
Swapping them maps completions to completions, so only how many of a class change can matter. The
search tries each such tally in order of distance. It assumes that no limit names an argument.
"""

import math
import operator
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import combinations, product

import numpy as np

from mdf_asp.changes.space import Space
from mdf_asp.core.arrays import (
    Ints,
    distinct,
    first_equal,
    first_equal_set,
    mask_of,
    pair_keys,
    unpair,
)
from mdf_asp.graphs.graph import CERTAIN, Graph
from mdf_asp.graphs.labelling import ancestors
from mdf_asp.models.frameworks.query import Query
from mdf_asp.models.specialist import Bounds, Specialist

_MOST_TALLIES = 5_000


def twin_search(graph: Graph, query: Query, space: Space) -> list[Specialist]:
    if space.constrained.any():
        return []
    matters = space.free.copy()
    if query.kind == "accepted" and query.is_directional:
        matters &= ancestors(graph, mask_of(graph.size, [query.goal])) > 0
    members = np.flatnonzero(matters)
    leaders = twin_leaders(graph, space)[members]
    sizes = np.unique(leaders, return_counts=True)[1]
    if sizes.max(initial=0) < 2 or np.log(sizes + 1).sum() > math.log(_MOST_TALLIES):
        return []
    classes = [members[leaders == leader].tolist() for leader in distinct(leaders)]
    return [Specialist(partial(_search, classes, space), leads=True)]


def twin_leaders(graph: Graph, space: Space) -> Ints:
    """For each argument, its first twin."""
    is_unsure, columns = graph.attack_part != CERTAIN, []
    for owner, other in (graph.source, graph.target), (graph.target, graph.source):
        pairs = unpair(np.sort(pair_keys(owner, 2 * other + is_unsure)))
        columns.append(first_equal_set(graph.size, *pairs))
    return first_equal(*columns, graph.present, graph.argument_part != CERTAIN, space.x, space.cost)


def _search(classes: list[list[int]], space: Space, bounds: Bounds) -> bool:
    prices = [int(space.cost[members[0]]) for members in classes]
    tallies = product(*(range(len(members) + 1) for members in classes))
    for distance, tally in sorted((sum(map(operator.mul, prices, t)), t) for t in tallies):
        if distance > bounds.limit():
            break
        bounds.exclude_below(distance)
        # If the first change with this tally is a CX, then so are the others.
        for change in _changes(classes, tally):
            if distance > bounds.limit() or not bounds.offer(space.changed(change)):
                break
    return True


def _changes(classes: list[list[int]], tally: Sequence[int]) -> Iterator[list[int]]:
    """One at a time, since there may be millions."""
    if not classes:
        yield []
        return
    for chosen in combinations(classes[0], tally[0]):
        yield from ([*chosen, *rest] for rest in _changes(classes[1:], tally[1:]))
