"""The values that one feature may take in one question, as yes/no choices.

An ordered feature has a few *stops*: its value in x, and the nearest value beyond each cut. Its
choices say "at least the second stop", "at least the third", and so on. A category has a choice for
each value.
"""

import math
from typing import NamedTuple

import numpy as np

from mdf_asp.changes.features.feature import Feature, Floats, Kind
from mdf_asp.core.arrays import Ints, Mask, distinct
from mdf_asp.core.errors import InputError, quoted

ALWAYS, NEVER = -1, -2  # stand in for a choice that is true, or false, whatever changes

_LINEAR_STEPS = 1000
_MOST_STOPS = 2_000_000


class Terms(NamedTuple):
    """What the user has said of one feature."""

    cost: float | None = None
    range: tuple[float, float] | None = None
    step: float | None = None
    may_rise: bool = True
    may_fall: bool = True


class Axis:
    """`first` is the number of its first choice. A missing value stays missing.

    `extra` is a further stop, whether or not the feature may go there.
    """

    def __init__(
        self, feature: Feature, value: float, terms: Terms, first: int, extra: float = math.nan
    ) -> None:
        self.feature, self.value, self.terms, self.first, self.extra = (
            feature,
            value,
            terms,
            first,
            extra,
        )
        self.is_missing, self.is_category = math.isnan(value), feature.kind is Kind.CATEGORY
        x = feature.low if self.is_missing else value
        self.low, self.high = terms.range or (min(feature.low, x), max(feature.high, x))
        self.unit_cost = terms.cost or (1 if self.is_category else 1 / (self.high - self.low or 1))
        self.step = terms.step or (1 if feature.kind is Kind.INTEGER else 0)
        if feature.is_linear and not self.step:
            self.step = float(f"{(self.high - self.low or 1) / _LINEAR_STEPS:.12g}")
        self.stops = (
            np.arange(len(feature.labels), dtype=float) if feature.labels else self._stops(x)
        )
        self.home = int(self.stops.searchsorted(x))
        self.size = len(self.stops) - (not self.is_category)

    def choices(self) -> tuple[Mask, Mask, Floats, Ints]:
        """For each choice: its value in x, whether it is free, the least that it costs to change
        it, and the choice that must change with it, which is -1 if there is none."""
        places, (_, _, _, may_rise, may_fall) = np.arange(self.size), self.terms
        if self.is_category:
            is_home = (places == self.home) & (not self.is_missing)
            free = np.full(self.size, may_rise and not self.is_missing and self.size > 1)
            inward = np.where(is_home, -1, self.first + self.home)
            return is_home, free, np.full(self.size, self.unit_cost, float), inward
        is_below = places < self.home
        goals = self.stops[places + ~is_below]
        free = np.where(is_below, may_fall, may_rise) & (not self.is_missing)
        if self.terms.range and self.feature.labels:
            free &= np.where(is_below, goals >= self.low, goals <= self.high)
        inward = self.first + np.where(is_below, places + 1, places - 1)
        inward[max(0, self.home - 1) : self.home + 1] = -1
        return is_below, free, abs(goals - self.stops[self.home]) * self.unit_cost, inward

    def place(self, y: Mask) -> int:
        """Which stop y is at."""
        own = y[self.first : self.first + self.size]
        return int(own.argmax() if self.is_category else np.count_nonzero(own))

    def mask(self, place: int) -> Mask:
        return np.arange(self.size) == place if self.is_category else np.arange(self.size) < place

    def above(self, cuts: Floats) -> Ints:
        """For an ordered feature, the choices that say that it is above these cuts."""
        places = self.stops.searchsorted(cuts, "right")
        return np.where(
            places == 0, ALWAYS, np.where(places > self.size, NEVER, self.first + places - 1)
        )

    def pretty(self, place: int, slack: float) -> float:
        """The shortest decimal that no model tells from this stop, and that costs at most `slack`
        more."""
        stop, cuts = float(self.stops[place]), self.feature.cuts
        if self.step or self.feature.labels or self.feature.only is not None or stop == self.extra:
            return stop
        cell, room = int(cuts.searchsorted(stop)), slack / self.unit_cost
        if place > self.home:
            ends = stop, min(stop + room, self.high, *cuts[cell : cell + 1])
        else:
            ends = max(stop - room, self.low, *np.nextafter(cuts[:cell][-1:], math.inf)), stop
        for digits in range(-int(math.log10(abs(stop) + 1)) - 1, 20):
            for near in (round(end, digits) for end in (*ends, sum(ends) / 2)):
                if ends[0] <= near <= ends[1]:
                    return float(near) + 0.0
        return stop

    def is_open_to(self, value: float) -> bool:
        """Whether the range, the user's steps and the models allow a move to this value."""
        steps = (value - self.value) / self.terms.step if self.terms.step else 0
        is_known = self.feature.only is None or value in self.feature.only
        return self.low <= value <= self.high and is_known and abs(steps - round(steps)) < 1e-6

    def _stops(self, x: float) -> Floats:
        feature, cuts = self.feature, self.feature.cuts
        if feature.only is not None:
            stops = np.array(
                [value for value in feature.only if self.is_missing or self.is_open_to(value)]
            )
        elif self.step:
            stops = self._grid(x)
        else:
            stops = np.where(cuts < x, cuts, np.nextafter(cuts, math.inf))
            stops = np.append(stops, min(max(x, self.low), self.high))
        stops = stops[(stops >= self.low) & (stops <= self.high)]
        return distinct(np.append(stops, [x] if math.isnan(self.extra) else [x, self.extra]))

    def _grid(self, x: float) -> Floats:
        """x plus multiples of the step: all for a linear model, or else the first past each cut."""
        step, cuts = self.step, self.feature.cuts

        def at(counts: Floats) -> Floats:
            # Rounding turns 0.30000000000000004 back into 0.3.
            digits = 13 - int(math.log10(abs(self.low) + abs(self.high) + step))
            return (
                x + counts * step
                if step % 1 == x % 1 == 0
                else np.where(counts, np.round(x + counts * step, digits), x)
            )

        first, last = (
            math.ceil((self.low - x) / step - 1e-9),
            math.floor((self.high - x) / step + 1e-9),
        )
        if self.feature.is_linear:
            if last - first > _MOST_STOPS:
                cause = f"{quoted(self.feature.name)} has too many values for a linear model"
                raise InputError(f"{cause}; give it an entry in steps")
            return at(np.arange(first, last + 1.0))
        counts = np.floor((cuts - x) / step)
        counts += at(counts + 1) <= cuts
        counts -= at(counts) > cuts
        return at(np.append(counts + (cuts >= x), min(max(0, first), last)))
