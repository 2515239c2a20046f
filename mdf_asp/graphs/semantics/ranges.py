"""The check that the semantics with a maximal range share."""

import numpy as np

from mdf_asp.core.arrays import Mask
from mdf_asp.graphs.graph import Graph
from mdf_asp.graphs.semantics.finder import Finder
from mdf_asp.graphs.semantics.record import RANGE, Semantics, Verdict


def judge_range(graph: Graph, x: Mask, semantics: Semantics) -> Verdict:
    """x meets the semantics' other conditions."""
    if np.array_equal(RANGE.of(graph, x), graph.present):
        return Verdict(True)
    wider = Finder(graph, None, semantics).outdoing(x)
    return Verdict(wider is None, wider)
