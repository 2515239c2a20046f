"""Drafts a question about an instance, and says what must not vary for it to stay a good one."""

import random
from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np

from mdf_asp.bench.instances import Seedling
from mdf_asp.core.arrays import Ints, Mask, mask_of
from mdf_asp.graphs import dispute
from mdf_asp.graphs.graph import Graph
from mdf_asp.graphs.labelling import ancestors, grounded
from mdf_asp.graphs.semantics import semantics_named
from mdf_asp.graphs.semantics.finder import Finder

_TRIES = 8


class Draft(NamedTuple):
    """Problem keys, and the attacks and arguments that models may lack."""

    keys: dict[str, Any]
    attacks: Ints
    arguments: Ints


def accepted(seedling: Seedling, semantics: str, rng: random.Random) -> Iterator[Draft]:
    """The instance's own goal, or else much-attacked ones, those outside the grounded extension
    first."""
    graph, names = seedling.framework.graph, seedling.framework.names
    degree = np.bincount(graph.target, minlength=graph.size)
    degree[graph.source[graph.source == graph.target]] = 0
    ranked = np.lexsort((-degree, grounded(graph).accepted | (degree < 2)))[:_TRIES].tolist()
    for goal in ranked if seedling.goal is None else [seedling.goal] * _TRIES:
        attacks, arguments = _beside_proof(graph, [goal], bool(grounded(graph).rank[goal]))
        cone = ancestors(graph, mask_of(graph.size, [goal])) > 0
        keys = {"query": "accepted", "semantics": semantics, "goal": names[goal]}
        yield Draft(keys, _prefer(attacks, cone[graph.target]), _prefer(arguments, cone))


def contained(seedling: Seedling, semantics: str, rng: random.Random) -> Iterator[Draft]:
    """A sample of the grounded extension, and a few arguments that every model rejects."""
    graph, names = seedling.framework.graph, seedling.framework.names
    inside = grounded(graph).accepted
    for _ in range(_TRIES):
        rejected = _sample(rng, ~inside, 2 + rng.randrange(3))
        x = sorted(rejected + _sample(rng, inside, 1 + graph.size // 20))
        attacks, arguments = _beside_proof(graph, rejected, False)
        keys = {"query": "contained", "semantics": semantics, "input": names.of(x)}
        yield Draft(keys, np.flatnonzero(attacks), np.flatnonzero(arguments))


def extension(seedling: Seedling, semantics: str, rng: random.Random) -> Iterator[Draft]:
    """An extension with noise. Each argument outside it keeps one attack that holds it there."""
    graph, names = seedling.framework.graph, seedling.framework.names
    labels = grounded(graph)
    chosen: Mask | None = labels.accepted
    if (record := semantics_named(semantics)).stable or record.maximises or record.only:
        chosen = Finder(graph, None, record).holding(np.zeros(graph.size, bool))
    if chosen is None:
        return
    out = graph.attacked_by(chosen)
    holding = np.where(out[graph.target], chosen[graph.source], ~out[graph.source])
    earliest = np.where(labels.rank > 0, labels.rank, graph.size + 1)[graph.source]
    order = np.flatnonzero(holding)[np.argsort(earliest[holding], kind="stable")]
    kept = order[np.unique(graph.target[order], return_index=True)[1]]
    for _ in range(_TRIES):
        noise = mask_of(graph.size, _sample(rng, graph.present, 3 + graph.size // 20))
        keys = {"query": "extension", "semantics": semantics}
        keys |= {"input": names.of(np.flatnonzero(chosen ^ noise))}  # type: ignore[dict-item]
        yield Draft(keys, np.flatnonzero(~mask_of(len(holding), kept)), np.flatnonzero(out))


DRAFTS = {"accepted": accepted, "contained": contained, "extension": extension}


def _beside_proof(graph: Graph, goals: list[int], accepted: bool) -> tuple[Mask, Mask]:
    """The attacks and arguments without which the goals keep their grounded standing."""
    region = dispute.refutation(graph, grounded(graph), goals, not accepted)
    foes, allies = np.array(sorted(region), np.int64).reshape(-1, 2).T
    attacks = ~mask_of(len(graph.source), graph.find(foes, allies))
    return attacks, ~mask_of(graph.size, [*foes, *goals])


def _prefer(allowed: Mask, relevant: Mask) -> Ints:
    return np.flatnonzero(allowed & relevant if (allowed & relevant).any() else allowed)


def _sample(rng: random.Random, among: Mask, count: int) -> list[int]:
    choices = np.flatnonzero(among).tolist()
    return rng.sample(choices, min(count, len(choices)))
