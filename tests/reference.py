"""Brute force, written from the definitions alone. It shares no code with the package."""

import math
from collections import Counter
from fractions import Fraction
from functools import cache
from itertools import chain, combinations


def subsets(items):
    items = list(items)
    return map(frozenset, chain(*(combinations(items, n) for n in range(len(items) + 1))))


@cache
def extensions(arguments, attacks, semantics):
    def defeated(s):
        return {b for a, b in attacks if a in s}

    def acceptable(s):
        beaten = defeated(s)
        return {a for a in arguments if all(b in beaten for b, c in attacks if c == a)}

    def maximal(sets, measure=frozenset):
        return [s for s in sets if not any(measure(t) > measure(s) for t in sets)]

    free = [s for s in subsets(arguments) if not s & defeated(s)]
    admissible = [s for s in free if s <= acceptable(s)]
    complete = [s for s in free if s == acceptable(s)]
    return {
        "cf": lambda: free,
        "ad": lambda: admissible,
        "co": lambda: complete,
        "gr": lambda: [s for s in complete if not any(t < s for t in complete)],
        "pr": lambda: maximal(complete),
        "st": lambda: [s for s in complete if s | defeated(s) == arguments],
        "id": lambda: maximal([s for s in admissible if all(s <= p for p in maximal(complete))]),
        "sst": lambda: maximal(complete, lambda s: s | defeated(s)),
        "stg": lambda: maximal(free, lambda s: s | defeated(s)),
    }[semantics]()


def within(arguments, attacks):
    return frozenset((a, b) for a, b in attacks if a in arguments and b in arguments)


def framework_model(arguments, attacks, query, semantics, reasoning="credulous", goal=None):
    quantifier = any if reasoning == "credulous" else all

    def output(x):
        if query == "extension":
            return x in extensions(arguments, attacks, semantics)
        if query == "contained":
            return quantifier(x <= s for s in extensions(arguments, attacks, semantics))
        left = arguments & x
        found = extensions(left, within(left, attacks), semantics)
        return goal in arguments and quantifier(goal in s for s in found)

    return output


def completions(arguments, attacks, uncertain_arguments, uncertain_attacks):
    return {
        (there, within(there, {*attacks, *some}))
        for there in (frozenset(arguments) | extra for extra in subsets(uncertain_arguments))
        for some in subsets(uncertain_attacks)
    }


def case_model(cases, new, tiers, default, other):
    """`cases` maps an id to (features, outcome)."""
    tiers = [*map(set, tiers), set(new) - set(chain(*tiers))]

    def threatens(a, b):
        differing = [tier for tier in tiers if a[0] & tier != b[0] & tier]
        return a[1] != b[1] and bool(differing) and a[0] & differing[0] > b[0] & differing[0]

    def output(x):
        there = {id: case for id, case in cases.items() if id in x and case[0] <= set(new)}
        there[None] = frozenset(), default

        def attacks(a, b):
            rivals = (c for c in there.values() if c[1] == a[1] and c[0] < a[0])
            if a[0] == b[0]:
                return a[1] != b[1]
            return threatens(a, b) and not any(threatens(c, b) for c in rivals)

        attackers = {b: {a for a in there if attacks(there[a], there[b])} for b in there}
        accepted = set()
        for _ in there:
            accepted = {a for a in there if all(attackers[b] & accepted for b in attackers[a])}
        return default if None in accepted else other

    return output


class Reference:
    """`keys` are those of a problem file."""

    def __init__(self, elements, models, keys, conditions=()):
        """`conditions` are the constraints, as functions of x'."""
        self.conditions = conditions
        self.elements, self.models, self.keys = elements, models, keys
        self.x = frozenset(keys["input"])
        self.before = [model(self.x) for model in models]
        self.agree = len(set(self.before)) == 1
        self.judge([y for y in subsets(elements) if self.is_allowed(y)])

    def judge(self, allowed):
        self.allowed = allowed
        self.cxs = [y for y in self.allowed if self.has_strength(y)]
        self.distance = min(map(self.distance_to, self.cxs), default=None)
        self.optima = {y for y in self.cxs if self.distance_to(y) == self.distance}

    @property
    def measure(self):
        """The field of a CX that grows along the frontier."""
        return "reached" if "target" in self.keys else "flips"

    def changed(self, cx):
        return self.x - set(cx.remove) | set(cx.add)

    def candidates(self):
        return list(subsets(self.elements))

    def asked(self, y):
        """What `verify` takes."""
        return {"candidate": y}

    def share(self, y):
        return Fraction(self.flipped(y).total(), len(self.models))

    def distance_to(self, y):
        return sum(self.keys.get("costs", {}).get(a, 1) for a in self.x ^ y)

    def is_allowed(self, y):
        fixed = {*self.keys.get("fixed", ()), self.keys.get("goal")}
        if len(self.x ^ y) > self.keys.get("max_changes", math.inf):
            return False
        if not all(condition(y) for condition in self.conditions):
            return False
        return not (self.x ^ y) & fixed and self.distance_to(y) <= self.keys.get("delta", math.inf)

    def flipped(self, y):
        return Counter(was for was, model in zip(self.before, self.models) if model(y) != was)

    def k(self, y):
        return 1 + sum(2**count - 1 for count in self.flipped(y).values())

    def least(self, amount):
        if amount == "all":
            return len(self.models)
        if isinstance(amount, str):
            return math.ceil(Fraction(amount[:-1]) / 100 * len(self.models))
        return amount

    def has_strength(self, y):
        keys, flips = self.keys, self.flipped(y).total()
        if "target" in keys:
            reached = sum(model(y) == keys["target"] for model in self.models)
            return reached >= self.least(keys.get("reach", "all"))
        if "flips" in keys:
            return flips >= self.least(keys["flips"])
        if "k" in keys:
            k = 2 ** int(keys["k"][2:]) if isinstance(keys["k"], str) else keys["k"]
            return flips > 0 and self.k(y) >= k
        cx = keys.get("cx", "forall-forall")
        enough = flips == len(self.models) if cx == "forall-forall" else flips > 0
        return enough and (self.agree or cx.startswith("exists"))

    def complying(self, y):
        if "target" in self.keys:
            return sum(model(y) == self.keys["target"] for model in self.models)
        return self.flipped(y).total()

    def height(self, y):
        """On the frontier."""
        return self.complying(y)

    def minimal(self):
        """The CXs whose change includes no other's."""
        least = []
        for change in sorted((self.x ^ y for y in self.cxs), key=len):
            least += [change] * (not any(smaller < change for smaller in least))
        return {self.x ^ change for change in least}

    def frontier(self):
        points = [(0, 0)]
        found = ((self.distance_to(y), -self.height(y)) for y in self.allowed)
        for distance, fewer in sorted(found):
            if -fewer > points[-1][1]:
                points.append((distance, -fewer))
        return [(distance, float(height)) for distance, height in points[1:]]
