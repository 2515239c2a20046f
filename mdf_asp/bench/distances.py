"""Distances as solvers report them: whole numbers, or floats that are right within a tolerance."""

import math

from mdf_asp.core.counterfactual import distance_text

NO_CX = math.inf

# Each of two right answers may be off by a relative 1e-5.
_TOLERANCE = 2e-5


def is_amount(value: object) -> bool:
    """Whether a value from JSON can be a distance or a time."""
    return isinstance(value, int | float) and not isinstance(value, bool) and 0 <= value < 1e300


def is_below(one: float, other: float) -> bool:
    are_whole = one % 1 == other % 1 == 0
    return one < other and (are_whole or not math.isclose(one, other, rel_tol=_TOLERANCE))


def optimum_text(distance: float) -> str:
    return "none" if distance == NO_CX else distance_text(distance)
