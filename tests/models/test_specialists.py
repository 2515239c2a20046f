"""A specialist that finishes has offered every optimal CX, and no bound of its own is too high."""

import math
import random
from itertools import product

import pytest
from graphs_drawn import Drawn, seeds
from inline import LOWERED, Inline, lower, posed
from problems import constraint, draw, question
from reference import Reference, completions, framework_model

from mdf_asp import Framework, FrameworkModel, Problem


class Recorder:
    """Stands in for the board and the referee, with the reference as the judge."""

    def __init__(self, space, truth):
        self.names, self.truth = list(space.names()), truth
        self.offered, self.closest = set(), truth.keys.get("delta", math.inf)

    def limit(self):
        return self.closest

    def offer(self, y):
        y = frozenset(name for name, held in zip(self.names, y) if held)
        if y in self.truth.cxs:
            self.offered.add(y)
            self.closest = min(self.closest, self.truth.distance_to(y))
        return y in self.truth.cxs

    def exclude_below(self, distance):
        assert self.offered >= {y for y in self.truth.optima if self.truth.distance < distance}


def finished(problem, truth):
    """How many specialists took the problem on."""
    mdf, asked = posed(problem)
    if not (truth.agree or "flips" in truth.keys or "target" in truth.keys):
        return 0
    for specialist in (specialists := mdf.specialists(asked)):
        bounds = Recorder(asked.space, truth)
        assert specialist.search(bounds) and bounds.offered >= truth.optima, truth.keys
    return len(specialists)


@pytest.mark.parametrize("thresholds", [{}, LOWERED], ids=["usual", "lowered"])
@pytest.mark.parametrize(
    "settings",
    [{"query": "extension"}, {"query": "accepted", "semantics": ["gr"]}],
    ids=["enumeration", "forward"],
)
def test_on_awkward_graphs(settings, thresholds, monkeypatch):
    lower(monkeypatch, thresholds)
    taken = 0
    for seed in seeds(400):
        (problem, truth), rng = draw("awkward", seed, **settings), random.Random(seed)
        keys, conditions = dict(truth.keys), []
        if settings["query"] == "accepted":
            keys["input"] = truth.elements
        if seed % 4 == 0:
            given, condition = constraint(rng, truth.elements)
            problem, conditions = problem.asking(constraints=[given]), [condition]
        keys["max_changes"] = 2 if seed % 5 == 0 else 9
        problem = problem.asking(input=keys["input"], max_changes=keys["max_changes"])
        taken += finished(problem, Reference(truth.elements, truth.models, keys, conditions))
    assert taken > len(seeds(400)) / 10


def test_twins_are_interchangeable():
    taken = 0
    for seed in seeds(120):
        drawn = Drawn(seed, doubts=2, size=3)
        rng, copied = drawn.rng, drawn.rng.choice(drawn.arguments)
        copies = {a: [f"a{a}", *["t", "u"] * (a == copied)] for a in drawn.arguments}
        parts = {a: copies[a] for a in copies} | {
            p: list(product(*map(copies.get, p))) for p in drawn.attacks
        }
        groups = [[], [], [], []]
        for part, names in parts.items():
            groups[isinstance(part, tuple) + 2 * (part in drawn.parts)] += names
        if len(groups[2] + groups[3]) > 7:
            continue
        query = rng.choice(["accepted", "contained", "extension"]), rng.choice(["gr", "co", "st"])
        models = [framework_model(*c, *query, goal="a0") for c in completions(*groups)]
        elements, goal = groups[0] + groups[2], {"goal": "a0"} if query[0] == "accepted" else {}
        x = elements if goal else rng.choice([[], elements, elements[:2]])
        keys = question(rng, elements, x, len(models), [True, False]) | goal
        framework = Framework.from_edges(
            groups[1], groups[0], uncertain_arguments=groups[2], uncertain_attacks=groups[3]
        )
        problem = Problem([FrameworkModel(framework, None, *query)], **keys)
        taken += finished(problem, Reference(elements, models, keys))
    assert taken > len(seeds(120)) / 3


@pytest.mark.parametrize(
    ("strength", "distance"), [({"k": "2^4"}, 3), ({"k": "2^64"}, 7), ({"flips": "10%"}, 38)]
)
def test_forty_uncertain_attackers(strength, distance):
    attacks = [(attacker, "g") for attacker in ["c", *range(40)]]
    model = FrameworkModel(Framework.from_edges(attacks, uncertain_arguments=range(40)))
    assert Inline(Problem([model], goal="g", **strength), "auto").solve().distance == distance


@pytest.mark.parametrize("query", ["accepted", "extension"])
def test_dense_graphs_past_brute_force_have_the_optima_of_the_loop(query):
    for seed in seeds(12):
        rng, size = random.Random(seed), 20
        attacks = [
            (a, b) for a, b in product(range(size), repeat=2) if a != b and rng.random() < 0.22
        ]
        variants = ([a for a in attacks if rng.random() < 0.98] for _ in range(3))
        keys = {"goal": 0, "target": True, "reach": 1 + seed % 3}
        if query == "extension":
            keys |= {
                "goal": None,
                "semantics": rng.choice(["ad", "co", "st", "pr"]),
                "input": rng.sample(range(size), 8),
            }
        costs = {a: rng.randint(1, 1 + seed % 4) for a in range(size)}
        models = [FrameworkModel(Framework.from_edges(v, range(size))) for v in variants]
        problem = Problem(models, query=query, costs=costs, **keys)
        assert posed(problem)[0].specialists(posed(problem)[1])
        answers = [
            Inline(problem, name).solve(n=None).counterfactuals for name in ("auto", "whole")
        ]
        assert len({frozenset((*cx.add, *cx.remove) for cx in found) for found in answers}) == 1
