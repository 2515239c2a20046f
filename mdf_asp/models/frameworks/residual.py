"""What is left of an instance once everything easy is settled.

The residual gives the same output as the instance in every completion. Its parts are the only
ones that can matter, and it is all that a solver has to see.
"""

import numpy as np

from mdf_asp.arrays import Ints, Mask, pair_keys
from mdf_asp.models.frameworks.query import Instance
from mdf_asp.models.graph import CERTAIN, Graph
from mdf_asp.models.labelling import ancestors, grounded, optimistic


def residual(instance: Instance) -> bool | Instance:
    """The output itself, if it is plainly the same in all completions."""
    query, graph, _ = instance
    absent = (instance.asked & ~graph.present).any()
    if absent and not (query.kind == "contained" and query.semantics == "st" and query.skeptical):
        return False
    return _extension(instance) if query.kind == "extension" else _reasoning(instance)


def _reasoning(instance: Instance) -> bool | Instance:
    query, graph, _ = instance
    asked, labels = instance.asked, grounded(graph, instance.among)
    unsettled = asked & ~(labels.accepted & (graph.argument_part == CERTAIN))
    stable = query.semantics == "st"
    if not unsettled.any() and (query.skeptical or not stable):
        return True
    if (asked & labels.out).any() and not (query.skeptical and stable):
        return False
    if query.semantics == "gr":
        hope = optimistic(graph, instance.among)
        if (asked & ~hope.accepted).any():
            return False
        graph = _pin(graph, labels.present & ~hope.accepted & ~hope.out)
    # An asked argument that is out stays, with what attacks it, to go on saying so.
    graph = graph.only(~labels.out | asked, ~labels.out[graph.source])
    if query.is_directional:
        rank = ancestors(graph, unsettled)
        kept = np.flatnonzero(rank)
        kept = kept[np.argsort(rank[kept], kind="stable")]  # the nearest parts come first
    else:
        kept = np.flatnonzero(asked | _linked(graph))
    return _compact(instance, graph, kept)


def _extension(instance: Instance) -> bool | Instance:
    query, graph, x = instance
    certain = graph.present & (graph.argument_part == CERTAIN)
    if query.semantics == "gr":
        labels, hope = grounded(graph), optimistic(graph)
        out, stuck = labels.out, ~hope.accepted & ~hope.out
        if (x & ~hope.accepted).any() or (labels.accepted & certain & ~x).any():
            return False
    else:
        # Where an uncertain member is absent the answer is no anyway, so its attacks count.
        out = graph.only(graph.present, graph.attack_part == CERTAIN).attacked_by(x)
        spared = graph.present & ~graph.attacked_by(x)
        if query.semantics == "st":
            if (spared & certain & ~x).any():
                return False
            graph, stuck = graph.only(graph.present, x[graph.source]), np.zeros(graph.size, bool)
        else:
            # These are defended in no completion. Under pr that says nothing of larger sets.
            stuck = graph.sure.attacked_by(spared)
            unopposed = ~graph.attacked_by(graph.present & ~out)
            if (stuck & x).any() or (unopposed & certain & ~x).any():
                return False
            stuck &= spared & (query.semantics == "co")
    if (out & x).any():
        return False
    graph = _pin(graph.only(~out), stuck & ~out & graph.present)
    doubtful = graph.argument_part != CERTAIN
    harmless = stuck.copy()
    harmless[graph.source[~stuck[graph.target]]] = False
    graph = graph.only(~harmless)
    kept = np.flatnonzero(graph.present & (~x | doubtful | _linked(graph)))
    return _compact(instance, graph, kept) if len(kept) else True


def _pin(graph: Graph, stuck: Mask) -> Graph:
    """Arguments that are undecided in every completion need no attacker but themselves."""
    if not stuck.any():
        return graph
    keep, loops = ~stuck[graph.target], np.flatnonzero(stuck).astype(np.int32)
    source, target = np.append(graph.source[keep], loops), np.append(graph.target[keep], loops)
    part = np.append(graph.attack_part[keep], np.full(len(loops), CERTAIN, np.int32))
    order = np.argsort(pair_keys(source, target), kind="stable")
    return Graph(graph.present, source[order], target[order], graph.argument_part, part[order])


def _linked(graph: Graph) -> Mask:
    linked = np.zeros(graph.size, bool)
    linked[graph.source] = linked[graph.target] = True
    return linked


def _compact(instance: Instance, graph: Graph, kept: Ints) -> Instance:
    place = np.full(graph.size, -1, np.int32)
    place[kept] = np.arange(len(kept))
    query = instance.query
    if query.kind == "accepted":
        query = query._replace(goal=int(place[query.goal]))
    return Instance(query, graph.only(place >= 0).renumbered(place, len(kept)), instance.x[kept])
