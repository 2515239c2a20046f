"""The admissible semantics: conflict-free sets that defend their members."""

from mdf_asp.core.arrays import Mask
from mdf_asp.graphs.graph import Graph
from mdf_asp.graphs.semantics.conditions import defended_by, is_conflict_free
from mdf_asp.graphs.semantics.record import Semantics, Verdict


def _judge(graph: Graph, x: Mask) -> Verdict:
    return Verdict(is_conflict_free(graph, x) and bool(defended_by(graph, x)[x].all()))


SEMANTICS = Semantics(
    "ad",
    "admissible",
    rules=("defence", "ad"),
    judge=_judge,
    admissible=True,
    basic=True,
    always_exists=True,
    directional=True,
    covers_admissible=True,
    credulous_as="co",  # each admissible set lies within a complete extension
)
