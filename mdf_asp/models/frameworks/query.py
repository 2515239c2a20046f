"""What is asked of a framework."""

from typing import NamedTuple

from mdf_asp.arrays import Mask, mask_of
from mdf_asp.models.graph import Graph

QUERIES = ("extension", "contained", "accepted")
SEMANTICS = ("gr", "co", "st", "pr")
REASONINGS = ("credulous", "skeptical")


class Query(NamedTuple):
    kind: str
    semantics: str
    skeptical: bool = False
    goal: int = -1

    def normal(self) -> "Query":
        """The simplest query with the same answers. The grounded extension is the least complete
        one, and each complete one lies within a preferred one."""
        if self.kind == "extension" or self.semantics == "gr":
            return self._replace(skeptical=False)
        if self.semantics == "co" and self.skeptical:
            return self._replace(semantics="gr", skeptical=False)
        if self.semantics == "pr" and not self.skeptical:
            return self._replace(semantics="co")
        return self

    @property
    def is_grounded_reasoning(self) -> bool:
        return self.kind != "extension" and self.semantics == "gr"

    @property
    def is_directional(self) -> bool:
        """Only what has a path to the asked arguments matters."""
        return self.kind != "extension" and self.semantics != "st"

    def is_universal(self, output: bool) -> bool:
        """No single extension shows this output."""
        if self.kind == "extension":
            return self.semantics == "pr" and output
        return self.semantics != "gr" and (self.skeptical == output or self.semantics == "pr")

    def is_beyond_saturation(self, output: bool) -> bool:
        return self.skeptical and self.semantics == "pr" and output


class Instance(NamedTuple):
    """A query on a graph and an input."""

    query: Query
    graph: Graph
    x: Mask

    @property
    def among(self) -> Mask | None:
        return self.x if self.query.kind == "accepted" else None

    @property
    def asked(self) -> Mask:
        if self.query.kind == "accepted":
            return mask_of(self.graph.size, [self.query.goal])
        return self.x

    def on(self, graph: Graph) -> "Instance":
        return self._replace(graph=graph)
