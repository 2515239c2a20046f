"""Ordinary frameworks that share a query."""

from collections.abc import Sequence

import numpy as np

from mdf_asp.answer import Evidence
from mdf_asp.arrays import Ints, Mask
from mdf_asp.models.family import Context, Encoder, ListedFamily, Question
from mdf_asp.models.frameworks.contained import accepted_set, has_fixed_set
from mdf_asp.models.frameworks.encoder import FrameworkEncoder
from mdf_asp.models.frameworks.explain import explain
from mdf_asp.models.frameworks.query import Instance, Query
from mdf_asp.models.frameworks.verdict import holds
from mdf_asp.models.graph import Graph
from mdf_asp.names import Names


class Frameworks(ListedFamily):
    def __init__(self, query: Query, graphs: dict[str, Graph], elements: Names) -> None:
        self.query, self.graphs, self.elements = query, graphs, elements
        self.names = list(graphs)

    def evaluate(self, x: Mask) -> Sequence[bool]:
        return [holds(Instance(self.query, graph, x)) for graph in self.graphs.values()]

    def signature(self, question: Question) -> list[Ints] | None:
        if not has_fixed_set(self.query):
            return None
        columns = [np.zeros(len(question.x), np.uint64) for _ in range(0, len(self.names), 64)]
        for number, graph in enumerate(self.graphs.values()):
            accepted = accepted_set(graph, self.query.semantics).astype(np.uint64)
            columns[number // 64] |= accepted << np.uint64(number % 64)
        return columns

    def encoder(self, context: Context) -> Encoder:
        encoder = FrameworkEncoder(self.query, context)
        for name, graph in self.graphs.items():
            encoder.add(graph, bool(context.question.before[name]))
        return encoder

    def explain(self, question: Question, y: Mask) -> list[Evidence]:
        return [
            explain(name, self.query, graph, graph, question.x, y, self.elements)
            for name, graph in self.graphs.items()
        ]
