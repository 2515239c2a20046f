"""The preferred semantics: the complete extensions that lie within no other."""

import numpy as np

from mdf_asp.core.arrays import Mask
from mdf_asp.graphs.graph import Graph
from mdf_asp.graphs.semantics.conditions import defended_by, is_complete
from mdf_asp.graphs.semantics.finder import Finder
from mdf_asp.graphs.semantics.record import MEMBERS, Semantics, Verdict

_SIEVES = 6


def _judge(graph: Graph, x: Mask) -> Verdict:
    if not is_complete(graph, x):
        return Verdict(False)
    undecided = graph.present & ~x & ~graph.attacked_by(x)
    if not _may_hold_admissible(graph.only(undecided)):
        return Verdict(True)
    more = Finder(graph, undecided, SEMANTICS).outdoing(np.zeros_like(x))
    return Verdict(more is None, None if more is None else x | more)


def _may_hold_admissible(graph: Graph) -> bool:
    """Strikes out what the rest cannot defend. If nothing is left, no solver is needed."""
    left = graph.present.copy()
    left[graph.source[graph.source == graph.target]] = False
    for _ in range(_SIEVES):
        left &= defended_by(graph, left)
    return bool(left.any())


SEMANTICS: Semantics = Semantics(
    "pr",
    "preferred",
    rules=("defence", "co", "pr"),
    judge=_judge,
    admissible=True,
    complete=True,
    maximises=MEMBERS,
    always_exists=True,
    directional=True,
    reducible=True,
    covers_admissible=True,
    credulous_as="co",  # each complete extension lies within a preferred one
)
