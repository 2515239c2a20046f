"""The attacks that one graph may have under a patch, each with the choice that decides it."""

from typing import NamedTuple

import numpy as np

from mdf_asp.changes.attacks.space import AttackSpace
from mdf_asp.core.arrays import Ints, Mask, pair_keys
from mdf_asp.graphs.graph import CERTAIN
from mdf_asp.models.frameworks.query import Trial

ALWAYS = -1  # the choice of an attack that stays


class Links(NamedTuple):
    """The graph has an attack where x' holds its choice, and its part is included."""

    source: Ints
    target: Ints
    choice: Ints
    part: Ints

    def only(self, kept: Mask) -> "Links":
        return Links(*(column[kept] for column in self))


def links_of(trial: Trial, space: AttackSpace) -> Links:
    """Between the arguments that are there, and without the stand-ins."""
    graph, (source, target) = trial.graph, space.ends
    own = space.choices(pair_keys(graph.source, graph.target), removing=True)
    # Adding an attack matters unless the graph has it for certain.
    is_sure = np.append(graph.attack_part == CERTAIN, False)[graph.find(source, target)]
    added = np.flatnonzero(~space.x & space.free & ~space.stand_in & ~is_sure)
    choice = np.append(own, added)
    part = np.append(graph.attack_part, np.full(len(added), CERTAIN))
    there = trial.there
    links = Links(source[choice], target[choice], choice, part)
    return links.only(there[links.source] & there[links.target])
