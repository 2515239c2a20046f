"""Asks the solver what makes a drafted problem a poor one.

No question has a time limit, and only what every right answer shares is read, so that the choice is
the same on any machine. So the costly questions are asked only of small and simple problems.
"""

from enum import Enum

from mdf_asp.bench.generator.draft import Draft
from mdf_asp.bench.generator.recipe import Keys
from mdf_asp.core.arrays import mask_of
from mdf_asp.core.problem import Problem
from mdf_asp.graphs.framework import Framework
from mdf_asp.graphs.semantics.record import Semantics
from mdf_asp.models.framework_model import FrameworkModel
from mdf_asp.session.session import Session

_SMALL = 1000  # arguments and attacks together
_FEW_PARTS = 12


class Flaw(Enum):
    """From the worst to the mildest."""

    DISAGREE = "the models disagree on the input"
    HOPELESS = "no change convinces all the models"
    ALIKE = "the models are all alike"
    EASY = "one change is enough"
    SINGLE = "convincing all the models costs no more than convincing one"
    DIRECT = "an optimal CX changes only attackers of the goal"


def flaw_of(
    frameworks: list[Framework], draft: Draft, keys: Keys, semantics: Semantics
) -> Flaw | None:
    graphs, names = [framework.graph for framework in frameworks], frameworks[0].names
    is_credulous = keys.get("reasoning") != "skeptical"
    is_simple = (semantics.grounded or (semantics.basic and is_credulous)) and "change" not in keys
    is_small = draft.graph.size + len(draft.graph.source) <= _SMALL
    with Session(Problem([FrameworkModel(f) for f in frameworks], **keys)) as session:
        if not session.evaluate().agree:
            return Flaw.DISAGREE
        distinct = {graph.source.tobytes() + graph.target.tobytes() for graph in graphs}
        if len(distinct) == 1 < len(graphs):
            return Flaw.ALIKE
        if not (is_simple and is_small and len(graphs[0].parts) <= _FEW_PARTS):
            is_easy = is_simple and semantics.grounded and session.exists(delta=1).exists
            return Flaw.EASY if is_easy else None
        if (distance := session.solve().distance) is None:
            return Flaw.HOPELESS
        if distance == 1:
            return Flaw.EASY
        if not session.exists(flips=1, delta=distance - 1).exists:
            return Flaw.SINGLE
        if draft.goal is None:
            return None
        attackers = draft.graph.attacking(mask_of(draft.graph.size, [draft.goal]))
        others = names.of((~attackers).nonzero()[0])
        return Flaw.DIRECT if session.exists(fixed=others, delta=distance).exists else None
