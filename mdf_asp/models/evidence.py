"""The small graph behind `--why` and `draw`, for any model that is an attack graph."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

import numpy as np

from mdf_asp.answer import Evidence, Label, Output, Picture
from mdf_asp.arrays import Mask, mask_of
from mdf_asp.models.graph import CERTAIN, Graph

_MOST_NODES = 18
_MOST_CHAINS = 3
_MOST_LINKS = 7

Namer = Callable[[int], str]


class View(NamedTuple):
    """A graph under one input."""

    graph: Graph
    given: Mask
    present: Mask
    accepted: Mask
    rejected: Mask

    def label(self, node: int) -> Label:
        if not self.present[node]:
            return "absent"
        if self.accepted[node]:
            return "accepted"
        return "rejected" if self.rejected[node] else "undecided"


class Contrast:
    """Two views, and the paths along which labels changed on the way to the `focus`."""

    def __init__(self, before: View, after: View, focus: list[int], name: Namer) -> None:
        self.before, self.after, self.focus, self.name = before, after, focus, name
        self.towards: dict[int, int | None] = dict.fromkeys(focus)
        queue = list(focus)
        for node in queue:
            if before.present[node] != after.present[node]:
                continue
            for attacker in self._attackers(node):
                if attacker not in self.towards and self._differs(attacker):
                    self.towards[attacker] = node
                    queue.append(attacker)
        self.causes = [n for n in queue if before.present[n] != after.present[n]]

    def chains(self) -> list[str]:
        lines = []
        for cause in self.causes[:_MOST_CHAINS]:
            verb = "add" if self.after.present[cause] else "remove"
            links = [f"{self.name(n)} {self.after.label(n)}" for n in self._path(cause)][1:]
            if len(links) > _MOST_LINKS:
                links[3:-3] = [f"({len(links) - 6:,} more steps)"]
            lines.append(" -> ".join([f"{verb} {self.name(cause)}", *links]))
        if len(self.causes) > _MOST_CHAINS:
            lines.append(f"and {len(self.causes) - _MOST_CHAINS:,} more chains")
        return lines

    def evidence(self, model: str, verdicts: tuple[Output, Output], lines: list[str]) -> Evidence:
        nodes = self._shown()
        pictures = self._picture(self.before, nodes), self._picture(self.after, nodes)
        changed = (node for node in nodes if self.before.given[node] != self.after.given[node])
        changes = {self.name(node): "+" if self.after.given[node] else "-" for node in changed}
        return Evidence(model, *verdicts, lines, pictures, changes)

    def _shown(self) -> list[int]:
        """The focus, the chains, and then their neighbours, as far as there is room."""
        shown = dict.fromkeys(self.focus[: _MOST_NODES // 3])
        for cause in self.causes[:_MOST_NODES]:
            shown.update(dict.fromkeys(reversed(list(self._path(cause)))))
        nodes = list(shown)[:_MOST_NODES]
        for node in nodes:
            fresh = [a for a in self._attackers(node) if a not in nodes]
            nodes += fresh[: _MOST_NODES - len(nodes)]
        everything = self.before.graph.present | self.after.graph.present
        if everything.sum() <= _MOST_NODES:
            nodes += [n for n in np.flatnonzero(everything).tolist() if n not in nodes]
        return nodes

    def _picture(self, view: View, nodes: list[int]) -> Picture:
        name, graph = self.name, view.graph.only(mask_of(view.graph.size, nodes))
        attacks = zip(graph.source.tolist(), graph.target.tolist(), graph.attack_part.tolist())
        return Picture(
            {name(node): view.label(node) for node in nodes},
            {(name(a), name(b)): part != CERTAIN for a, b, part in attacks},
            frozenset(name(node) for node in nodes if graph.argument_part[node] != CERTAIN),
            int(view.graph.present.sum() - graph.present.sum()),
        )

    def _attackers(self, node: int) -> list[int]:
        return sorted({*self.before.graph.attackers(node), *self.after.graph.attackers(node)})

    def _differs(self, node: int) -> bool:
        return self.before.label(node) != self.after.label(node)

    def _path(self, node: int | None) -> Iterator[int]:
        while node is not None:
            yield node
            node = self.towards[node]
