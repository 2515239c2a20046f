"""An ordinary framework's output on an input. This is what checks every counterfactual."""

from weakref import WeakKeyDictionary

import numpy as np

from mdf_asp.core.arrays import Mask
from mdf_asp.graphs.graph import Graph
from mdf_asp.graphs.labelling import ancestors, grounded
from mdf_asp.graphs.semantics.finder import Finder
from mdf_asp.graphs.semantics.record import Semantics, Verdict
from mdf_asp.models.frameworks.query import Query, Trial

# For each graph and semantics: the elements that were asked about, and those found accepted.
_common: WeakKeyDictionary[Graph, dict[Semantics, tuple[Mask, Mask]]] = WeakKeyDictionary()


def holds(trial: Trial) -> bool:
    return verdict(trial).output


def verdict(trial: Trial) -> Verdict:
    """Under a directional semantics, its extension is one of the `relevant` arguments only."""
    query, graph, x = trial
    if query.kind == "extension":
        return query.semantics.judge(graph, x)
    if query.kind == "accepted" and not graph.present[query.goal]:
        return Verdict(False)
    asked = trial.asked
    if query.semantics.grounded:
        return Verdict(not (asked & ~grounded(graph, trial.among).accepted).any())
    finder = Finder(graph, relevant(trial), query.semantics)
    found = finder.lacking(asked) if query.skeptical else finder.holding(asked)
    return Verdict((found is None) == query.skeptical, found)


def relevant(trial: Trial) -> Mask:
    """The arguments that are there and can matter."""
    query, graph, x = trial
    graph = graph.only(x) if query.kind == "accepted" else graph
    return graph.present & (ancestors(graph, trial.asked) > 0 if query.is_directional else True)


def accepted_set(graph: Graph, semantics: Semantics, asked: Mask | None = None) -> Mask:
    """What every extension of an ordinary framework holds. It is right for the `asked` elements,
    since each one may take a solver."""
    if semantics.grounded:
        return grounded(graph).accepted
    nothing = np.zeros(graph.size, bool)
    known, accepted = _common.setdefault(graph, {}).setdefault(semantics, (nothing, nothing.copy()))
    if (unknown := ~known if asked is None or semantics.only else asked & ~known).any():
        accepted |= (
            semantics.only(graph)
            if semantics.only
            else Finder(graph, None, semantics).common(unknown)
        )
        known |= unknown
    return accepted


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


def without_extension(who: str, query: Query) -> str:
    """The note for a skeptical yes that holds only because there is nothing to contradict it."""
    return (
        f"{who} has no {query.semantics.title} extension, which skeptical reasoning counts as true"
    )
