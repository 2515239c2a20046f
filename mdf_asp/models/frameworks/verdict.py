"""An ordinary framework's output on an input. This is what checks every counterfactual."""

from typing import NamedTuple

import numpy as np

from mdf_asp.arrays import Mask
from mdf_asp.models.frameworks.extensions import Extensions
from mdf_asp.models.frameworks.query import Instance
from mdf_asp.models.graph import Graph
from mdf_asp.models.labelling import ancestors, grounded

_SIEVES = 6


class Verdict(NamedTuple):
    """`extension` shows a credulous yes, a skeptical no, or that a complete set is not maximal."""

    output: bool
    extension: Mask | None = None


def holds(instance: Instance) -> bool:
    return verdict(instance).output


def verdict(instance: Instance) -> Verdict:
    query, graph, x = instance
    if query.kind == "extension":
        return _is_extension(graph, x, query.semantics)
    if query.kind == "accepted" and not graph.present[query.goal]:
        return Verdict(False)
    asked = instance.asked
    if query.semantics == "gr":
        return Verdict(not (asked & ~grounded(graph, instance.among).accepted).any())
    extensions = Extensions(graph, relevant(instance), query.semantics)
    found = extensions.lacking(asked) if query.skeptical else extensions.holding(asked)
    return Verdict((found is None) == query.skeptical, found)


def relevant(instance: Instance) -> Mask:
    """The arguments that are there and can matter."""
    query, graph, x = instance
    graph = graph.only(x) if query.kind == "accepted" else graph
    return graph.present & (ancestors(graph, instance.asked) > 0 if query.is_directional else True)


def _is_extension(graph: Graph, x: Mask, semantics: str) -> Verdict:
    if semantics == "gr":
        return Verdict(np.array_equal(x, grounded(graph).accepted))
    defeated = graph.attacked_by(x)
    if semantics == "st":
        return Verdict(np.array_equal(x, graph.present & ~defeated))
    defended = graph.present & ~graph.attacked_by(~defeated)
    if (x & defeated).any() or not np.array_equal(x, defended):
        return Verdict(False)
    undecided = graph.present & ~x & ~defeated
    if semantics == "co" or not _may_hold_admissible(graph.only(undecided)):
        return Verdict(True)
    more = Extensions(graph, undecided, "co").larger(np.zeros_like(x))
    return Verdict(more is None, None if more is None else x | more)


def _may_hold_admissible(graph: Graph) -> bool:
    """Strikes out what the rest cannot defend. If nothing is left, no solver is needed."""
    left = graph.present.copy()
    left[graph.source[graph.source == graph.target]] = False
    for _ in range(_SIEVES):
        left &= ~graph.attacked_by(~graph.attacked_by(left))
    return bool(left.any())


def defence(graph: Graph, extension: Mask, seed: int, there: Mask) -> tuple[set[int], set[int]]:
    """A small part of an admissible set that defends `seed` and itself against what is `there`,
    and those of its attackers that it leaves unanswered."""
    attackers, core, answered, others = graph.attackers, [seed], set(graph.targets(seed)), set()
    for member in core:
        for threat in attackers(member):
            if threat in answered:
                continue
            if not there[threat]:
                others.add(threat)
                continue
            core.append(next(a for a in attackers(threat) if extension[a]))
            answered.update(graph.targets(core[-1]))
    return set(core), others - answered
