"""Greedy counterfactuals, from the grounded labelling. They are checked like any proposal."""

import numpy as np

from mdf_asp.changes.space import Space
from mdf_asp.core.arrays import Mask
from mdf_asp.graphs import dispute
from mdf_asp.graphs.graph import CERTAIN, Graph
from mdf_asp.graphs.labelling import grounded, optimistic
from mdf_asp.graphs.semantics.conditions import defended_by
from mdf_asp.models.frameworks.contained import has_fixed_set
from mdf_asp.models.frameworks.member import Member
from mdf_asp.models.frameworks.query import Query, Trial
from mdf_asp.models.frameworks.verdict import accepted_set, holds

_ATTEMPTS = 4


def greedy(query: Query, members: list[Member], space: Space, y: Mask) -> Mask:
    """Moves y towards every member's wanted output."""
    y = y.copy()
    for graph in (member.graph for member in members if not member.wanted):
        if query.kind == "accepted":
            y[_cheapest_guards(graph, query.goal, y, space)] = False
        elif query.kind == "contained":
            never = _never_accepted(query, graph)
            if not (y & never).any():
                y[_cheapest(never & space.free, space)] = True
        elif (y == space.x).all():  # hardly any neighbour of an extension is one too
            y[_cheapest(space.free, space)] ^= True
    wanting = [member.graph for member in members if member.wanted]
    if query.kind == "contained":
        for graph in wanting:
            y &= _always_accepted(query, graph, y)
    elif query.kind == "extension" and wanting and not query.semantics.maximises:
        y = _near_extension(query, wanting, y)
    elif query.kind == "accepted" and wanting:
        _clear_attackers(wanting, query.goal, y, space)
        if len(wanting) == len(members):
            y |= space.x & ~_needed(wanting, query.goal, y)
    return y


def _near_extension(query: Query, graphs: list[Graph], y: Mask) -> Mask:
    """Drops the members with the most conflicts, and takes what the rest defends. In a dense graph
    that recovers an extension from a noisy copy of it. Failing that, the grounded extension."""
    graph, y = graphs[0], y & graphs[0].present
    if not query.semantics.only and not len(graph.parts):
        while len((inner := graph.only(y)).source):
            conflicts = np.bincount(np.r_[inner.source, inner.target], minlength=len(y))
            y &= 2 * conflicts <= conflicts.max()
        y = defended_by(graph, y)
        if all(not len(g.parts) and holds(Trial(query, g, y)) for g in graphs):
            return y
    return grounded(graph).accepted


def _cheapest(among: Mask, space: Space) -> list[int]:
    options = np.flatnonzero(among)
    return [options[np.argmin(space.cost[options])]] if len(options) else []


def _always_accepted(query: Query, graph: Graph, asked: Mask) -> Mask:
    if has_fixed_set(query) and not len(graph.parts):
        return accepted_set(graph, query.semantics, asked)
    return grounded(graph).accepted & (graph.argument_part == CERTAIN)


def _never_accepted(query: Query, graph: Graph) -> Mask:
    if has_fixed_set(query) and not len(graph.parts):
        return ~accepted_set(graph, query.semantics)
    if query.semantics.grounded:
        return ~optimistic(graph).accepted
    never, sure = grounded(graph).out.copy(), graph.sure
    never[sure.source[sure.source == sure.target]] = True
    return never


def _cheapest_guards(graph: Graph, goal: int, y: Mask, space: Space) -> list[int]:
    """The cheapest set of arguments without which some attacker of the goal is unattacked."""

    def price(guards: list[int]) -> tuple[bool, int]:
        return not space.free[guards].all(), space.cost[guards].sum()

    foes = (foe for foe in graph.sure.attackers(goal) if y[foe])
    options = ([a for a in graph.attackers(foe) if y[a] and a != goal] for foe in foes)
    return min(options, key=price, default=[])


def _clear_attackers(graphs: list[Graph], goal: int, y: Mask, space: Space) -> None:
    """Removing the live attackers may revive others. After a few attempts, all of them go."""
    for attempt in reversed(range(_ATTEMPTS)):
        live = []
        for graph in graphs:
            foes = np.array(graph.attackers(goal), np.int64)
            live += (foes[~grounded(graph, y).out[foes]] if attempt else foes).tolist()
        if not space.free[live].any():
            return
        y[live] &= ~space.free[live]


def _needed(graphs: list[Graph], goal: int, y: Mask) -> Mask:
    """What attacks the proofs of the goal. Anything else that was removed may come back."""
    needed = np.zeros(len(y), bool)
    for graph in graphs:
        labels = grounded(graph, y)
        if len(graph.parts) or not labels.rank[goal]:
            return ~y
        proof = [goal, *(foe for foe, _ in dispute.refutation(graph, labels, [goal], False))]
        needed[graph.attackers.gather(np.array(proof))] = True
    return needed
