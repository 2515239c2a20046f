"""An ASP program in the making: which `.lp` files, and which facts."""

from functools import cache, cached_property
from itertools import chain
from pathlib import Path
from typing import Any

import numpy as np

PACKAGE = Path(__file__).parent.parent
# Installing moves the rules into the package. Python started in a checkout imports the checkout.
RULES = (
    PACKAGE / "encodings" if (PACKAGE / "encodings").is_dir() else PACKAGE.parent / "encodings/asp"
)
LARGEST_INTEGER = 2**31 - 1  # clingo's integers wrap around beyond this, without an error

_SCALARS = (int, str, np.generic)
_CONSTANTS = {"query", "semantics", "reasoning", "output", "kind"}


@cache
def rules(name: str) -> str:
    return (RULES / f"{name}.lp").read_text(encoding="utf-8")


class Fact:
    """The schema of one predicate. Its fields hold numbers and a few constants, never names."""

    def __init__(self, name: str, fields: str = "") -> None:
        self.name, self.fields = name, fields.split()

    @cached_property
    def predicate(self) -> Any:
        """The clorm class. It is built on demand, because all of them would slow every start."""
        from clorm import ConstantField, IntegerField, Predicate

        types = {f: ConstantField if f in _CONSTANTS else IntegerField for f in self.fields}
        return type(Predicate)(self.name, (Predicate,), types, name=self.name)  # type: ignore[misc]


class Ids:
    """Numbers from 1 up for models, sets and reasons, which all go into one program."""

    def __init__(self) -> None:
        self._next = 1

    def __next__(self) -> int:
        return self.block(1)

    def block(self, count: int) -> int:
        """The first of `count` fresh numbers."""
        self._next += count
        return self._next - count


class Program:
    def __init__(self, *names: str) -> None:
        self.files = dict.fromkeys(names)
        self.facts: list[str] = []

    def use(self, *names: str) -> None:
        self.files.update(dict.fromkeys(names))

    def add(self, fact: Fact, *columns: Any) -> None:
        """One fact per row. A number or a constant stands for a whole column of itself.

        Formats in bulk, which is several times faster than building clorm instances.
        """
        assert len(columns) == len(fact.fields), fact.name
        varying = [c for c in columns if not isinstance(c, _SCALARS)]
        slots = ",".join(str(c).lower() if isinstance(c, _SCALARS) else "%d" for c in columns)
        line = f"{fact.name}({slots}).\n" if columns else f"{fact.name}.\n"
        if varying and not len(varying[0]):
            return
        if varying:
            line = line * len(varying[0]) % tuple(np.column_stack(varying).ravel().tolist())
        self.facts.append(line)

    def add_rows(self, fact: Fact, *leading: int, rows: Any, last: int | None = None) -> None:
        """Like `add`, for a collection of tuples between columns that do not vary."""
        trailing = [] if last is None else [last]
        width = len(fact.fields) - len(leading) - len(trailing)
        columns = np.fromiter(chain.from_iterable(rows), np.int64).reshape(-1, width).T
        self.add(fact, *leading, *columns, *trailing)

    def extend(self, other: "Program") -> None:
        self.files.update(other.files)
        self.facts += other.facts

    def rule_text(self) -> str:
        return "\n".join(f"%%%% {name}.lp\n{rules(name)}" for name in self.files)

    def fact_text(self) -> str:
        return "".join(self.facts)
