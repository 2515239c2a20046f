"""One search finds the whole frontier. A fresh `direct` search per count is the reference."""

import random

import pytest

from mdf_asp import Framework, FrameworkModel, Problem, Session


def varied(seed, query, models, size=24):
    rng = random.Random(seed)
    attacks = [rng.sample(range(size), 2) for _ in range(size * (1 + (query != "contained")))]
    attacks += [(b, a) for a, b in attacks if query == "extension" and rng.random() < 0.7]
    variants = ([a for a in attacks if rng.random() < 0.9] for _ in range(models))
    keys = {"input": rng.sample(range(size), size // 2)}
    if query == "accepted":
        keys = {"goal": max(range(size), key=[b for _, b in attacks].count)}
    return Problem(
        [FrameworkModel(Framework.from_edges(v, range(size))) for v in variants],
        query=query,
        semantics="co" if query == "extension" else "gr",
        costs={a: rng.randint(1, 1 + seed % 3) for a in range(size)},
        **keys,
    )


@pytest.mark.parametrize("seed, models", [(0, 6), (1, 6), (2, 9), (3, 34)])
@pytest.mark.parametrize("query", ["accepted", "contained", "extension"])
def test_the_frontier_is_the_optimum_of_each_count(query, seed, models):
    problem = varied(seed, query, models)
    with Session(problem, encoding="direct") as session:
        distances = [session.solve(flips=flips).distance for flips in range(1, models + 1)]
    widest = {d: flips for flips, d in enumerate(distances, 1) if d is not None}
    for encoding in "auto", "cores", "whole":
        with Session(problem, encoding=encoding) as session:
            points = session.frontier().frontier
        assert [(cx.distance, cx.flips) for cx in points] == list(widest.items())
