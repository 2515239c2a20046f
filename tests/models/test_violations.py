import random

import numpy as np
import pytest
from reference import completions, extensions

from mdf_asp.graphs.graph import CERTAIN, Graph
from mdf_asp.graphs.semantics import semantics_named
from mdf_asp.models.frameworks.member import Member
from mdf_asp.models.frameworks.prepaid import violations

SIZE = 6


def graph_of(attacks, doubtful, uncertain):
    """Each doubtful argument and each uncertain attack is a part of its own."""
    parts = {part: number for number, part in enumerate([*doubtful, *uncertain])}
    numbers = ([parts.get(item, CERTAIN) for item in items] for items in (range(SIZE), attacks))
    return Graph(np.ones(SIZE, bool), *np.array(attacks).T, *map(np.array, numbers))


@pytest.mark.parametrize("semantics", ["co", "st", "pr", "gr"])
def test_every_extension_changes_a_member_of_each_violation(semantics):
    checked = 0
    for seed in range(300):
        rng = random.Random(seed)
        pairs = [tuple(rng.sample(range(SIZE), 2)) for _ in range(6)]
        attacks = sorted({*pairs, *((b, a) for a, b in pairs if rng.random() < 0.8)})
        doubtful, uncertain = rng.sample(range(SIZE), seed % 2), rng.sample(attacks, seed % 3)
        sure = set(range(SIZE)) - {*doubtful}, set(attacks) - {*uncertain}
        each = (extensions(*af, semantics) for af in completions(*sure, doubtful, uncertain))
        common = set.intersection(*map(set, each))
        graph, x = graph_of(attacks, doubtful, uncertain), set(rng.sample(range(SIZE), 2))
        member = Member(0, graph, False, True, every=bool(doubtful or uncertain))
        for core in violations(member, semantics_named(semantics), np.isin(range(SIZE), list(x))):
            assert all(core & (x ^ extension) for extension in common), seed
            checked += len(common)
    assert checked
