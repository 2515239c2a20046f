"""A table or a program as an entry in a problem, and the MDF that such entries make."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, cast

from mdf_asp.changes.elements import Elements
from mdf_asp.core.errors import InputError
from mdf_asp.core.names import Names, unique_names
from mdf_asp.core.plain import make_plain
from mdf_asp.core.problem import Model, Problem
from mdf_asp.core.sheet import Sheet
from mdf_asp.models.functions.family import Function, Functions
from mdf_asp.models.functions.program import ProgramFunction
from mdf_asp.models.functions.table import Table
from mdf_asp.models.mdf import Mdf


class _FunctionModel(Model):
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
        return Mdf(Elements(family.elements), names, [family])


@dataclass(frozen=True)
class TableModel(_FunctionModel):
    """One column of a table that has a yes/no column per element and a row per input."""

    sheet: Sheet
    output: str
    name: str | None = None

    def __post_init__(self) -> None:
        if not isinstance(self.sheet, Sheet):
            raise InputError("build a TableModel with TableModel.from_frame(frame, output)")
        make_plain(self, "output", "name")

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

    def __post_init__(self) -> None:
        if not isinstance(self.text, str | bytes):
            raise InputError(f"a ProgramModel takes ASP text, not {type(self.text).__name__}")
        make_plain(self, "text", "name", "file")

    def function(self, elements: Sequence[str]) -> Function:
        return ProgramFunction(self.text, self.file, elements)


def _elements(problem: Problem, models: list[_FunctionModel]) -> list[str]:
    """As listed, or else the first table's columns that are no model's output."""
    if problem.elements is not None:
        return list(dict.fromkeys(problem.origin.names("elements", problem.elements)))
    tables = [model for model in models if isinstance(model, TableModel)]
    if not tables:
        raise problem.origin.error("elements", 'list what the programs read: elements = ["a", "b"]')
    outputs = {table.sheet.header[table.sheet.column(table.output)] for table in tables}
    return [name for name in tables[0].sheet.header if name not in outputs]
