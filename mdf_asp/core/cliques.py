"""Splits the input into cliques of mutual conflict, of each of which at most one member can stay.

The more of the distance they account for, the less core-guided search has to prove; on hard
problems a few more pairs save most of the time.
"""

from collections import defaultdict

from mdf_asp.core.arrays import Ints, Mask

Rivals = dict[int, set[int]]


def cliques(source: Ints, target: Ints, among: Mask) -> list[list[int]]:
    """Disjoint cliques: greedily those of three or more, then as many pairs as possible."""
    inside = among[source] & among[target] & (source != target)
    rivals: Rivals = defaultdict(set)
    for a, b in zip(source[inside].tolist(), target[inside].tolist()):
        rivals[a].add(b)
        rivals[b].add(a)
    found = []
    for first in sorted(rivals, key=lambda a: len(rivals[a])):
        clique, candidates = [first], rivals[first]
        while candidates:
            clique.append(max(candidates, key=lambda a: len(rivals[a] & candidates)))
            candidates = candidates & rivals[clique[-1]]
        if len(clique) > 2:
            found.append(clique)
            for member in clique:
                for rival in rivals[member]:
                    rivals[rival].discard(member)
                rivals[member] = set()
    mate: dict[int, int] = {}
    while _augment(rivals, mate):
        pass
    return found + [[a, b] for a, b in mate.items() if a < b]


def _augment(rivals: Rivals, mate: dict[int, int]) -> bool:
    """Enlarges a matching along disjoint alternating paths. It ignores blossoms, so it may stop a
    little short of the maximum."""
    seen, size = set(), len(mate)
    for root in rivals:
        if root in mate or root in seen:
            continue
        seen.add(root)
        came_from: dict[int, int] = {}
        queue = [root]
        for a in queue:
            end = next((b for b in rivals[a] if b not in mate and b != root), None)
            if end is not None:
                while end is not None:
                    following = mate.get(a)
                    mate[a], mate[end] = end, a
                    a, end = came_from.get(a, a), following
                break
            for b in rivals[a] - seen:
                if b not in seen:
                    seen.update((b, mate[b]))
                    came_from[mate[b]] = a
                    queue.append(mate[b])
    return len(mate) > size
