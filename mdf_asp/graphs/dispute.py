"""The part of a graph that explains why a goal has the wrong grounded label (graphs/dispute.lp).

An *ally* is an argument that must stand for the goal to get its wanted label, and a *foe* one that
must fall. A *region* is a set of attacks (foe, ally). Showing clingo only the regions of past
failures is what lets it search large graphs.
"""

import math
from collections.abc import Callable, Iterable

from mdf_asp.asp.program import Program
from mdf_asp.graphs.facts import AGAINST, ALLY, COUNTER, DEFEND, FOE, OPPOSE
from mdf_asp.graphs.graph import Graph
from mdf_asp.graphs.labelling import Labelling

Region = set[tuple[int, int]]
Attackers = Callable[[int], Iterable[int]]

_SPARE_FOES = 2
_STALLED = 0.002


def grow(region: Region, graph: Graph, labels: Labelling, goal: int, defend: bool) -> None:
    """Adds the refutation to the region.

    If that adds next to nothing, clingo is getting past one foe per round. Then the allies are each
    shown a second foe too, up to as many in all as the region has attacks.
    """
    size = len(region)
    region |= refutation(graph, labels, [goal], defend)
    if defend and len(region) - size < size * _STALLED:
        region |= refutation(graph, labels, [goal], defend, seconds=size)


def refutation(
    graph: Graph, labels: Labelling, goals: list[int], defend: bool, seconds: int = 0
) -> Region:
    """Foes that keep the goals from being accepted or, without `defend`, that prove them accepted.

    Every attacker of a foe is an ally, and each ally gets a foe that did not fall. The choice
    keeps the region small: first a foe that is there already, then one with a short proof.
    """
    rank, out, present = labels.rank.data, labels.out.data, labels.present.data
    attackers, counters = graph.attackers, graph.sure.attackers
    starts = counters.start_view
    walk, roots = _Walk(counters, goals, defend), set(goals)

    def preference(foe: int) -> tuple[bool, float, int]:
        return foe not in walk.foes, rank[foe] or math.inf, starts[foe + 1] - starts[foe]

    for ally in walk.allies:
        if not present[ally]:
            continue
        if defend:
            choices = [foe for foe in attackers(ally) if not out[foe]]
            if len(choices) > 1 and ally not in roots:
                first, *others = sorted(choices, key=preference)
                # A spare foe that brings no new ally is nearly free, and saves whole rounds.
                spares = [foe for foe in others if walk.seen.issuperset(counters(foe))]
                choices = [first, *(spares[:_SPARE_FOES] or others[: seconds > 0])]
                seconds -= not spares
        else:
            # The earliest accepted attacker keeps the proof well-founded.
            choices = [min((foe for foe in attackers(ally) if rank[foe]), key=rank.__getitem__)]
        walk.show(choices, ally)
    return walk.region


def whole(attackers: Attackers, goal: int, defend: bool) -> Region:
    """The region to which no refutation could add anything."""
    walk = _Walk(attackers, [goal], defend)
    for ally in walk.allies:
        walk.show(attackers(ally), ally)
    return walk.region


class _Walk:
    """Outwards from the goals. `allies` grows as foes are shown."""

    def __init__(self, counters: Attackers, goals: list[int], defend: bool) -> None:
        self.counters, self.foes = counters, set() if defend else set(goals)
        self.allies = list(goals if defend else {a for goal in goals for a in counters(goal)})
        self.seen, self.region = set(self.allies), Region()

    def show(self, foes: Iterable[int], ally: int) -> None:
        for foe in foes:
            self.region.add((foe, ally))
            if foe not in self.foes:
                self.foes.add(foe)
                fresh = [a for a in self.counters(foe) if a not in self.seen]
                self.seen.update(fresh)
                self.allies += fresh


class Dispute:
    """Writes one model's region for clingo, each piece once however often the region grows."""

    def __init__(self, model: int, attackers: Attackers, goal: int, defend: bool) -> None:
        self.model, self.attackers, self.goal, self.defend = model, attackers, goal, defend
        self.allies, self.foes, self.against = set[int](), set[int](), Region()

    @property
    def nodes(self) -> set[int]:
        return self.allies | self.foes

    def write(self, program: Program, region: Region, stage: int) -> list[tuple[int, int]]:
        """Adds what is new, and returns the attacks among it."""
        model, against = self.model, region - self.against
        foes, allies = {foe for foe, _ in against}, set[int]()
        if not self.allies and not self.foes:
            program.use("graphs/dispute", "changes/growth")
            program.add(DEFEND if self.defend else OPPOSE, model, self.goal)
            (allies if self.defend else foes).add(self.goal)
        foes -= self.foes
        counters = [(ally, foe) for foe in foes for ally in self.attackers(foe)]
        allies = allies.union(ally for ally, _ in counters) - self.allies
        program.add(ALLY, model, list(allies), stage)
        program.add(FOE, model, list(foes), stage)
        program.add_rows(AGAINST, model, rows=against, last=stage)
        program.add_rows(COUNTER, model, rows=counters, last=stage)
        self.allies |= allies
        self.foes |= foes
        self.against |= against
        return [*against, *counters]
