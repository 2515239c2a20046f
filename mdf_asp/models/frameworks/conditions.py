"""What it takes to be an extension of each member, with what they share stated once."""

from collections.abc import Sequence

import numpy as np

from mdf_asp.asp.program import Fact, Program
from mdf_asp.core.arrays import (
    Ints,
    Mask,
    distinct,
    first_equal,
    first_equal_set,
    pair_keys,
    unpair,
)
from mdf_asp.graphs.graph import CERTAIN, Graph
from mdf_asp.graphs.labelling import grounded
from mdf_asp.graphs.semantics.record import Semantics
from mdf_asp.models.encoder import Context
from mdf_asp.models.frameworks.facts import (
    ATTACKERS,
    BARRED,
    CLOSED,
    CONFLICT,
    COVERED,
    DEFENDS,
    FORCED,
    FRONT,
    IN_GROUP,
)
from mdf_asp.models.frameworks.member import Member
from mdf_asp.models.frameworks.sets import Sets
from mdf_asp.models.frameworks.verdict import accepted_set

Rows = Sequence[tuple[Ints, ...]]  # the columns of each member


class Conditions:
    """The facts of conditions.lp. Equal sets get one number, and equal rows one group.

    Of a member that is not yet needed in full, only the conflicts and the settled arguments are
    stated.
    """

    def __init__(self, semantics: Semantics, members: list[Member], context: Context) -> None:
        self.members, self.ids, self.spare = members, context.ids, context.question.need.spare
        self.program = Program("models/frameworks/conditions")
        self.groups: dict[bytes, int] = {}
        barred, forced, graphs = zip(*(settled(member, semantics) for member in members))
        self._share(BARRED, [(np.flatnonzero(mask),) for mask in barred])
        self._share(FORCED, [(np.flatnonzero(mask),) for mask in forced])
        self._share(CONFLICT, [conflicts_of(graph) for graph in graphs])
        graphs = tuple(g if m.in_full else g.only(~g.present) for m, g in zip(members, graphs))
        # Attacks by members of x' count as sure: an uncertain argument is barred.
        certain = [
            g.only(g.present, g.attack_part == CERTAIN) if len(g.parts) else g for g in graphs
        ]
        if semantics.stable:
            self._stable(certain, forced)
        else:
            self._complete(graphs, certain, forced, semantics.maximises is not None)

    def _stable(self, graphs: Sequence[Graph], forced: Sequence[Mask]) -> None:
        sets = Sets([(g.target, g.source) for g in graphs], graphs[0].size)
        nodes = [np.flatnonzero(graph.present & ~mask) for graph, mask in zip(graphs, forced)]
        rows = [(own, index[own]) for own, index in zip(nodes, sets.indices)]
        group, node, index = self._grouped(rows)
        heads = sets.heads(index, self.program, ATTACKERS, self.ids)
        self.program.add(COVERED, group, node, *heads)

    def _complete(
        self, graphs: Sequence[Graph], certain: list[Graph], forced: Sequence[Mask], maximal: bool
    ) -> None:
        """With `maximal`, no admissible set may strictly include an extension."""
        size, count = graphs[0].size, len(graphs)
        both = certain if certain == list(graphs) else [*certain, *graphs]
        attackers = Sets([(g.target, g.source) for g in both], size)
        defends, fronts, closed = [], [], []
        for member, graph, own, must, may, inside in zip(
            self.members, graphs, certain, attackers.indices, attackers.indices[-count:], forced
        ):
            needy = own.find(graph.target, graph.source) < 0  # the other targets defend themselves
            defends.append((graph.target[needy], must[graph.source[needy]]))
            candidates = graph.present & ~inside
            candidates[own.source[own.source == own.target]] = False  # never defended
            nodes = np.flatnonzero(candidates)
            sure, self_defence = graph.sure, maximal and not member.every
            needed = sure.find(sure.target, sure.source) < 0 if self_defence else slice(None)
            fronts.append((sure.target[needed], may[sure.source[needed]]))
            closed.append(
                (nodes, may[nodes] if self_defence else np.full(len(nodes), attackers.EMPTY))
            )
        first = self.ids.block(attackers.count)
        every = np.arange(attackers.count)
        heads = attackers.heads(every, self.program, ATTACKERS, self.ids)
        self.program.add(ATTACKERS, first + every, *heads)
        self._share(DEFENDS, [(node, first + index) for node, index in defends])
        sets = Sets([(node, first + index) for node, index in fronts], size)
        rows = [(n, first + own, index[n]) for (n, own), index in zip(closed, sets.indices)]
        *columns, index = self._grouped(rows)
        heads = sets.heads(index, self.program, FRONT, self.ids)
        self.program.add(CLOSED, *columns, *heads)

    def _share(self, fact: Fact, per_member: Rows) -> None:
        self.program.add(fact, *self._grouped(per_member))

    def _grouped(self, per_member: Rows) -> list[Ints]:
        """The distinct rows, each after the group that it binds."""
        columns = [np.concatenate(column) for column in zip(*per_member)]
        member = np.repeat(np.arange(len(per_member)), [len(rows[0]) for rows in per_member])
        row, member = unpair(distinct(pair_keys(first_equal(*columns), member)))
        sizes = np.bincount(row, minlength=len(columns[0]))
        kept = np.flatnonzero(sizes)
        group = np.zeros(len(sizes), np.int64)
        # If more members share a condition than may fail, it binds in any case. A member without
        # weight does not count for this, since it repeats completions that others stand for.
        weighty = np.array([bool(m.weight) for m in self.members])[member]
        sharers = np.bincount(row[weighty], minlength=len(sizes))
        optional = sharers[row] <= (len(per_member) if self.spare is None else self.spare)
        row, member = row[optional], member[optional]
        if len(row):
            first = first_equal_set(len(sizes), row, member)
            starts = np.searchsorted(row, leaders := distinct(first[row]))
            for leader, start in zip(leaders.tolist(), starts.tolist()):
                group[leader] = self._group(member[start : start + sizes[leader]])
            group[row] = group[first[row]]
        return [column[kept] for column in (group, *columns)]

    def _group(self, members: Ints) -> int:
        key = members.tobytes()
        if key not in self.groups:
            self.groups[key] = next(self.ids)
            self.program.add(IN_GROUP, self.groups[key], [self.members[m].id for m in members])
        return self.groups[key]


def conflicts_of(graph: Graph) -> tuple[Ints, Ints]:
    return np.minimum(graph.source, graph.target), np.maximum(graph.source, graph.target)


def settled(member: Member, semantics: Semantics) -> tuple[Mask, Mask, Graph]:
    """What no extension holds, what all do, and the graph of the rest. Assumes that extensions are
    complete."""
    graph = member.graph
    labels = grounded(graph)
    if semantics.only and not member.every:
        only = accepted_set(graph, semantics)
        return ~only, only, graph.only(np.zeros(graph.size, bool))
    doubtful = graph.argument_part != CERTAIN
    return labels.out | doubtful, labels.accepted, graph.only(~labels.out)
