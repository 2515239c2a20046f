"""The space of changes to one row."""

import math
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np

from mdf_asp.asp.program import Ids, Program
from mdf_asp.changes.facts import FOLLOWS, HOME, OPENS
from mdf_asp.changes.features.axis import ALWAYS, NEVER, Axis
from mdf_asp.changes.features.feature import Floats, Kind
from mdf_asp.changes.space import Space
from mdf_asp.core.arrays import Ints, Mask, distinct, mask_of
from mdf_asp.core.counterfactual import Counterfactual, Distance
from mdf_asp.core.errors import listing

TOLERANCE = 1e-5  # relative, between a distance that is called optimal and the true optimum

# Whole costs stand for real ones at some scale. With this factor in it, fractions with small
# denominators stay exact, so that equal distances stay equal.
_FRACTIONS = 720_720

FAR = 2**61  # the cost of what no allowed change reaches


class Layout:
    """The choices of all the axes together, with their real costs."""

    def __init__(self, axes: list[Axis], columns: Sequence[str]) -> None:
        self.axes, self.columns = axes, columns
        parts = zip(*(axis.choices() for axis in axes))
        self.x, self.free, reach, self.inward = map(np.concatenate, parts)
        self.owner = np.repeat(np.arange(len(axes)), [axis.size for axis in axes])
        self.is_category = np.array([axis.is_category for axis in axes])[self.owner]
        self.point = np.array([axis.value for axis in axes], float)
        total = float(reach.max(initial=0)) * len(axes) or 1
        self.scale = _FRACTIONS * 2.0 ** math.floor(math.log2(2**60 / total / _FRACTIONS))
        # The least distance at which each choice differs from x.
        self.reach = np.maximum(1, np.rint(reach * self.scale)).astype(np.int64)

    def costs(self, grain: int = 1) -> Ints:
        """Of each choice by itself, in units of `grain`."""
        reach = np.maximum(1, (self.reach + grain // 2) // grain)
        return reach - np.where(self.inward < 0, 0, reach[self.inward])

    def cost_of(self, on: Ints, off: Ints) -> Ints:
        """The least distance at which each choice `on` is true and its partner `off` is not."""
        # The two last entries are for NEVER and ALWAYS.
        held = np.append(self.x, [False, True])
        reach = np.append(np.where(self.free, self.reach, FAR), [FAR, FAR])
        return np.where(on == off, FAR, np.maximum(~held[on] * reach[on], held[off] * reach[off]))


@dataclass(frozen=True, eq=False)
class FeatureSpace(Space):
    """Its own costs are far too fine for clingo, which is given the space `within` some radius."""

    layout: Layout
    bound: float | None  # delta, as the user gave it
    plain: "FeatureSpace | None" = None  # the question's own space, where this one has a candidate
    is_wide = True

    def point(self, y: Mask) -> Floats:
        layout = self.layout
        point, moved = layout.point.copy(), distinct(layout.owner[y != self.x]).tolist()
        distance = layout.costs()[y != self.x].sum() / layout.scale if moved else 0
        slack = min(
            distance * TOLERANCE / 2, math.inf if self.bound is None else self.bound - distance
        )
        for number in moved:
            axis = layout.axes[number]
            point[number] = axis.pretty(axis.place(y), max(0, slack) / len(moved))
        return point

    def undone(self, y: Mask) -> Iterator[Floats]:
        x, point = self.layout.point, self.point(y)
        for moved in np.flatnonzero((x != point) & ~np.isnan(x)):
            yield np.where(np.arange(len(x)) == moved, x, point)

    def mask(self, places: Iterable[int]) -> Mask:
        """y, from the stop of each feature."""
        masks = [axis.mask(place) for axis, place in zip(self.layout.axes, places)]
        return np.where(
            np.isnan(self.layout.point)[self.layout.owner], self.x, np.concatenate(masks)
        )

    def literals(self, choices: Ints) -> Ints:
        """The choices, with ALWAYS or NEVER in place of each that is not free."""
        own = np.where(self.free, np.arange(len(self.x)), np.where(self.x, ALWAYS, NEVER))
        return np.append(own, [NEVER, ALWAYS])[choices]

    def farthest(self) -> int:
        """No change within delta reaches beyond this, however its costs were rounded."""
        return (
            FAR - 1
            if self.delta is None
            else min(FAR - 1, (self.delta + len(self.layout.axes)) * self.grain)
        )

    def openers(self, y: Mask) -> tuple[Ints, int]:
        owners = distinct(self.layout.owner[y != self.x])
        return np.flatnonzero(np.isin(self.layout.owner, owners) & (self.layout.inward < 0)), len(
            owners
        )

    def describe(self, y: Mask) -> Counterfactual:
        cx, cells, distance = Counterfactual([], [], 0), dict[str, Any](), 0.0
        for axis, number in zip(self.layout.axes, self.point(y).tolist()):
            feature = axis.feature
            cells |= feature.cells(number)
            if axis.is_missing or number == axis.value:
                continue
            cx.changes[feature.name] = feature.value(axis.value), feature.value(number)
            distance += axis.unit_cost * (1 if axis.is_category else abs(number - axis.value))
            if axis.is_category:
                cx.add.append(feature.elements[int(number)])
                cx.remove.append(feature.elements[int(axis.value)])
            elif feature.kind is Kind.YES_NO:
                (cx.add if number else cx.remove).append(feature.name)
        cx.row, cx.distance = (
            {column: cells[column] for column in self.layout.columns},
            _tidy(distance),
        )
        return cx

    def names(self) -> Iterator[str]:
        for axis in self.layout.axes:
            feature = axis.feature
            yield from feature.elements or (
                f"{feature.name}>={feature.value(s)}" for s in axis.stops[1:]
            )

    def fixed_among(self, y: Mask) -> list[str]:
        owners = distinct(self.layout.owner[(y != self.x) & ~self.free])
        return [self.layout.axes[owner].feature.name for owner in owners]

    def restrictions(self) -> list[str]:
        held = ["spares the fixed features"] * (not self.layout.free.all())
        return ["stays within the ranges", *held]

    def notes(self) -> list[str]:
        axes = self.layout.axes
        missing = [axis.feature.name for axis in axes if axis.is_missing]
        stepped = [
            f"{axis.feature.name} by {axis.step:g}"
            for axis in axes
            if axis.feature.kind is Kind.REAL and axis.step and not axis.terms.step
        ]
        notes = [f"a linear model needs steps, so changes go in multiples: {listing(stepped)}"]
        return notes * bool(stepped) + [
            f"a missing value stays missing: {listing(missing)}"
        ] * bool(missing)

    def shown(self, distance: int) -> Distance:
        """Rounding the costs of numbers for clingo may have raised a bound, by less than this."""
        has_numbers = any(
            axis.feature.kind in (Kind.INTEGER, Kind.REAL) for axis in self.layout.axes
        )
        return _tidy(distance * self.grain / self.layout.scale * (1 - TOLERANCE / 4 * has_numbers))

    def delta_shown(self) -> Distance | None:
        return self.bound

    def nearer_than(self, y: Mask) -> Space:
        """Without the candidate's own stops, which may lie between the steps."""
        assert self.plain
        distance = self.distance(y) / self.layout.scale * (1 - TOLERANCE)
        return replace(self.plain, delta=int(distance * self.plain.layout.scale))

    def extent(self) -> tuple[int, int]:
        layout, farthest = self.layout, np.zeros(len(self.layout.axes), np.int64)
        np.maximum.at(farthest, layout.owner[self.free], layout.reach[self.free])
        return int(layout.reach[self.free].min(initial=farthest.sum())), int(farthest.sum())

    def within(self, radius: int) -> "FeatureSpace":
        free = self.free & (self.layout.reach <= radius)
        grain = 1 << (max(radius, int(self.cost[free].sum())) >> 29).bit_length()
        # Each feature's cost may be rounded up by half a unit, which must not rule a change out.
        delta = radius // grain + len(self.layout.axes)
        return replace(self, free=free, cost=self.layout.costs(grain), delta=delta, grain=grain)

    @cached_property
    def constrained(self) -> Mask:
        """The choices of one feature depend on each other, so all of them count."""
        return self.free | mask_of(
            len(self.x), [a for limit in self.limits for a in limit.choices()]
        )

    def write_limits(self, program: Program, ids: Ids) -> None:
        super().write_limits(program, ids)
        layout, free = self.layout, np.flatnonzero(self.free)
        outer, openers = free[layout.inward[free] >= 0], free[layout.inward[free] < 0]
        program.use("changes/features")
        program.add(FOLLOWS, outer, layout.inward[outer])
        program.add(OPENS, layout.owner[openers], openers)
        program.add(HOME, openers[layout.is_category[openers]])


def _tidy(distance: float) -> Distance:
    rounded = float(f"{distance:.13g}")
    return int(rounded) if rounded.is_integer() else rounded
