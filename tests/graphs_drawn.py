"""Small random graphs with the structure that shortcuts get wrong, as sets and as arrays."""

import os
import random
from itertools import product

import numpy as np
import reference

from mdf_asp.graphs.graph import CERTAIN, Graph


def seeds(usual):
    """SEEDS=0:5000 runs a longer campaign."""
    return range(*map(int, os.environ.get("SEEDS", f"0:{usual}").split(":")))


def awkward_attacks(rng, arguments):
    """Even and odd cycles, self-attacks, and arguments that several cycles attack."""
    attacks = set()
    for _ in range(rng.randint(1, 3)):
        cycle = rng.sample(arguments, min(len(arguments), rng.choice([1, 2, 2, 2, 3, 4])))
        attacks.update(zip(cycle, cycle[1:] + cycle[:1]))
    if rng.random() < 0.5:
        victim = rng.choice(arguments)
        attacks.update((a, victim) for a in rng.sample(arguments, min(2, len(arguments))))
        attacks.update([(victim, victim)] * (rng.random() < 0.6))
    density = rng.choice([0, 0.05, 0.15])
    attacks.update(pair for pair in product(arguments, repeat=2) if rng.random() < density)
    return sorted(attacks)


class Drawn:
    """A framework over the elements 0 to size - 1, some of which it may lack."""

    def __init__(self, seed, doubts=0, size=None):
        self.rng = rng = random.Random(seed)
        self.size = size or rng.randint(2, 6)
        self.arguments = [a for a in range(self.size) if a == 0 or rng.random() < 0.93]
        self.attacks = awkward_attacks(rng, self.arguments)
        # An argument stands here once for each attack on it, so the awkward ones are often drawn.
        parts = self.arguments + [b for _, b in self.attacks] + self.attacks
        self.parts = list(dict.fromkeys(rng.choices(parts, k=doubts)))
        number = {part: n for n, part in enumerate(self.parts)}
        columns = (range(self.size), self.attacks)
        numbers = (np.array([number.get(item, CERTAIN) for item in items]) for items in columns)
        ends = np.array(self.attacks, np.int32).T
        self.graph = Graph(self.mask(self.arguments), *ends, *numbers)

    def mask(self, members):
        return np.isin(range(self.size), list(members))

    def completions(self):
        """Each as the numbers of its parts, its arguments and its attacks."""
        for included in reference.subsets(range(len(self.parts))):
            absent = {part for n, part in enumerate(self.parts) if n not in included}
            arguments = frozenset(self.arguments) - absent
            yield set(included), arguments, reference.within(arguments, {*self.attacks} - absent)

    def extensions(self, semantics):
        return set(
            reference.extensions(frozenset(self.arguments), frozenset(self.attacks), semantics)
        )


def members(mask):
    return frozenset(np.flatnonzero(mask).tolist())
