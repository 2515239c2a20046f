"""Why a stakeholder gives a verdict, in terms of cases, features and priorities."""

from collections.abc import Iterable, Iterator, Sequence

import numpy as np

from mdf_asp.core.arrays import Mask, mask_of
from mdf_asp.core.evidence import Evidence, contrasted
from mdf_asp.graphs.contrast import Contrast, View
from mdf_asp.graphs.labelling import grounded
from mdf_asp.models.casebase.order import Priorities

_MOST_IDS = 3  # in the name of a node


class CaseExplainer:
    """One stakeholder's framework. Of equal cases, which make one node, it names those `held`."""

    def __init__(self, model: Priorities, held: Mask) -> None:
        self.model, self.order, self.held = model, model.order, held

    def evidence(self, name: str, inputs: Sequence[Mask]) -> Evidence:
        """`inputs` are x, and perhaps x'."""
        model, views = self.model, [self._view(self.model.present(x)) for x in inputs]
        accounts = [list(self._account(view)) for view in views]
        verdicts = [model.verdict(view.label(model.default)) for view in views]
        extensions = {
            when: [
                id for node in np.flatnonzero(view.accepted).tolist() for id in self._ids(node, x)
            ]
            for when, view, x in zip(("before", "after"), views, inputs)
        }
        if len(views) == 1:
            return Evidence(name, verdicts[0], None, accounts[0], extensions=extensions)
        contrast, start = Contrast(views, [model.default], self._name), views[0].given
        chains = contrast.chains(lambda edit: self._view(start ^ mask_of(len(start), edit.ends)))
        lines, scene = contrasted(accounts, chains), contrast.scene()
        changed = inputs[0] != inputs[1]
        # A node may stand for many cases, each of which is a change.
        shown = (edit.node for edit in contrast.edits if self._name(edit.node) in scene.changes)
        hidden = int(changed.sum()) - sum(len(self._ids(node, changed)) for node in shown)
        scene = scene._replace(hidden_changes=hidden)
        return Evidence(name, verdicts[0], verdicts[1], lines, [], extensions, None, scene)

    def _view(self, present: Mask) -> View:
        graph = self.model.framework(present, np.flatnonzero(present).tolist())
        labels, caption = grounded(graph), "the grounded extension"
        return View(graph, graph, present, present, labels.accepted, labels.out, caption)

    def _account(self, view: View) -> Iterator[str]:
        """The attacks that decide the default case."""
        default, name = self.model.default, self._name
        if (label := view.label(default)) != "accepted":
            for attacker in view.blamed(default):
                cause = f"{name(attacker)} is {view.label(attacker)} and attacks it"
                yield f"the default is {label}, as {cause}: {self._attack(attacker, default)}"
        elif not len(view.graph.attackers(default)):
            yield "the default is accepted, as no case attacks it"
        else:
            for attacker in view.graph.attackers(default):
                answer = view.blamed(attacker)[0]
                reply = f"{name(answer)} defeats it: {self._attack(answer, attacker)}"
                yield f"{name(attacker)} attacks the default, but {reply}"

    def _attack(self, source: int, target: int) -> str:
        """The features, and the priority, by which one node attacks another."""
        order, tiers = self.order, self.model.tiers
        more, fewer = order.key[source][0], order.key[target][0]

        def among(features: int, tier: Iterable[int]) -> str:
            return ", ".join(order.new[n] for n in tier if features >> n & 1)

        if more == fewer:
            return "they have the same features and opposite outcomes, so each attacks the other"
        rank = next(n for n, tier in enumerate(tiers) if among(more ^ fewer, tier))
        gain = among(more & ~fewer, tiers[rank])
        who = self._ids(source, self.held)[0]
        if target == self.model.default:
            return f"{who} has {among(more, range(len(order.new)))}"
        if len(tiers) == 1:
            return f"{who} has the same features, and also {gain}"
        place = f"priority {rank + 1}" if rank < len(tiers) - 1 else "no stated priority"
        text = f"only {who} has {gain} ({place})"
        if lost := among(fewer & ~more, range(len(order.new))):
            text += f", which outranks the other's {lost}"
        return text

    def _ids(self, node: int, held: Mask) -> list[str]:
        if node == self.model.default:
            return ["default"]
        return [self.order.cases[n].id for n in self.order.cases_of[node] if held[n]]

    def _name(self, node: int) -> str:
        ids, outcome = self._ids(node, self.held), self.order.outcomes[self.order.key[node][1]]
        if len(ids) > _MOST_IDS:
            return f"case {ids[0]} and {len(ids) - 1:,} like it ({outcome})"
        return f"{' = '.join(ids)} ({outcome})"
