"""A specialist for making x' an extension of dense frameworks, which have few admissible sets.

It builds a set member by member. It picks the unanswered attacker that the fewest candidates
could answer, and tries each of those. Every member rules out many candidates, so the tree is
shallow, and a whole batch of its nodes takes one product of matrices.

It assumes that extensions are admissible. The models are folded into one graph that every CX
suits, and the referee checks each set that this graph admits.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from mdf_asp.changes.space import Space
from mdf_asp.core.arrays import Ints, Mask
from mdf_asp.core.cliques import cliques
from mdf_asp.graphs.graph import Graph
from mdf_asp.graphs.labelling import grounded
from mdf_asp.graphs.semantics.record import Semantics
from mdf_asp.models.specialist import Bounds, Specialist

_MOST_ARGUMENTS = 1_200
_LEAST_DENSITY = 0.04  # the share of all pairs that are attacks
_BATCH = 512
_MOST_WORK = 2 * 10**12  # nodes times squared arguments, at which it gives up


def enumeration(
    graphs: Sequence[Graph], semantics: Semantics, space: Space, spare: int
) -> list[Specialist]:
    """x' must be an extension of all the graphs but `spare`."""
    if not semantics.admissible or spare >= len(graphs):
        return []
    barred, forced = ~space.x & ~space.free, space.x & ~space.free
    if semantics.complete:
        labels = [grounded(graph) for graph in graphs]
        barred |= np.sum([own.out for own in labels], axis=0) > spare
        forced |= np.sum([own.accepted for own in labels], axis=0) > spare
    answered = np.any([graph.attacked_by(forced) for graph in graphs[: spare + 1]], axis=0)
    kept = ~(barred & answered)
    size, attacks = int(kept.sum()), int((kept[graphs[0].source] & kept[graphs[0].target]).sum())
    if (
        not 0 < size <= _MOST_ARGUMENTS
        or attacks < _LEAST_DENSITY * int((~barred & ~forced).sum()) ** 2
    ):
        return []

    def search(bounds: Bounds) -> bool:
        tree = _Tree(graphs, kept, semantics, space, spare)
        return bool((barred & forced).any()) or tree.search(forced[kept], barred[kept], bounds)

    return [Specialist(search, leads=True)]


class _Nodes(NamedTuple):
    """A row for each node of the tree."""

    members: Mask
    candidates: Mask  # what may still join
    owed: Mask  # what a further member must answer
    open: Mask  # what no member answers

    def take(self, chosen: Ints | slice) -> "_Nodes":
        return _Nodes(*(rows[chosen] for rows in self))


class _Tree:
    """Only the `kept` arguments are in its matrices. The others are out, and answered."""

    def __init__(
        self, graphs: Sequence[Graph], kept: Mask, semantics: Semantics, space: Space, spare: int
    ) -> None:
        self.space, self.kept, self.stable, size = space, kept, semantics.stable, int(kept.sum())
        place, attacks = np.cumsum(kept) - 1, np.zeros((size, size), np.int32)
        conflicts, presence = np.zeros_like(attacks), np.zeros(size, int)
        for number, graph in enumerate(graphs):
            inside, own = kept[graph.source] & kept[graph.target], np.zeros((size, size), bool)
            own[place[graph.source[inside]], place[graph.target[inside]]] = True
            attacks, conflicts = attacks + (own & (number <= spare)), conflicts + (own | own.T)
            presence += graph.present[kept]
        # What more than `spare` models have, some model that complies has. One of the first
        # `spare + 1` complies too, so every answer is among their attacks.
        itself = np.eye(size, dtype=bool)
        self.attackers = np.ascontiguousarray((attacks > spare).T)
        self.compatible = (conflicts <= spare) & ~itself
        self.possible = (conflicts.diagonal() <= spare) & (presence >= len(graphs) - spare)
        self.everywhere = np.all([graph.present[kept] for graph in graphs[: spare + 1]], axis=0)
        self.answers = (attacks > 0) | (itself & self.stable)
        self.answered_by = np.ascontiguousarray(self.answers.T)
        self.later = ~np.tri(size, dtype=bool)
        self._answers, self._attacks = self.answers.astype("f4"), self.attackers.T.astype("f4")
        self.x, self.cost = space.x[kept], space.cost[kept].astype(float)
        self.paid = int(space.cost[space.x & ~kept].sum())
        # With one graph that must comply, the nodes know exactly what a set defends in it.
        self.closed = graphs[0].present[kept] & (
            semantics.complete and not self.stable and spare == 0
        )
        # At most one member of a clique stays, and it saves no more than the dearest would.
        first, second = np.nonzero(~self.compatible)
        groups = cliques(first, second, self.x)
        groups += [[a] for a in {*np.flatnonzero(self.x)}.difference(*groups)]
        self._cliques = np.zeros((size, len(groups)), "f4")
        for number, group in enumerate(groups):
            self._cliques[group, number] = 1
        self._savings = np.array([self.cost[group].max() for group in groups])

    def search(self, forced: Mask, barred: Mask, bounds: Bounds) -> bool:
        others = self.compatible[forced].all(axis=0)
        clashes = ~(self.compatible | np.eye(len(forced), dtype=bool))[np.ix_(forced, forced)]
        if clashes.any() or (forced & ~self.possible).any():
            return True
        unanswered = ~np.any(self.answers, axis=0, where=forced[:, None])
        owed = self.everywhere if self.stable else self.attackers[forced].any(axis=0)
        root = forced, others & self.possible & ~barred, owed & unanswered, unanswered
        stack, work = [_Nodes(*(row[None] for row in root))], 0
        while stack and work < _MOST_WORK:
            nodes = stack.pop()
            while stack and len(nodes.members) < _BATCH // 2:
                nodes = _Nodes(*map(np.concatenate, zip(nodes, stack.pop())))
            if len(nodes.members) > _BATCH:
                stack.append(nodes.take(slice(_BATCH, None)))
            nodes = nodes.take(slice(_BATCH))
            work += len(nodes.members) * len(forced) ** 2
            if len((children := self._children(nodes, bounds)).members):
                stack.append(children)
        return not stack

    def _children(self, nodes: _Nodes, bounds: Bounds) -> _Nodes:
        members, candidates, owed, unanswered = nodes
        choices = candidates.astype("f4") @ self._answers
        if not self.stable:
            # A candidate cannot join if nothing could answer one of its attackers.
            hopeless = (choices == 0) & unanswered
            candidates = candidates & (hopeless.astype("f4") @ self._attacks == 0)
        choices += ~owed * np.float32(len(self.x) + 1)
        first = choices.argmin(axis=1)
        fewest = choices[np.arange(len(first)), first]
        alive = np.flatnonzero(fewest > 0)
        savings = (candidates[alive].astype("f4") @ self._cliques > 0) @ self._savings
        alive = alive[self._distances(members[alive]) - savings <= bounds.limit()]
        if self.closed.any():
            defended = unanswered[alive].astype("f4") @ self._attacks == 0
            alive = alive[
                ~(defended & self.closed & ~members[alive] & ~candidates[alive]).any(axis=1)
            ]
        is_whole = fewest[alive] > len(self.x)
        self._offer(members[alive[is_whole]], bounds)
        # A set that owes nothing may still take in any candidate.
        options = candidates[alive] & (self.answered_by[first[alive]] | is_whole[:, None])
        row, joining = np.nonzero(options)
        parent = alive[row]
        members = members[parent]
        members[np.arange(len(row)), joining] = True
        # Each child leaves out the options before its own, so that no set is built twice.
        candidates = (
            candidates[parent] & self.compatible[joining] & (~options[row] | self.later[joining])
        )
        unanswered = unanswered[parent] & ~self.answers[joining]
        owed = (
            owed[parent] if self.stable else owed[parent] | self.attackers[joining]
        ) & unanswered
        return _Nodes(members, candidates, owed, unanswered)

    def _distances(self, sets: Mask) -> Ints:
        return self.paid + (sets != self.x) @ self.cost

    def _offer(self, sets: Mask, bounds: Bounds) -> None:
        distances = self._distances(sets)
        for row in np.argsort(distances, kind="stable"):
            if distances[row] > bounds.limit():
                return
            y = np.zeros(len(self.kept), bool)
            y[self.kept] = sets[row]
            bounds.offer(y)
