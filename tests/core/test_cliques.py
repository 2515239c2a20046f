import random
from itertools import combinations

import networkx as nx
import numpy as np

from mdf_asp.core.cliques import cliques


def test_cliques_are_disjoint_and_match_a_bipartite_graph_fully():
    for seed in range(200):
        rng = random.Random(seed)
        edges = [(rng.randrange(10), rng.randrange(10 * (seed % 2), 20)) for _ in range(25)]
        graph, found = nx.Graph(edges), cliques(*np.array(edges).T, np.ones(20, bool))
        members = [a for clique in found for a in clique]
        assert len(members) == len(set(members))
        assert all(graph.has_edge(*pair) for clique in found for pair in combinations(clique, 2))
        if seed % 2:
            assert len(found) == len(nx.max_weight_matching(graph))
