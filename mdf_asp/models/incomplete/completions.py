"""Counts distinct completions: an uncertain attack with an absent end is absent too.

Attacks between uncertain arguments join those into components, and counting one of them is #P-hard
in general.
"""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from fractions import Fraction
from functools import cached_property

import numpy as np

from mdf_asp.graphs.graph import CERTAIN, Graph
from mdf_asp.models.incomplete.measure import Budget, Cube, TooSlow, Weighing

Weights = dict[int, tuple[int, int]]  # an argument's factor when absent, and when present
Links = dict[int, Counter[int]]  # how many uncertain attacks join two arguments

_FIRST_TRY = 20_000


class Completions(Weighing):
    def __init__(self, graph: Graph) -> None:
        self.arguments = set(graph.argument_part[graph.argument_part != CERTAIN].tolist())
        unsure = np.flatnonzero(graph.attack_part != CERTAIN)
        pairs = graph.argument_part[np.column_stack([graph.source[unsure], graph.target[unsure]])]
        self.ends = {
            attack: set(pair) - {CERTAIN}
            for attack, pair in zip(graph.attack_part[unsure].tolist(), pairs.tolist())
        }
        self.attacks: dict[int, list[int]] = defaultdict(list)
        for attack, ends in self.ends.items():
            for end in ends:
                self.attacks[end].append(attack)
        self.components = [tuple(c) for c in _components(self._links(self.arguments, {}))]
        self._home = {a: n for n, component in enumerate(self.components) for a in component}
        self._counts: dict[tuple[int, frozenset[tuple[int, bool]]], int] = {}

    def decide(self, cube: Cube, part: int, included: bool) -> Cube:
        """With all that follows, so that the cubes of two decisions share no completion."""
        implied = self.ends.get(part, ()) if included else self.attacks.get(part, ())
        return {**cube, part: included, **dict.fromkeys(implied, included)}

    def chances(self, parts: Iterable[int]) -> dict[int, Fraction] | None:
        halves = dict.fromkeys(parts, Fraction(1, 2))
        return None if any(self.ends.get(p) or self.attacks.get(p) for p in halves) else halves

    @cached_property
    def _first_try(self) -> tuple[int, list[int]]:
        """The product of what is quick to count, and the components that are not."""
        budget, hard = Budget(_FIRST_TRY), []
        product = 1 << sum(not ends for ends in self.ends.values())
        for number in sorted(range(len(self.components)), key=lambda n: len(self.components[n])):
            try:
                product *= self._component(number, {}, budget)
            except TooSlow:
                hard.append(number)
        return product, hard

    def bounds(self) -> tuple[int, int]:
        low, hard = self._first_try
        high = low
        for number in hard:
            arguments = self.components[number]
            attacks = len({attack for a in arguments for attack in self.attacks[a]})
            low, high = low << max(attacks, len(arguments)), high << attacks + len(arguments)
        return low, high

    def count(self, cube: Cube, budget: Budget, cap: float = math.inf) -> int:
        """Exact, or `cap` if there are plainly that many."""
        arguments = sum(part in self.arguments for part in cube)
        bits = max(len(self.arguments) - arguments, len(self.ends) - len(cube) + arguments)
        if 1 << bits >= cap:
            return int(cap)
        count, hard = self._first_try
        loose, pieces = self._pieces(cube)
        for number in pieces.keys() | hard:
            count //= 1 if number in hard else self._component(number, {}, budget)
            count *= self._component(number, pieces.get(number, {}), budget)
        return count >> loose

    def share(self, cube: Cube, budget: Budget) -> Fraction:
        """Components that the cube leaves alone cancel, however hard they are."""
        loose, pieces = self._pieces(cube)
        share = Fraction(1, 1 << loose)
        for number, piece in pieces.items():
            share *= Fraction(*(self._component(number, c, budget) for c in (piece, {})))
        return share

    def _pieces(self, cube: Cube) -> tuple[int, dict[int, Cube]]:
        """How many attacks outside all components the cube decides, and what it decides in each."""
        loose, pieces = 0, defaultdict[int, Cube](dict)
        for part, included in cube.items():
            anchor = next(iter(self.ends.get(part, [part])), None)
            if anchor is None:
                loose += 1
            else:
                pieces[self._home[anchor]][part] = included
        return loose, pieces

    def _component(self, number: int, cube: Cube, budget: Budget) -> int:
        key = number, frozenset(cube.items())
        if key not in self._counts:
            weights = {}
            for a in self.components[number]:
                own = sum(len(self.ends[t]) == 1 and t not in cube for t in self.attacks[a])
                weights[a] = int(not cube.get(a, False)), cube.get(a, True) << own
            self._counts[key] = _sum(weights, self._links(set(weights), cube), budget)
        return self._counts[key]

    def _links(self, arguments: set[int], cube: Cube) -> Links:
        return {
            a: Counter(b for t in self.attacks[a] if t not in cube for b in self.ends[t] if b != a)
            for a in arguments
        }


def _sum(weights: Weights, links: Links, budget: Budget) -> int:
    """Sums, over which arguments are present, their factors times 2 per link within them.

    Folds away leaves and decided arguments, and branches on what remains. Consumes its input.
    """
    product, queue = 1, list(weights)
    for a in queue:
        if a not in weights or (len(links[a]) > 1 and all(weights[a])):
            continue
        (absent, present), neighbours = weights.pop(a), links.pop(a)
        decided = not (absent and present)
        if decided or not neighbours:
            product *= absent + present
        for b, count in neighbours.items():
            without, within = (1, 1 << count * bool(present))
            if not decided:
                without, within = absent + present, absent + (present << count)
            weights[b] = weights[b][0] * without, weights[b][1] * within
            del links[b][a]
            queue.append(b)
    for component in _components(links):
        budget.spend(4 * len(component))
        hub, total = max(component, key=lambda a: len(links[a])), 0
        for factor in (weights[hub][0], 0), (0, weights[hub][1]):
            branch = {a: weights[a] for a in component} | {hub: factor}
            total += _sum(branch, {a: links[a].copy() for a in component}, budget)
        product *= total
    return product


def _components(links: Links) -> Iterator[list[int]]:
    seen = set()
    for start in links:
        if start not in seen:
            seen.add(start)
            component = [start]
            for a in component:
                fresh = [b for b in links[a] if b not in seen]
                seen.update(fresh)
                component += fresh
            yield component
