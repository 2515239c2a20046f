"""A specialist that hands the question to HiGHS, the mixed-integer solver that comes with SciPy.

clingo cannot bound a sum over many small steps, as linear models and real features give. A linear
relaxation can. This search steps aside for a need other than one count of models, for a limit that
is not linear, and for listing.
"""

import math
from typing import Any, cast

import numpy as np
from scipy import optimize, sparse

from mdf_asp.changes.features.feature import Floats
from mdf_asp.changes.features.space import FeatureSpace
from mdf_asp.changes.space import Inequality
from mdf_asp.core.arrays import Ints, Mask, distinct, mask_of, run_starts
from mdf_asp.core.errors import MdfError
from mdf_asp.models.question import Question
from mdf_asp.models.specialist import Bounds
from mdf_asp.models.trained.outlook import Contest, Outlook, Wish

_GAP = 1e-6  # relative
_OBJECTIVE = 1e4  # what the radius is scaled to, far above the solver's absolute tolerances
_MARGINS = (0, 1e-5)  # the second is tried if a model's `predict` refuses the first optimum


def search(
    outlook: Outlook, wishes: list[Wish], errors: list[float], question: Question, bounds: Bounds
) -> bool:
    space, need = cast(FeatureSpace, question.space), question.need
    limits = [limit.inequalities(space) for limit in space.limits]
    if bounds.is_listing or None in limits or not (need.everyone or need.spare is not None):
        return False
    least, (radius, extent) = len(wishes) - (need.spare or 0), space.extent()
    rows = [row for own in limits for row in own or ()]
    while True:
        limit = int(min(bounds.limit(), extent))
        radius = (
            min(limit, max(radius, 2 * bounds.floor())) if len(outlook.ensemble.model_of) else limit
        )
        if limit < 0:
            return True
        for margin in _MARGINS:
            found, lower = _Program(outlook, space, radius, rows).solve(
                wishes, errors, least, margin
            )
            if found is None or bounds.offer(found):
                break
            if not margin:
                bounds.exclude_below(proved := lower)
        else:
            return False
        if margin:
            return found is not None and space.distance(found) * (1 - 2 * _GAP) <= proved
        if found is not None and space.distance(found) > 10 * lower * _GAP + lower + radius * 1e-9:
            return False
        # A CX far inside the radius was found with too coarse an objective, so it is found again.
        if found is not None and 0 < 100 * space.distance(found) < radius:
            continue
        if found is not None or radius == limit:
            return True
        bounds.exclude_below(radius := radius + 1)


class _Program:
    """Has a variable for each choice that matters, which is 1 if it changes, and one for the share
    of x' that passes each node. A feature with a slope also has its number of steps."""

    def __init__(
        self, outlook: Outlook, space: FeatureSpace, radius: int, limits: list[Inequality]
    ) -> None:
        self.outlook, self.space, self.radius, self.layout = outlook, space, radius, space.layout
        self._columns: list[tuple[Any, ...]] = []
        self._entries: list[tuple[Any, ...]] = []
        self._sides: list[tuple[Any, ...]] = []
        self._width = self._height = 0
        ensemble, layout = outlook.ensemble, space.layout
        self.near = layout.free & (layout.reach <= radius)
        self.nodes = np.flatnonzero(outlook.node_cost <= radius)
        children = self.nodes[self.nodes >= len(ensemble.model_of)]
        is_used = mask_of(2 * len(ensemble.tests), ensemble.edge[children] | 1)[
            ensemble.pieces.edge
        ]
        pieces = np.flatnonzero(is_used & (outlook.piece_cost <= radius))
        self.is_sloped = np.array([axis.feature.is_linear for axis in layout.axes])
        used = np.append(
            ~self.is_sloped[layout.owner] & (bool(ensemble.linear) | layout.is_category),
            [False, False],
        )
        used[
            np.concatenate(
                [outlook.on[pieces], outlook.off[pieces], *(row.choices for row in limits)]
            ).astype(int)
        ] = True
        self.used = np.flatnonzero(used[:-2] & self.near)
        self._add_choices()
        self._add_trees(children, pieces)
        for choices, weights, low, high in limits:
            self._on_choices(
                self._rows(1, low, high)[np.zeros(len(choices), int)],
                np.asarray(choices, int),
                np.asarray(weights, float),
            )

    def solve(
        self, wishes: list[Wish], errors: list[float], least: int, margin: float
    ) -> tuple[Mask | None, int]:
        """The closest change within the radius, and a lower bound."""
        counted = self._variables(len(wishes), 0, [bool(wish.contests) for wish in wishes], True)
        self._put(self._rows(1, least, math.inf), counted, 1)
        for model, (contests, needs_all) in zip(counted, wishes):
            won = np.repeat(model, len(contests))
            if len(contests) > 1 and not needs_all:
                won = self._variables(len(contests), 0, 1, True)
                self._put(self._rows(1, 0, math.inf), [model, *won], [-1] + [1] * len(won))
            for contest, switch in zip(contests, won):
                self._add_contest(contest, switch, margin - errors[contest.model])
        low, high, is_whole, costs = (np.concatenate(part) for part in zip(*self._columns))
        self._put(
            self._rows(1, 0, _OBJECTIVE * (1 + 1e-9)), np.flatnonzero(costs), costs[costs != 0]
        )
        rows, columns, weights = (np.concatenate(part) for part in zip(*self._entries))
        matrix = sparse.csr_array(
            (weights, (rows, columns % (self._width + 1))), (self._height, self._width + 1)
        )
        # The last column is the constant 1.
        constant, (above, below) = (
            matrix[:, [-1]].toarray().ravel(),
            map(np.concatenate, zip(*self._sides)),
        )
        result = optimize.milp(
            costs,
            integrality=is_whole,
            bounds=optimize.Bounds(low, high),
            constraints=optimize.LinearConstraint(
                matrix[:, :-1], above - constant, below - constant
            ),
            options={"mip_rel_gap": _GAP},
        )
        if result.status not in (0, 2):  # optimal, or infeasible
            raise MdfError(f"the linear solver failed: {result.message}")
        if result.status == 2:
            return None, self.radius
        return self._change(np.rint(result.x).astype(int)), int(result.mip_dual_bound / self._unit)

    @property
    def _unit(self) -> float:
        return _OBJECTIVE / max(1, self.radius)

    def _add_choices(self) -> None:
        layout, used = self.layout, self.used
        owner, is_below, is_category = layout.owner[used], layout.x[used], layout.is_category[used]
        # The nearest choice towards x that has a variable too, as a place in `used`.
        inner = np.arange(len(used)) + np.where(is_below, 1, -1)
        safe = np.clip(inner, 0, max(0, len(used) - 1))
        inner = np.where(
            (inner == safe) & (owner[safe] == owner) & (is_below[safe] == is_below), inner, -1
        )
        inner = np.where(
            is_category, np.where(is_below, -1, used.searchsorted(layout.inward[used])), inner
        )
        costs = (
            layout.reach[used] - np.where(inner < 0, 0, layout.reach[used[inner]])
        ) * self._unit
        self.variable = np.full(len(layout.x) + 2, -1)
        self.variable[used] = own = self._variables(
            len(used), 0, 1, True, np.where(self.is_sloped[owner], 0, costs)
        )
        chained = np.flatnonzero((inner >= 0) & ~is_category)
        self._put(rows := self._rows(len(chained), 0, 1), own[inner[chained]], 1)
        self._put(rows, own[chained], -1)
        rows = self._rows(len(layout.axes), 0, [not axis.is_category for axis in layout.axes])
        self._put(rows[owner], own, np.where(is_category, np.where(is_below, -1, 1), inner < 0))
        self.steps: dict[int, int] = {}
        for number in np.flatnonzero(self.is_sloped).tolist():
            mine = owner == number
            self._add_steps(number, used[mine], own[mine], costs[mine])

    def _add_steps(self, number: int, choices: Ints, variables: Ints, costs: Floats) -> None:
        axis = self.layout.axes[number]
        own = slice(axis.first, axis.first + axis.size)
        counts = np.rint((axis.stops - axis.stops[axis.home]) / axis.step)
        low = counts[axis.home - np.count_nonzero(self.near[own] & self.layout.x[own])]
        high = counts[axis.home + np.count_nonzero(self.near[own] & ~self.layout.x[own])]
        (steps,), (cost,) = (
            self._variables(1, low, high, True),
            self._variables(1, 0, math.inf, False, 1),
        )
        self.steps[number], price = (
            steps,
            axis.step * axis.unit_cost * self.layout.scale * self._unit,
        )
        for sign in 1, -1:
            self._put(self._rows(1, 0, math.inf), [cost, steps], [1, sign * price])
        self._put(self._rows(1, 0, math.inf), [cost, *variables], [1, *-costs])
        # A choice that holds keeps the steps at or above its stop, and any other below it.
        above, below = counts[choices - axis.first + 1], counts[choices - axis.first]
        self._put(rows := self._rows(len(choices), low, math.inf), steps, 1)
        self._on_choices(rows, choices, low - above)
        self._put(rows := self._rows(len(choices), -math.inf, below), steps, 1)
        self._on_choices(rows, choices, below - high)

    def _add_trees(self, children: Ints, pieces: Ints) -> None:
        ensemble, outlook, nodes = self.outlook.ensemble, self.outlook, self.nodes
        self.share = np.full(len(ensemble.parent), -1)
        self.share[nodes] = self._variables(len(nodes), nodes < len(ensemble.model_of), 1, False)
        inner = nodes[ensemble.test[nodes] >= 0]
        self._put(rows := self._rows(len(inner), 0, 0), self.share[inner], -1)
        self._put(rows[inner.searchsorted(ensemble.parent[children])], self.share[children], 1)
        tests = distinct(ensemble.edge[children] // 2)
        right = self._variables(len(tests), 0, 1, False)
        self._put(rows := self._rows(len(tests), 0, 0), right, -1)
        # The pieces of a test on a missing value are all alike, so one is enough.
        edges = ensemble.pieces.edge[pieces]
        pieces = pieces[
            run_starts(edges) | ~np.isnan(self.layout.point)[ensemble.pieces.feature[pieces]]
        ]
        rows = rows[tests.searchsorted(ensemble.pieces.edge[pieces] // 2)]
        self._on_choices(rows, outlook.on[pieces], np.ones(len(pieces)))
        self._on_choices(rows, outlook.off[pieces], -np.ones(len(pieces)))
        goes_right = ensemble.edge[children] % 2
        self._put(
            rows := self._rows(len(children), -math.inf, 1 - goes_right), self.share[children], 1
        )
        self._put(rows, right[tests.searchsorted(ensemble.edge[children] // 2)], 1 - 2 * goes_right)

    def _add_contest(self, contest: Contest, switch: int, margin: float) -> None:
        outlook, layout = self.outlook, self.layout
        leaves = outlook.leaves(contest.model, self.radius)
        gains, slopes = outlook.gains(contest, leaves), outlook.choice_gains(contest)
        starts = np.flatnonzero(run_starts(outlook.ensemble.tree[leaves]))
        worst = np.minimum.reduceat(gains, starts).sum() if len(leaves) else 0
        worst += np.minimum(0, slopes[self.near]).sum()
        # Where the gains are whole votes, a lead that is strict is a whole vote.
        least = margin - outlook.base(contest) + (contest.is_strict and not (gains % 1).any())
        row = self._rows(1, min(worst, least), math.inf)
        self._put(row, self.share[leaves], gains)
        listed = self.used[~self.is_sloped[layout.owner[self.used]]]
        self._put(row, self.variable[listed], slopes[listed])
        self._put(row, switch, min(0, worst - least))
        if contest.model in outlook.ensemble.linear:
            table = outlook.ensemble.linear[contest.model].slopes
            for number, steps in self.steps.items():
                slope = table[number, contest.winner] - table[number, contest.loser]
                self._put(row, steps, slope * layout.axes[number].step)

    def _change(self, solution: Ints) -> Mask:
        places, changed = [], self.used[solution[self.variable[self.used]] > 0]
        for number, axis in enumerate(self.layout.axes):
            own = changed[self.layout.owner[changed] == number] - axis.first
            if number in self.steps:
                goal = axis.stops[axis.home] + solution[self.steps[number]] * axis.step
                places.append(int(abs(axis.stops - goal).argmin()))
            elif not len(own):
                places.append(axis.home)
            elif axis.is_category:
                places.append(own[own != axis.home][0])
            else:
                places.append(own[0] if own[0] < axis.home else own[-1] + 1)
        return self.space.mask(places)

    def _variables(self, count: int, low: Any, high: Any, is_whole: bool, cost: Any = 0) -> Ints:
        self._columns.append(
            tuple(np.broadcast_to(v, count).astype(float) for v in (low, high, is_whole, cost))
        )
        self._width += count
        return np.arange(self._width - count, self._width)

    def _rows(self, count: int, low: Any, high: Any) -> Ints:
        self._sides.append(tuple(np.broadcast_to(v, count).astype(float) for v in (low, high)))
        self._height += count
        return np.arange(self._height - count, self._height)

    def _put(self, rows: Any, variables: Any, weights: Any) -> None:
        """The variable -1 is the constant 1."""
        self._entries.append(
            tuple(np.broadcast_arrays(rows, variables, np.asarray(weights, float)))
        )

    def _on_choices(self, rows: Ints, choices: Ints, weights: Floats) -> None:
        """Adds each weight to its row where x' holds its choice."""
        held, variables = np.append(self.layout.x, [False, True])[choices], self.variable[choices]
        self._put(rows, -1, weights * held)
        self._put(rows, variables, np.where(held, -weights, weights) * (variables >= 0))
