"""The complete semantics: conflict-free sets that hold exactly what they defend."""

from mdf_asp.graphs.semantics.conditions import is_complete
from mdf_asp.graphs.semantics.record import Semantics, Verdict

SEMANTICS = Semantics(
    "co",
    "complete",
    rules=("defence", "co"),
    judge=lambda graph, x: Verdict(is_complete(graph, x)),
    admissible=True,
    complete=True,
    basic=True,
    always_exists=True,
    directional=True,
    reducible=True,
    covers_admissible=True,
    skeptical_as="gr",  # the grounded extension is the least complete one
)
