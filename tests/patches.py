"""Seeded small problems in which attacks change, each with a reference written from the
definitions."""

import math
import random
from itertools import combinations, product

import reference
from graphs_drawn import awkward_attacks
from problems import question, some
from reference import Reference

from mdf_asp import Framework, FrameworkModel, Problem
from mdf_asp.graphs.semantics import MODULES


def name(pair):
    return "->".join(pair)


class Patches(Reference):
    """Here x' is the patch: a set of edits, each a sign and an attack. x is the empty patch."""

    def __init__(self, edits, models, keys, conditions):
        self.elements, self.models, self.keys, self.conditions = edits, models, keys, conditions
        self.x = frozenset()
        self.before = [model(self.x) for model in models]
        self.agree = len(set(self.before)) == 1
        free = [edit for edit in edits if name(edit[1]) not in keys["fixed"]]
        sizes = range(min(len(free), keys.get("delta", 99), keys.get("max_changes", 99)) + 1)
        patches = (frozenset(edits) for size in sizes for edits in combinations(free, size))
        self.judge([y for y in patches if self.is_allowed(y)])

    def distance_to(self, y):
        return sum(self.keys["costs"].get(name(pair), 1) for _, pair in y)

    def is_allowed(self, y):
        return (
            len({pair for _, pair in y}) == len(y)
            and self.distance_to(y) <= self.keys.get("delta", math.inf)
            and all(condition(y) for condition in self.conditions)
        )

    def changed(self, cx):
        assert [cx.add, cx.remove] == [list(map(name, cx.attacks[k])) for k in ("add", "remove")]
        return frozenset((sign, pair) for sign in cx.attacks for pair in cx.attacks[sign])

    def candidates(self):
        return self.allowed or [self.x]

    def asked(self, y):
        return {sign: [name(pair) for s, pair in y if s == sign] for sign in ("add", "remove")}


def patched_model(arguments, attacks, x, *query):
    def output(y):
        added, removed = ({pair for s, pair in y if s == sign} for sign in ("add", "remove"))
        left = reference.within(arguments, attacks - removed | added)
        return reference.framework_model(arguments, left, *query, goal="a")(x)

    return output


def attacks(rng, semantics=(*MODULES,), query=None, uncertain=0, enforcing=False):
    """Brute force needs few patches. So most attacks are fixed, or else the radius is small, which
    leaves attacks outside the window. With `enforcing`, each model must say true."""
    elements = list("abcde")[: rng.randint(2 + enforcing, 5)]
    pairs, base = list(product(elements, repeat=2)), awkward_attacks(rng, elements)

    def draw_query():
        kind = query or rng.choice(["extension", "contained", "accepted"])
        reasoning = "credulous" if enforcing or rng.random() < 0.6 else "skeptical"
        return kind, rng.choice(semantics), reasoning

    shared, is_mixed = draw_query(), rng.random() < 0.2
    queries = [draw_query() if is_mixed else shared for _ in range(rng.randint(1, 3))]
    goal = {"goal": "a"} if any(kind == "accepted" for kind, *_ in queries) else {}
    x = frozenset([*some(rng, elements, 0.9 if shared[0] == "accepted" else 0.4), *goal.values()])
    models, functions, had, lacked = [], [], set(), set()
    for asked in queries:
        arguments = some(rng, elements, 0.95)
        own = sorted(reference.within(arguments, some(rng, base, 0.85) + some(rng, pairs, 0.05)))
        doubts = rng.sample(arguments + own, min(len(arguments), rng.randint(0, uncertain)))
        sure = [[a for a in parts if a not in doubts] for parts in (arguments, own)]
        unsure = [[a for a in parts if a in doubts] for parts in (arguments, own)]
        framework = Framework.from_edges(
            sure[1], sure[0], uncertain_arguments=unsure[0], uncertain_attacks=unsure[1]
        )
        models.append(FrameworkModel(framework, None, *asked))
        functions += [patched_model(*c, x, *asked) for c in reference.completions(*sure, *unsure)]
        had, lacked = had | set(own), lacked | set(pairs) - set(sure[1])
    names = list(map(name, pairs))
    keys = {"fixed": [], "costs": {}} | question(rng, names, x, len(functions), [True, False])
    keys["costs"] = {a: cost // 4 if cost > 4 else cost for a, cost in keys["costs"].items()}
    if enforcing:
        keys = {key: keys[key] for key in ("fixed", "costs", "input")}
        keys |= {"target": True, "reach": rng.choice(["all", "all", 1, 2])}
    if rng.random() < 0.3:
        keys["fixed"] = rng.sample(names, max(0, len(names) - 7))
    else:
        keys[rng.choice(["delta", "max_changes"])] = 3 if len(elements) < 5 else 2
    constraints, conditions = _constraints(rng, pairs, had)
    edits = [("add", p) for p in sorted(lacked)] + [("remove", p) for p in sorted(had)]
    problem = Problem(
        models, elements=elements, change="attacks", constraints=constraints, **keys, **goal
    )
    return problem, Patches(edits, functions, keys, conditions)


def _constraints(rng, pairs, had):
    if rng.random() < 0.8:
        return [], []
    p, q = rng.sample(pairs, 2)

    def holds(y, pair):
        return ("remove", pair) not in y if pair in had else ("add", pair) in y

    keys, condition = rng.choice(
        [
            ({"among": [name(p), name(q)], "at_least": 1}, lambda y: holds(y, p) or holds(y, q)),
            ({"if": [name(p)], "then": [name(q)]}, lambda y: holds(y, q) or not holds(y, p)),
            ({"program": f':- input("{name(p)}").'}, lambda y: not holds(y, p)),
        ]
    )
    return [keys], [condition]


EASY = ("gr", "ad", "co", "st", "pr")
KINDS = {
    "attacks": attacks,
    "attacks-incomplete": lambda rng: attacks(rng, uncertain=2),
    "attacks-accepting": lambda rng: attacks(rng, EASY, enforcing=True),
    "attacks-strict": lambda rng: attacks(rng, ("gr", "co", "pr"), "extension", enforcing=True),
}


def draw(kind, seed):
    rng = random.Random(f"{kind} {seed}")
    while True:
        problem, truth = KINDS[kind](rng)
        if truth.distance or seed % 4 == 0:
            return problem, truth
