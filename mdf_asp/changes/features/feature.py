"""One feature of a row. Inside, each of its values is a number, and a row is an array of them."""

import math
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from enum import Enum
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from mdf_asp.core.errors import InputError, quoted, unknown
from mdf_asp.core.sheet import cell_text
from mdf_asp.core.spelling import BLANK, is_missing, is_number, match_name, truth

Floats = NDArray[np.float64]


class Kind(Enum):
    YES_NO = "yes/no"
    CATEGORY = "category"
    INTEGER = "integer"
    REAL = "real"


@dataclass(frozen=True, eq=False)
class Feature:
    """A feature with `labels` has the values 0, 1, ... inside. A missing value is NaN."""

    name: str
    kind: Kind
    low: float
    high: float
    labels: tuple[Any, ...] = ()
    is_one_hot: bool = False  # its labels are the names of 0/1 columns
    # What the models make of it. Between two cuts, no tree tells values apart.
    cuts: Floats = field(default_factory=lambda: np.empty(0))
    only: Floats | None = None  # the numbers that it may take, if the models know no others
    is_linear: bool = False  # every change of it moves some model's score

    @classmethod
    def labelled(
        cls, name: str, kind: Kind, labels: Iterable[Any], is_one_hot: bool = False
    ) -> "Feature":
        labels = tuple(labels)
        return cls(name, kind, 0, len(labels) - 1, labels, is_one_hot)

    @property
    def columns(self) -> tuple[str, ...]:
        return self.labels if self.is_one_hot else (self.name,)

    @property
    def elements(self) -> list[str]:
        """The names by which constraints speak of it."""
        if self.kind is Kind.CATEGORY:
            return [c if self.is_one_hot else f"{self.name}={cell_text(c)}" for c in self.labels]
        return [self.name] if self.kind is Kind.YES_NO else []

    def read(self, row: Mapping[str, Any], error: Callable[[str], InputError]) -> float:
        """Its value in a row of plain values. A one-hot group may be given by its name too."""
        if not self.is_one_hot or self.name in row:
            return self.number(row[self.name], error)
        marks = [row[c] if row[c] in (0, 1) else truth(cell_text(row[c])) for c in self.labels]
        if None in marks or marks.count(1) != 1:
            raise error(
                f"exactly one of the columns of {quoted(self.name)} must be 1, and the rest 0"
            )
        return marks.index(1)

    def number(self, value: Any, error: Callable[[str], InputError]) -> float:
        if value in self._codes:
            return self._codes[value]
        text = cell_text(value)
        if self.labels and (label := match_name(text, self._texts)) is not None:
            return self._texts[label]
        if text in BLANK or is_missing(text):
            return math.nan
        if self.kind is Kind.YES_NO and (meaning := truth(text)) is not None:
            return meaning
        if self.labels:
            raise error(unknown(f"value of {quoted(self.name)}:", text, self._texts))
        number = float(value) if isinstance(value, int | float) or is_number(text) else math.inf
        if math.isinf(number) or (self.kind is Kind.INTEGER and number % 1):
            wanted = "a whole number" if self.kind is Kind.INTEGER else "a number"
            raise error(f"{quoted(self.name)} must be {wanted}, not {quoted(value)}")
        return number

    def value(self, number: float) -> Any:
        """As the user's table has it."""
        if math.isnan(number):
            return None if self.labels else math.nan
        if self.labels:
            return self.labels[int(number)]
        return int(number) if self.kind is Kind.INTEGER else float(number)

    def cells(self, number: float) -> dict[str, Any]:
        if self.is_one_hot:
            return {column: int(code == number) for code, column in enumerate(self.labels)}
        return {self.name: self.value(number)}

    @cached_property
    def _codes(self) -> dict[Any, int]:
        return {label: code for code, label in enumerate(self.labels)}

    @cached_property
    def _texts(self) -> dict[str, int]:
        return {cell_text(label): code for code, label in enumerate(self.labels)}
