"""Choosing cores, on inputs large enough for sums of sums. Branch and bound is the reference."""

import random

import pytest
from inline import Inline

from mdf_asp import Framework, FrameworkModel, Problem, Session, solve
from mdf_asp.search.methods import ENCODINGS, Method


def conflicting(seed, size=36, degree=None):
    rng = random.Random(seed)
    edges = [rng.sample(range(size), 2) for _ in range(size * (degree or rng.randint(2, 4)))]
    attacks = edges + [(b, a) for a, b in edges if rng.random() < 0.9]
    variants = ([a for a in attacks if rng.random() < 0.99] for _ in range(3))
    return Problem(
        [FrameworkModel(Framework.from_edges(v, range(size))) for v in variants],
        query="extension",
        semantics=rng.choice(["co", "st", "pr", "co,pr"]),
        input=rng.sample(range(size), size * 2 // 3),
        costs={a: rng.randint(1, [1, 3, 50][seed % 3]) for a in range(size)},
        flips=rng.choice([2, 3]),
    )


def changes(solution):
    return sorted((cx.add, cx.remove) for cx in solution.counterfactuals)


@pytest.mark.parametrize("seed", range(15))
def test_the_optima_are_those_of_branch_and_bound(seed):
    problem = conflicting(seed)
    with Session(problem, encoding="direct", clingo_options=["--opt-strategy=bb"]) as session:
        truth = session.solve(n=None)
    with Session(problem, encoding="cores") as session:
        found = session.solve(n=None)
        assert (found.status, found.distance) == (truth.status, truth.distance)
        assert changes(found) == changes(truth)
        if truth.distance:
            assert session.solve(delta=truth.distance).distance == truth.distance
            assert session.solve(delta=truth.distance - 1).status == "none"


@pytest.mark.parametrize("seed", range(9))
def test_each_search_and_a_takeover_midway_find_one_optimum(seed):
    problem, distances = conflicting(seed, size=60), set()
    for method in Method(), Method(patience=0.1), *ENCODINGS["auto"].methods:
        answer = Inline(problem, methods=[method]).solve()
        distances.add((answer.status, answer.distance))
    assert len(distances) == 1


@pytest.mark.parametrize("seed", range(6))
def test_dense_models_that_wake_late_give_the_same_optima(seed):
    problem = conflicting(seed, degree=16)
    lazy, direct = (solve(problem, encoding=name, n=None) for name in ("cores", "direct"))
    assert changes(lazy) == changes(direct)
