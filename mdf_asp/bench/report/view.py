"""The choices that shape a report. They are kept beside it, for the next report to start from."""

import json
import math
from collections.abc import Collection, Sequence
from dataclasses import asdict, dataclass, field, replace
from pathlib import Path
from typing import NamedTuple

from mdf_asp.bench.distances import NO_CX
from mdf_asp.bench.optima import read_optima
from mdf_asp.bench.report.groups import VIRTUAL_BEST, grouped
from mdf_asp.bench.runs import Run
from mdf_asp.bench.scores import CLOCKS
from mdf_asp.core.errors import InputError, listing, quoted
from mdf_asp.core.origin import Origin
from mdf_asp.formats.text import read_text
from mdf_asp.output.ledger import Ledger

FILE = "report.json"


class Options(NamedTuple):
    """As the user gave them."""

    par: float | None
    clock: str | None
    labels: Sequence[str]
    optima: Path | None
    optima_column: str | None


@dataclass(frozen=True)
class View:
    par: float = 2
    clock: str = "wall"
    labels: dict[str, str] = field(default_factory=dict)
    optima: dict[str, float] = field(default_factory=dict)

    @classmethod
    def saved_in(cls, ledger: Ledger) -> "View":
        if not (ledger.folder / FILE).exists():
            return cls()
        ledger.check([FILE])
        try:
            view = cls(**json.loads(read_text(ledger.folder / FILE)))
            optima = {name: NO_CX if d is None else d for name, d in view.optima.items()}
        except (ValueError, TypeError, AttributeError):
            raise InputError.at(ledger.folder / FILE, None, "it is damaged; delete it") from None
        return replace(view, optima=optima)

    def as_json(self) -> bytes:
        optima = {name: None if d == NO_CX else d for name, d in self.optima.items()}
        return json.dumps(asdict(self) | {"optima": optima}, indent=1).encode()

    def changed(self, given: Options, runs: list[Run]) -> "View":
        solvers, problems = grouped(runs, "solver"), grouped(runs, "problem")
        if given.par is not None and not 1 <= given.par < math.inf:
            raise InputError(f"--par: expected a factor of 1 or more, found {given.par:g}")
        if given.optima_column and not given.optima:
            raise InputError("--optima-column needs --optima")
        column, origin = given.optima_column or "optimum", Origin(options=frozenset(["clock"]))
        view = View(
            given.par or self.par,
            origin.choice("clock", given.clock or self.clock, CLOCKS),
            self.labels | dict(_label(text, solvers) for text in given.labels),
            read_optima(given.optima, column, problems) if given.optima else self.optima,
        )
        shown = [*map(view.label, solvers), VIRTUAL_BEST]
        for label in (label for label in shown if shown.count(label) > 1):
            raise InputError(f"--label: two solvers would be called {quoted(label)}")
        return view

    def label(self, solver: str) -> str:
        return self.labels.get(solver, solver)


def _label(text: str, solvers: Collection[str]) -> tuple[str, str]:
    """A solver's name may hold "=" too, as in "direct --opt-strategy=bb"."""
    name = max((name for name in solvers if text.startswith(f"{name}=")), key=len, default=None)
    if name is None or not (label := text[len(name) + 1 :].strip()):
        cause = f"expected NAME=LABEL for one of {listing(map(quoted, solvers))}"
        raise InputError(f"--label: {cause}; found {quoted(text)}")
    return name, label
