"""Past the reach of brute force, the tuned path must agree with the textbook encoding."""

import random

import numpy as np
import pytest

from mdf_asp import CaseBase, Framework, FrameworkModel, Problem, Stakeholder, solve
from mdf_asp.graphs.graph import Graph
from mdf_asp.graphs.labelling import ancestors, grounded


def random_attacks(rng, size, degree):
    return sorted({(rng.randrange(size), rng.randrange(size)) for _ in range(int(size * degree))})


def answers(problem):
    found = (solve(problem, encoding=e, n=None) for e in ("auto", "lazy", "whole", "direct"))
    return {frozenset((*cx.add, *cx.remove) for cx in a.counterfactuals) for a in found}


@pytest.mark.parametrize("seed", range(12))
@pytest.mark.parametrize("query", ["accepted", "extension"])
def test_frameworks(query, seed):
    rng, size = random.Random(seed), 40
    attacks = random_attacks(rng, size, 2.5)
    attacks += [(b, a) for a, b in attacks if query == "extension" and rng.random() < 0.6]
    variants = ([a for a in attacks if rng.random() < 0.95] for _ in range(4))
    models = [FrameworkModel(Framework.from_edges(v, range(size))) for v in variants]
    keys = {"goal": max(range(size), key=[b for _, b in attacks].count)}
    if query == "extension":
        keys = {
            "semantics": rng.choice(["co", "st", "pr", "co,pr"]),
            "input": rng.sample(range(size), 20),
        }
    costs = {a: rng.randint(1, 1 + seed % 3) for a in range(size)}
    assert len(answers(Problem(models, query=query, flips=1 + seed % 4, costs=costs, **keys))) == 1


@pytest.mark.parametrize("seed", range(10))
def test_case_bases(seed):
    rng, features = random.Random(seed), list("abcdef")
    cases = [(n, rng.sample(features, rng.randint(1, 5)), rng.choice("+-")) for n in range(35)]
    base = CaseBase.from_cases(cases, default="+", new=features)
    models = [Stakeholder(base, [rng.sample(features, 3)]) for _ in range(3)]
    assert len(answers(Problem(models, flips=2 + seed % 2))) == 1


@pytest.mark.parametrize("seed", range(10))
def test_labelling_in_wide_and_narrow_layers(seed):
    size, attacks = 1500, random_attacks(random.Random(seed), 1500, 1 + seed / 4)
    graph = Graph.certain(np.ones(size, bool), *np.array(attacks).T)
    accepted, last = set(), None
    while accepted != last:
        last, out = accepted, {b for a, b in attacks if a in accepted}
        accepted = set(range(size)) - {b for a, b in attacks if a not in out}
    assert set(np.flatnonzero(grounded(graph).accepted)) == accepted
    cone, last = {0, 1, 2}, None
    while cone != last:
        last, cone = cone, cone | {a for a, b in attacks if b in cone}
    assert set(np.flatnonzero(ancestors(graph, np.arange(size) < 3))) == cone


def test_a_chain_of_a_million_attacks(cli, write):
    size = 1_000_001
    write("chain.af", f"p af {size}\n" + "".join(f"{a} {a + 1}\n" for a in range(1, size)))
    answer = cli("solve", "chain.af", "--goal", size, "--json")
    assert (answer["outputs"], answer["distance"]) == ({"chain": True}, 1)
