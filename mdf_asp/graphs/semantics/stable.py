"""The stable semantics: conflict-free sets that attack everything else."""

import numpy as np

from mdf_asp.graphs.semantics.record import Semantics, Verdict

SEMANTICS = Semantics(
    "st",
    "stable",
    rules=("st",),
    judge=lambda graph, x: Verdict(np.array_equal(x, graph.present & ~graph.attacked_by(x))),
    admissible=True,
    complete=True,
    stable=True,
    basic=True,
    reducible=True,
)
