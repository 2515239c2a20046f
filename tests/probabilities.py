"""Seeded small probabilistic problems, each with a reference written from the definitions."""

import math
import random
from fractions import Fraction

import reference
from graphs_drawn import awkward_attacks
from problems import question, some
from reference import Reference, subsets

from mdf_asp import Framework, FrameworkModel, Problem
from mdf_asp.graphs.semantics import MODULES


class Weighted(Reference):
    """Shares are probabilities. Counts are still of completions."""

    def __init__(self, elements, models, keys, weights):
        self.weights = weights
        super().__init__(elements, models, keys)

    @property
    def measure(self):
        return "reached_share" if "target" in self.keys else "share"

    def share(self, y):
        flipped = (model(y) != was for model, was in zip(self.models, self.before))
        return sum(weight for weight, flips in zip(self.weights, flipped) if flips)

    def probability(self, y, output):
        return sum(w for w, model in zip(self.weights, self.models) if model(y) == output)

    def height(self, y):
        return self.probability(y, self.keys["target"]) if "target" in self.keys else self.share(y)

    def has_strength(self, y):
        amount = self.keys.get("reach", self.keys.get("flips"))
        if isinstance(amount, str) and amount.endswith("%"):
            return self.height(y) >= Fraction(amount[:-1]) / 100
        return super().has_strength(y)


def worlds(arguments, attacks, chances):
    """Each completion's probability, after Li, Oren and Norman."""

    def toss(parts, chosen):
        return math.prod(chances.get(p, 1) if p in chosen else 1 - chances.get(p, 1) for p in parts)

    found = {}
    for absent in subsets(a for a in arguments if a in chances):
        there = frozenset(arguments) - absent
        possible = reference.within(there, attacks)
        for lacked in subsets(attack for attack in possible if attack in chances):
            found[there, possible - lacked] = toss(arguments, there) * toss(
                possible, possible - lacked
            )
    return {world: weight for world, weight in found.items() if weight}


def probabilistic(rng, shares_only=False):
    elements = [f"a{n}" for n in range(rng.randint(2, 5))]
    attacks = awkward_attacks(rng, elements)
    parts = rng.sample(elements + attacks, min(len(elements), rng.randint(1, 5)))
    chances = {part: Fraction(rng.choice([1, 2, 5, 5, 7, 9]), 10) for part in parts[1:]}
    chances |= {part: Fraction(rng.randint(0, 1)) for part in some(rng, parts[1:], 0.1)}
    chances[rng.choice(elements)] = Fraction(rng.randint(1, 3), 4)
    kind = rng.choice(["extension", "contained", "accepted"])
    query = kind, rng.choice([*MODULES, "gr", "gr"]), rng.choice(["credulous", "skeptical"])
    weights = worlds(elements, attacks, chances)
    models = [reference.framework_model(*world, *query, goal="a0") for world in weights]
    goal = {"goal": "a0"} if kind == "accepted" else {}
    x = {*some(rng, elements, 0.85 if goal else 0.4), *goal.values()}
    keys = question(rng, elements, x, len(models), [True, False]) | goal
    if shares_only or rng.random() < 0.6:
        share = f"{rng.choice([5, 10, 25, 35, 50, 70, 75, 90])}%"
        keys = {key: keys[key] for key in keys.keys() - {"cx", "k", "flips", "target", "reach"}}
        keys |= rng.choice([{"flips": share}, {"target": rng.random() < 0.7, "reach": share}])
    framework = Framework.from_edges(attacks, elements, probability=chances)
    problem = Problem([FrameworkModel(framework, None, *query)], **keys)
    return problem, Weighted(elements, models, keys, list(weights.values()))


def draw(kind, seed):
    rng = random.Random(f"{kind} {seed}")
    while True:
        problem, truth = probabilistic(rng, shares_only=kind == "shares")
        if truth.distance or seed % 4 == 0:
            return problem, truth
