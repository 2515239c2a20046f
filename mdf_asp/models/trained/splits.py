"""Turns each split of a model into a *test* on a feature of the data.

A split compares a column after scaling, encoding and rounding. A test says which values of the
feature itself go right, so that all models speak of the same cuts.
"""

import math
from collections.abc import Iterator, Sequence
from itertools import accumulate
from typing import Any, NamedTuple, cast

import numpy as np

from mdf_asp.changes.features.feature import Floats, Kind
from mdf_asp.core.arrays import Ints, Mask, distinct, first_equal
from mdf_asp.models.trained.classifier import Classifier
from mdf_asp.models.trained.data import Data
from mdf_asp.models.trained.reading import Tree

_LARGEST = 1e300


class FeatureTest(NamedTuple):
    """The lowest values go right if `starts_right`, and the side switches just above each cut."""

    feature: int
    cuts: tuple[float, ...]
    starts_right: bool
    missing_goes_right: bool


class Inputs:
    """What one model's last step reads in each lane, as a function of the lane's feature.

    For a feature with few `values`, `table` has the lanes under each of them, and in its last row
    under a missing value. Any other feature reaches its lanes through their scalers.
    """

    def __init__(self, model: Classifier, data: Data, values: list[Floats | None]) -> None:
        self.model, self.values, self.features = model, values, data.features
        self.feature = np.array([data.feature_of[lane.column] for lane in model.lanes])
        count = max((len(own) for own in values if own is not None), default=1)
        probe = np.array(
            [
                np.full(count + 1, f.low) if v is None else np.resize(v, count + 1)
                for f, v in zip(data.features, values)
            ],
            float,
        ).T
        for number, feature in enumerate(data.features):
            if not feature.is_one_hot and data.frame[feature.name].hasnans:
                probe[-1, number] = math.nan
        self.table, self.zero_is_missing = model.inputs(data.rows(probe))
        # A value that the data never lacks may still be missing in an input.
        self.table[-1, ~np.isnan(probe[-1, self.feature])] = math.nan

    def tests(self, trees: Sequence[Tree]) -> tuple[list[FeatureTest], Ints]:
        """The distinct tests of these trees, and which one each inner node makes, tree by tree."""
        is_inner = np.concatenate([tree.left >= 0 for tree in trees])
        zero = [
            np.full(len(t.left), self.zero_is_missing)
            if t.zero_is_missing is None
            else t.zero_is_missing
            for t in trees
        ]
        lists, listed = dict[Any, int]({None: 0}), np.zeros(len(is_inner), int)
        for start, tree in zip(accumulate((len(tree.left) for tree in trees), initial=0), trees):
            for node, categories in tree.categories.items():
                listed[start + node] = lists.setdefault(categories, len(lists))
        lane, threshold, missing, zero_too = (
            np.concatenate(part)[is_inner]
            for part in (
                *zip(*((t.column, t.threshold, t.missing_goes_right) for t in trees)),
                zero,
            )
        )
        listed, kinds = listed[is_inner], list(lists)
        if not len(lane):
            return [], lane
        leaders, which = np.unique(
            first_equal(lane, threshold.view(np.int64), missing, zero_too, listed),
            return_inverse=True,
        )
        tests: dict[int, FeatureTest] = {}
        for number in distinct(lane[leaders]).tolist():
            own = leaders[lane[leaders] == number]
            rules = threshold[own], missing[own], zero_too[own], [kinds[k] for k in listed[own]]
            is_listed = self.values[self.feature[number]] is not None
            tests |= zip(
                own.tolist(), (self._on_values if is_listed else self._on_numbers)(number, *rules)
            )
        return [tests[leader] for leader in leaders.tolist()], which

    def _on_values(
        self, lane: int, thresholds: Floats, missing: Mask, zero_too: Mask, categories: list[Any]
    ) -> Iterator[FeatureTest]:
        feature = int(self.feature[lane])
        values = cast(Floats, self.values[feature])
        seen = (
            self.table[[*range(len(values)), -1], lane]
            .astype(self.model.reading.precision)
            .astype(float)
        )
        for threshold, goes_right, zero, listed in zip(thresholds, missing, zero_too, categories):
            right = (
                seen > threshold if listed is None else np.isin(seen, list(listed[0])) == listed[1]
            )
            right[np.isnan(seen) | (zero & (seen == 0))] = goes_right
            cuts = values[:-1][right[:-2] != right[1:-1]]
            yield FeatureTest(feature, tuple(cuts.tolist()), bool(right[0]), bool(right[-1]))

    def _on_numbers(
        self, lane: int, thresholds: Floats, missing: Mask, zero_too: Mask, categories: list[Any]
    ) -> Iterator[FeatureTest]:
        feature = int(self.feature[lane])
        tiny = float(np.nextafter(self.model.reading.precision(0), -1))
        *cuts, below_zero, zero = self._last_at_most(
            lane, np.append(thresholds, [tiny, 0])
        ).tolist()
        for cut, goes_right, is_special in zip(cuts, missing.tolist(), zero_too.tolist()):
            switches = {cut}
            if is_special and below_zero < zero and (zero > cut) != goes_right:
                switches ^= {below_zero, zero}
            yield FeatureTest(feature, tuple(sorted(switches)), False, goes_right)

    def _last_at_most(self, lane: int, thresholds: Floats) -> Floats:
        """The largest values of the lane's feature that the model finds at most the thresholds.

        It bisects on the bits of the numbers, so it is exact whatever the rounding on the way.
        """

        def numbers(ranks: Ints) -> Floats:
            return np.copysign(abs(ranks).view(float), ranks)

        top = np.full(len(thresholds), _LARGEST).view(np.int64)
        low, high = -top, top
        with np.errstate(over="ignore"):
            for _ in range(64):
                middle = (low >> 1) + (high >> 1) + (low & high & 1)
                seen = self.model.lanes[lane].scaled(numbers(middle))
                goes_left: Mask = seen.astype(self.model.reading.precision) <= thresholds
                low, high = np.where(goes_left, middle, low), np.where(goes_left, high, middle)
        is_whole = self.features[self.feature[lane]].kind is Kind.INTEGER
        return np.floor(numbers(low)) if is_whole else numbers(low)


def listed_values(models: Sequence[Classifier], data: Data) -> list[Floats | None]:
    """The values of each feature that has labels, or that some model treats as a category."""
    values = [np.arange(len(f.labels), dtype=float) if f.labels else None for f in data.features]
    for model in models:
        splits = {
            int(tree.column[node]) for tree in model.reading.trees for node in tree.categories
        }
        for number, lane in enumerate(model.lanes):
            feature = data.feature_of[lane.column]
            if data.features[feature].labels or not (lane.categories or number in splits):
                continue
            known = np.array(lane.categories or data.frame[lane.column].unique(), float)
            known, earlier = distinct(known[~np.isnan(known)]), values[feature]
            values[feature] = known if earlier is None else np.intersect1d(earlier, known)
    return values
