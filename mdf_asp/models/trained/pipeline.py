"""Follows each column of the data through a pipeline, to the columns that its last step reads."""

import operator
from collections.abc import Callable
from functools import reduce
from typing import Any, NamedTuple

import numpy as np
from sklearn import preprocessing
from sklearn.compose import ColumnTransformer
from sklearn.pipeline import Pipeline

from mdf_asp.changes.features.feature import Floats
from mdf_asp.models.trained.reading import unsupported
from mdf_asp.models.trained.scikit import require_fitted

Operation = tuple[Callable[[Any, Any], Any], float]


class Lane(NamedTuple):
    """One column on its way: the column of the data that it comes from, and what was done to it."""

    column: str
    operations: tuple[Operation, ...] = ()
    categories: tuple[Any, ...] | None = None  # the values that an encoder on its way knows

    def scaled(self, values: Floats) -> Floats:
        """With the scalers' own arithmetic, so that a value lands on the same side of a cut."""
        for operation, operand in self.operations:
            values = operation(values, operand)
        return values


def split_pipeline(model: Any) -> tuple[list[Any], Any]:
    """The steps that transform, and the classifier."""
    if type(model) is not Pipeline:
        return [], model
    *steps, last = (step for _, step in model.steps if not _is_skipped(step))
    inner, classifier = split_pipeline(last)
    return steps + inner, classifier


def through(step: Any, lanes: list[Lane]) -> list[Lane]:
    """The lanes that leave the step."""
    kind = type(step)
    if _is_skipped(step) or (kind is preprocessing.FunctionTransformer and step.func is None):
        return lanes
    if kind is Pipeline:
        return reduce(lambda before, named: through(named[1], before), step.steps, lanes)
    if kind not in (ColumnTransformer, *_ENCODERS, *_SCALERS):
        raise unsupported(step, "as a step of a pipeline")
    require_fitted(step)
    if kind is ColumnTransformer:
        return _through_columns(step, lanes)
    if kind in _ENCODERS:
        return _through_encoder(step, lanes)
    if getattr(step, "clip", False):
        raise unsupported(step, "with clip")
    steps = [
        (operation, values) for operation, values in _SCALERS[kind](step) if values is not None
    ]
    return [
        lane._replace(
            operations=(*lane.operations, *((op, float(values[n])) for op, values in steps))
        )
        for n, lane in enumerate(lanes)
    ]


_ENCODERS = (preprocessing.OneHotEncoder, preprocessing.OrdinalEncoder)
_SCALERS: dict[type, Callable[[Any], list[tuple[Any, Any]]]] = {
    preprocessing.StandardScaler: lambda s: [
        (operator.sub, s.mean_ if s.with_mean else None),
        (operator.truediv, s.scale_),
    ],
    preprocessing.RobustScaler: lambda s: [(operator.sub, s.center_), (operator.truediv, s.scale_)],
    preprocessing.MinMaxScaler: lambda s: [(operator.mul, s.scale_), (operator.add, s.min_)],
    preprocessing.MaxAbsScaler: lambda s: [(operator.truediv, s.scale_)],
}


def _is_skipped(step: Any) -> bool:
    return step is None or (isinstance(step, str) and step == "passthrough")


def _through_columns(step: Any, lanes: list[Lane]) -> list[Lane]:
    import pandas as pd

    if step.transformer_weights:
        raise unsupported(step, "with transformer_weights")
    places = pd.Series(range(len(lanes)), getattr(step, "feature_names_in_", None))
    leaving = []
    for _, inner, chosen in step.transformers_:
        chosen = chosen if isinstance(chosen, slice) else np.atleast_1d(chosen).tolist()
        ends = [chosen.start, chosen.stop] if isinstance(chosen, slice) else chosen
        taken = (places.loc if any(isinstance(end, str) for end in ends) else places.iloc)[chosen]
        if len(taken) and not (isinstance(inner, str) and inner == "drop"):
            leaving += through(inner, [lanes[place] for place in taken])
    return leaving


def _through_encoder(step: Any, lanes: list[Lane]) -> list[Lane]:
    if any(lane.operations and lane.categories is None for lane in lanes):
        raise unsupported(step, "after a scaler")
    widths = [1] * len(lanes)
    if type(step) is preprocessing.OneHotEncoder:
        rare = getattr(step, "infrequent_categories_", [None] * len(lanes))
        dropped = [None] * len(lanes) if step.drop_idx_ is None else step.drop_idx_
        # The infrequent categories share one column.
        widths = [
            len(known) - (0 if some is None else len(some) - 1) - (drop is not None)
            for known, some, drop in zip(step.categories_, rare, dropped)
        ]
    return [
        lane if lane.categories else lane._replace(categories=tuple(known))
        for lane, known, width in zip(lanes, step.categories_, widths)
        for _ in range(width)
    ]
