"""A trained classifier as an entry in a problem, and the MDF that such entries make."""

from dataclasses import dataclass, field
from typing import Any

import numpy as np

from mdf_asp.changes.features.domain import Features
from mdf_asp.core.errors import InputError, optional, unknown
from mdf_asp.core.names import unique_names
from mdf_asp.core.origin import Origin
from mdf_asp.core.plain import make_plain, name_of
from mdf_asp.core.problem import Model, Problem
from mdf_asp.models.mdf import Mdf, RowAsker


@dataclass(frozen=True)
class TrainedModel(Model):
    """Gives an estimator a name. A problem takes bare estimators too."""

    estimator: Any
    name: str | None = None
    origin: Origin = field(default_factory=Origin, repr=False)

    def __post_init__(self) -> None:
        make_plain(self, "name")

    @staticmethod
    def assemble(problem: Problem) -> Mdf:
        for library in "sklearn", "pandas":
            optional(library, "trained")
        from mdf_asp.models.trained.classifier import Classifier
        from mdf_asp.models.trained.data import Data
        from mdf_asp.models.trained.family import Trained

        origin, frame, classifiers = problem.origin, _frame(problem), {}
        for name, model in zip(unique_names([m.name for m in problem.models]), problem.models):
            try:
                classifiers[name] = Classifier(model.estimator, list(frame.columns))
            except InputError as error:
                raise model.origin.error("estimator", f"model {name}: {error}") from None
        columns = list(dict.fromkeys(c for model in classifiers.values() for c in model.columns))
        groups = origin.table("one_hot", problem.one_hot).items()
        data = Data(
            frame, columns, {name: origin.names("one_hot", group) for name, group in groups}, origin
        )
        family = Trained(classifiers, data)
        spare = [
            *frame.columns,
            *origin.names("ignore", problem.ignore),
            *filter(None, [problem.id]),
        ]
        domain = Features(family.ensemble.features(data), columns, data.row, spare)
        mdf = Mdf(domain, family.names, [family])
        mdf.rows = RowAsker(lambda asked, row: (mdf, asked.asking(input=row)), problem.id, None)
        return mdf


def _frame(problem: Problem) -> Any:
    import pandas as pd

    origin, data = problem.origin, problem.data
    if not isinstance(data, pd.DataFrame | np.ndarray) or data.ndim != 2 or not len(data):
        raise origin.error(
            "data", "trained models need data: a table with the columns that they read"
        )
    frame = pd.DataFrame(data).rename(columns=name_of)
    if not frame.columns.is_unique:
        raise origin.error("data", "two columns of the data have the same name; rename one")
    ignored = origin.names("ignore", problem.ignore)
    for key, name in [
        *(("ignore", name) for name in ignored),
        *[("id", problem.id)] * bool(problem.id),
    ]:
        if name not in frame.columns:
            raise origin.error(key, unknown("column", name, frame.columns))
    frame = frame.drop(columns=ignored)
    return frame.set_index(problem.id) if problem.id else frame
