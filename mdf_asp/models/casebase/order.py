"""Which cases threaten and attack which. Sets of nodes are Python integers, one bit each."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import cache, lru_cache

import numpy as np

from mdf_asp.core.arrays import Ints, Mask, mask_of
from mdf_asp.core.evidence import Label
from mdf_asp.graphs.graph import Graph
from mdf_asp.models.casebase.cases import Case

_CACHE_BYTES = 2**26  # for each cached function, whose results take a bit per node


class Order:
    """The relevant cases, ordered by inclusion of features. Equal ones make one *node*.

    Nodes are numbered after the cases, from the fewest features to the most, so the lowest bit of
    a set is one of its most concise members. Two more nodes are the default case with each outcome.
    """

    def __init__(
        self, cases: list[Case], outcomes: tuple[str, str], new: list[str], first: int = 0
    ) -> None:
        """No node gets a number below `first`."""
        self.cases, self.outcomes, self.new = cases, outcomes, new
        self.first = max(first, len(cases))
        feature_bit = {feature: 1 << n for n, feature in enumerate(new)}
        alike: dict[tuple[int, int], list[int]] = defaultdict(list)
        for number, case in enumerate(cases):
            if feature_bit.keys() >= (features := set(case.features)):
                key = sum(map(feature_bit.__getitem__, features)), outcomes.index(case.outcome)
                alike[key].append(number)
        keys = sorted(alike, key=lambda key: key[0].bit_count())
        self.node_with = {key: node for node, key in enumerate(keys, self.first)}
        self.key = dict(enumerate([*keys, (0, 0), (0, 1)], self.first))  # features and side
        self.cases_of = {node: alike[key] for key, node in self.node_with.items()}
        self.size = self.first + len(self.key)
        self.node_of = np.full(len(cases), -1)  # -1: irrelevant
        for node, numbers in self.cases_of.items():
            for number in numbers:
                self.node_of[number] = node
        width = -(-len(new) // 8)
        packed = b"".join(features.to_bytes(width, "little") for features, _ in keys)
        table = np.frombuffer(packed, np.uint8).reshape(len(keys), width)
        self.having = list(map(_bits, np.unpackbits(table, 1, len(new), "little").T))
        self.on_side = [_bits([side == wanted for _, side in keys]) for wanted in (0, 1)]
        self._lacking = [sum(self.on_side) ^ having for having in self.having]
        self.cached = lru_cache(_CACHE_BYTES * 8 // len(self.key))
        self._comparable = self.cached(self._compare_all)
        self.just_below = cache(lambda node: list(self._just_below(node)))

    def bit(self, node: int) -> int:
        return 1 << node - self.first

    def compare(self, node: int, features: Iterable[int], among: int) -> tuple[int, int]:
        """Those `among` that have at least, and at most, the node's share of these features."""
        own, more, fewer = self.key[node][0], among, among
        for feature in features:
            if own >> feature & 1:
                more &= self.having[feature]
            else:
                fewer &= self._lacking[feature]
        return more, fewer

    def above(self, node: int) -> int:
        """The node, and those with its outcome and more features."""
        return self._comparable(node)[0]

    def beneath(self, node: int) -> int:
        return self._comparable(node)[1]

    def members(self, bits: int) -> Iterator[int]:
        while bits:
            place = bits.bit_length() - 1
            bits ^= 1 << place
            yield self.first + place

    def most_concise(self, bits: int) -> Iterator[int]:
        while bits:
            node = self.first + (bits & -bits).bit_length() - 1
            bits ^= bits & self.above(node)
            yield node

    def present(self, x: Mask) -> Mask:
        return mask_of(self.size, self.node_of[x & (self.node_of >= 0)])

    def bits(self, nodes: Mask) -> int:
        """Without the default cases."""
        return _bits(nodes[self.first : -2])

    def _compare_all(self, node: int) -> tuple[int, int]:
        return self.compare(node, range(len(self.new)), self.on_side[self.key[node][1]])

    def _just_below(self, node: int) -> Iterator[int]:
        bits = self.beneath(node) ^ self.bit(node)
        while bits:
            lower = self.first + bits.bit_length() - 1
            bits &= ~self.beneath(lower)
            yield lower


class Priorities:
    """One stakeholder's view of an order. `side` is the default outcome."""

    def __init__(self, order: Order, tiers: list[list[str]], side: int) -> None:
        self.order, self.side, self.default = order, side, order.size - 2 + side
        number = {feature: n for n, feature in enumerate(order.new)}
        self.tiers = [[number.pop(f) for f in tier if f in number] for tier in tiers]
        self.tiers.append(list(number.values()))
        self.threats = order.cached(self._threats)

    def _threats(self, node: int) -> int:
        order = self.order
        threats, level = 0, order.on_side[1 - order.key[node][1]]
        for tier in self.tiers:
            more, fewer = order.compare(node, tier, level)
            level = more & fewer
            threats |= more ^ level
        return threats

    def verdict(self, default_label: Label) -> str:
        return self.order.outcomes[self.side if default_label == "accepted" else 1 - self.side]

    def twins(self, node: int) -> list[int]:
        """The nodes with the same features and the other outcome."""
        features, side = self.order.key[node]
        twin = self.order.node_with.get((features, 1 - side))
        ties_default = features == 0 and side != self.side
        return ([] if twin is None else [twin]) + [self.default] * ties_default

    def possible_attackers(self, node: int) -> list[int]:
        return [*self.order.members(self.threats(node)), *self.twins(node)]

    def present(self, x: Mask) -> Mask:
        present = self.order.present(x)
        present[self.default] = True
        return present

    def framework(self, present: Mask, roots: Iterable[int] = ()) -> Graph:
        """The attacks among the present nodes that have a path to the default case or a root."""
        order, queue = self.order, list({self.default, *roots})
        there, seen, sources, counts = order.bits(present), set(queue), list[int](), []
        for node in queue:
            attackers = list(order.most_concise(self.threats(node) & there))
            attackers += [twin for twin in self.twins(node) if present[twin]]
            sources += attackers
            counts.append(len(attackers))
            queue += [a for a in attackers if a not in seen]
            seen.update(attackers)
        return Graph.certain(present, np.array(sources, np.int32), np.repeat(queue, counts))


def _bits(flags: Sequence[int] | Ints) -> int:
    return int.from_bytes(np.packbits(np.array(flags, bool), bitorder="little").tobytes(), "little")
