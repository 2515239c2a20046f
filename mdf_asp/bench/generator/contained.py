"""Drafts for `contained`. The input is a sample of the grounded extension, and some arguments that
are under attack. Each of those is an obstacle, which a model lifts by dropping all its attacks."""

import random
from collections.abc import Iterator

import numpy as np

from mdf_asp.bench.generator.draft import (
    TRIES,
    Draft,
    Obstacle,
    beside_refutation,
    obstacle_count,
    places,
    sample,
    touching,
)
from mdf_asp.bench.generator.instances import Seedling
from mdf_asp.core.arrays import mask_of
from mdf_asp.graphs.graph import Graph
from mdf_asp.graphs.labelling import grounded
from mdf_asp.graphs.semantics.record import Semantics


def drafts(seedling: Seedling, semantics: Semantics, rng: random.Random) -> Iterator[Draft]:
    graph = seedling.framework.graph
    inside = grounded(graph).accepted
    for _ in range(TRIES):
        conflicts = _conflicts(graph, 1 + obstacle_count(graph), rng)
        # Another semantics may accept an undecided argument, but never beside its attacker.
        groups = [[b] if semantics.grounded else [a, b] for a, b in conflicts]
        members = [member for group in groups for member in group]
        x = mask_of(graph.size, members + sample(rng, inside, 1 + graph.size // 20))
        attacks, arguments = beside_refutation(graph, [b for _, b in conflicts])
        attacks[places(graph, conflicts)] = False
        # Every model holds the first, so that all answer false.
        loose = (touching(graph, (a for a in group if not inside[a])) for group in groups[1:])
        obstacles = [Obstacle(np.flatnonzero(attacks)) for attacks in loose]
        yield Draft(graph, obstacles, attacks, arguments & ~x, graph.present, ~graph.present, x)


def _conflicts(graph: Graph, count: int, rng: random.Random) -> list[tuple[int, int]]:
    """Attacks by undefeated arguments. Only accepted attackers may be shared between them."""
    labels, conflicts = grounded(graph), list[tuple[int, int]]()
    open_ = ~labels.out[graph.source] & ~(labels.out[graph.target] & ~labels.accepted[graph.source])
    while len(conflicts) < count and (drawn := sample(rng, open_, 1)):
        conflicts.append(ends := (int(graph.source[drawn[0]]), int(graph.target[drawn[0]])))
        open_ &= ~touching(graph, (end for end in ends if not labels.accepted[end]))
    return conflicts
