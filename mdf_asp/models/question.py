"""A problem in numbers: what may change, and what the models must then do."""

from dataclasses import dataclass
from typing import Any

from mdf_asp.changes.space import Space
from mdf_asp.core.arrays import Mask
from mdf_asp.core.need import Need
from mdf_asp.core.outputs import Output

Outputs = dict[str, Output]


@dataclass(frozen=True)
class Question:
    """`before` has each model's output on x, by name."""

    space: Space
    need: Need
    before: Outputs

    @property
    def input(self) -> Any:
        """x as the models read it."""
        return self.space.point(self.space.x)

    def points(self, y: Mask | None) -> list[Any]:
        """x, and x' if there is one."""
        return [self.input] if y is None else [self.input, self.space.point(y)]
