"""The grounded label of the default case, without building the stakeholder's framework.

With priorities, a framework has about as many attacks as there are pairs of cases. But one accepted
attacker is enough to reject a node, and the same few accepted nodes reject most of the others.
"""

from mdf_asp.core.arrays import Mask
from mdf_asp.core.evidence import Label
from mdf_asp.models.casebase.order import Priorities


def default_label(model: Priorities, x: Mask) -> Label:
    return _Labeller(model, model.present(x)).label(model.default)


class _Labeller:
    """Threats never form a cycle, so a node's label follows from those of the nodes above it."""

    def __init__(self, model: Priorities, present: Mask) -> None:
        self.model, self.order, self.present = model, model.order, present
        self.there = self.order.bits(present)
        self.accepted = self.rejected = 0
        self._by_threats: dict[int, Label] = {}

    def label(self, node: int) -> Label:
        """Twins attack each other, so neither is accepted unless a threat rejects the other."""
        label = self._without_twins(node)
        twins = (twin for twin in self.model.twins(node) if self.present[twin])
        if label == "accepted" and any(self._without_twins(twin) != "rejected" for twin in twins):
            label = "undecided"
        if label == "accepted":
            self.accepted |= self.order.bit(node)
        elif label == "rejected":
            self.rejected |= self.order.bit(node)
        return label

    def _without_twins(self, node: int) -> Label:
        if node not in self._by_threats:
            self._by_threats[node] = self._judge(self.model.threats(node) & self.there)
        return self._by_threats[node]

    def _judge(self, threats: int) -> Label:
        label: Label = "accepted"
        known = threats & self.accepted
        for some in known, threats ^ known:
            for node in self.order.most_concise(some ^ some & self.rejected):
                # A threat is an attack only if no more concise one is there.
                if self.order.beneath(node) & threats == self.order.bit(node):
                    if (attacker := self.label(node)) == "accepted":
                        return "rejected"
                    label = "undecided" if attacker == "undecided" else label
        return label
