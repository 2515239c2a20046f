"""Any function with finitely many outputs, as a table or a program. The two mix freely."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any, Protocol, cast

import numpy as np

from mdf_asp.answer import Evidence, Label, Picture
from mdf_asp.arrays import Mask
from mdf_asp.errors import listing, quoted
from mdf_asp.models.family import (
    Context,
    Encoder,
    ListedFamily,
    Mdf,
    Question,
    Seat,
    unique_names,
)
from mdf_asp.models.program import GroundProgram
from mdf_asp.models.sheet import Sheet, spelling
from mdf_asp.models.table import Table
from mdf_asp.names import Names
from mdf_asp.problem import Problem
from mdf_asp.solver.program import Program


class Function(Protocol):
    values: list[str]

    def output(self, x: Mask) -> str: ...

    def write(self, program: Program, model: int, good: Sequence[bool]) -> None:
        """`good` says which of the values count."""


class _FunctionModel:
    name: str | None

    def function(self, elements: Sequence[str]) -> Function:
        raise NotImplementedError

    @staticmethod
    def assemble(problem: Problem) -> Mdf:
        models = cast(list[_FunctionModel], problem.models)
        elements = _elements(problem, models)
        functions = [model.function(elements) for model in models]
        names = unique_names([m.name or getattr(m, "output", None) for m in models])
        family = Functions(dict(zip(names, functions)), Names(elements))
        values = dict.fromkeys(value for function in functions for value in function.values)
        return Mdf(family.elements, names, [family], list(values), warnings=_lookalikes(values))


@dataclass(frozen=True)
class TableModel(_FunctionModel):
    """One column of a table that has a yes/no column per element and a row per input."""

    sheet: Sheet
    output: str
    name: str | None = None

    @classmethod
    def from_frame(cls, frame: Any, output: str, name: str | None = None) -> "TableModel":
        return cls(Sheet.from_frame(frame), output, name)

    def function(self, elements: Sequence[str]) -> Function:
        return Table(self.sheet, self.output, elements)


@dataclass(frozen=True)
class ProgramModel(_FunctionModel):
    """Stratified ASP that reads input("element") and derives one output(Value)."""

    text: str
    name: str | None = None
    file: str = "program"

    def function(self, elements: Sequence[str]) -> Function:
        return GroundProgram(self.text, self.file, elements)


def _elements(problem: Problem, models: list[_FunctionModel]) -> list[str]:
    """As listed, or else the first table's columns that are no model's output."""
    if problem.elements is not None:
        return list(dict.fromkeys(problem.origin.names("elements", problem.elements)))
    tables = [model for model in models if isinstance(model, TableModel)]
    if not tables:
        raise problem.origin.error("elements", 'list what the programs read: elements = ["a", "b"]')
    outputs = {table.sheet.header[table.sheet.column(table.output)] for table in tables}
    return [name for name in tables[0].sheet.header if name not in outputs]


def _lookalikes(values: Iterable[str]) -> list[str]:
    first: dict[str, str] = {}
    return [
        f"outputs are compared as text, so {quoted(value)} differs from {quoted(other)}; "
        "if they mean the same, write them alike"
        for value in values
        if (other := first.setdefault(spelling(value), value)) != value
    ][:3]


class Functions(ListedFamily):
    def __init__(self, functions: dict[str, Function], elements: Names) -> None:
        self.functions, self.elements, self.names = functions, elements, list(functions)

    def evaluate(self, x: Mask) -> Sequence[str]:
        return [function.output(x) for function in self.functions.values()]

    def encoder(self, context: Context) -> Encoder:
        return _Encoder(self, context)

    def explain(self, question: Question, y: Mask) -> list[Evidence]:
        """A function is opaque, so the evidence is which changes it needs."""
        x, evidence = question.x, []
        change = np.flatnonzero(x != y).tolist()
        marks = {self.elements[a]: "+" if y[a] else "-" for a in change}
        for name, function in self.functions.items():
            before, after = function.output(x), function.output(y)
            undone = (question.changed([b for b in change if b != a]) for a in change)
            needed = [a for a, z in zip(change, undone) if function.output(z) != after]
            line = "the change leaves its output as it was"
            if before != after:
                line = f"needs the change to {listing(self.elements.of(needed))}"
                line = line if needed else "no single one of the changes is needed"
            pictures = self._picture(x, change, before), self._picture(y, change, after)
            evidence.append(Evidence(name, before, after, [line], pictures, marks))
        return evidence

    def _picture(self, x: Mask, change: list[int], output: str) -> Picture:
        shown = list(dict.fromkeys([*change, *range(min(len(x), 12))]))[:12]
        labels: dict[str, Label] = {
            self.elements[a]: "accepted" if x[a] else "absent" for a in shown
        }
        return Picture(labels, {}, hidden=len(x) - len(shown))


class _Encoder(Encoder):
    def __init__(self, family: Functions, context: Context) -> None:
        self.family, self.question = family, context.question
        self._seats = [Seat(next(context.ids), self.question.before[n], 1) for n in family.names]

    def seats(self) -> list[Seat]:
        return self._seats

    def scope(self) -> Mask:
        return np.ones(len(self.question.x), bool)

    def write(self, program: Program, scope: Mask) -> None:
        complies = self.question.need.complies
        for seat, function in zip(self._seats, self.family.functions.values()):
            function.write(program, seat.id, [complies(seat.before, v) for v in function.values])
