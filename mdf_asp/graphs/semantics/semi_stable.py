"""The semi-stable semantics: the complete extensions that leave a minimal set undecided."""

from mdf_asp.core.arrays import Mask
from mdf_asp.graphs.graph import Graph
from mdf_asp.graphs.semantics.conditions import is_complete
from mdf_asp.graphs.semantics.ranges import judge_range
from mdf_asp.graphs.semantics.record import RANGE, Semantics, Verdict


def _judge(graph: Graph, x: Mask) -> Verdict:
    return judge_range(graph, x, SEMANTICS) if is_complete(graph, x) else Verdict(False)


SEMANTICS: Semantics = Semantics(
    "sst",
    "semi-stable",
    rules=("defence", "co", "range", "sst"),
    judge=_judge,
    admissible=True,
    complete=True,
    maximises=RANGE,
    always_exists=True,
    reducible=True,
)
