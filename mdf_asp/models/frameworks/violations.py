"""The conditions on an extension that the input breaks. Each is a core, found without a solver."""

from collections.abc import Iterator

import numpy as np

from mdf_asp.arrays import Mask
from mdf_asp.models.frameworks.conditions import settled
from mdf_asp.models.frameworks.member import Member
from mdf_asp.models.graph import Graph

_LARGEST = 12  # a larger core blocks more of the others than it is worth


def violations(member: Member, semantics: str, x: Mask) -> set[frozenset[int]]:
    """Small sets of which the member complies only if one changes. Conflicts are left out."""
    barred, forced, graph = settled(member, semantics)
    y, undecided = x & ~barred | forced, (~barred & ~forced).data
    broken = _uncovered(graph.sure, y) if semantics == "st" else _incomplete(graph, y)
    cores = (frozenset(a for a in core if undecided[a]) for core in broken)
    return {core for core in cores if len(core) <= _LARGEST}


def _uncovered(graph: Graph, y: Mask) -> Iterator[list[int]]:
    for a in np.flatnonzero(graph.present & ~y & ~graph.attacked_by(y)).tolist():
        yield [a, *graph.attackers(a)]


def _incomplete(graph: Graph, y: Mask) -> Iterator[list[int]]:
    """Members without a defence, then outsiders with one."""
    sure, held = graph.sure, y.data
    spared = ~sure.attacked_by(y)
    few = sure.attackers.degrees(np.arange(graph.size)) < _LARGEST
    unanswered = y[graph.target] & (spared & few)[graph.source]
    for foe, a in zip(graph.source[unanswered].tolist(), graph.target[unanswered].tolist()):
        yield [a, *sure.attackers(foe)]
    for a in np.flatnonzero(graph.present & ~y & ~sure.attacked_by(spared)).tolist():
        yield [a, *(next(d for d in sure.attackers(foe) if held[d]) for foe in sure.attackers(a))]
