"""What the structure of strict enforcement allows: fewer choices, and stronger refinements."""

from collections import defaultdict

import numpy as np

from mdf_asp.changes.attacks.space import AttackSpace
from mdf_asp.core.arrays import Mask, mask_of
from mdf_asp.graphs.graph import Graph
from mdf_asp.graphs.semantics import semantics_named
from mdf_asp.graphs.semantics.finder import Finder
from mdf_asp.models.frameworks.verdict import defence

_MOST_SEEDS = 2_000  # arguments around which a small admissible set is sought, in one round


def outdone_by_self_attacks(space: AttackSpace) -> Mask:
    """The choices that some optimal patch does without, where the input must become the grounded,
    a complete or a preferred extension of each model that counts.

    An outsider that attacks itself is never defended, is in no admissible set, and still threatens
    all that it attacks. So one self-attack of cost 1 does all that these do: removing its attacks
    on other outsiders; an attack on it by an outsider; and, unless it attacks the input, an attack
    on it by a member. A constraint might tell them apart, so under one nothing is dropped.
    """
    x, (source, target), size = space.given, space.ends, len(space.given)
    if space.constrained.any():
        return np.zeros(len(space.x), bool)
    loop = source == target
    # Without a choice to add it, a self-attack that can be removed is in every model.
    can_loop = mask_of(size, source[loop & space.x]) & ~mask_of(size, source[loop & ~space.x])
    can_loop[source[loop & ~space.x & space.free & (space.cost == 1)]] = True
    threatens = mask_of(size, source[space.x & x[target]])
    removals = space.x & ~x[source] & can_loop[source]
    additions = ~space.x & ~loop & can_loop[target] & ~(x[source] & threatens[target])
    return (removals | additions) & ~x[target]


def small_admissible_sets(graph: Graph) -> list[list[int]]:
    """Many non-empty ones, if there is any. A small one rules out more patches than a large one."""
    finder = Finder(graph, None, semantics_named("ad"))
    tried, found = np.zeros(graph.size, bool), set[frozenset[int]]()
    while tried.sum() < _MOST_SEEDS and (large := finder.candidate_beyond(tried)) is not None:
        for seed in np.flatnonzero(large & ~tried)[:_MOST_SEEDS].tolist():
            found.add(frozenset(defence(graph, large, seed, graph.present)[0]))
        tried |= large
    least: dict[int, list[frozenset[int]]] = defaultdict(list)  # by their first member
    for rival in sorted(found, key=lambda rival: (len(rival), sorted(rival))):
        if not any(smaller < rival for a in rival for smaller in least[a]):
            least[min(rival)].append(rival)
    return [sorted(rival) for rivals in least.values() for rival in rivals]
