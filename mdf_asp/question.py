"""Checks a problem's question against its models, and turns it into numbers."""

from collections.abc import Mapping

import numpy as np

from mdf_asp.arrays import Mask, mask_of
from mdf_asp.errors import quoted, unknown
from mdf_asp.models.family import Mdf, Question
from mdf_asp.problem import Origin, Problem
from mdf_asp.strength import read_strength

COST_LIMIT = 2**31


def element_numbers(mdf: Mdf, origin: Origin, key: str, names: object) -> list[int]:
    numbers = []
    for name in origin.names(key, names):
        number = mdf.elements.number(name)
        if number is None:
            raise origin.error(key, unknown("element", name, mdf.elements))
        numbers.append(number)
    return numbers


def element_set(mdf: Mdf, origin: Origin, key: str, names: object) -> Mask:
    return mask_of(len(mdf.elements), element_numbers(mdf, origin, key, names))


def setting(problem: Problem, mdf: Mdf) -> Question:
    """The question before any model has answered: it needs nothing yet. Finds every error."""
    origin, delta = problem.origin, problem.delta
    x = _input(problem, mdf)
    free = ~element_set(mdf, origin, "fixed", problem.fixed)
    free[mdf.goals] = False
    if delta is not None and not (_is_integer(delta) and delta >= 0):
        raise origin.error("delta", f"delta must be a whole number, 0 or more, not {quoted(delta)}")
    read_strength(problem, mdf.outputs)
    return Question(x, free, _costs(problem, mdf), None if delta is None else int(delta))


def _is_integer(value: object) -> bool:
    return isinstance(value, int | np.integer) and not isinstance(value, bool)


def _input(problem: Problem, mdf: Mdf) -> Mask:
    if problem.input is None:
        if not mdf.takes_all:
            cause = 'there is no input; set input = ["a", "b"], or --input a,b (--input= is empty)'
            raise problem.origin.error("input", cause)
        return np.ones(len(mdf.elements), bool)
    x = element_set(mdf, problem.origin, "input", problem.input)
    for goal in mdf.goals:
        if not x[goal]:
            cause = f"the goal {quoted(mdf.elements[goal])} must be in the input; add it"
            raise problem.origin.error("input", cause)
    return x


def _costs(problem: Problem, mdf: Mdf) -> np.ndarray:
    origin, costs = problem.origin, problem.costs
    if not isinstance(costs, Mapping):
        raise origin.error("costs", "costs must map elements to numbers, as in [costs] a = 2")
    for name, value in costs.items():
        if not (_is_integer(value) and value > 0):
            cause = f"the cost of {quoted(name)} must be a whole number, 1 or more"
            raise origin.error("costs", f"{cause}, not {quoted(value)}")
    if sum(map(int, costs.values())) + len(mdf.elements) - len(costs) >= COST_LIMIT:
        raise origin.error("costs", "the costs add up to 2^31 or more; scale them down")
    cost = np.ones(len(mdf.elements), np.int64)
    cost[element_numbers(mdf, origin, "costs", list(costs))] = list(costs.values())
    return cost
