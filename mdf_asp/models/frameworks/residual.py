"""What is left of a trial once everything easy is settled.

The residual gives the same output as the trial in every completion. Its parts are the only
ones that can matter, and it is all that a solver has to see.
"""

from typing import NamedTuple

import numpy as np

from mdf_asp.core.arrays import Ints, Mask, pair_keys
from mdf_asp.graphs.graph import CERTAIN, Graph
from mdf_asp.graphs.labelling import after_cycles, ancestors, before_cycles, grounded, optimistic
from mdf_asp.graphs.semantics import semantics_named
from mdf_asp.graphs.semantics.record import MEMBERS
from mdf_asp.models.frameworks.query import Query, Trial


class Residual(NamedTuple):
    trial: Trial
    kept: Ints  # the number that each of its arguments had


def residual(trial: Trial) -> bool | Residual:
    """The output itself, if it is plainly the same in all completions."""
    query, graph, _ = trial
    absent = (trial.asked & ~graph.present).any()
    if absent and not (query.kind == "contained" and query.may_hold_vacuously):
        return False
    semantics = query.semantics
    if query.kind == "extension" and (
        semantics.grounded
        or (semantics.complete and (semantics.basic or semantics.maximises is MEMBERS))
    ):
        return _extension(trial)
    if query.kind != "extension" and semantics.reducible:
        return _reasoning(trial)
    return Residual(trial, np.arange(graph.size))


def _reasoning(trial: Trial) -> bool | Residual:
    """Assumes that the semantics is reducible."""
    query, graph, _ = trial
    asked, labels = trial.asked, grounded(graph, trial.among)
    unsettled = asked & ~(labels.accepted & (graph.argument_part == CERTAIN))
    if not unsettled.any() and (query.skeptical or query.semantics.always_exists):
        return True
    if (asked & labels.out).any() and not query.may_hold_vacuously:
        return False
    if query.semantics.grounded:
        hope = optimistic(graph, trial.among)
        if (asked & ~hope.accepted).any():
            return False
        graph = _pin(graph, labels.present & ~hope.accepted & ~hope.out)
    # An asked argument that is out is kept with its attackers, so that the output stays the same.
    graph = graph.only(~labels.out | asked, ~labels.out[graph.source])
    simpler, rank = bearing(query, graph, unsettled if query.is_directional else asked)
    kept = np.flatnonzero(rank)
    kept = kept[np.argsort(rank[kept], kind="stable")]  # the nearest parts come first
    rest = _compact(trial._replace(query=simpler), graph, kept)
    if simpler == query:
        return rest
    # The grounded semantics settles more, and those who get its residual rely on that.
    again = residual(rest.trial)
    return again if isinstance(again, bool) else Residual(again.trial, kept[again.kept])


def bearing(query: Query, graph: Graph, asked: Mask) -> tuple[Query, Ints]:
    """Ranks the arguments that can bear on whether the asked are accepted, in any completion and
    among any arguments. Also gives the simplest query that has the same answers on them.

    Without directionality, cycles matter wherever they are. But under a reducible semantics the
    grounded extension decides all that no cycle leads to. And a stable extension of what leads to
    a cycle or to the asked extends to the rest in exactly one way.
    """
    semantics = query.semantics
    if query.is_directional:
        roots = asked
    elif semantics.stable and semantics.basic:
        roots = asked | before_cycles(graph)
    else:
        roots = asked | (after_cycles(graph) if semantics.reducible else graph.present)
    rank = ancestors(graph, roots)
    may_simplify = semantics.reducible and not semantics.grounded
    if may_simplify and not after_cycles(graph.only(rank > 0)).any():
        query = Query(query.kind, semantics_named("gr"), False, query.goal)
    return query, rank


def _extension(trial: Trial) -> bool | Residual:
    """Assumes the grounded extension, or all complete, all stable or all maximal complete sets."""
    query, graph, x = trial
    certain = graph.present & (graph.argument_part == CERTAIN)
    if query.semantics.grounded:
        labels, hope = grounded(graph), optimistic(graph)
        out, stuck = labels.out, ~hope.accepted & ~hope.out
        if (x & ~hope.accepted).any() or (labels.accepted & certain & ~x).any():
            return False
    else:
        # Where an uncertain member is absent the answer is no anyway, so its attacks count.
        out = graph.only(graph.present, graph.attack_part == CERTAIN).attacked_by(x)
        spared = graph.present & ~graph.attacked_by(x)
        if query.semantics.stable:
            if (spared & certain & ~x).any():
                return False
            graph, stuck = graph.only(graph.present, x[graph.source]), np.zeros(graph.size, bool)
        else:
            # These are defended in no completion. A larger set might still defend them.
            stuck = graph.sure.attacked_by(spared)
            unopposed = ~graph.attacked_by(graph.present & ~out)
            if (stuck & x).any() or (unopposed & certain & ~x).any():
                return False
            stuck &= spared & query.semantics.basic
    if (out & x).any():
        return False
    graph = _pin(graph.only(~out), stuck & ~out & graph.present)
    doubtful = graph.argument_part != CERTAIN
    harmless = stuck.copy()
    harmless[graph.source[~stuck[graph.target]]] = False
    graph = graph.only(~harmless)
    kept = np.flatnonzero(graph.present & (~x | doubtful | _linked(graph)))
    return _compact(trial, graph, kept) if len(kept) else True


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


def _compact(trial: Trial, graph: Graph, kept: Ints) -> Residual:
    place = np.full(graph.size, -1, np.int32)
    place[kept] = np.arange(len(kept))
    query = trial.query
    if query.kind == "accepted":
        query = query._replace(goal=int(place[query.goal]))
    graph = graph.only(place >= 0).renumbered(place, len(kept))
    return Residual(Trial(query, graph, trial.x[kept]), kept)
