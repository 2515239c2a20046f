"""The conditions that the semantics are built from, on an ordinary framework."""

import numpy as np

from mdf_asp.core.arrays import Mask
from mdf_asp.graphs.graph import Graph


def defended_by(graph: Graph, x: Mask) -> Mask:
    return graph.present & ~graph.attacked_by(~graph.attacked_by(x))


def is_conflict_free(graph: Graph, x: Mask) -> bool:
    return not (x & (~graph.present | graph.attacked_by(x))).any()


def is_complete(graph: Graph, x: Mask) -> bool:
    return is_conflict_free(graph, x) and np.array_equal(x, defended_by(graph, x))
