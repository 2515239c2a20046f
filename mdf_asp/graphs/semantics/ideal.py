"""The ideal semantics: the largest admissible set that lies within every preferred extension."""

import numpy as np

from mdf_asp.core.arrays import Mask
from mdf_asp.graphs.graph import Graph
from mdf_asp.graphs.labelling import grounded
from mdf_asp.graphs.semantics import semantics_named
from mdf_asp.graphs.semantics.conditions import defended_by, is_complete
from mdf_asp.graphs.semantics.finder import Finder
from mdf_asp.graphs.semantics.record import Semantics, Verdict


def _only(graph: Graph) -> Mask:
    """It is also the largest admissible set of arguments that some admissible set holds and that
    no admissible set attacks."""
    finder, credulous = Finder(graph, None, semantics_named("co")), grounded(graph).accepted
    while (found := finder.candidate_beyond(credulous)) is not None:
        credulous = credulous | found
    ideal = credulous & ~graph.attacked_by(credulous)
    while (undefended := ideal & ~defended_by(graph, ideal)).any():
        ideal &= ~undefended
    return ideal


def _judge(graph: Graph, x: Mask) -> Verdict:
    return Verdict(is_complete(graph, x) and np.array_equal(x, _only(graph)))


SEMANTICS = Semantics(
    "id",
    "ideal",
    rules=("defence", "co", "id"),
    judge=_judge,
    admissible=True,
    complete=True,
    always_exists=True,
    only=_only,
    directional=True,
    reducible=True,
)
