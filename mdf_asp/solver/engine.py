"""Runs clingo on a program and reads its answer sets."""

from collections.abc import Callable, Generator, Sequence
from dataclasses import dataclass, field
from typing import Any

import clingo
from clorm import Unifier

from mdf_asp.errors import InputError
from mdf_asp.solver import facts
from mdf_asp.solver.program import Program


@dataclass
class Proposal:
    """An answer set: the change, the models it counts on, and the completions it chose."""

    change: list[int] = field(default_factory=list)
    counted: set[int] = field(default_factory=set)
    included: dict[int, set[int]] = field(default_factory=dict)

    @classmethod
    def read(cls, symbols: Sequence[clingo.Symbol]) -> "Proposal":
        kinds = {fact.predicate: fact for fact in (facts.Change, facts.Counted, facts.Included)}
        proposal = cls()
        atom: Any
        for atom in Unifier(kinds).iter_unify(symbols, raise_nomatch=False):
            if kinds[type(atom)] is facts.Change:
                proposal.change.append(atom.element)
            elif kinds[type(atom)] is facts.Counted:
                proposal.counted.add(atom.model)
            else:
                proposal.included.setdefault(atom.model, set()).add(atom.part)
        return proposal


class UnfinishedError(InputError):
    def __init__(self, *_: object) -> None:
        super().__init__("clingo stopped before it had proved its answer; check its options")


def new_control(
    options: Sequence[str], logger: Callable[[clingo.MessageCode, str], None] | None = None
) -> clingo.Control:
    try:
        return clingo.Control(["--warn=none", *options], logger=logger)
    except RuntimeError as error:
        raise InputError(f"clingo rejects its options: {' '.join(str(error).split())}") from None


def ground(program: Program, options: Sequence[str] = ()) -> clingo.Control:
    # Equivalence preprocessing has given wrong answers on disjunctive programs.
    control = new_control([*options, *(["--eq=0"] if "saturation" in program.files else [])])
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
) -> Generator[Proposal, None, None]:
    """Each answer set in turn. When it ends, the search space is exhausted."""

    def on_unsat(bounds: Sequence[int]) -> None:
        if on_bound and bounds:
            on_bound(bounds[0])

    with control.solve(assumptions, yield_=True, on_unsat=on_unsat) as handle:
        for model in handle:
            yield Proposal.read(model.symbols(shown=True))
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
