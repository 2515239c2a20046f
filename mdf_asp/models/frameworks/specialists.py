"""Which specialist serves which query. Each is imported only when it might."""

from collections.abc import Callable, Sequence

from mdf_asp.changes.space import Space
from mdf_asp.core.arrays import Mask
from mdf_asp.graphs.graph import Graph
from mdf_asp.models.frameworks.query import Query
from mdf_asp.models.specialist import Specialist


def specialists_for(
    query: Query,
    graphs: Sequence[Graph],
    space: Space,
    spare: int,
    refuters: Callable[[Mask], list[Graph]] | None = None,
) -> list[Specialist]:
    """All the graphs but `spare` must answer true. With `refuters`, there is one incomplete graph
    instead, and that function finds completions of it that answer false on an input."""
    if query.kind == "accepted" and query.semantics.grounded:
        from mdf_asp.models.frameworks.forward import forward_search

        return forward_search(graphs, query.goal, space, spare, refuters)
    if query.kind == "extension" and not query.semantics.only:
        from mdf_asp.models.frameworks.enumeration import enumeration

        if refuters:  # x' must be an extension of any one completion, such as the fullest
            graphs = [graph.completion(set(graph.parts.tolist())) for graph in graphs]
        return enumeration(graphs, query.semantics, space, spare)
    return []
