"""Weighs the completions that pass some tests, by deciding only the parts that still matter."""

import math
from collections.abc import Iterator

import numpy as np

from mdf_asp.graphs.graph import CERTAIN
from mdf_asp.models.incomplete.completions import Completions
from mdf_asp.models.incomplete.measure import Budget, Cube, TooSlow, Weighing
from mdf_asp.models.incomplete.witness import Test, every_witness, parts_of, settle, witness

# Up to this many parts, deciding them in turn is cheaper than asking clingo anything.
_FEW_PARTS = 16
_NODE_STEPS = 100


def passing(
    tests: list[Test] | None,
    cube: Cube,
    weighing: Weighing,
    budget: Budget,
    few: bool = False,
) -> Iterator[Cube]:
    """Disjoint cubes that make up all of `cube` that passes the tests, which are settled on it.

    With `few`, the caller will stop after a few completions, so they are found one at a time.
    """
    stack = [] if tests is None else [(cube, tests)]
    while stack:
        cube, left = stack.pop()
        if len(parts_of(left)) > _FEW_PARTS:
            if few and isinstance(weighing, Completions):
                yield from every_witness(left, weighing, cube)
                continue
            if math.isinf(budget.steps):
                if witness(left) is None:
                    continue
                left = [t for t in left if witness([t._replace(output=not t.output)]) is not None]
            elif len(parts_of(left)) * _NODE_STEPS > budget.steps:
                raise TooSlow
        if not left:
            yield cube
            continue
        budget.spend(steps_for(left))
        stack += [(c, rest) for c, rest in halves(cube, left, weighing) if rest is not None]


def steps_for(tests: list[Test]) -> float:
    """What it takes to decide one part."""
    return _NODE_STEPS + sum(len(test.trial.graph.source) for test in tests) / 20


def halves(
    cube: Cube, tests: list[Test], weighing: Weighing
) -> list[tuple[Cube, list[Test] | None]]:
    """Decides the part nearest to the question."""
    graph = tests[0].trial.graph
    arguments = np.flatnonzero(graph.argument_part != CERTAIN)
    attacks = np.flatnonzero(graph.attack_part != CERTAIN)
    nearness = np.append(arguments, graph.target[attacks])
    part = np.append(graph.argument_part[arguments], graph.attack_part[attacks])[nearness.argmin()]
    cubes = [weighing.decide(cube, int(part), included) for included in (False, True)]
    return [(half, settle(tests, half)) for half in cubes]
