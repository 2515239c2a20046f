"""Reads the columns of a case base as values, and derives the cases' features from those.

This is how ordered columns are compared, how features are learnt, and how a new case can change.
"""

import math
from collections.abc import Iterable, Mapping
from dataclasses import replace
from functools import partial
from itertools import compress
from typing import Any, NamedTuple

import numpy as np

from mdf_asp.changes.features.feature import Feature, Floats, Kind
from mdf_asp.core.arrays import Mask, distinct
from mdf_asp.core.errors import optional, quoted, unknown
from mdf_asp.core.sheet import cell_text
from mdf_asp.core.spelling import by_value, is_number, match_name
from mdf_asp.models.casebase.cases import Case, CaseBase

_LEAST_LEAF = 0.03  # the share of the cases that a learnt split must leave on each side


class Condition(NamedTuple):
    """A case has the feature `name` if the value of one column lies in (low, high], or with
    `is_negated` outside it. A missing value meets no condition."""

    name: str
    column: int
    low: float
    high: float
    is_negated: bool = False


class Coding:
    """`default` is the side of the outcome against which learnt features speak."""

    def __init__(self, base: CaseBase, cases: list[Case], default: int) -> None:
        self.base, orders = base, _orders(base)
        self.columns = [_column(base, name, orders.get(name)) for name in base.columns]
        self._meaning = {
            feature: (number, self._value(column, feature))
            for number, column in enumerate(self.columns)
            for feature in base.columns[column.name]
        }
        self._blank = np.array([0 if c.kind is Kind.YES_NO else math.nan for c in self.columns])
        self.points = np.array([self._point(case.features) for case in cases])
        if depth := base.origin.count("learn", base.learn):
            against = np.array([case.outcome != base.outcomes[default] for case in cases])
            self.conditions = self._learnt(depth, against)
        else:
            self.conditions = [c for n in range(len(self.columns)) for c in self._given(n, orders)]

    def features(self, points: Floats) -> list[tuple[str, ...]]:
        """Those of each row."""
        names = [condition.name for condition in self.conditions]
        return [tuple(compress(names, held)) for held in self.met(points).tolist()]

    def met(self, points: Floats) -> Mask:
        """For each row and condition."""
        column, low, high, is_negated = (
            np.array([c[1:] for c in self.conditions], float).reshape(-1, 4).T
        )
        values = points[:, column.astype(int)]
        return (((values > low) & (values <= high)) != is_negated) & ~np.isnan(values)

    def by_column(self) -> dict[str, list[str]]:
        found: dict[str, list[str]] = {column.name: [] for column in self.columns}
        for condition in self.conditions:
            found[self.columns[condition.column].name].append(condition.name)
        return found

    def row(self, names: Iterable[str], warnings: list[str]) -> dict[str, Any]:
        """The row that has these yes/no features and these values, given as `column=value`."""
        origin, columns = self.base.origin, {column.name: column for column in self.columns}
        row: dict[str, Any] = {
            name: 0 if c.kind is Kind.YES_NO else None for name, c in columns.items()
        }
        for name in names:
            own, (key, _, text) = match_name(name, columns), name.partition("=")
            if own and columns[own].kind is Kind.YES_NO:
                row[own] = 1
                continue
            if (
                not text
                or not (own := match_name(key, columns))
                or columns[own].kind is Kind.YES_NO
            ):
                raise origin.error("new", unknown("feature", name, self._meaning))
            if row[own] is not None:
                raise origin.error(
                    "new", f"the new case has two values for {quoted(own)}; keep one"
                )
            if columns[own].kind is Kind.CATEGORY and not match_name(text, columns[own].labels):
                warnings.append(f"no case has {quoted(name)}, so it counts as a missing value")
            else:
                row[own] = text
        return row

    def point(self, row: Mapping[str, Any]) -> Floats:
        error = partial(self.base.origin.error, "new")
        return np.array([column.read(row, error) for column in self.columns], float)

    def movable(self) -> list[Feature]:
        """The columns, cut wherever a condition begins or ends."""
        cuts: list[set[float]] = [set() for _ in self.columns]
        for condition in self.conditions:
            cuts[condition.column].update(filter(math.isfinite, condition[2:4]))
        return [
            replace(column, cuts=np.array(sorted(own))) for column, own in zip(self.columns, cuts)
        ]

    def _value(self, column: Feature, feature: str) -> float:
        """What a feature of the file, a column's name or `column=value`, says of its column."""
        if feature == column.name:
            return 1
        text = feature[len(column.name) + 1 :]
        return column.number(text, partial(self.base.origin.error, "ordered"))

    def _point(self, features: Iterable[str]) -> Floats:
        point = self._blank.copy()
        for number, value in map(self._meaning.__getitem__, features):
            point[number] = value
        return point

    def _given(self, number: int, orders: Mapping[str, Any]) -> list[Condition]:
        column, values = self.columns[number], self.points[:, number]
        if column.kind is Kind.YES_NO:
            return [Condition(column.name, number, 0, 1)]
        if column.kind is Kind.CATEGORY:
            return [
                Condition(name, number, code - 1, code) for code, name in enumerate(column.elements)
            ]
        seen = distinct(values[~np.isnan(values)]).tolist()
        if orders[column.name] == "down":
            return [
                Condition(f"{column.name}<={_text(column, v)}", number, -math.inf, v)
                for v in seen[:-1]
            ]
        return [
            Condition(
                f"{column.name}>={_text(column, v)}", number, math.nextafter(v, -math.inf), math.inf
            )
            for v in seen[1:]
        ]

    def _learnt(self, depth: int, against: Mask) -> list[Condition]:
        """Each split of a shallow tree is one feature: the side of it that leans more against the
        default. So a case with more features has more against it."""
        inputs = [
            (number, code)
            for number, column in enumerate(self.columns)
            for code in (range(len(column.labels)) if column.kind is Kind.CATEGORY else [None])
        ]
        table = [
            self.points[:, n] if code is None else self.points[:, n] == code for n, code in inputs
        ]
        learner = optional("sklearn.tree", "trained").DecisionTreeClassifier
        tree = learner(max_depth=depth, min_samples_leaf=_LEAST_LEAF, random_state=0)
        tree = tree.fit(np.column_stack(table), against).tree_
        conditions = []
        for node in np.flatnonzero((tree.children_left >= 0) & np.isfinite(tree.threshold)):
            lean = tree.value[[tree.children_left[node], tree.children_right[node]], 0, -1]
            number, code = inputs[tree.feature[node]]
            conditions.append(self._side(number, code, tree.threshold[node], lean[1] > lean[0]))
        return list({condition.name: condition for condition in conditions}.values())

    def _side(self, number: int, code: int | None, cut: float, is_above: bool) -> Condition:
        column = self.columns[number]
        if code is not None:
            name = f"{column.name}{'=' if is_above else '!='}{column.labels[code]}"
            return Condition(name, number, code - 1, code, not is_above)
        cut = float(f"{cut:.7g}") if column.kind is Kind.REAL else math.floor(cut)
        name = f"{column.name}{'>' if is_above else '<='}{_text(column, cut)}"
        if column.kind is Kind.YES_NO:
            name = column.name if is_above else f"not {column.name}"
        return Condition(name, number, *((cut, math.inf) if is_above else (-math.inf, cut)))


def _orders(base: CaseBase) -> dict[str, Any]:
    """For each ordered column: "up", "down", or its values from the least to the greatest."""
    origin, given = base.origin, base.ordered
    named = (
        given if isinstance(given, dict) else dict.fromkeys(origin.names("ordered", given), "up")
    )
    orders = {}
    for name, order in named.items():
        if (column := match_name(str(name), base.columns)) is None:
            raise origin.error("ordered", unknown("column", name, base.columns))
        orders[column] = (
            list(map(cell_text, order))
            if isinstance(order, list)
            else origin.choice("ordered", order, ("up", "down"))
        )
    return orders


def _column(base: CaseBase, name: str, order: Any) -> Feature:
    if base.columns[name] == [name]:
        return Feature.labelled(name, Kind.YES_NO, (0, 1))
    if isinstance(order, list):
        return Feature.labelled(name, Kind.INTEGER, order)
    values = [feature[len(name) + 1 :] for feature in base.columns[name]]
    if (order or base.learn) and all(map(is_number, values)):
        numbers = list(map(float, values))
        return Feature(
            name,
            Kind.REAL if any(n % 1 for n in numbers) else Kind.INTEGER,
            min(numbers),
            max(numbers),
        )
    if order:
        cause = f"{quoted(name)} holds text, so list its values in order, as in"
        raise base.origin.error("ordered", f'{cause} ordered = {{size = ["small", "large"]}}')
    return Feature.labelled(name, Kind.CATEGORY, values)


def _text(column: Feature, number: float) -> str:
    return by_value(str(column.value(number)))
