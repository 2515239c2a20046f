"""What is asked of a framework."""

from typing import TYPE_CHECKING, NamedTuple, Union

import numpy as np

from mdf_asp.changes.elements import ElementSpace
from mdf_asp.changes.space import Space
from mdf_asp.core.arrays import Mask, mask_of
from mdf_asp.graphs.graph import Graph
from mdf_asp.graphs.semantics import semantics_named
from mdf_asp.graphs.semantics.record import Semantics

if TYPE_CHECKING:
    from mdf_asp.changes.attacks.space import Patch

Point = Union[Mask, "Patch"]  # x' is a set of arguments, or a patch of attacks

QUERIES = ("extension", "contained", "accepted")
REASONINGS = ("credulous", "skeptical")


class Query(NamedTuple):
    kind: str
    semantics: Semantics
    skeptical: bool = False
    goal: int = -1

    def normal(self) -> "Query":
        """The simplest query with the same answers."""
        semantics = self.semantics
        if self.kind == "extension" or semantics.only:
            return self._replace(skeptical=False)
        simpler = semantics.skeptical_as if self.skeptical else semantics.credulous_as
        return self._replace(semantics=semantics_named(simpler)).normal() if simpler else self

    def on(self, graph: Graph, point: "Point") -> "Trial":
        if isinstance(point, np.ndarray):
            return Trial(self, graph, point)
        return Trial(self, graph.patched(point.added, point.removed), point.given)

    @property
    def is_grounded_reasoning(self) -> bool:
        return self.kind != "extension" and self.semantics.grounded

    @property
    def is_directional(self) -> bool:
        """Only what has a path to the asked arguments matters."""
        return self.kind != "extension" and self.semantics.directional

    @property
    def may_hold_vacuously(self) -> bool:
        """It is true of a framework that has no extension, and there are such frameworks."""
        return self.kind != "extension" and self.skeptical and not self.semantics.always_exists

    def is_saturable(self, output: bool) -> bool:
        """This output speaks of all sets of arguments, in a way that saturation.lp can check."""
        semantics = self.semantics
        if self._is_sought(output):
            return semantics.maximises is not None
        # A rival need not be complete. That does no harm where it must hold some arguments, since
        # it can be completed, but a rival that lacks them might gain them.
        rivals_suffice = not self.skeptical or semantics.stable or not semantics.complete
        return self.kind != "extension" and semantics.basic and rivals_suffice

    def is_decided_by_rules(self, output: bool) -> bool:
        """Whether one program, perhaps with saturation, admits just the inputs with this output."""
        semantics = self.semantics
        if self.kind == "extension" or self._is_sought(output):
            return semantics.grounded or semantics.basic or semantics.maximises is not None
        return semantics.grounded or self.is_saturable(output)

    def _is_sought(self, output: bool) -> bool:
        """One extension shows this output."""
        return output != self.skeptical


class Trial(NamedTuple):
    """A query put to one graph, on one input."""

    query: Query
    graph: Graph
    x: Mask

    @property
    def among(self) -> Mask | None:
        """The arguments to which the graph is restricted, if it is."""
        return self.x if self.query.kind == "accepted" else None

    @property
    def there(self) -> Mask:
        return self.graph.present if self.among is None else self.graph.present & self.among

    @property
    def asked(self) -> Mask:
        if self.query.kind == "accepted":
            return mask_of(self.graph.size, [self.query.goal])
        return self.x

    def on(self, graph: Graph) -> "Trial":
        return self._replace(graph=graph)

    def having_an_extension(self) -> "Trial":
        """The trial that is true where this one's framework has any extension at all."""
        graph = self.graph if self.among is None else self.graph.only(self.among)
        return Trial(Query("contained", self.query.semantics), graph, np.zeros_like(self.x))


def changes_attacks(space: Space) -> bool:
    """Otherwise its choices are the arguments, which most shortcuts assume."""
    return not isinstance(space, ElementSpace)
