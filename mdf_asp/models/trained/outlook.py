"""The ensemble as seen from one row: what each edge and each node costs to reach."""

from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple, cast

import numpy as np

from mdf_asp.changes.features.axis import ALWAYS, NEVER
from mdf_asp.changes.features.feature import Floats
from mdf_asp.changes.features.space import FAR, Layout
from mdf_asp.core.arrays import Ints, run_starts
from mdf_asp.models.trained.ensemble import Ensemble


class Contest(NamedTuple):
    """In this model, one class must score at least as much as another, or else strictly more."""

    model: int
    winner: int
    loser: int
    is_strict: bool


class Wish(NamedTuple):
    """What it takes for one model to comply: to win all of these contests, or any one."""

    contests: list[Contest]
    needs_all: bool


class Outlook:
    """Each piece holds when the choice `on` is true and the choice `off` is not."""

    def __init__(self, ensemble: Ensemble, layout: Layout) -> None:
        self.ensemble, self.layout, pieces = ensemble, layout, ensemble.pieces
        self.on, self.off = np.full((2, len(pieces.edge)), NEVER)
        for axis, own in zip(layout.axes, ensemble.pieces_by_feature):
            if axis.is_missing:
                edges = pieces.edge[own]
                self.on[own[ensemble.missing_goes_right[edges // 2] == edges % 2]] = ALWAYS
            elif axis.is_category:
                self.on[own] = axis.first + pieces.high[own]
            elif len(own):
                self.on[own], self.off[own] = (
                    axis.above(pieces.low[own]),
                    axis.above(pieces.high[own]),
                )
        self.piece_cost = layout.cost_of(self.on, self.off)
        self.edge_cost = np.full(2 * len(ensemble.tests), FAR)
        np.minimum.at(self.edge_cost, pieces.edge, self.piece_cost)
        missing = np.flatnonzero(np.isnan(layout.point)[ensemble.test_feature])
        self.edge_cost[2 * missing + ensemble.missing_goes_right[missing]] = 0

    @cached_property
    def node_cost(self) -> Ints:
        """No change that reaches a node costs less. Each feature adds the dearest of its edges on
        the path, which assumes only that the distance is a sum over the features."""
        ensemble = self.ensemble
        total, in_feature = np.zeros((2, len(ensemble.parent)), np.int64)
        for nodes in ensemble.levels:
            paid = in_feature[ensemble.before[nodes]]
            in_feature[nodes] = np.maximum(paid, self.edge_cost[ensemble.edge[nodes]])
            total[nodes] = np.minimum(total[ensemble.parent[nodes]] + in_feature[nodes] - paid, FAR)
        return total

    def leaves(self, model: int, radius: int) -> Ints:
        """Those within the radius, tree by tree."""
        leaves = self.ensemble.leaves_by_model[model]
        return leaves[self.node_cost[leaves] <= radius]

    def gains(self, contest: Contest, leaves: Ints) -> Floats:
        scores = self.ensemble.leaf_scores
        return scores[leaves, contest.winner] - scores[leaves, contest.loser]

    def base(self, contest: Contest) -> float:
        """The winner's lead at x, without the trees."""
        scores = self.ensemble.without_trees(self.layout.point[None])[contest.model, 0]
        return float(scores[contest.winner] - scores[contest.loser])

    def choice_gains(self, contest: Contest) -> Floats:
        """What changing each choice adds to the winner's lead, through the linear terms."""
        gains, ensemble = np.zeros(len(self.layout.x)), self.ensemble
        if contest.model not in ensemble.linear:
            return gains
        slopes, tables = ensemble.linear[contest.model]
        for number, axis in enumerate(self.layout.axes):
            scores = axis.stops[:, None] * slopes[number]
            if number in tables:
                scores = tables[number][
                    cast(Floats, ensemble.values[number]).searchsorted(axis.stops)
                ]
            leads = scores[:, contest.winner] - scores[:, contest.loser]
            gains[axis.first : axis.first + axis.size] = (
                leads if axis.is_category else np.diff(leads)
            )
        return np.where(self.layout.x, -gains, gains)

    def best_lead(self, contest: Contest, radius: int) -> float:
        """No change within the radius gives the winner a greater lead."""
        leaves, lead = self.leaves(contest.model, radius), self.base(contest)
        if len(leaves):
            starts = np.flatnonzero(run_starts(self.ensemble.tree[leaves]))
            lead += np.maximum.reduceat(self.gains(contest, leaves), starts).sum()
        if contest.model in self.ensemble.linear:
            gains = self.choice_gains(contest)[self.layout.free & (self.layout.reach <= radius)]
            lead += gains[gains > 0].sum()
        return lead


def shortfalls(scores: Floats, wishes: Sequence[Wish]) -> Floats:
    """For each model and point, by how much its scores miss its wish. A tie counts as a miss."""
    gaps = np.full(scores.shape[:2], 1e9)
    for model, (contests, needs_all) in enumerate(wishes):
        if contests:
            own = [scores[model, :, c.loser] - scores[model, :, c.winner] + 1e-9 for c in contests]
            gaps[model] = (np.max if needs_all else np.min)(own, axis=0)
    return np.maximum(0, gaps)
