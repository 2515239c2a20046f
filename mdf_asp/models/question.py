"""A problem in numbers: what may change, and what the models must then do."""

from dataclasses import dataclass

from mdf_asp.changes.space import Space
from mdf_asp.core.counterfactual import Output
from mdf_asp.core.need import Need

Outputs = dict[str, Output]


@dataclass(frozen=True)
class Question:
    """`before` has each model's output on x, by name."""

    space: Space
    need: Need
    before: Outputs
