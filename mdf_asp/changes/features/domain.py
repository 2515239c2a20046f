"""Reads what a problem says of its row and of how each feature may move."""

import math
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, partial
from typing import Any

import numpy as np

from mdf_asp.changes.constraints import Among, read_limits
from mdf_asp.changes.features.axis import Axis, Terms
from mdf_asp.changes.features.feature import Feature, Floats, Kind
from mdf_asp.changes.features.space import FeatureSpace, Layout
from mdf_asp.changes.space import Domain, Limit, Space
from mdf_asp.core.arrays import Mask
from mdf_asp.core.errors import InputError, listing, quoted, unknown
from mdf_asp.core.names import Names
from mdf_asp.core.origin import Origin
from mdf_asp.core.problem import Candidate, Problem
from mdf_asp.core.spelling import match_name


@dataclass(frozen=True)
class Features(Domain):
    """`columns` are those of a row, in order. `row_of` gives the row that a problem asks about."""

    features: list[Feature]
    columns: Sequence[str]
    row_of: Callable[[Problem], Mapping[str, Any]]
    spare_columns: Collection[str] = ()  # what a row may hold that no model reads
    kinds = ("features",)
    foreign_keys = ("elements",)

    def space(self, problem: Problem) -> FeatureSpace:
        return self._space(problem, self._x(problem), np.full(len(self.features), math.nan))

    def locate(self, problem: Problem, candidate: Candidate) -> tuple[Space, Mask]:
        """What a candidate does not mention is as in x. But a list of yes/no features and values
        of categories is all that x' holds, as for a set."""
        x, origin = self._x(problem), Origin()
        point = self._candidate(x, candidate)
        differs = (point != x) & ~(np.isnan(point) & np.isnan(x))
        for number in np.flatnonzero(differs & np.isnan(point + x))[:1]:
            name = quoted(self.features[number].name)
            raise origin.error(
                "candidate", f"a missing value stays missing, and no other becomes so: {name}"
            )
        space = self._space(problem, x, np.where(differs, point, math.nan))
        axes = list(zip(space.layout.axes, point, differs))
        y = space.mask(
            axis.stops.searchsorted(v) if moved else axis.home for axis, v, moved in axes
        )
        closed = [axis.feature.name for axis, v, moved in axes if moved and not axis.is_open_to(v)]
        if closed:
            objection = Among([], 1, 0, f"the range or the steps of {listing(closed)}")
            space = replace(space, limits=(objection, *space.limits))
        return replace(space, plain=self.space(problem)), y

    def _x(self, problem: Problem) -> Floats:
        error = partial(problem.origin.error, "input")
        row = self._named(self.row_of(problem), error)
        for feature in self.features:
            for column in () if feature.name in row else feature.columns:
                if column not in row:
                    raise error(f"the input has no {quoted(column)}; give every column")
        return np.array([feature.read(row, error) for feature in self.features], float)

    def _named(self, row: Mapping[Any, Any], error: Callable[[str], InputError]) -> dict[str, Any]:
        known = dict.fromkeys([*self.columns, *self._numbers, *self.spare_columns])
        for key in row:
            if match_name(str(key), known) is None:
                raise error(unknown("column", key, known))
        return {match_name(str(key), known) or "": value for key, value in row.items()}

    def _candidate(self, x: Floats, candidate: Candidate) -> Floats:
        origin, point, whole = Origin(), x.copy(), candidate.whole
        error, row = partial(origin.error, "candidate"), dict[str, Any]()
        if isinstance(whole, dict):
            row = self._named(whole, error)
        else:
            added = origin.names("add", candidate.add if whole is None else whole)
            held = {
                self._elements[e][0]: self._elements[e][1] for e in added if e in self._elements
            }
            row = self._named(
                dict(assignment(e, error) for e in added if e not in self._elements), error
            )
            for name in origin.names("remove", candidate.remove):
                if name not in self._elements:
                    raise error(unknown("element", name, self._elements))
                if self.features[number := self._elements[name][0]].kind is Kind.YES_NO:
                    point[number] = 0
                elif number not in held:
                    raise error(f"{quoted(name)} must give way to another value; add one")
            if whole is not None and not row:
                point[[f.kind is Kind.YES_NO for f in self.features] & ~np.isnan(x)] = 0
            point[list(held)] = list(held.values())
        for number, feature in enumerate(self.features):
            if row.keys() & {feature.name, *feature.columns}:
                point[number] = feature.read(
                    dict.fromkeys(feature.labels * feature.is_one_hot, 0) | row, error
                )
        return point

    def _space(self, problem: Problem, x: Floats, extras: Floats) -> FeatureSpace:
        axes, first, delta = [], 0, problem.delta
        for feature, value, terms, extra in zip(
            self.features, x.tolist(), self._terms(problem), extras.tolist()
        ):
            axes.append(Axis(feature, value, terms, first, extra))
            first += axes[-1].size
        layout, limits = (
            Layout(axes, self.columns),
            [limit for axis in axes for limit in _into_range(axis)],
        )
        if problem.constraints or problem.max_changes is not None:
            places = ((axes[number], code) for number, code in self._elements.values())
            choices = np.array([axis.first + code * axis.is_category for axis, code in places], int)
            limits += read_limits(
                problem, Names(list(self._elements)), choices, np.flatnonzero(layout.inward < 0)
            )
        if delta is not None and not (type(delta) in (int, float) and delta >= 0):
            raise problem.origin.error("delta", f"delta must be 0 or more, not {quoted(delta)}")
        units = None if delta is None else int(min(delta * layout.scale * (1 + 1e-12), 2**61))
        return FeatureSpace(layout.x, layout.free, layout.costs(), units, (*limits,), layout, delta)

    def _terms(self, problem: Problem) -> list[Terms]:
        origin = problem.origin

        def number(key: str, name: str) -> int:
            if (found := match_name(name, self._numbers)) is None:
                raise origin.error(key, unknown("feature", name, self._numbers))
            kind = self.features[self._numbers[found]].kind
            if kind is Kind.CATEGORY and key not in ("fixed", "free", "costs"):
                raise origin.error(key, f"{quoted(name)} is a category, whose values have no order")
            return self._numbers[found]

        def among(key: str) -> set[int]:
            return {number(key, name) for name in origin.names(key, getattr(problem, key))}

        def table(
            key: str, read: Callable[[Feature, Any, Callable[[str], InputError]], Any]
        ) -> dict[int, Any]:
            given = {number(key, n): v for n, v in origin.table(key, getattr(problem, key)).items()}
            return {
                n: read(self.features[n], v, partial(origin.error, key)) for n, v in given.items()
            }

        fixed, rising, falling = (
            among("fixed") - among("free"),
            among("increase"),
            among("decrease"),
        )
        costs, ranges, steps = (
            table("costs", _positive),
            table("ranges", _range),
            table("steps", _step),
        )
        return [
            Terms(
                costs.get(n),
                ranges.get(n),
                steps.get(n),
                n not in fixed | falling,
                n not in fixed | rising,
            )
            for n in range(len(self.features))
        ]

    @cached_property
    def _numbers(self) -> dict[str, int]:
        return {feature.name: number for number, feature in enumerate(self.features)}

    @cached_property
    def _elements(self) -> dict[str, tuple[int, int]]:
        """Each element's feature, and the value at which x' holds it."""
        return {
            element: (number, code if feature.kind is Kind.CATEGORY else 1)
            for number, feature in enumerate(self.features)
            for code, element in enumerate(feature.elements)
        }


def assignment(text: str, error: Callable[[str], InputError]) -> tuple[str, str]:
    name, equals, value = text.partition("=")
    if not equals:
        raise error(f"expected a column and its value, as in age=30; found {quoted(text)}")
    return name.strip(), value.strip()


def _into_range(axis: Axis) -> list[Limit]:
    """Where x lies outside the user's range, x' must move into it."""
    if axis.is_missing or axis.low <= axis.value <= axis.high:
        return []
    wording, must_rise = f"the range of {axis.feature.name}", axis.value < axis.low
    (choice,) = axis.above(
        np.array([np.nextafter(axis.low, -math.inf) if must_rise else axis.high])
    )
    return [
        Among([int(choice)], must_rise * 1, must_rise * 1, wording)
        if choice >= 0
        else Among([], 1, 0, wording)
    ]


def _positive(feature: Feature, value: Any, error: Callable[[str], InputError]) -> float:
    if type(value) not in (int, float) or not 0 < value < math.inf:
        raise error(f"{quoted(feature.name)} needs a number above 0, not {quoted(value)}")
    return value


def _step(feature: Feature, value: Any, error: Callable[[str], InputError]) -> float:
    if feature.labels or (_positive(feature, value, error) % 1 and feature.kind is Kind.INTEGER):
        raise error(
            f"{quoted(feature.name)} is {feature.kind.value}, and cannot move by {quoted(value)}"
        )
    return _positive(feature, value, error)


def _range(feature: Feature, ends: Any, error: Callable[[str], InputError]) -> tuple[float, float]:
    if isinstance(ends, list) and len(ends) == 2:
        low, high = (feature.number(end, error) for end in ends)
        if low <= high:
            return low, high
    raise error(
        f"the range of {quoted(feature.name)} must be [lowest, highest], not {quoted(ends)}"
    )
