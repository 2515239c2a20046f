"""Drafts for `extension`. The input is an extension of every model, with noise.

Some of the noise is *challengers*, each an obstacle. In a model that lifts it, the challenger
attacks the one argument that holds it outside, and has no other attacker. That model has a second
extension, which is closer to the input.
"""

import random
from collections.abc import Iterator

import numpy as np

from mdf_asp.bench.generator.draft import (
    TRIES,
    Draft,
    Obstacle,
    edited,
    obstacle_count,
    places,
    sample,
    self_attacking,
    touching,
)
from mdf_asp.bench.generator.instances import Seedling
from mdf_asp.core.arrays import Mask, mask_of
from mdf_asp.graphs.graph import Graph
from mdf_asp.graphs.labelling import grounded
from mdf_asp.graphs.semantics.finder import Finder
from mdf_asp.graphs.semantics.record import Semantics


def drafts(seedling: Seedling, semantics: Semantics, rng: random.Random) -> Iterator[Draft]:
    """There are none if the instance has no extension."""
    graph = seedling.framework.graph
    chosen: Mask | None = grounded(graph).accepted
    if semantics.stable or semantics.maximises or semantics.only:
        chosen = Finder(graph, None, semantics).holding(np.zeros(graph.size, bool))
    if chosen is None:
        return
    holders = _holders(graph, chosen)
    for _ in range(TRIES):
        challengers = _challengers(graph, chosen, holders, semantics, rng)
        draft = _draft(graph, chosen, holders, challengers, rng)
        if not (semantics.basic or semantics.grounded):
            # Without an attack between undefeated arguments, a model may have a larger extension.
            out = grounded(graph).out if semantics.only else graph.attacked_by(chosen)
            draft.spare_attacks[~(out[draft.graph.source] | out[draft.graph.target])] = False
        yield draft


def _holders(graph: Graph, chosen: Mask) -> dict[int, int]:
    """For each argument outside the extension, an attacker that keeps it there."""
    out, rank = graph.attacked_by(chosen), grounded(graph).rank
    holding = np.where(out[graph.target], chosen[graph.source], ~out[graph.source])
    earliest = np.where(rank > 0, rank, graph.size + 1)[graph.source]
    order = np.flatnonzero(holding)[np.argsort(earliest[holding], kind="stable")]
    first = order[np.unique(graph.target[order], return_index=True)[1]]
    return dict(zip(graph.target[first].tolist(), graph.source[first].tolist()))


def _challengers(
    graph: Graph, chosen: Mask, holders: dict[int, int], semantics: Semantics, rng: random.Random
) -> list[int]:
    """They hold nothing outside, and no two have the same holder in the extension."""
    if semantics.only:
        return []
    able = mask_of(graph.size, list(holders)) & ~mask_of(graph.size, list(holders.values()))
    # An undecided challenger would enlarge the extension, which then would not be maximal.
    able &= graph.attacked_by(chosen) if semantics.maximises else graph.present
    drawn = sample(rng, able & ~self_attacking(graph), graph.size)
    by_holder = {holders[a] if chosen[holders[a]] else a: a for a in drawn}
    return list(by_holder.values())[: obstacle_count(graph)]


def _draft(
    graph: Graph, chosen: Mask, holders: dict[int, int], challengers: list[int], rng: random.Random
) -> Draft:
    replaced = [holders[a] for a in challengers if chosen[holders[a]]]
    # A challenger that takes its holder's place in the extension takes over its attacks too.
    heirs = {a: graph.targets(holders[a]) if chosen[holders[a]] else () for a in challengers}
    gained = [
        [(a, b) for b in (holders[a], *heirs[a]) if b not in challengers] for a in challengers
    ]
    whole = edited(graph, np.ones(len(graph.source), bool), [p for own in gained for p in own])
    is_old = graph.find(whole.source, whole.target) >= 0
    spare = ~mask_of(len(is_old), places(whole, [(holder, a) for a, holder in holders.items()]))
    needed = [places(whole, own) for own in gained]
    spare[[place for own in needed for place in own]] = False
    obstacles = [
        Obstacle(np.flatnonzero(touching(whole, [a]) & spare), own[~is_old[own]])
        for a, own in zip(challengers, needed)
    ]
    planted = mask_of(graph.size, challengers + replaced)
    noise = mask_of(graph.size, sample(rng, ~planted, 3 + graph.size // 20))
    out = graph.attacked_by(chosen)
    return Draft(
        whole, obstacles, spare, out & ~planted, graph.present, chosen, chosen ^ (planted | noise)
    )
