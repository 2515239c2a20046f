"""A framework as an entry in a problem, and the MDF that such entries make."""

from collections import defaultdict
from dataclasses import dataclass, field
from typing import Any, cast

import numpy as np

from mdf_asp.errors import listing, unknown
from mdf_asp.models.family import Family, Mdf, unique_names
from mdf_asp.models.frameworks.framework import Framework
from mdf_asp.models.frameworks.listed import Frameworks
from mdf_asp.models.frameworks.query import QUERIES, REASONINGS, SEMANTICS, Query
from mdf_asp.models.graph import Graph
from mdf_asp.models.incomplete.family import Incomplete
from mdf_asp.names import Names
from mdf_asp.problem import Name, Origin, Problem


@dataclass(frozen=True)
class FrameworkModel:
    """What is left as None comes from the problem. "gr,st" makes one model per semantics."""

    framework: Framework
    name: str | None = None
    query: str | None = None
    semantics: str | None = None
    reasoning: str | None = None
    goal: Name | None = None
    origin: Origin = field(default_factory=Origin, repr=False)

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
                suffix = f" ({query.semantics})" if len(queries) > 1 else ""
                entries.append((f"{name}{suffix}", query.normal(), graph))
        names = unique_names([name for name, _, _ in entries])
        listed: dict[Query, dict[str, Graph]] = defaultdict(dict)
        incomplete: list[Family] = []
        for name, (_, query, graph) in zip(names, entries):
            if len(graph.parts):
                incomplete.append(Incomplete(name, query, graph, elements))
            else:
                listed[query][name] = graph
        goals = [query.goal for _, query, _ in entries if query.kind == "accepted"]
        return Mdf(
            elements,
            names,
            [*(Frameworks(query, named, elements) for query, named in listed.items()), *incomplete],
            outputs=[False, True],
            goals=goals,
            takes_all=len(goals) == len(entries),
            warnings=_unrelated(models, graphs),
        )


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
        Query(kind, origin.choice("semantics", one, SEMANTICS), skeptical, goal)
        for one in (
            semantics if isinstance(semantics, list) and semantics else str(semantics).split(",")
        )
    ]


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
