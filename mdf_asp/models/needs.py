"""The evidence for models that read a row: which of the changes each one needs."""

from collections.abc import Callable, Sequence

import numpy as np

from mdf_asp.changes.features.feature import Feature, Floats
from mdf_asp.core.arrays import Mask
from mdf_asp.core.counterfactual import Evidence, Output, Picture
from mdf_asp.models.family import needs_line
from mdf_asp.models.question import Question


def needed_changes(
    names: Sequence[str],
    question: Question,
    y: Mask,
    features: Sequence[Feature],
    predict: Callable[[Floats], Sequence[Sequence[Output]]],
) -> list[Evidence]:
    """`predict` gives each model's outputs on some rows."""
    x, point = question.space.point(question.space.x), question.space.point(y)
    moved = np.flatnonzero((x != point) & ~np.isnan(x))
    points = np.repeat(point[None], len(moved) + 1, axis=0)
    points[np.arange(len(moved)), moved] = x[moved]
    evidence, blank = [], Picture({}, {})
    for name, (*undone, after) in zip(names, predict(points)):
        needed = [
            features[number].name
            for number, output in zip(moved.tolist(), undone)
            if output != after
        ]
        lines = [needs_line(question.before[name] != after, needed)]
        evidence.append(Evidence(name, question.before[name], after, lines, (blank, blank), {}))
    return evidence
