"""Changes of attacks against the definitions. SEEDS=0:2000 runs a longer campaign."""

import random
from itertools import product

import pytest
from agreement import check_seeds
from graphs_drawn import seeds
from inline import LOWERED, Inline, lower
from patches import EASY, KINDS, draw
from problems import some

from mdf_asp import Framework, FrameworkModel, Problem, Session


@pytest.mark.parametrize("encoding", ["direct", "lazy"])
@pytest.mark.parametrize("kind", KINDS)
def test_each_encoding_matches_the_definitions(kind, encoding):
    check_seeds(draw, kind, lambda problem: Inline(problem, encoding), 12)


@pytest.mark.parametrize("kind", ["attacks-accepting", "attacks-strict"])
def test_the_paths_for_large_problems_match_them_on_small_ones(kind, monkeypatch):
    lower(monkeypatch, LOWERED)
    check_seeds(draw, kind, Inline, 12)


@pytest.mark.parametrize("kind", KINDS)
def test_a_race_starts_again_when_its_window_grows(kind):
    check_seeds(draw, kind, lambda problem: Session(problem, time_limit=20), 4)


def test_stand_ins_lose_no_optimum_on_graphs_too_large_for_brute_force():
    """`direct` lists every attack from the start, and the tests above check it."""
    for seed in seeds(30):
        rng = random.Random(seed)
        arguments = range(rng.randint(6, 9))
        pairs = list(product(arguments, repeat=2))
        base, query = some(rng, pairs, 0.25), rng.choice(["extension", "contained", "accepted"])
        variants = (
            some(rng, base, 0.75) + some(rng, pairs, 0.05) for _ in range(rng.randint(1, 4))
        )
        problem = Problem(
            [FrameworkModel(Framework.from_edges(attacks, arguments)) for attacks in variants],
            change="attacks",
            query=query,
            semantics=rng.choice(EASY),
            target=True,
            reach=rng.choice(["all", "50%"]),
            fixed=some(rng, pairs, rng.choice([0, 0.2])),
            costs={f"{a}->{b}": 3 for a, b in some(rng, base, 0.7)},
            **{"goal": 0} if query == "accepted" else {"input": some(rng, arguments, 0.4)},
        )
        ours, whole = (Inline(problem, name).solve(n=12) for name in ("lazy", "direct"))
        assert ours.distance == whole.distance, seed
        assert len(ours.counterfactuals) == len(whole.counterfactuals), seed
