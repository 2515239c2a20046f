"""The stage semantics: the conflict-free sets with a maximal range. They need not be admissible."""

from mdf_asp.core.arrays import Mask
from mdf_asp.graphs.graph import Graph
from mdf_asp.graphs.semantics.conditions import is_conflict_free
from mdf_asp.graphs.semantics.ranges import judge_range
from mdf_asp.graphs.semantics.record import RANGE, Semantics, Verdict


def _judge(graph: Graph, x: Mask) -> Verdict:
    return judge_range(graph, x, SEMANTICS) if is_conflict_free(graph, x) else Verdict(False)


SEMANTICS: Semantics = Semantics(
    "stg",
    "stage",
    rules=("range", "stg"),
    judge=_judge,
    maximises=RANGE,
    always_exists=True,
)
