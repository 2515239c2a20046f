"""Drafts for `accepted`. The obstacles are attacks on the goal.

So that the optimum is not just the goal's attackers, every model also has a *defender*: it attacks
several of them, and a single *blocker* attacks it. Removing the blocker is then the cheaper way.
"""

import random
from collections.abc import Iterator
from itertools import cycle

import numpy as np

from mdf_asp.bench.generator.draft import (
    TRIES,
    Draft,
    Obstacle,
    beside_refutation,
    edited,
    places,
    sample,
    self_attacking,
)
from mdf_asp.bench.generator.instances import Seedling
from mdf_asp.core.arrays import Mask, mask_of
from mdf_asp.graphs.graph import Graph
from mdf_asp.graphs.labelling import ancestors, grounded
from mdf_asp.graphs.semantics.record import Semantics

_DEFEATED = 2  # the fewest attackers of the goal that the defender attacks
_OBSTACLES = 4  # a goal with fewer other attackers gains some


def drafts(seedling: Seedling, semantics: Semantics, rng: random.Random) -> Iterator[Draft]:
    """About the instance's own goal, or else about those with the most undefeated attackers."""
    graph = seedling.framework.graph
    threats = np.bincount(graph.target[~grounded(graph).out[graph.source]], minlength=graph.size)
    ranked = np.lexsort((-threats, self_attacking(graph)))[:TRIES].tolist()
    goals = cycle(ranked if seedling.goal is None else [seedling.goal])
    for attempt, goal in zip(range(TRIES), goals):
        # Other semantics may reject an undecided attacker for free. Under the grounded one, drafts
        # fail if a single change defeats all the attackers at once.
        yield _draft(graph, goal, not semantics.grounded or attempt >= TRIES // 2, rng)


def _draft(graph: Graph, goal: int, is_firm: bool, rng: random.Random) -> Draft:
    """In a firm draft, nothing attacks the blocker or the first few obstacles."""
    root, standing = mask_of(graph.size, [goal]), ~grounded(graph).out
    threats = graph.attacking(root) & standing & ~root
    bystanders = ~(root | graph.attacking(root) | self_attacking(graph))
    kept, added = np.ones(len(graph.source), bool), list[tuple[int, int]]()

    def recruit(count: int, among: Mask) -> list[int]:
        """Bystanders, each of which takes only one role."""
        chosen = sample(rng, bystanders & standing & among, count)
        chosen += sample(rng, bystanders & standing & ~among, count - len(chosen))
        bystanders[chosen] = False
        return chosen

    if (defender := _defender(graph, bystanders, threats, rng)) is None:
        blockers, defeated = [], sample(rng, threats, 1)
    else:
        alone = mask_of(graph.size, [defender])
        bystanders[defender], victims = False, graph.attacked_by(alone)
        blockers = recruit(1, graph.attacking(alone))
        defeated = np.flatnonzero(threats & victims).tolist()
        defeated += sample(rng, threats & ~victims, _DEFEATED - len(defeated))
        defeated += recruit(_DEFEATED - len(defeated), victims)
        bystanders &= ~victims
        kept = graph.target != defender
        added = [(b, defender) for b in blockers] + [(defender, a) for a in defeated]
    others = sample(rng, threats & ~mask_of(graph.size, defeated), graph.size)
    others += recruit(_OBSTACLES - len(others), grounded(graph).accepted)
    if is_firm:
        kept &= ~mask_of(graph.size, [*blockers, *defeated, *others[:_OBSTACLES]])[graph.target]
    graph = edited(graph, kept, added + [(attacker, goal) for attacker in defeated + others])
    attacks, arguments = beside_refutation(graph, [goal])
    attacks[places(graph, added)] = False
    arguments[[end for attack in added for end in attack]] = False
    obstacles = [Obstacle(p) for p in places(graph, [(a, goal) for a in others]).reshape(-1, 1)]
    unopposed = ~graph.attacking(root) | root
    return Draft(
        graph, obstacles, attacks, arguments, ancestors(graph, root) > 0, unopposed, goal=goal
    )


def _defender(graph: Graph, bystanders: Mask, threats: Mask, rng: random.Random) -> int | None:
    """One that comes closest to the role as it is: it attacks many threats, and few attack it."""
    if np.count_nonzero(bystanders) < 2 + _DEFEATED:
        return None
    hits = np.bincount(graph.source[threats[graph.target]], minlength=graph.size)
    merit = np.minimum(hits, _DEFEATED) * graph.size - np.bincount(graph.target, None, graph.size)
    return sample(rng, bystanders & (merit == merit[bystanders].max()), 1)[0]
