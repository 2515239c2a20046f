"""The names that `import mdf_asp` offers."""

from mdf_asp.api.functions import (
    evaluate,
    exists,
    frontier,
    load,
    multiplicity,
    optima,
    solve,
    solve_each,
    verify,
)
from mdf_asp.core.answer import (
    Evaluation,
    Existence,
    Frontier,
    Multiplicity,
    Progress,
    Solution,
    Verification,
)
from mdf_asp.core.counterfactual import Counterfactual
from mdf_asp.core.errors import EncodingError, InputError, MdfError
from mdf_asp.core.evidence import Evidence
from mdf_asp.core.problem import Problem
from mdf_asp.graphs.framework import Framework
from mdf_asp.models.casebase.cases import CaseBase
from mdf_asp.models.casebase.model import Stakeholder
from mdf_asp.models.framework_model import FrameworkModel
from mdf_asp.models.functions.model import ProgramModel, TableModel
from mdf_asp.models.trained.model import TrainedModel
from mdf_asp.output.drawing import draw
from mdf_asp.session.session import Session

__all__ = [
    "CaseBase",
    "Counterfactual",
    "EncodingError",
    "Evaluation",
    "Evidence",
    "Existence",
    "Framework",
    "FrameworkModel",
    "Frontier",
    "InputError",
    "MdfError",
    "Multiplicity",
    "Problem",
    "ProgramModel",
    "Progress",
    "Session",
    "Solution",
    "Stakeholder",
    "TableModel",
    "TrainedModel",
    "Verification",
    "draw",
    "evaluate",
    "exists",
    "frontier",
    "load",
    "multiplicity",
    "optima",
    "solve",
    "solve_each",
    "verify",
]
