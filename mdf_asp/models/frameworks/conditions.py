"""What it takes to be an extension of each member, with what they share stated once."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any

import numpy as np

from mdf_asp.arrays import Ints, Mask, distinct, first_equal, first_equal_set, pair_keys, unpair
from mdf_asp.models.family import Context
from mdf_asp.models.frameworks.member import Member
from mdf_asp.models.graph import CERTAIN, Graph
from mdf_asp.models.labelling import grounded
from mdf_asp.solver import facts
from mdf_asp.solver.program import Program


class Conditions:
    """The facts of tuned/extension.lp. Equal sets get one number, and equal rows one group."""

    def __init__(self, semantics: str, members: list[Member], context: Context) -> None:
        self.members, self.ids, self.spare = members, context.ids, context.question.need.spare
        self.program = Program("tuned/extension")
        self.groups: dict[bytes, int] = {}
        rows: dict[Any, list[tuple[Ints, ...]]] = defaultdict(list)
        graphs = []
        for member in members:
            barred, forced, graph = _settled(member, semantics)
            rows[facts.Barred].append((np.flatnonzero(barred),))
            rows[facts.Forced].append((np.flatnonzero(forced),))
            graphs.append(graph)
        # Attacks by members of x' count as sure: an uncertain argument is barred.
        certain = [
            g.only(g.present, g.attack_part == CERTAIN) if len(g.parts) else g for g in graphs
        ]
        needed = certain if semantics == "st" else certain + graphs
        sets = self._number(facts.Attacker, [(g.target, g.source) for g in needed])
        sure, possible = sets[: len(members)], sets[len(members) :]
        for graph, own, must in zip(graphs, certain, sure):
            nodes = np.flatnonzero(graph.present)
            rows[facts.Conflict].append(conflicts_of(graph))
            if semantics == "st":
                rows[facts.Covered].append((nodes, must[nodes]))
            else:
                needy = own.find(graph.target, graph.source) < 0  # the others hit back
                rows[facts.Defends].append((graph.target[needy], must[graph.source[needy]]))
        if semantics != "st":
            rows[facts.Closed] = self._closure(graphs, possible, semantics == "pr")
        for fact, per_member in rows.items():
            self._share(fact, per_member)

    def _closure(
        self, graphs: list[Graph], sets: list[Ints], maximal: bool
    ) -> list[tuple[Ints, ...]]:
        fronts, nodes, own = [], [], []
        for member, graph, attackers in zip(self.members, graphs, sets):
            loops = graph.source[(graph.source == graph.target) & (graph.attack_part == CERTAIN)]
            candidates = graph.present.copy()
            candidates[loops] = False  # never defended by a conflict-free set
            sure, selfish = graph.sure, maximal and not member.every
            needed = sure.find(sure.target, sure.source) < 0 if selfish else slice(None)
            fronts.append((sure.target[needed], attackers[sure.source[needed]]))
            nodes.append(np.flatnonzero(candidates))
            own.append(attackers[nodes[-1]] if selfish else np.full(len(nodes[-1]), -1))
        numbers = self._number(facts.Front, fronts)
        return [(n, front[n], s) for n, front, s in zip(nodes, numbers, own)]

    def _number(self, fact: Any, relations: Sequence[tuple[Ints, Ints]]) -> list[Ints]:
        """For each relation, a number for each argument's set. Writes each distinct set once."""
        size = self.members[0].graph.size
        unique = list({id(owner): (owner, item) for owner, item in relations}.values())
        keys = [distinct(pair_keys(o + n * size, item)) for n, (o, item) in enumerate(unique)]
        owner, item = unpair(np.concatenate(keys))
        first = first_equal_set(size * len(unique), owner, item)
        own = first[owner] == owner
        rank = np.cumsum(first == np.arange(len(first)))
        number = self.ids.block(int(rank[-1])) + rank[first] - 1
        self.program.add(fact, number[owner[own]], item[own])
        numbers = {id(o): number[n * size : (n + 1) * size] for n, (o, _) in enumerate(unique)}
        return [numbers[id(o)] for o, _ in relations]

    def _share(self, fact: Any, per_member: list[tuple[Ints, ...]]) -> None:
        columns = [np.concatenate(column) for column in zip(*per_member)]
        member = np.repeat(np.arange(len(per_member)), [len(rows[0]) for rows in per_member])
        row, member = unpair(distinct(pair_keys(first_equal(*columns), member)))
        sizes = np.bincount(row, minlength=len(columns[0]))
        kept = np.flatnonzero(sizes)
        group = np.zeros(len(sizes), np.int64)
        # A condition that more members share than may fail binds in any case.
        # A member without weight repeats completions that others stand for.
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
        self.program.add(fact, group[kept], *(column[kept] for column in columns))

    def _group(self, members: Ints) -> int:
        key = members.tobytes()
        if key not in self.groups:
            self.groups[key] = next(self.ids)
            self.program.add(facts.InGroup, self.groups[key], [self.members[m].id for m in members])
        return self.groups[key]


def conflicts_of(graph: Graph) -> tuple[Ints, Ints]:
    return np.minimum(graph.source, graph.target), np.maximum(graph.source, graph.target)


def _settled(member: Member, semantics: str) -> tuple[Mask, Mask, Graph]:
    """What no extension holds, what all do, and the graph of the rest."""
    graph = member.graph
    labels = grounded(graph)
    if semantics == "gr" and not member.every:
        return ~labels.accepted, labels.accepted, graph.only(np.zeros(graph.size, bool))
    doubtful = graph.argument_part != CERTAIN
    return labels.out | doubtful, labels.accepted, graph.only(~labels.out)
