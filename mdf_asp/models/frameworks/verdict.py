"""An ordinary framework's output on an input. This is what checks every counterfactual."""

from weakref import WeakKeyDictionary

from mdf_asp.core.arrays import Mask
from mdf_asp.graphs.graph import Graph
from mdf_asp.graphs.labelling import ancestors, grounded
from mdf_asp.graphs.semantics.finder import Finder
from mdf_asp.graphs.semantics.record import Semantics, Verdict
from mdf_asp.models.frameworks.query import Query, Trial

_common: WeakKeyDictionary[Graph, dict[Semantics, Mask]] = WeakKeyDictionary()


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


def accepted_set(graph: Graph, semantics: Semantics) -> Mask:
    """What every extension of an ordinary framework holds."""
    known = _common.setdefault(graph, {})
    if semantics not in known:
        only = semantics.only
        known[semantics] = only(graph) if only else Finder(graph, None, semantics).common()
    return known[semantics]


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
