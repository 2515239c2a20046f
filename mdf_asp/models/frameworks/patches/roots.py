"""Under the grounded semantics, a strike works only from an argument that is accepted before it."""

import numpy as np

from mdf_asp.changes.attacks.space import AttackSpace, Patch
from mdf_asp.core.arrays import Mask, distinct, mask_of, pair_keys
from mdf_asp.graphs.graph import Graph
from mdf_asp.models.frameworks.query import Query, Trial
from mdf_asp.models.frameworks.verdict import holds

_MOST_TRIES = 20  # roots


def strikers(trial: Trial) -> Mask:
    """The arguments that can be accepted where the output is true."""
    return trial.there & trial.x if trial.query.kind == "extension" else trial.there


def rooted_patch(query: Query, graph: Graph, space: AttackSpace, y: Mask) -> Patch | None:
    """Like y, but a *root* makes the strikes: an argument that is left with no attacker. This is
    only a guess. It takes the cheapest root that makes this graph answer true."""
    (source, target), size = space.ends, graph.size
    strikes = y & space.stand_in & (space.given[source] | (query.kind != "extension"))
    rest, struck = space.point(y & ~strikes), mask_of(size, target[strikes])
    trial = query.on(graph, rest)
    left = trial.graph.only(trial.there)
    # A strike against the attacker of just one asked argument can become a removal at no cost.
    threats = np.bincount(left.source[trial.asked[left.target]], minlength=size)
    is_swapped = struck[left.source] & (threats[left.source] == 1) & trial.asked[left.target]
    extra = np.bincount(left.target[~is_swapped], minlength=size)
    roots = np.flatnonzero(strikers(trial) & ~struck)
    for root in roots[np.argsort(extra[roots], kind="stable")][:_MOST_TRIES]:
        onto = left.target == root
        victims = np.flatnonzero(struck & ~mask_of(size, left.source[onto & is_swapped]))
        added = np.append(rest.added, pair_keys(np.full(len(victims), root), victims))
        removed = np.append(rest.removed, pair_keys(left.source[onto], left.target[onto]))
        if holds(query.on(graph, patch := Patch(rest.given, distinct(added), removed))):
            return patch
    return None
