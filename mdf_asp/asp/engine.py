"""Runs clingo on a program and reads its answer sets."""

from collections.abc import Callable, Generator, Sequence
from dataclasses import dataclass, field

import clingo

from mdf_asp.asp.program import Fact, Program
from mdf_asp.core.errors import InputError

CHANGE = Fact("change", "element")
COUNTED = Fact("counted", "model")
INCLUDED = Fact("included", "model part")
EXEMPT = Fact("exempt", "model element")


@dataclass
class Proposal:
    """An answer set: the change, the models it counts on, and the completions it chose."""

    change: list[int] = field(default_factory=list)
    counted: set[int] = field(default_factory=set)
    included: dict[int, set[int]] = field(default_factory=dict)
    exempt: dict[int, set[int]] = field(default_factory=dict)  # changes that a model is spared

    @classmethod
    def read(cls, symbols: Sequence[clingo.Symbol]) -> "Proposal":
        """For our own encodings. Importing clorm would take longer than solving most problems."""
        proposal = cls()
        for symbol in symbols:
            name, numbers = symbol.name, [argument.number for argument in symbol.arguments]
            if name == CHANGE.name:
                proposal.change.append(numbers[0])
            elif name == COUNTED.name:
                proposal.counted.add(numbers[0])
            elif name == INCLUDED.name:
                proposal.included.setdefault(numbers[0], set()).add(numbers[1])
            elif name == EXEMPT.name:
                proposal.exempt.setdefault(numbers[0], set()).add(numbers[1])
        return proposal


class UnfinishedError(Exception):
    """clingo has used up the conflicts that it was allowed."""


def new_control(
    options: Sequence[str], logger: Callable[[clingo.MessageCode, str], None] | None = None
) -> clingo.Control:
    quiet = [] if any(option.startswith("--warn") for option in options) else ["--warn=none"]
    try:
        return clingo.Control([*quiet, *options], logger=logger, message_limit=1000)
    except RuntimeError as error:
        raise InputError(f"clingo rejects its options: {' '.join(str(error).split())}") from None


def ground(program: Program, options: Sequence[str] = ()) -> clingo.Control:
    # Equivalence preprocessing has given wrong answers on disjunctive programs.
    if "graphs/saturation" in program.files:
        options = [*(option for option in options if not option.startswith("--eq=")), "--eq=0"]
    control = new_control(options)
    control.add(program.rule_text())
    control.enable_cleanup = False  # it would walk every atom at each stage
    control.add(program.fact_text())
    control.ground([("base", []), ("stage", [clingo.Number(0)])])
    return control


def ground_step(control: clingo.Control, program: Program, part: str, step: int) -> None:
    """Adds the program's facts, and the rules under `#program part(t)` for them."""
    control.add(f"{part}{step}", [], program.fact_text())
    control.ground([(f"{part}{step}", []), (part, [clingo.Number(step)])])


def proposals(
    control: clingo.Control,
    on_bound: Callable[[int], None] | None = None,
    assumptions: Sequence[int] = (),
    read: Callable[[Sequence[clingo.Symbol]], Proposal] = Proposal.read,
) -> Generator[Proposal, None, None]:
    """Each answer set in turn. When it ends, the search space is exhausted."""

    def on_unsat(bounds: Sequence[int]) -> None:
        if on_bound and bounds:
            on_bound(bounds[0])

    with control.solve(assumptions, yield_=True, on_unsat=on_unsat) as handle:
        for model in handle:
            yield read(model.symbols(shown=True))
        if not handle.get().exhausted:
            raise UnfinishedError


def sizes(control: clingo.Control) -> dict[str, int]:
    statistics = control.statistics
    calls = statistics.get("accu", statistics)  # all of them, where they are being added up
    program, solvers = statistics["problem"]["lp"], calls["solving"]["solvers"]
    return {
        "rules": int(program["rules"]),
        "atoms": int(program["atoms"]),
        "conflicts": int(solvers["conflicts"]),
    }
