"""Tables and programs as one family."""

from collections.abc import Sequence
from typing import Protocol

import numpy as np

from mdf_asp.asp.program import Program
from mdf_asp.core.arrays import Mask
from mdf_asp.core.counterfactual import Evidence, Label, Picture
from mdf_asp.core.errors import InputError, quoted
from mdf_asp.core.names import Names
from mdf_asp.models.encoder import Context, Encoder, Seat
from mdf_asp.models.family import ListedFamily, needs_line
from mdf_asp.models.functions.table import Table
from mdf_asp.models.question import Question


class Function(Protocol):
    @property
    def values(self) -> list[str]: ...

    def place_of(self, value: str) -> tuple[str, int | None]:
        """The file and line where the value first stands."""

    def output(self, x: Mask) -> str: ...

    def write(self, program: Program, model: int, good: Sequence[bool]) -> None:
        """`good` says which of the values count."""


class Functions(ListedFamily):
    def __init__(self, functions: dict[str, Function], elements: Names) -> None:
        self.functions, self.elements, self.names = functions, elements, list(functions)
        self.is_slow_to_prepare = not all(isinstance(f, Table) for f in functions.values())

    def values(self) -> list[str]:
        """Outputs that differ only in letter case could be one output or two, so they are
        refused."""
        first: dict[str, str] = {}
        for function in self.functions.values():
            for value in function.values:
                if (other := first.setdefault(value.casefold(), value)) != value:
                    cause = f"the output {quoted(value)} differs from {quoted(other)} only in case"
                    raise InputError.at(*function.place_of(value), f"{cause}; write them alike")
        return list(first.values())

    def evaluate(self, x: Mask) -> Sequence[str]:
        return [function.output(x) for function in self.functions.values()]

    def encoder(self, context: Context) -> Encoder:
        return _Encoder(self, context)

    def explain(self, question: Question, y: Mask) -> list[Evidence]:
        """A function is opaque, so the evidence is which changes it needs."""
        x, evidence = question.space.x, []
        change = np.flatnonzero(x != y).tolist()
        marks = {self.elements[a]: "+" if y[a] else "-" for a in change}
        for name, function in self.functions.items():
            before, after = function.output(x), function.output(y)
            undone = (question.space.changed([b for b in change if b != a]) for a in change)
            needed = [a for a, z in zip(change, undone) if function.output(z) != after]
            line = needs_line(before != after, self.elements.of(needed))
            pictures = self._picture(x, change), self._picture(y, change)
            evidence.append(Evidence(name, before, after, [line], pictures, marks))
        return evidence

    def _picture(self, x: Mask, change: list[int]) -> Picture:
        shown = list(dict.fromkeys([*change, *range(min(len(x), 12))]))[:12]
        labels: dict[str, Label] = {
            self.elements[a]: "chosen" if x[a] else "left out" for a in shown
        }
        return Picture(labels, {}, hidden=len(x) - len(shown))


class _Encoder(Encoder):
    def __init__(self, family: Functions, context: Context) -> None:
        self.family, self.question = family, context.question
        self._seats = [Seat(next(context.ids), self.question.before[n], 1) for n in family.names]

    def seats(self) -> list[Seat]:
        return self._seats

    def write(self, program: Program) -> Mask:
        complies = self.question.need.complies
        for seat, function in zip(self._seats, self.family.functions.values()):
            function.write(program, seat.id, [complies(seat.before, v) for v in function.values])
        return np.ones(len(self.question.space.x), bool)
