"""Splits the input into cliques of mutual conflict, for the objective in counterfactual.lp."""

from collections import defaultdict

from mdf_asp.arrays import Ints, Mask


def cliques(source: Ints, target: Ints, among: Mask) -> list[list[int]]:
    """Disjoint cliques of two or more. Starting from the fewest conflicts leaves more for others."""
    inside = among[source] & among[target] & (source != target)
    rivals: dict[int, set[int]] = defaultdict(set)
    for a, b in zip(source[inside].tolist(), target[inside].tolist()):
        rivals[a].add(b)
        rivals[b].add(a)
    found = []
    for first in sorted(rivals, key=lambda a: len(rivals[a])):
        clique, candidates = [first], set(rivals[first])
        while candidates:
            clique.append(min(candidates, key=lambda a: len(rivals[a])))
            candidates &= rivals[clique[-1]]
        if len(clique) > 1:
            found.append(clique)
            for member in clique:
                for rival in rivals[member]:
                    rivals[rival].discard(member)
                rivals[member] = set()
    return found
