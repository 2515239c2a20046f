"""The part of a graph that explains why a goal has the wrong grounded label (tuned/proof.lp).

A *region* is a set of attacks (foe, ally). Showing clingo only the regions of past failures is
what lets it search large graphs.
"""

from collections.abc import Callable, Collection, Iterable

from mdf_asp.models.graph import Graph
from mdf_asp.models.labelling import Labelling
from mdf_asp.solver import facts
from mdf_asp.solver.program import Program

Region = set[tuple[int, int]]
Attackers = Callable[[int], Iterable[int]]


def refutation(
    graph: Graph, labels: Labelling, goals: list[int], defend: bool, known: Region
) -> Region:
    """Foes that keep the goals from being accepted or, without `defend`, that prove them accepted.

    Every attacker of a foe is an ally, and each ally gets one foe that did not fall. The choice
    keeps the region small: first a foe that is there already, then one with few attackers.
    """
    rank, out, present = labels.rank.data, labels.out.data, labels.present.data
    attackers, counters = graph.attackers, graph.sure.attackers
    starts = counters.start_view
    old = {foe for foe, _ in known}
    foes = set() if defend else set(goals)
    allies = list(goals) if defend else list({a for goal in goals for a in counters(goal)})
    seen, region = set(allies), Region()

    def preference(foe: int) -> tuple[bool, bool, int]:
        return foe not in foes, foe not in old, starts[foe + 1] - starts[foe]

    for ally in allies:
        if not present[ally]:
            continue
        if defend:
            choices = [foe for foe in attackers(ally) if not out[foe]]
            if len(choices) > 1 and ally not in goals:
                choices = [min(choices, key=preference)]
        else:
            # The earliest accepted attacker keeps the proof well-founded.
            choices = [min((foe for foe in attackers(ally) if rank[foe]), key=rank.__getitem__)]
        for foe in choices:
            region.add((foe, ally))
            if foe not in foes:
                foes.add(foe)
                fresh = [a for a in counters(foe) if a not in seen]
                seen.update(fresh)
                allies += fresh
    return region


def whole(attackers: Attackers, goal: int, defend: bool) -> Region:
    """The region to which no refutation could add anything."""
    allies = [goal] if defend else list(attackers(goal))
    seen, foes, region = set(allies), set(), Region()
    for ally in allies:
        for foe in attackers(ally):
            region.add((foe, ally))
            if foe not in foes:
                foes.add(foe)
                fresh = [a for a in attackers(foe) if a not in seen]
                seen.update(fresh)
                allies += fresh
    return region


class Dispute:
    """A region laid out for clingo."""

    def __init__(
        self, attackers: Attackers, goal: int, defend: bool, region: Collection[tuple[int, int]]
    ) -> None:
        self.goal, self.defend, self.against = goal, defend, region
        foes = {foe for foe, _ in region} | (set() if defend else {goal})
        self.counters = [(ally, foe) for foe in foes for ally in attackers(foe)]
        self.allies = {ally for ally, _ in self.counters} | ({goal} if defend else set())
        self.nodes = foes | self.allies

    def write(self, program: Program, model: int) -> None:
        program.use("tuned/proof")
        program.add(facts.Defend if self.defend else facts.Oppose, model, self.goal)
        program.add(facts.Ally, model, list(self.allies))
        program.add_rows(facts.Against, model, rows=self.against)
        program.add_rows(facts.Counter, model, rows=self.counters)
