"""A local search for a close CX, for when the exact searches are slow. It proves nothing.

It climbs from x by the moves that gain the most for their cost, and then takes back what it can.
Rows of the data that comply are further places to start taking back from.
"""

import math
from collections.abc import Sequence
from itertools import accumulate
from typing import Any, cast

import numpy as np

from mdf_asp.changes.features.axis import Axis
from mdf_asp.changes.features.feature import Floats
from mdf_asp.changes.features.space import FeatureSpace, Layout
from mdf_asp.core.arrays import Ints, distinct, mask_of
from mdf_asp.models.question import Question
from mdf_asp.models.specialist import Bounds
from mdf_asp.models.trained.data import Data
from mdf_asp.models.trained.ensemble import Ensemble
from mdf_asp.models.trained.outlook import Wish, shortfalls

_STOPS_TRIED = 6  # on each side of a feature's present stop
_DATA_ROWS = 300
_STARTS = 5
_RESTARTS = 150
_CELLS = 2**21  # points times trees in one evaluation


class Descent:
    """A state has each feature's stop."""

    def __init__(
        self, ensemble: Ensemble, data: Data, wishes: list[Wish], question: Question
    ) -> None:
        self.ensemble, self.data, self.wishes = ensemble, data, wishes
        self.space, need = cast(FeatureSpace, question.space), question.need
        layout = self.space.layout
        self.axes, self.least = (
            layout.axes,
            len(wishes) if need.everyone else min(len(wishes), int(need.cap)),
        )
        self.home, self.random = (
            np.array([axis.home for axis in self.axes]),
            np.random.default_rng(0),
        )
        self.starts = np.array([0, *accumulate(len(axis.stops) for axis in self.axes)])[:-1]
        self.stops = np.concatenate(
            [axis.stops + (math.nan if axis.is_missing else 0) for axis in self.axes]
        )
        self.prices = np.concatenate([_prices(axis, layout) for axis in self.axes])
        self.open = [
            np.flatnonzero(np.isfinite(self.prices[s : s + len(a.stops)]))
            for s, a in zip(self.starts, self.axes)
        ]
        self.spread = ensemble.scores(data.points(_DATA_ROWS))
        self.spread = np.nan_to_num(self.spread, neginf=0).std(axis=1).max(axis=1) + 1e-12

    def run(self, bounds: Bounds) -> bool:
        if not all(map(len, self.open)):
            return False
        best, start = None, self._nearest(self.space.layout.point[None])[0]
        rows = self._nearest(self.data.points(_DATA_ROWS))
        rows = rows[self._shortfall(rows) == 0]
        starts = [start, *rows[np.argsort(self._cost(rows))[:_STARTS]]]
        for attempt in range(len(starts) + _RESTARTS):
            if attempt < len(starts):
                state, barred = starts[attempt], -1
            elif best is None or not (moved := np.flatnonzero(best != start)).size:
                break
            else:
                # Each restart undoes some changes of the best state, and does without one of them.
                undone = self.random.permutation(moved)[: self.random.integers(1, 4)]
                state, barred = np.where(mask_of(len(best), undone), start, best), undone[0]
            ceiling = math.inf if best is None else 2 * self._cost(best)
            found = self._climb(state, barred, ceiling)
            if found is not None and self._cost(found := self._take_back(found)) < ceiling / 2:
                best = found
                if self._cost(found) <= bounds.limit():
                    bounds.offer(self.space.mask(found))
        return False

    def _climb(self, state: Ints, barred: int, ceiling: float) -> Ints | None:
        shortfall = self._shortfall(state[None])[0]
        while shortfall > 0:
            states = self._moves(
                state, [n for n in range(len(state)) if n != barred], outwards=True
            )
            states = states[self._cost(states) < ceiling]
            after = self._shortfall(states)
            rates = (shortfall - after) / np.maximum(1, self._cost(states) - self._cost(state))
            if not len(states) or rates.max() <= 0:
                return None
            state, shortfall = states[rates.argmax()], after[rates.argmax()]
        return state

    def _take_back(self, state: Ints) -> Ints:
        while True:
            states = self._moves(state, np.flatnonzero(state != self.home).tolist(), outwards=False)
            states = states[self._cost(states) < self._cost(state)]
            if not len(states := states[self._shortfall(states) == 0]):
                return state
            state = states[self._cost(states).argmin()]

    def _moves(self, state: Ints, features: Sequence[int], outwards: bool) -> Ints:
        """States that differ in one feature. Near stops are tried densely, and far ones
        sparsely."""
        moves = []
        for number in features:
            places = self.open[number]
            if len(places) > 2 * _STOPS_TRIED:
                span = len(places) if outwards else abs(state[number] - self.home[number])
                jumps = np.rint(span ** self.random.random(_STOPS_TRIED)).astype(int)
                tried = np.r_[jumps, 1, span]
                places = distinct(
                    np.clip(state[number] + np.r_[tried, -tried], places[0], places[-1])
                )
            moves += [(number, place) for place in places.tolist() if place != state[number]]
        states = np.repeat(state[None], len(moves), axis=0)
        for row, (number, place) in enumerate(moves):
            states[row, number] = place
        return states

    def _nearest(self, points: Floats) -> Ints:
        """The allowed states that are most like these points."""
        columns = []
        for axis, places, values in zip(self.axes, self.open, points.T):
            found = np.where(
                values >= axis.value,
                axis.stops.searchsorted(values, "right") - 1,
                axis.stops.searchsorted(values),
            )
            columns.append(
                np.clip(np.where(np.isnan(values), axis.home, found), places[0], places[-1])
            )
        return np.column_stack(columns)

    def _cost(self, states: Ints) -> Any:
        return self.prices[self.starts + states].sum(axis=-1)

    def _shortfall(self, states: Ints) -> Floats:
        """How far the models that are nearest to complying still are from it, in all."""
        size = max(1, _CELLS // (len(self.ensemble.model_of) + len(self.ensemble.pieces.edge) + 1))
        parts = [np.empty((len(self.wishes), 0))]
        for first in range(0, len(states), size):
            scores = self.ensemble.scores(self.stops[self.starts + states[first : first + size]])
            parts.append(shortfalls(scores, self.wishes) / self.spread[:, None])
        return np.sort(np.hstack(parts), axis=0)[: self.least].sum(axis=0)


def _prices(axis: Axis, layout: Layout) -> Floats:
    """What each stop costs, and infinity for one that is not allowed."""
    own = slice(axis.first, axis.first + axis.size)
    prices = np.where(layout.free[own], layout.reach[own], math.inf)
    if axis.is_category:
        prices[axis.home] = 0
        return prices
    prices = np.insert(prices, axis.home, 0)
    return np.where(
        axis.is_missing | ((axis.stops >= axis.low) & (axis.stops <= axis.high)), prices, math.inf
    )
