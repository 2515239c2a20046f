"""What x' must change in any case to become an extension, as far as that shows without a solver."""

from collections.abc import Iterator
from functools import reduce

import numpy as np

from mdf_asp.core.arrays import Ints, Mask, distinct, pair_keys, unpair
from mdf_asp.graphs.graph import Graph
from mdf_asp.graphs.semantics.record import Semantics
from mdf_asp.models.frameworks.conditions import conflicts_of, settled
from mdf_asp.models.frameworks.member import Member

_LARGEST = 12  # a larger core blocks more of the others than it is worth


def shared_conflicts(members: list[Member], x: Mask, spare: int) -> tuple[Ints, Ints]:
    """The pairs in x that conflict in more members than may fail. Assumes only that extensions are
    conflict-free."""
    pairs = [distinct(pair_keys(*conflicts_of(member.graph.only(x)))) for member in members]
    keys, counts = np.unique(np.concatenate(pairs), return_counts=True)
    return unpair(keys[counts > spare])


def shared_violations(
    members: list[Member], semantics: Semantics, x: Mask, spare: int
) -> set[frozenset[int]]:
    """Of any `spare + 1` members one must comply, so a violation that they all have is a core.

    Only the first such group is tried, since the others would add few.
    """
    if not semantics.complete or spare >= len(members):
        return set()
    return reduce(set.intersection, (violations(m, semantics, x) for m in members[: spare + 1]))


def violations(member: Member, semantics: Semantics, x: Mask) -> set[frozenset[int]]:
    """Small sets of which the member complies only if one changes. Conflicts are left out.

    Assumes that extensions are complete.
    """
    barred, forced, graph = settled(member, semantics)
    y, undecided = x & ~barred | forced, (~barred & ~forced).data
    broken = _uncovered(graph.sure, y) if semantics.stable else _incomplete(graph, y)
    cores = (frozenset(a for a in core if undecided[a]) for core in broken)
    return {core for core in cores if len(core) <= _LARGEST}


def _uncovered(graph: Graph, y: Mask) -> Iterator[list[int]]:
    for a in np.flatnonzero(graph.present & ~y & ~graph.attacked_by(y)).tolist():
        yield [a, *graph.attackers(a)]


def _incomplete(graph: Graph, y: Mask) -> Iterator[list[int]]:
    """A member that lacks a defence must go or gain a defender. An outsider that has one must join
    or lose a defender."""
    sure, held = graph.sure, y.data
    spared = ~sure.attacked_by(y)
    few = sure.attackers.degrees(np.arange(graph.size)) < _LARGEST
    unanswered = y[graph.target] & (spared & few)[graph.source]
    for foe, a in zip(graph.source[unanswered].tolist(), graph.target[unanswered].tolist()):
        yield [a, *sure.attackers(foe)]
    for a in np.flatnonzero(graph.present & ~y & ~sure.attacked_by(spared)).tolist():
        yield [a, *(next(d for d in sure.attackers(foe) if held[d]) for foe in sure.attackers(a))]
