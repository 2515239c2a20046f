"""The grounded labelling of one graph under many removals at once, with one bit for each."""

import numpy as np

from mdf_asp.core.arrays import Ints, Mask
from mdf_asp.graphs.graph import Graph

Bits = Ints  # 64-bit words: a row for each argument, and a bit for each member of the batch


def to_bits(members: Mask) -> Bits:
    """Takes a row for each member of the batch."""
    padded = np.zeros((members.shape[1], -(-len(members) // 64) * 64), bool)
    padded[:, : len(members)] = members.T
    return np.packbits(padded, axis=1).view(np.uint64)


def from_bits(bits: Bits, count: int) -> Mask:
    """Has the batch along its last axis."""
    return np.unpackbits(bits.view(np.uint8), axis=-1, count=count).view(bool)


class BatchGraph:
    """Stores first every argument's first attacker, then every argument's second, and so on. Each
    such *layer* is then one numpy call, however many arguments there are."""

    def __init__(self, graph: Graph) -> None:
        self.graph, attackers = graph, graph.attackers
        degrees = attackers.degrees(np.arange(graph.size))
        order = np.argsort(-degrees, kind="stable")
        self._place, starts = np.argsort(order), attackers.starts[order]
        widths = np.searchsorted(-degrees[order], -np.arange(degrees.max(initial=0)))
        self._layers = [attackers.items[starts[:width] + n] for n, width in enumerate(widths)]

    def over_attackers(self, combine: np.ufunc, values: Ints) -> Ints:
        """For each argument, combines the rows of its attackers."""
        total = np.zeros_like(values)
        for layer in self._layers:
            part = total[: len(layer)]
            combine(part, values.take(layer, axis=0), out=part)
        return total.take(self._place, axis=0)

    def label(self, removed: Bits) -> tuple[Bits, Bits]:
        """The accepted arguments, and the *fallen* ones, which are rejected or not there."""
        absent = np.where(self.graph.present[:, None], removed, ~np.uint64(0))
        fallen = absent
        while True:
            accepted = ~(self.over_attackers(np.bitwise_or, ~fallen) | absent)
            before, fallen = fallen, self.over_attackers(np.bitwise_or, accepted) | absent
            if np.array_equal(before, fallen):
                return accepted, fallen
