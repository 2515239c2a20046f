"""A draft's models: listed variants, or one incomplete framework."""

import random

import numpy as np

from mdf_asp.bench.generator.draft import Draft, sample
from mdf_asp.bench.generator.recipe import Variation
from mdf_asp.core.arrays import Mask
from mdf_asp.graphs.graph import CERTAIN, Graph


def models_of(draft: Draft, variation: Variation, rng: random.Random) -> list[Graph]:
    """An incomplete framework has fewer parts than were asked for if the draft has no more."""
    if variation.uncertain:
        return [_incomplete(draft, variation.uncertain, variation.spread, rng)]
    return _variants(draft, variation, rng)


def _variants(draft: Draft, variation: Variation, rng: random.Random) -> list[Graph]:
    """Each obstacle has an owner, which always holds it, so a CX for all must pay for every one."""
    graph, count = draft.graph, variation.models
    has = np.tile(_with_every_obstacle(draft), (count, 1))
    spare = _spare_attacks(draft)
    spare = near if (near := spare & draft.near[graph.target]).any() else spare
    doubtful = max(count, round(variation.doubt * np.count_nonzero(spare))) * (variation.doubt > 0)
    for attack in sample(rng, spare, doubtful):
        has[[rng.random() < 0.5 for _ in range(count)], attack] = False
    for number, obstacle in enumerate(draft.obstacles if variation.spread else []):
        others = [model for model in range(count) if model != number % count]
        lifted = [model for model in others if rng.random() < variation.spread]
        for model in lifted or rng.sample(others, number == 0):
            has[model, obstacle.holding], has[model, obstacle.lifting] = False, True
    return [graph.only(graph.present, attacks) for attacks in has]


def _incomplete(draft: Draft, wanted: int, spread: float, rng: random.Random) -> Graph:
    """Whole obstacles take up to the share `spread` of the parts. The rest are half arguments and
    half attacks, as far as there are such, and lie near the question if they can."""
    graph, has = draft.graph, _with_every_obstacle(draft)
    attacks, arguments = np.zeros(len(has), bool), np.zeros(graph.size, bool)

    def taken() -> int:
        return int(np.count_nonzero(attacks) + np.count_nonzero(arguments))

    def take_obstacles(room: int) -> None:
        for parts in sorted(map(np.concatenate, draft.obstacles), key=len):
            if taken() + np.count_nonzero(~attacks[parts]) <= room:
                attacks[parts] = True

    smallest = min((sum(map(len, obstacle)) for obstacle in draft.obstacles), default=0)
    take_obstacles(min(wanted, max(smallest, round(spread * wanted))) if spread else 0)
    spare = _spare_attacks(draft)
    for near in draft.near, graph.present:
        free = draft.spare_arguments & near
        arguments[sample(rng, free & ~arguments, (wanted - taken()) // 2)] = True
        attacks[sample(rng, spare & near[graph.target] & ~attacks, wanted - taken())] = True
        arguments[sample(rng, free & ~arguments, wanted - taken())] = True
    # Where the question has few other parts to spare, single attacks of obstacles make up the rest.
    attacks[sample(rng, _in_obstacles(draft) & ~attacks, wanted - taken())] = True
    numbers = np.where(chosen := np.append(arguments, attacks), np.cumsum(chosen) - 1, CERTAIN)
    parts = np.split(numbers, [graph.size])
    return Graph(graph.present, graph.source, graph.target, *parts).only(
        graph.present, has | attacks
    )


def _with_every_obstacle(draft: Draft) -> Mask:
    has = np.ones(len(draft.graph.source), bool)
    for obstacle in draft.obstacles:
        has[obstacle.lifting] = False
    return has


def _in_obstacles(draft: Draft) -> Mask:
    attacks = ~_with_every_obstacle(draft)
    for obstacle in draft.obstacles:
        attacks[obstacle.holding] = True
    return attacks


def _spare_attacks(draft: Draft) -> Mask:
    return draft.spare_attacks & ~_in_obstacles(draft)
