"""The grounded labelling, in time linear in both the size and the depth of a graph."""

from typing import NamedTuple
from weakref import WeakKeyDictionary

import numpy as np

from mdf_asp.core.arrays import Ints, Mask, distinct
from mdf_asp.graphs.graph import Adjacency, Graph

# Below this many arguments in a layer, plain Python beats the fixed cost of numpy calls.
_WIDE = 64


class Labelling(NamedTuple):
    """`rank` is 0 unless accepted, and grows along a defence. Absent arguments are `out`."""

    rank: Ints
    out: Mask
    present: Mask

    @property
    def accepted(self) -> Mask:
        return self.rank > 0


_latest: WeakKeyDictionary[Graph, tuple[bytes | None, Labelling]] = WeakKeyDictionary()


def grounded(graph: Graph, among: Mask | None = None) -> Labelling:
    """Of the graph restricted to `among`. If it has parts: what holds in every completion (for
    an uncertain argument, in every one that has it)."""
    # A check and the refinement after it ask for the same labelling.
    key = None if among is None else np.packbits(among).tobytes()
    if graph not in _latest or _latest[graph][0] != key:
        _latest[graph] = key, _label(graph, graph.sure, among)
    return _latest[graph][1]


def optimistic(graph: Graph, among: Mask | None = None) -> Labelling:
    """Gives every doubt the benefit: an argument that is not accepted here is accepted in no
    completion, and one that is not out here is out in none."""
    return _label(graph.sure, graph, among)


def ancestors(graph: Graph, roots: Mask) -> Ints:
    """A rank for each argument with a path to a root, which grows with the path; 0 for others."""
    everyone = np.arange(graph.size)
    itself = Adjacency(graph.size, everyone, everyone)
    return _spread((~roots).astype(np.int32), roots.copy(), graph.attackers, itself)


def after_cycles(graph: Graph) -> Mask:
    """The arguments that lie on a cycle, or that one leads to."""
    return _unpeeled(graph.target, graph.targets, graph.size)


def before_cycles(graph: Graph) -> Mask:
    """The arguments that lie on a cycle, or that lead to one."""
    return _unpeeled(graph.source, graph.attackers, graph.size)


def _unpeeled(ends: Ints, onwards: Adjacency, size: int) -> Mask:
    """What remains once every node that no remaining edge ends at has been taken away."""
    everyone, pending = np.arange(size), np.bincount(ends, minlength=size).astype(np.int32)
    return _spread(pending, np.zeros(size, bool), Adjacency(size, everyone, everyone), onwards) == 0


def _label(blocking: Graph, killing: Graph, among: Mask | None) -> Labelling:
    present = blocking.present if among is None else blocking.present & among
    threatened = blocking.target if among is None else blocking.target[present[blocking.source]]
    pending = np.bincount(threatened, minlength=blocking.size).astype(np.int32) + ~present
    out = ~present
    return Labelling(_spread(pending, out, killing.targets, blocking.targets), out, present)


def _spread(pending: Ints, out: Mask, kills: Adjacency, blocks: Adjacency) -> Ints:
    """Ranks each node once none of its attackers is pending. The nodes that it kills are then out,
    and are no longer pending for the nodes that they block."""
    rank = np.zeros(len(pending), np.int32)
    layer, step = np.flatnonzero(pending == 0), 1
    while len(layer):
        if len(layer) < _WIDE:
            layer, step = _trickle(layer.tolist(), step, rank, pending, out, kills, blocks)
            continue
        rank[layer], step = step, step + 1
        hit = kills.gather(layer)
        hit = distinct(hit[~out[hit]])
        out[hit] = True
        freed = blocks.gather(hit)
        np.subtract.at(pending, freed, np.int32(1))
        layer = distinct(freed[pending[freed] == 0])
    return rank


def _trickle(
    layer: list[int],
    step: int,
    rank_array: Ints,
    pending_array: Ints,
    out_array: Mask,
    kills: Adjacency,
    blocks: Adjacency,
) -> tuple[Ints, int]:
    """The same steps, one node at a time, for as long as the layers are narrow."""
    rank, pending, out = rank_array.data, pending_array.data, out_array.data
    killed, kill_start = kills.item_view, kills.start_view
    blocked, block_start = blocks.item_view, blocks.start_view
    while 0 < len(layer) < _WIDE:
        following = []
        for a in layer:
            rank[a] = step
            for b in killed[kill_start[a] : kill_start[a + 1]]:
                if not out[b]:
                    out[b] = True
                    for c in blocked[block_start[b] : block_start[b + 1]]:
                        pending[c] = left = pending[c] - 1
                        if not left:
                            following.append(c)
        layer, step = following, step + 1
    return np.array(layer, np.int32), step
