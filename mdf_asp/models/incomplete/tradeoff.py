"""A specialist for shares, where the parts are independent and the graph is close to a tree.

One decision diagram says when a completion complies, over both the parts and the choices. The
search goes through its variables from the last to the first. A *plan* decides the choices passed so
far, and has a cost and a probability for each node that the rest of the diagram points to. The
probability at the root only grows with those. So a plan that another matches at no more cost can
go, unless a limit tells them apart: under one, this search steps aside.
"""

from collections.abc import Mapping
from dataclasses import replace
from fractions import Fraction
from functools import partial
from itertools import groupby
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from mdf_asp.changes.space import Space
from mdf_asp.core.arrays import Ints
from mdf_asp.models.frameworks.query import Trial
from mdf_asp.models.frameworks.residual import bearing
from mdf_asp.models.incomplete.measure import TooSlow
from mdf_asp.models.incomplete.witness import Test
from mdf_asp.models.incomplete.worlds import Worlds
from mdf_asp.models.question import Question
from mdf_asp.models.specialist import Bounds, Specialist

if TYPE_CHECKING:
    from mdf_asp.models.incomplete.diagram import Diagram

_FEW_PARTS = 6  # up to here clingo is quick
_MOST_ARGUMENTS = 3_000
_MOST_CELLS = 200_000  # plans times nodes
_BLOCK = 128  # plans that are compared at once


class _Plans(NamedTuple):
    """A row for each plan. `values` holds whole numbers, over a denominator that they all share."""

    values: Ints
    costs: Ints
    changes: list[tuple[int, ...]]

    def only(self, rows: Ints) -> "_Plans":
        return _Plans(self.values[rows], self.costs[rows], [self.changes[row] for row in rows])


def tradeoff_search(worlds: Worlds, question: Question) -> list[Specialist]:
    need, graph, query = question.need, worlds.graph, worlds.query
    if question.space.limits or len(need.steps) != 1 or need.steps[0].group is not None:
        return []
    space, wants_true = question.space, all(map(need.wanted, worlds.sides(question)))
    if query.kind == "accepted" or (query.kind == "contained" and wants_true):
        # A subset of a contained set is contained too, so adding an argument does not help.
        asked = Trial(query, graph, space.x).asked
        query, rank = bearing(query, graph, asked)
        graph = graph.only(rank > 0)
        if query.kind == "contained":
            question = replace(question, space=replace(space, free=space.free & asked))
    if len(graph.parts) <= _FEW_PARTS or graph.present.sum() > _MOST_ARGUMENTS:
        return []
    least, (low, high) = Fraction(need.cap), worlds.size()
    weighing = worlds.weighing(need)
    if need.cap == 1:  # any completion at all
        least, weighing = Fraction(0), worlds.probability or weighing
    elif need.relative or low == high:
        least /= 1 if need.relative else low
    else:
        return []
    if (chances := weighing.chances(graph.parts.tolist())) is None:
        return []
    search = partial(
        _search, worlds, question, Trial(query, graph, question.space.x), chances, least
    )
    return [Specialist(search, leads=need.cap != 1 or worlds.probability is not None)]


def _search(
    worlds: Worlds,
    question: Question,
    trial: Trial,
    chances: dict[int, Fraction],
    least: Fraction,
    bounds: Bounds,
) -> bool:
    from mdf_asp.models.incomplete.diagram import diagram_of

    space, options = question.space, []
    if trial.query.kind != "accepted" and (space.free & ~trial.graph.present).any():
        return False  # the diagram has no variable for an element that the graph lacks
    for before in worlds.sides(question):
        first = worlds.giving(space.x, before) if worlds.is_mixed(question) else []
        if first is not None:
            options.append([Test(trial, question.need.wanted(before)), *first])
    try:
        diagram = diagram_of(options, space.free)
        picks = {node.number for node in diagram.nodes if node.kind == "pick"}
        dearest, radius = int(space.cost[list(picks)].sum()), bounds.floor()
        while True:
            radius = int(min(radius, bounds.limit(), dearest))
            for share, change in best_plans(diagram, chances, space, radius, bounds.is_listing):
                if share > 0 and share >= least:
                    if not bounds.offer(space.changed(change)):
                        raise AssertionError("the diagram and the check disagree on a probability")
                    if not bounds.is_listing:
                        return True
            if radius >= min(bounds.limit(), dearest):
                return True
            bounds.exclude_below(radius + 1)
            radius += 1 + radius // 2
    except TooSlow:
        return False


def best_plans(
    diagram: "Diagram", chances: Mapping[int, Fraction], space: Space, radius: int, ties: bool
) -> list[tuple[Fraction, tuple[int, ...]]]:
    """By cost, the likeliest change within the radius wherever that beats all cheaper ones. With
    `ties`, every change that does."""
    nodes, denominator = diagram.nodes, 1
    last_use = {branch: node.level for node in nodes[2:] for branch in (node.yes, node.no)}
    last_use[diagram.root] = -1
    cut = [0, 1]
    plans = _Plans(np.array([[0, 1]], object), np.zeros(1, np.int64), [()])
    for level, places in groupby(range(2, len(nodes)), lambda place: nodes[place].level):
        own, column = list(places), {place: number for number, place in enumerate(cut)}
        _, kind, number, *_ = nodes[own[0]]
        kept = [place for place in cut if last_use.get(place, level) < level]
        rest = plans.values[:, [column[place] for place in kept]]
        yes = plans.values[:, [column[nodes[place].yes] for place in own]]
        no = plans.values[:, [column[nodes[place].no] for place in own]]
        cut = kept + own
        if kind == "part":
            above, below = chances[number].as_integer_ratio()
            values = np.hstack([rest * below, yes * above + no * (below - above)])
            plans, denominator = plans._replace(values=values), denominator * below
            continue
        same, changed = (yes, no) if space.x[number] else (no, yes)
        both = _Plans(
            np.block([[rest, same], [rest, changed]]),
            np.append(plans.costs, plans.costs + space.cost[number]),
            plans.changes + [(*change, number) for change in plans.changes],
        )
        if both.values.size > _MOST_CELLS:
            raise TooSlow
        plans = _unmatched(both.only(np.flatnonzero(both.costs <= radius)), ties)
    plans = _unmatched(plans._replace(values=plans.values[:, [cut.index(diagram.root)]]), ties)
    return [(Fraction(v, denominator), c) for v, c in zip(plans.values[:, 0], plans.changes)]


def _unmatched(plans: _Plans, ties: bool) -> _Plans:
    """Sorted by cost. With `ties`, only a cheaper plan can match another."""
    # The values are too long for numpy, and their ranks compare the same.
    ranks = np.array([np.unique(column, return_inverse=True)[1] for column in plans.values.T])
    order = np.lexsort((-ranks.sum(axis=0), plans.costs))
    ranks, costs, kept = ranks[:, order].astype(np.int32), plans.costs[order], order[:0]
    for start in range(0, len(order), _BLOCK):
        block = np.arange(start, min(start + _BLOCK, len(order)))
        rivals = np.append(kept, block)
        matches = costs[rivals] < costs[block, None] if ties else rivals < block[:, None]
        for column in ranks:
            matches &= column[rivals] >= column[block, None]
        kept = np.append(kept, block[~matches.any(axis=1)])
    return plans.only(order[kept])
