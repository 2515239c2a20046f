"""From a problem's list of models to its MDF."""

from dataclasses import replace

from mdf_asp.core.errors import quoted
from mdf_asp.core.problem import Model, Problem
from mdf_asp.models.mdf import Mdf


def assemble(problem: Problem) -> Mdf:
    origin = problem.origin
    if not problem.models:
        raise origin.error("model", "there are no models; add a [[model]] entry")
    if not all(isinstance(model, Model) for model in problem.models):
        from mdf_asp.models.trained.model import TrainedModel

        models = [m if isinstance(m, Model) else TrainedModel(m) for m in problem.models]
        problem = replace(problem, models=models)
    if len({model.assemble for model in problem.models}) > 1:
        kinds = "frameworks, case bases, tables with programs, and trained models"
        raise origin.error("model", f"{kinds} do not mix in one problem")
    mdf: Mdf = problem.models[0].assemble(problem)
    if problem.change is not None and str(problem.change).strip().lower() not in mdf.domain.kinds:
        cause = f"these models cannot change {quoted(problem.change)}"
        others = "attacks for frameworks, or features for a case base"
        raise origin.error("change", f"{cause}; expected {mdf.domain.kinds[0]}, {others}")
    for key in mdf.domain.foreign_keys:
        if (value := getattr(problem, key)) is not None and len(value):
            raise origin.error(key, f"{key} does not apply to this kind of model; drop it")
    return mdf
