"""A graph before and after a change: the chains along which labels turned, and a small picture."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from itertools import chain
from typing import NamedTuple

import numpy as np

from mdf_asp.core.arrays import Mask, mask_of
from mdf_asp.core.evidence import Label, Pair, Picture, Scene
from mdf_asp.graphs.graph import CERTAIN, Graph

_MOST_NODES = 22
_MOST_CHANGES = 12  # nodes, so that there is room for what they lead to
_MOST_ATTACKS = 40

Namer = Callable[[int], str]


class View(NamedTuple):
    """An ordinary graph under one input. `drawn` is the same, or a framework that it completes.

    If `rejected` is None, then `accepted` is some set that is not an extension.
    """

    drawn: Graph
    graph: Graph
    given: Mask
    present: Mask
    accepted: Mask
    rejected: Mask | None
    caption: str

    def label(self, node: int) -> Label:
        if not self.present[node]:
            return "absent"
        if self.rejected is None:
            return "chosen" if self.accepted[node] else "left out"
        if self.accepted[node]:
            return "accepted"
        return "rejected" if self.rejected[node] else "undecided"

    def blamed(self, node: int) -> list[int]:
        """The attackers that keep this node from being accepted, or that clash with it."""
        label = self.label(node)
        cause = {"rejected": "accepted", "left out": "chosen"}.get(label, label)
        return [a for a in self.graph.attackers(node) if self.label(a) == cause != "absent"]


class Edit(NamedTuple):
    """One part of a change: a node, or with a `source` an attack on it."""

    is_added: bool
    node: int
    source: int | None = None

    @property
    def ends(self) -> list[int]:
        return [self.node] if self.source is None else [self.node, self.source]


class Contrast:
    """Two views, and the paths along which labels changed on the way to the `focus`."""

    def __init__(
        self,
        views: Sequence[View],
        focus: list[int],
        name: Namer,
        attack_edits: Sequence[Edit] = (),
    ) -> None:
        self.before, self.after = before, after = views
        self.focus, self.name = focus, name
        changed = np.flatnonzero(before.given != after.given).tolist()
        self.edits = [*(Edit(bool(after.given[node]), node) for node in changed), *attack_edits]
        self.towards: dict[int, int | None] = dict.fromkeys(focus)
        queue = list(focus)
        for node in queue:
            if before.present[node] != after.present[node] or not self._differs(node):
                continue
            for attacker in sorted({*before.graph.attackers(node), *after.graph.attackers(node)}):
                if attacker not in self.towards and self._differs(attacker):
                    self.towards[attacker] = node
                    queue.append(attacker)
        place = {node: number for number, node in enumerate(queue)}
        causes = (edit for edit in self.edits if edit.node in place and self._has_effect(edit))
        self.causes = sorted(causes, key=lambda edit: place[edit.node])

    def chains(self, view_with: Callable[[Edit], View]) -> list[str]:
        """`view_with` labels the graph after one edit, to see whether it does the same alone."""
        lines, joint = [], defaultdict[tuple[str, str], list[str]](list)
        for cause in self.causes:
            verb, path = "add" if cause.is_added else "remove", self._path(cause.node)
            what, alone = "->".join(map(self.name, reversed(cause.ends))), view_with(cause)
            links = path[1:] if cause.source is None else path
            turns = "".join(f" => {self.name(node)} {self.after.label(node)}" for node in links)
            if all(alone.label(node) == self.after.label(node) for node in path):
                lines.append(f"{verb} {what}{turns}")
            else:
                joint[verb, turns].append(what)
        for (verb, turns), parts in joint.items():
            how = " together" if len(parts) == len(self.edits) else ", with the rest of the change"
            lines.append(f"{verb} {', '.join(parts)}{how}{turns}")
        if freed := [self.name(edit.node) for edit in self.edits if self._is_freed(edit)]:
            lines.append(f"remove {', '.join(freed)} too, whose accepted attackers go or fall")
        return [f"change: {line}" for line in lines]

    def scene(self) -> Scene:
        nodes, name = self._shown(), self.name
        among, views = mask_of(self.before.drawn.size, nodes), (self.before, self.after)
        shown = [edit for edit in self.edits if among[edit.ends].all()]
        graphs = [view.drawn.only(among) for view in views]
        pairs = {pair for g in graphs for pair in zip(g.source.tolist(), g.target.tolist())}
        edited = {(edit.source, edit.node) for edit in shown}
        ranked = sorted(pairs, key=lambda pair: (pair not in edited, self._idleness(*pair), pair))
        kept = set(ranked[:_MOST_ATTACKS])
        changes: dict[str | Pair, str] = {
            name(node) if source is None else (name(source), name(node)): "+" if is_added else "-"
            for is_added, node, source in shown
            if source is None or (source, node) in kept
        }
        first, second = (self._picture(*both, nodes, kept) for both in zip(views, graphs))
        others = (self.before.drawn.present | self.after.drawn.present) & ~among
        hidden = len(self.edits) - len(changes), int(others.sum()), len(pairs) - len(kept)
        return Scene((first, second), changes, *hidden)

    def _shown(self) -> list[int]:
        """The changes, the chains from them, and then the attackers that explain a label."""
        edits = dict.fromkeys([*self.causes, *self.edits])
        changed = list(dict.fromkeys(node for edit in edits for node in edit.ends))
        chains = (node for cause in self.causes for node in reversed(self._path(cause.node)))
        wanted = chain(self.focus[:1], changed[:_MOST_CHANGES], chains)
        nodes = list(dict.fromkeys(wanted))[:_MOST_NODES]
        for node in nodes:
            for view in self.before, self.after:
                blamed = view.blamed(node)
                if blamed and len(nodes) < _MOST_NODES and not set(blamed) & set(nodes):
                    nodes.append(blamed[0])
        nodes = list(dict.fromkeys(nodes + changed))[:_MOST_NODES]
        everything = self.before.drawn.present | self.after.drawn.present
        is_small = np.count_nonzero(everything | mask_of(len(everything), nodes)) <= _MOST_NODES
        return list(dict.fromkeys(nodes + np.flatnonzero(everything & is_small).tolist()))

    def _idleness(self, source: int, target: int) -> int:
        """Orders the attacks from those that a reader most needs."""
        views = self.before, self.after
        if self.towards.get(source) == target:
            return 0
        if any(view.blamed(target)[:1] == [source] for view in views):
            return 1
        return 2 if any(view.accepted[source] for view in views) else 3

    def _picture(
        self, view: View, graph: Graph, nodes: list[int], kept: set[tuple[int, int]]
    ) -> Picture:
        name, is_lacked = self.name, view.graph.find(graph.source, graph.target) < 0
        columns = graph.source, graph.target, graph.attack_part != CERTAIN, is_lacked
        rows = [row for row in zip(*(column.tolist() for column in columns)) if row[:2] in kept]
        return Picture(
            {name(node): view.label(node) for node in nodes},
            {(name(a), name(b)): is_uncertain for a, b, is_uncertain, _ in rows},
            frozenset(name(node) for node in nodes if graph.argument_part[node] != CERTAIN),
            view.caption,
            frozenset((name(a), name(b)) for a, b, _, lacked in rows if lacked),
        )

    def _has_effect(self, edit: Edit) -> bool:
        """A rejected argument does nothing by coming or going, and nor does an attack from one."""
        view, actor = self.after if edit.is_added else self.before, edit.ends[-1]
        had, has = (actor in v.graph.attackers(edit.node) for v in (self.before, self.after))
        is_live = view.label(actor) not in ("rejected", "absent")
        return (edit.source is None or had != has) and is_live and self._differs(edit.node)

    def _is_freed(self, edit: Edit) -> bool:
        """It was rejected and goes, and none of its attackers is accepted afterwards."""
        if edit.source is not None or edit.is_added or self.before.label(edit.node) != "rejected":
            return False
        return not self.after.accepted[list(self.before.graph.attackers(edit.node))].any()

    def _differs(self, node: int) -> bool:
        return self.before.label(node) != self.after.label(node)

    def _path(self, start: int) -> list[int]:
        path = [start]
        while (following := self.towards[path[-1]]) is not None:
            path.append(following)
        return path
