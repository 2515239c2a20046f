"""Ordinary frameworks that share a query."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from mdf_asp.core.arrays import Ints, Mask
from mdf_asp.core.errors import listing
from mdf_asp.core.evidence import Evidence
from mdf_asp.core.names import Names
from mdf_asp.graphs.graph import Graph
from mdf_asp.models.encoder import Context, Encoder
from mdf_asp.models.family import ListedFamily
from mdf_asp.models.frameworks.contained import has_fixed_set
from mdf_asp.models.frameworks.encoder import FrameworkEncoder
from mdf_asp.models.frameworks.query import Point, Query
from mdf_asp.models.frameworks.specialists import specialists_for
from mdf_asp.models.frameworks.verdict import accepted_set, holds, without_extension
from mdf_asp.models.question import Question
from mdf_asp.models.specialist import Specialist


class Frameworks(ListedFamily):
    """Each model has the query that its user stated. They all have the same normal form."""

    def __init__(
        self, models: dict[str, tuple[Query, Graph]], elements: Names, patches: bool = False
    ) -> None:
        self.patches = patches
        self.models, self.elements, self.names = models, elements, list(models)
        self.graphs = {name: graph for name, (_, graph) in models.items()}
        self.query = models[self.names[0]][0].normal()

    def evaluate(self, x: Point) -> Sequence[bool]:
        return [holds(self.query.on(graph, x)) for graph in self.graphs.values()]

    def signature(self) -> list[Ints] | None:
        # Under other semantics, it would take a solver to tell what each element is to each model.
        if self.patches or not (has_fixed_set(self.query) and self.query.semantics.only):
            return None
        columns = [np.zeros(len(self.elements), np.uint64) for _ in range(0, len(self.names), 64)]
        for number, graph in enumerate(self.graphs.values()):
            accepted = accepted_set(graph, self.query.semantics).astype(np.uint64)
            columns[number // 64] |= accepted << np.uint64(number % 64)
        return columns

    def encoder(self, context: Context) -> Encoder:
        encoder = FrameworkEncoder(self.query, context)
        for name, graph in self.graphs.items():
            encoder.add(graph, bool(context.question.before[name]))
        return encoder

    def specialists(self, question: Question) -> list[Specialist]:
        need, query = question.need, self.query
        graphs = [g for name, g in self.graphs.items() if need.wanted(question.before[name])]
        if (
            self.patches
            or need.spare is None
            or (query.kind == "accepted" and len(graphs) < len(self.names))
        ):
            return []
        return specialists_for(query, graphs, question.space, need.spare)

    def explain(self, question: Question, y: Mask | None) -> list[Evidence]:
        from mdf_asp.models.frameworks.explain import explain

        points = question.points(y)
        return [
            explain(name, query, graph, graph, points, self.elements)
            for name, (query, graph) in self.models.items()
        ]

    def caveats(self, y: Any) -> list[str]:
        if not self.query.may_hold_vacuously:
            return []
        true = (name for name, output in self.outputs(y).items() if output)
        trials = {name: self.query.on(self.graphs[name], y) for name in true}
        names = [name for name, trial in trials.items() if not holds(trial.having_an_extension())]
        who = f"each of {listing(names)}" if len(names) > 1 else listing(names)
        return [without_extension(who, self.query)] if names else []
