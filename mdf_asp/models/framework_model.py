"""A framework as an entry in a problem, and the MDF that such entries make."""

from collections import defaultdict
from dataclasses import dataclass, field
from typing import Any, cast

import numpy as np

from mdf_asp.changes.elements import Elements
from mdf_asp.changes.space import Domain
from mdf_asp.core.errors import InputError, listing, quoted, unknown
from mdf_asp.core.names import Names, unique_names
from mdf_asp.core.origin import Origin
from mdf_asp.core.plain import make_plain
from mdf_asp.core.problem import QUERY_KEYS, Model, Name, Problem
from mdf_asp.graphs.framework import Framework
from mdf_asp.graphs.graph import Graph
from mdf_asp.graphs.semantics import MODULES, semantics_named
from mdf_asp.graphs.semantics.record import Semantics
from mdf_asp.models.family import Family
from mdf_asp.models.frameworks.family import Frameworks
from mdf_asp.models.frameworks.query import QUERIES, REASONINGS, Query
from mdf_asp.models.mdf import Mdf


@dataclass(frozen=True)
class FrameworkModel(Model):
    """What is left as None comes from the problem. "gr,st" makes one model per semantics."""

    framework: Framework
    name: str | None = None
    query: str | None = None
    semantics: str | None = None
    reasoning: str | None = None
    goal: Name | None = None
    origin: Origin = field(default_factory=Origin, repr=False)

    def __post_init__(self) -> None:
        if not isinstance(self.framework, Framework):
            kind = type(self.framework).__name__
            raise InputError(f"expected a Framework, not {kind}; see Framework.from_edges")
        make_plain(self, "name", *QUERY_KEYS)

    @staticmethod
    def assemble(problem: Problem) -> Mdf:
        models = cast(list[FrameworkModel], problem.models)
        extra = problem.origin.names(
            "elements", [] if problem.elements is None else problem.elements
        )
        lists = [model.framework.names for model in models]
        elements, places = Names.union(lists + [Names(list(dict.fromkeys(extra)))] * bool(extra))
        graphs = [m.framework.graph.renumbered(p, len(elements)) for m, p in zip(models, places)]
        entries = []
        for number, (model, graph) in enumerate(zip(models, graphs), 1):
            queries = _queries(model, problem, elements)
            for query in queries:
                name = model.name or number
                suffix = f" ({query.semantics.name})" if len(queries) > 1 else ""
                entries.append((f"{name}{suffix}", query, graph))
        weighed = next((model for model in models if model.framework.chances), None)
        if weighed and len(entries) > 1:
            cause = (
                f"{weighed.name or 'a framework'} has probabilities, so it must be the only model"
            )
            raise weighed.origin.error("file", f"{cause}, under one semantics")
        names = unique_names([name for name, _, _ in entries])
        listed: dict[Query, dict[str, tuple[Query, Graph]]] = defaultdict(dict)
        incomplete: list[Family] = []
        for name, (_, query, graph) in zip(names, entries):
            if len(graph.parts) and weighed:
                from mdf_asp.models.incomplete.probabilistic import Probabilistic

                chances = weighed.framework.chances
                incomplete.append(Probabilistic(name, query, graph, elements, chances))
            elif len(graph.parts):
                from mdf_asp.models.incomplete.family import Incomplete

                incomplete.append(Incomplete(name, query, graph, elements))
            else:
                listed[query.normal()][name] = query, graph
        goals = [query.goal for _, query, _ in entries if query.kind == "accepted"]
        enforced = list({model.framework.enforced for model in models} - {frozenset()})
        sets = Elements(elements, goals, len(goals) == len(entries), enforced=enforced)
        domain: Domain = sets
        if patches := str(problem.change).strip().lower() == "attacks":
            from mdf_asp.models.frameworks.patches.hubs import attack_domain

            domain = attack_domain(sets, [(query, graph) for _, query, graph in entries])
        families = [
            *(Frameworks(named, elements, patches) for named in listed.values()),
            *incomplete,
        ]
        return Mdf(domain, names, families, _unrelated(models, graphs))


def _queries(model: FrameworkModel, problem: Problem, elements: Names) -> list[Query]:
    def setting(key: str, default: object = None) -> tuple[Origin, Any]:
        source = problem if getattr(model, key) is None else model
        value = getattr(source, key)
        return source.origin, default if value is None else value

    goal_origin, goal_name = setting("goal")
    origin, kind = setting("query", None if goal_name is None else "accepted")
    if kind is None:
        raise origin.error("query", "there is no query; set extension or contained, or name a goal")
    kind, goal = origin.choice("query", kind, QUERIES), -1
    if kind == "accepted":
        if goal_name is None:
            raise origin.error("query", "the query accepted needs a goal")
        number = elements.number(goal_origin.names("goal", [goal_name])[0])
        if number is None:
            raise goal_origin.error("goal", unknown("argument", goal_name, elements))
        goal = number
    origin, reasoning = setting("reasoning", "credulous")
    skeptical = origin.choice("reasoning", reasoning, REASONINGS) == "skeptical"
    origin, semantics = setting("semantics", "gr")
    return [
        Query(kind, read_semantics(origin, one), skeptical, goal)
        for one in (
            semantics if isinstance(semantics, list) and semantics else str(semantics).split(",")
        )
    ]


def read_semantics(origin: Origin, value: object) -> Semantics:
    """The names are too short for a likeness to mean anything, so an error lists them all."""
    name = str(value).strip().lower()
    if name not in MODULES:
        known = ", ".join(f"{name} ({semantics_named(name).title})" for name in MODULES)
        raise origin.error("semantics", f"unknown semantics {quoted(value)}; expected {known}")
    return semantics_named(name)


def _unrelated(models: list[FrameworkModel], graphs: list[Graph]) -> list[str]:
    """Generators reuse the names 1..N, so unrelated instances look like variants of each other."""
    first, strangers = graphs[0], []
    for number, (model, graph) in enumerate(zip(models[1:], graphs[1:]), 2):
        sample = slice(None, None, max(1, len(graph.source) // 200))
        source, target = graph.source[sample], graph.target[sample]
        comparable = first.present[source] & first.present[target]
        shared = np.count_nonzero(first.find(source, target) >= 0)
        if comparable.sum() >= 20 and shared < 0.1 * comparable.sum() + _by_chance(first) * len(
            source
        ):
            strangers.append(str(model.name or number))
    if not strangers:
        return []
    return [
        f"{models[0].name or 1} shares argument names but almost no attacks with "
        f"{listing(strangers, 4)}; they are probably unrelated instances"
    ]


def _by_chance(graph: Graph) -> float:
    return min(0.1, len(graph.source) / max(1, int(graph.present.sum())) ** 2)
