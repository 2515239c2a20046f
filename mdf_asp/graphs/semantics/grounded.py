"""The grounded semantics: the least complete extension."""

import numpy as np

from mdf_asp.core.arrays import Mask
from mdf_asp.graphs.graph import Graph
from mdf_asp.graphs.labelling import grounded
from mdf_asp.graphs.semantics.record import Semantics, Verdict


def _only(graph: Graph) -> Mask:
    return grounded(graph).accepted


SEMANTICS = Semantics(
    "gr",
    "grounded",
    rules=("gr",),
    judge=lambda graph, x: Verdict(np.array_equal(x, _only(graph))),
    admissible=True,
    complete=True,
    always_exists=True,
    only=_only,
    grounded=True,
    directional=True,
    reducible=True,
)
