"""A question that every model answers with false, and the ways in which the models may differ."""

import random
from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from mdf_asp.core.arrays import Ints, Mask, mask_of
from mdf_asp.graphs import dispute
from mdf_asp.graphs.graph import Graph
from mdf_asp.graphs.labelling import grounded

TRIES = 8

Pairs = list[tuple[int, int]]

_NO_ATTACKS = np.empty(0, np.int64)


class Obstacle(NamedTuple):
    """Something that a CX must pay for in the models that hold it. The other models lack the
    attacks `holding`, and they alone have the attacks `lifting`."""

    holding: Ints
    lifting: Ints = _NO_ATTACKS


class Draft(NamedTuple):
    """The masks say which attacks and arguments a model may lack without spoiling the question."""

    graph: Graph  # with every attack that some model has
    obstacles: list[Obstacle]
    spare_attacks: Mask
    spare_arguments: Mask
    near: Mask  # the arguments that bear on the question
    true_input: Mask  # one that the models answer with true instead
    input: Mask | None = None
    goal: int | None = None


def obstacle_count(graph: Graph) -> int:
    return min(20, max(4, graph.size // 20))


def beside_refutation(graph: Graph, goals: list[int]) -> tuple[Mask, Mask]:
    """The attacks and arguments without which the goals stay outside the grounded extension."""
    region = sorted(dispute.refutation(graph, grounded(graph), goals, defend=True))
    attacks = ~mask_of(len(graph.source), places(graph, region))
    return attacks, ~mask_of(graph.size, [*(foe for foe, _ in region), *goals])


def edited(graph: Graph, kept: Mask, added: Pairs) -> Graph:
    source, target = _columns(added)
    ends = np.append(graph.source[kept], source), np.append(graph.target[kept], target)
    return Graph.certain(graph.present, *ends)


def places(graph: Graph, attacks: Pairs) -> Ints:
    return graph.find(*_columns(attacks))


def touching(graph: Graph, arguments: Iterable[int]) -> Mask:
    """The attacks from and on these arguments."""
    among = mask_of(graph.size, list(arguments))
    return among[graph.source] | among[graph.target]


def self_attacking(graph: Graph) -> Mask:
    return mask_of(graph.size, graph.source[graph.source == graph.target])


def sample(rng: random.Random, among: Mask, count: int) -> list[int]:
    """Up to so many. Python's generator gives the same numbers everywhere; numpy's may change."""
    choices = np.flatnonzero(among).tolist()
    return rng.sample(choices, max(0, min(count, len(choices))))


def _columns(attacks: Pairs) -> Ints:
    return np.array(attacks, np.int32).reshape(-1, 2).T
