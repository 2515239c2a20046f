"""The small graph behind `--why` and `draw`, for any model that is an attack graph."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

import numpy as np

from mdf_asp.core.arrays import Mask, mask_of
from mdf_asp.core.counterfactual import Evidence, Label, Output, Picture
from mdf_asp.core.errors import listing
from mdf_asp.graphs.graph import CERTAIN, Graph

_MOST_NODES = 18
_MOST_CHAINS = 3
_MOST_LINKS = 7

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

    def chains(self, view_of: Callable[[Mask], View]) -> list[str]:
        """`view_of` labels the graph under another input, to see what one change does alone."""
        lines, changed = [], self.before.given != self.after.given
        for cause in self.causes[:_MOST_CHAINS]:
            start = f"{'add' if self.after.present[cause] else 'remove'} {self.name(cause)}"
            path, itself = list(self._path(cause)), mask_of(len(changed), [cause])
            alone = view_of(self.before.given ^ itself)
            if any(alone.label(node) != self.after.label(node) for node in path):
                others = map(self.name, np.flatnonzero(changed & ~itself).tolist())
                start += f", together with the change to {listing(others, 4)}"
            links = [f"{self.name(node)} {self.after.label(node)}" for node in path[1:]]
            if len(links) > _MOST_LINKS:
                links[3:-3] = [f"({len(links) - 6:,} more steps)"]
            lines.append(" -> ".join([start, *links]))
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
        everything = self.before.drawn.present | self.after.drawn.present
        if everything.sum() <= _MOST_NODES:
            nodes += [n for n in np.flatnonzero(everything).tolist() if n not in nodes]
        return nodes

    def _picture(self, view: View, nodes: list[int]) -> Picture:
        name, graph = self.name, view.drawn.only(mask_of(view.drawn.size, nodes))
        lacked = view.graph.find(graph.source, graph.target) < 0
        attacks = zip(graph.source.tolist(), graph.target.tolist(), graph.attack_part.tolist())
        return Picture(
            {name(node): view.label(node) for node in nodes},
            {(name(a), name(b)): part != CERTAIN for a, b, part in attacks},
            frozenset(name(node) for node in nodes if graph.argument_part[node] != CERTAIN),
            int(view.drawn.present.sum() - graph.present.sum()),
            view.caption,
            frozenset(
                (name(a), name(b)) for a, b in zip(graph.source[lacked], graph.target[lacked])
            ),
        )

    def _attackers(self, node: int) -> list[int]:
        return sorted({*self.before.graph.attackers(node), *self.after.graph.attackers(node)})

    def _differs(self, node: int) -> bool:
        return self.before.label(node) != self.after.label(node)

    def _path(self, node: int | None) -> Iterator[int]:
        while node is not None:
            yield node
            node = self.towards[node]
