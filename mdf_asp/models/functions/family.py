"""Tables and programs as one family."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Protocol

import numpy as np

from mdf_asp.asp.program import Program
from mdf_asp.core.arrays import Mask
from mdf_asp.core.errors import InputError, quoted
from mdf_asp.core.evidence import Evidence
from mdf_asp.core.names import Names
from mdf_asp.models.encoder import Context, Encoder, Seat
from mdf_asp.models.family import ListedFamily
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

    def explain(self, question: Question, y: Mask | None) -> list[Evidence]:
        """A function is opaque. Its evidence is the changes that it needs, or would react to."""
        x, before = question.space.x, question.before
        if y is not None:
            return [Evidence(name, before[name], out, []) for name, out in self.outputs(y).items()]
        lines: dict[str, list[str]] = defaultdict(list)
        for element, held in enumerate(x):
            change = f"{'removing' if held else 'adding'} {self.elements[element]}"
            for name, output in self.outputs(question.space.changed([element])).items():
                lines[name] += [f"{change} would make it {output}"] * (output != before[name])
        steady = ["no single change would alter that"]
        return [Evidence(name, before[name], None, lines[name] or steady) for name in self.names]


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
