"""Which cases threaten and attack which. Sets of cases are Python integers, one bit each."""

from collections.abc import Iterator, Sequence
from functools import cache

import numpy as np

from mdf_asp.arrays import Mask
from mdf_asp.models.casebase.cases import Case
from mdf_asp.models.graph import Graph


class Order:
    """The relevant cases, equal ones merged, ordered by inclusion of features.

    A *node* is numbered as its first case. Two more, past the cases, are the default case with
    each outcome. Bits run from the fewest features to the most, so the lowest bit of a set is
    one of its most concise members.
    """

    def __init__(self, cases: list[Case], outcomes: tuple[str, str], new: list[str]) -> None:
        self.cases, self.outcomes, self.new = cases, outcomes, new
        self.size = len(cases) + 2
        feature_bit = {feature: 1 << n for n, feature in enumerate(new)}
        nodes: dict[tuple[int, int], int] = {}
        self.node_of = np.full(len(cases), -1)  # -1: irrelevant
        for number, case in enumerate(cases):
            if all(feature in feature_bit for feature in case.features):
                features = sum({feature_bit[feature] for feature in case.features})
                key = features, outcomes.index(case.outcome)
                self.node_of[number] = nodes.setdefault(key, number)
        self.node_with = nodes
        self.key = {node: key for key, node in nodes.items()}
        self.nodes = sorted(self.key, key=lambda node: self.key[node][0].bit_count())
        self.bit = {node: 1 << n for n, node in enumerate(self.nodes)}
        keys = [self.key[node] for node in self.nodes]
        self.having = [_bits([features >> n & 1 for features, _ in keys]) for n in range(len(new))]
        self.on_side = [_bits([side == wanted for _, side in keys]) for wanted in (0, 1)]
        self.above, self.beneath = cache(self._above), cache(self._beneath)
        self.just_below = cache(lambda node: list(self._just_below(node)))
        self.key |= {len(cases) + side: (0, side) for side in (0, 1)}

    def compare(self, node: int, features: Sequence[int], among: int) -> tuple[int, int]:
        """Those `among` that have at least, and at most, the node's share of these features."""
        own, more, fewer = self.key[node][0], among, among
        for feature in features:
            if own >> feature & 1:
                more &= self.having[feature]
            else:
                fewer &= ~self.having[feature]
        return more, fewer

    def _above(self, node: int) -> int:
        """The node, and those with its outcome and more features."""
        return self.compare(node, range(len(self.new)), self.on_side[self.key[node][1]])[0]

    def _beneath(self, node: int) -> int:
        return self.compare(node, range(len(self.new)), self.on_side[self.key[node][1]])[1]

    def members(self, bits: int) -> Iterator[int]:
        while bits:
            place = bits.bit_length() - 1
            bits ^= 1 << place
            yield self.nodes[place]

    def most_concise(self, bits: int) -> Iterator[int]:
        while bits:
            node = self.nodes[(bits & -bits).bit_length() - 1]
            bits &= ~self.above(node)
            yield node

    def _just_below(self, node: int) -> Iterator[int]:
        bits = self.beneath(node) ^ self.bit[node]
        while bits:
            lower = self.nodes[bits.bit_length() - 1]
            bits &= ~self.beneath(lower)
            yield lower

    def present(self, x: Mask) -> Mask:
        present = np.zeros(self.size, bool)
        present[self.node_of[x & (self.node_of >= 0)]] = True
        return present


class Priorities:
    """One stakeholder's view of an order. `side` is the default outcome."""

    def __init__(self, order: Order, tiers: list[list[str]], side: int) -> None:
        self.order, self.side, self.default = order, side, len(order.cases) + side
        number = {feature: n for n, feature in enumerate(order.new)}
        self.tiers = [[number.pop(f) for f in tier if f in number] for tier in tiers]
        self.tiers.append(list(number.values()))
        self.threats = cache(self._threats)
        self._latest: tuple[Mask, Graph] | None = None

    def _threats(self, node: int) -> int:
        order = self.order
        threats, level = 0, order.on_side[1 - order.key[node][1]]
        for tier in self.tiers:
            more, fewer = order.compare(node, tier, level)
            threats |= more & ~fewer
            level = more & fewer
        return threats

    def twins(self, node: int) -> list[int]:
        """The nodes with the same features and the other outcome."""
        features, side = self.order.key[node]
        twin = self.order.node_with.get((features, 1 - side))
        ties_default = features == 0 and side != self.side
        return ([] if twin is None else [twin]) + [self.default] * ties_default

    def possible_attackers(self, node: int) -> list[int]:
        return [*self.order.members(self.threats(node)), *self.twins(node)]

    def framework(self, x: Mask) -> Graph:
        """The attacks among the cases in x that have a path to the default case."""
        present = self.order.present(x)
        present[self.default] = True
        # A check, the refinement after it and the report all ask for the same framework.
        if self._latest is None or not np.array_equal(self._latest[0], present):
            self._latest = present, self._framework(present, [self.default])
        return self._latest[1]

    def whole_framework(self, x: Mask) -> Graph:
        present = self.framework(x).present
        return self._framework(present, np.flatnonzero(present).tolist())

    def _framework(self, present: Mask, queue: list[int]) -> Graph:
        order = self.order
        there = _bits(present[order.nodes])
        seen, sources, counts = set(queue), list[int](), []
        for node in queue:
            attackers = list(order.most_concise(self.threats(node) & there))
            attackers += [twin for twin in self.twins(node) if present[twin]]
            sources += attackers
            counts.append(len(attackers))
            queue += [a for a in attackers if a not in seen]
            seen.update(attackers)
        return Graph.certain(present, np.array(sources, np.int32), np.repeat(queue, counts))


def _bits(flags: Sequence[int] | Mask) -> int:
    return int.from_bytes(np.packbits(np.array(flags, bool), bitorder="little").tobytes(), "little")
