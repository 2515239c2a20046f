"""All the models' trees and linear terms in flat arrays, over the features of the data."""

import math
import operator
from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property
from itertools import accumulate, pairwise
from typing import NamedTuple, cast

import numpy as np

from mdf_asp.changes.features.feature import Feature, Floats, Kind
from mdf_asp.core.arrays import Ints, run_starts
from mdf_asp.models.trained.classifier import Classifier
from mdf_asp.models.trained.data import Data
from mdf_asp.models.trained.pipeline import Lane
from mdf_asp.models.trained.reading import Tree
from mdf_asp.models.trained.splits import FeatureTest, Inputs, listed_values


class Pieces(NamedTuple):
    """The values that take each *edge*, as intervals (low, high]. Edge 2t is the left of test t,
    and edge 2t + 1 its right. A piece of a category is one value. Pieces are sorted by edge."""

    edge: Ints
    feature: Ints
    low: Floats
    high: Floats


class Linear(NamedTuple):
    """A model's linear terms: a slope for each number, and a table for each listed feature."""

    slopes: Floats
    tables: dict[int, Floats]


class Ensemble:
    """Nodes are numbered level by level, over all trees at once, so node t is the root of tree t.

    `before` is the nearest ancestor that was entered by an edge on the same feature, or else a
    root.
    """

    def __init__(self, models: Sequence[Classifier], data: Data) -> None:
        self.values, self.widths = listed_values(models, data), [len(m.classes) for m in models]
        inputs = [Inputs(model, data, self.values) for model in models]
        self.linear = {
            n: _linear(own)
            for n, own in enumerate(inputs)
            if own.model.reading.coefficients is not None
        }
        # A class that a model lacks can never win.
        self.offsets = np.where(
            np.arange(max(self.widths)) < np.array(self.widths)[:, None], 0, -math.inf
        )
        self.model_of = np.repeat(np.arange(len(models)), [len(m.reading.trees) for m in models])
        numbers, made = dict[FeatureTest, int](), [np.empty(0, int)]
        for own in (own for own in inputs if own.model.reading.trees):
            tests, which = own.tests(own.model.reading.trees)
            made.append(
                np.array([numbers.setdefault(test, len(numbers)) for test in tests], int)[which]
            )
        self.tests = list(numbers)
        self.test_feature = np.array([test.feature for test in self.tests], int)
        self.missing_goes_right = np.array([test.missing_goes_right for test in self.tests], bool)
        self.pieces = _pieces(self.tests, data.features)
        self.pieces_by_feature = [
            np.flatnonzero(self.pieces.feature == n) for n in range(len(data.features))
        ]
        self._lay_out(
            [tree for model in models for tree in model.reading.trees], np.concatenate(made)
        )

    def features(self, data: Data) -> list[Feature]:
        """The data's features, with what the models make of them."""
        cuts: list[set[float]] = [set() for _ in data.features]
        for test in self.tests:
            cuts[test.feature].update(test.cuts)
        return [
            replace(
                feature,
                cuts=np.array(sorted(cut for cut in cuts[n] if abs(cut) < 1e299)),
                only=None if feature.labels else self.values[n],
                is_linear=any(terms.slopes[n].any() for terms in self.linear.values()),
            )
            for n, feature in enumerate(data.features)
        ]

    def scores(self, points: Floats) -> Floats:
        """For each model, point and class."""
        scores = self.without_trees(points)
        if len(self.model_of):
            starts = np.flatnonzero(run_starts(self.model_of))
            scores[self.model_of[starts]] += np.add.reduceat(
                self.leaf_scores[self.leaves(points)], starts
            )
        return scores

    def without_trees(self, points: Floats) -> Floats:
        scores = np.repeat(self.offsets[:, None], len(points), axis=1)
        for model, (slopes, tables) in self.linear.items():
            total = np.nan_to_num(points) @ slopes
            for feature, table in tables.items():
                total += table[cast(Floats, self.values[feature]).searchsorted(points[:, feature])]
            scores[model, :, : total.shape[1]] += total
        return scores

    def leaves(self, points: Floats) -> Ints:
        """For each tree and point."""
        edge, feature, low, high = self._right_pieces
        values, right = points.T[feature], np.zeros((len(self.tests) + 1, len(points)), bool)
        if len(edge):
            starts = np.flatnonzero(run_starts(edge))
            right[edge[starts] // 2] = np.logical_or.reduceat(
                (values > low[:, None]) & (values <= high[:, None]), starts
            )
        if np.isnan(points).any():
            right[:-1] |= np.isnan(points.T[self.test_feature]) & self.missing_goes_right[:, None]
        nodes, places = np.arange(len(self.model_of))[:, None], np.arange(len(points))
        for _ in self.levels:
            nodes = self.left[nodes] + right[self.test[nodes], places]
        return np.broadcast_to(nodes, (len(self.model_of), len(points)))

    @cached_property
    def _right_pieces(self) -> Pieces:
        return Pieces(*(column[self.pieces.edge % 2 == 1] for column in self.pieces))

    def _lay_out(self, trees: Sequence[Tree], tests: Ints) -> None:
        """A node's children are neighbours. A leaf is its own left child, and has the test -1."""
        starts = np.array([0, *accumulate(len(tree.left) for tree in trees)])
        empty, width = np.empty(0, int), self.offsets.shape[1]
        children = np.concatenate(
            [np.empty((0, 2), int), *(np.column_stack(t[:2]) + s for t, s in zip(trees, starts))]
        )
        test = np.full(starts[-1], -1)
        test[
            np.concatenate(
                [empty, *(s + np.flatnonzero(t.left >= 0) for t, s in zip(trees, starts))]
            )
        ] = tests
        scores = np.concatenate(
            [
                np.empty((0, width)),
                *(
                    np.pad(t.scores, ((0, 0), (0, width - t.scores.shape[1])))
                    if t.scores.shape[1] < width
                    else t.scores
                    for t in trees
                ),
            ]
        )
        level = starts[:-1]
        order, parent, size = [level], [np.arange(len(level))], len(level)
        self.levels: list[slice] = []  # all but the roots
        while len(inner := np.flatnonzero(test[level] >= 0)):
            parent.append(np.repeat(size - len(level) + inner, 2))
            order.append(level := children[level[inner]].ravel())
            self.levels.append(slice(size, size := size + len(level)))
        self.parent, old = np.concatenate(parent), np.concatenate(order)
        self.test, self.leaf_scores, self.left = test[old], scores[old], np.arange(size)
        firsts = np.arange(len(trees), size, 2)
        self.left[self.parent[firsts]] = firsts
        self.edge = 2 * self.test[self.parent] + np.arange(size) - self.left[self.parent]
        self.tree, self.before = np.arange(size), np.arange(size)
        for nodes in self.levels:
            self.tree[nodes] = self.tree[self.parent[nodes]]
        self._find_before(len(trees))
        leaves = np.flatnonzero(self.test < 0)
        leaves = leaves[np.argsort(self.tree[leaves], kind="stable")]
        ends = self.model_of[self.tree[leaves]].searchsorted(np.arange(1, len(self.widths)))
        self.leaves_by_model = np.split(leaves, ends)

    def _find_before(self, roots: int) -> None:
        entered_on = np.append(self.test_feature, -1)[self.test[self.parent]]
        looking = np.arange(roots, len(self.parent))
        while len(looking):
            self.before[looking] = above = self.parent[self.before[looking]]
            looking = looking[(above >= roots) & (entered_on[above] != entered_on[looking])]


def _pieces(tests: Sequence[FeatureTest], features: Sequence[Feature]) -> Pieces:
    rows: list[tuple[int, int, float, float]] = []
    for number, (feature, cuts, starts_right, _) in enumerate(tests):
        for place, (low, high) in enumerate(pairwise([-math.inf, *cuts, math.inf])):
            edge = 2 * number + (place + starts_right) % 2
            if features[feature].kind is Kind.CATEGORY:
                codes = (
                    code for code in range(len(features[feature].labels)) if low < code <= high
                )
                rows += [(edge, feature, code - 1, code) for code in codes]
            else:
                rows.append((edge, feature, low, high))
    edge, feature, lows, highs = np.array(sorted(rows), float).reshape(-1, 4).T
    return Pieces(edge.astype(int), feature.astype(int), lows, highs)


def _linear(inputs: Inputs) -> Linear:
    """A table's last row is for a missing value."""
    weights = cast(Floats, inputs.model.reading.coefficients)
    slopes, tables = np.zeros((len(inputs.values), weights.shape[1])), dict[int, Floats]()
    for number, (lane, feature) in enumerate(zip(inputs.model.lanes, inputs.feature.tolist())):
        if (values := inputs.values[feature]) is None:
            factors = (
                operation
                for operation in lane.operations
                if operation[0] in (operator.mul, operator.truediv)
            )
            slopes[feature] += weights[number] * Lane(lane.column, tuple(factors)).scaled(
                np.ones(1)
            )
        else:
            seen = np.nan_to_num(inputs.table[[*range(len(values)), -1], number])
            tables[feature] = tables.get(feature, 0) + seen[:, None] * weights[number]
    return Linear(slopes, tables)
