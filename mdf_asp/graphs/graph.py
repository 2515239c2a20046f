"""An attack graph in arrays. Arguments and attacks may be uncertain *parts*, which have numbers."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from mdf_asp.core.arrays import Ints, Mask, distinct, mask_of, pair_keys, ranges, unpair

CERTAIN = -1


class Adjacency:
    """Each node's neighbours, in bulk through numpy or one by one through memory views."""

    def __init__(self, size: int, nodes: Ints, neighbours: Ints) -> None:
        """`nodes` is sorted."""
        self.items = np.ascontiguousarray(neighbours, np.int32)
        self.starts = np.zeros(size + 1, np.int32)
        np.cumsum(np.bincount(nodes, minlength=size), out=self.starts[1:])
        self.item_view, self.start_view = self.items.data, self.starts.data

    def __call__(self, node: int) -> memoryview:
        return self.item_view[self.start_view[node] : self.start_view[node + 1]]

    def degrees(self, nodes: Ints) -> Ints:
        return self.starts[nodes + 1] - self.starts[nodes]

    def gather(self, nodes: Ints) -> Ints:
        return self.items[ranges(self.starts[nodes], self.degrees(nodes))]


@dataclass(frozen=True, eq=False)
class Graph:
    """Attacks are distinct, sorted, and between present arguments."""

    present: Mask
    source: Ints
    target: Ints
    argument_part: Ints
    attack_part: Ints

    @classmethod
    def certain(cls, present: Mask, source: Ints, target: Ints) -> "Graph":
        keys = pair_keys(source, target)
        if not (keys[1:] > keys[:-1]).all():
            keys = distinct(keys)
        return cls(present, *unpair(keys), _certain(len(present)), _certain(len(keys)))

    def __reduce__(self) -> tuple[object, ...]:
        """Leaves out the caches, whose memory views cannot be pickled."""
        if not len(self.parts):
            return Graph.certain, (self.present, self.source, self.target)
        return Graph, (self.present, self.source, self.target, self.argument_part, self.attack_part)

    @property
    def size(self) -> int:
        return len(self.present)

    @cached_property
    def parts(self) -> Ints:
        columns = [c for c in (self.argument_part, self.attack_part) if c.strides != (0,)]
        return np.concatenate([np.empty(0, np.int32), *(c[c != CERTAIN] for c in columns)])

    @cached_property
    def targets(self) -> Adjacency:
        return Adjacency(self.size, self.source, self.target)

    @cached_property
    def attackers(self) -> Adjacency:
        return Adjacency(self.size, *unpair(np.sort(pair_keys(self.target, self.source))))

    @property
    def sure(self) -> "Graph":
        """Only the attacks that hit their target whenever it is there."""
        return self._sure if len(self.parts) else self

    @cached_property
    def _sure(self) -> "Graph":
        # An uncertain argument that attacks itself is there whenever its target is.
        there = (self.argument_part[self.source] == CERTAIN) | (self.source == self.target)
        return self.only(self.present, there & (self.attack_part == CERTAIN))

    def attacked_by(self, members: Mask) -> Mask:
        hit = np.zeros(self.size, bool)
        hit[self.target[members[self.source]]] = True
        return hit

    def attacking(self, members: Mask) -> Mask:
        return mask_of(self.size, self.source[members[self.target]])

    def find(self, source: Ints, target: Ints) -> Ints:
        """Where these attacks stand, or -1."""
        keys, wanted = self._keys, pair_keys(source, target)
        places = np.searchsorted(keys[:-1], wanted)
        return np.where(keys[places] == wanted, places, -1)

    @cached_property
    def _keys(self) -> Ints:
        return np.append(pair_keys(self.source, self.target), -1)

    def only(self, arguments: Mask, attacks: Mask | bool = True) -> "Graph":
        present = self.present & arguments
        keep = present[self.source] & present[self.target] & attacks
        parts = np.where(present, self.argument_part, CERTAIN), self.attack_part[keep]
        return Graph(present, self.source[keep], self.target[keep], *parts)

    def fix(self, cube: Mapping[int, bool]) -> "Graph":
        """Decides some parts."""
        value = np.full(max(self.parts.max(initial=0), *cube, 0) + 2, -1, np.int8)
        value[list(cube)] = list(cube.values())
        argument, attack = value[self.argument_part], value[self.attack_part]
        parts = (
            np.where(argument < 0, self.argument_part, CERTAIN),
            np.where(attack < 0, self.attack_part, CERTAIN),
        )
        return Graph(self.present, self.source, self.target, *parts).only(
            argument != 0, attack != 0
        )

    def patched(self, added: Ints, removed: Ints) -> "Graph":
        """Takes pair keys. An added attack is certain, wherever both its ends are."""
        if not (len(added) or len(removed)):
            return self
        source, target = unpair(added)
        added = added[self.present[source] & self.present[target]]
        kept = ~np.isin(self._keys[:-1], np.append(added, removed))
        keys = np.append(self._keys[:-1][kept], added)
        part, order = np.append(self.attack_part[kept], _certain(len(added))), np.argsort(keys)
        return Graph(self.present, *unpair(keys[order]), self.argument_part, part[order])

    def completion(self, included: set[int]) -> "Graph":
        return self.fix({part: part in included for part in self.parts.tolist()})

    def renumbered(self, place: Ints | None, size: int) -> "Graph":
        """Argument a becomes place[a], among `size` arguments. None keeps the numbers."""
        if place is None and size == self.size:
            return self
        place = np.arange(self.size, dtype=np.int32) if place is None else place
        old = np.flatnonzero(self.present)
        present, argument_part = np.zeros(size, bool), np.full(size, CERTAIN, np.int32)
        present[place[old]] = True
        source, target = place[self.source], place[self.target]
        if not len(self.parts):
            return Graph.certain(present, source, target)
        argument_part[place[old]] = self.argument_part[old]
        order = np.argsort(pair_keys(source, target))
        return Graph(present, source[order], target[order], argument_part, self.attack_part[order])


def _certain(count: int) -> Ints:
    """Takes no memory."""
    return np.broadcast_to(np.int32(CERTAIN), count)
