"""The domain of patches for some frameworks, and which arguments' attacks are likeliest to help."""

from collections.abc import Sequence
from functools import partial

import numpy as np

from mdf_asp.changes.attacks.domain import Attacks
from mdf_asp.changes.elements import Elements
from mdf_asp.core.arrays import Ints, Mask, distinct, pair_keys, unpair
from mdf_asp.graphs.graph import CERTAIN, Graph
from mdf_asp.graphs.labelling import ancestors
from mdf_asp.models.frameworks.query import Query, Trial


def attack_domain(elements: Elements, models: Sequence[tuple[Query, Graph]]) -> Attacks:
    graphs = list(dict.fromkeys(graph for _, graph in models))
    keys = [pair_keys(graph.source, graph.target) for graph in graphs]
    existing = distinct(np.concatenate(keys))
    sure = np.concatenate([k[g.attack_part == CERTAIN] for k, g in zip(keys, graphs)])
    counts = np.bincount(np.searchsorted(existing, sure), minlength=len(existing))
    queries = [query.normal() for query, _ in models]
    return Attacks(
        elements,
        existing,
        existing[counts == len(graphs)],
        partial(_hubs, queries[0], graphs, existing),
        any(query.kind == "extension" for query in queries),
    )


def _hubs(query: Query, graphs: list[Graph], existing: Ints, x: Mask) -> Ints:
    """A *hub* is sure to be accepted wherever the patch works. This only orders the sources.

    Under the grounded semantics it must be accepted early, so it should be unattacked. Nor should
    it attack much, or the patch might have a reason to attack it.
    """
    source, target = unpair(existing)
    attackers, targets = (np.bincount(end, minlength=len(x)) for end in (target, source))
    trial = Trial(query, graphs[0], x)
    is_sure = np.all([g.present & (g.argument_part == CERTAIN) for g in graphs], axis=0)
    missing = ~(is_sure & trial.there)
    if query.semantics.only or query.skeptical:
        union = Graph.certain(np.ones(len(x), bool), source, target)
        may_harm = (ancestors(union, trial.asked) > 0) & ~trial.asked
        return np.lexsort((targets, may_harm, attackers, missing))
    return np.lexsort((attackers, missing, ~trial.asked))
