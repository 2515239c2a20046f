"""A user's stratified program over input/1, as a model or as a constraint."""

from collections.abc import Iterable, Sequence
from functools import cached_property

import clingo
import numpy as np

from mdf_asp.asp import engine
from mdf_asp.asp.mistakes import check_arithmetic, check_elements, check_integers
from mdf_asp.asp.program import LARGEST_INTEGER, Fact, Program, rules
from mdf_asp.asp.statements import statements
from mdf_asp.asp.stratified import check_stratified
from mdf_asp.asp.user_rules import MISTAKES, clingo_errors, scrub
from mdf_asp.core.arrays import Ints, Mask
from mdf_asp.core.errors import InputError

# The facts of programs/program.lp.
READS = Fact("reads", "model atom element")
RULE = Fact("rule", "model rule head")
BODY = Fact("body", "model rule literal")
SUM_RULE = Fact("sum_rule", "model rule head bound")
TERM = Fact("term", "model rule literal weight")

_BROKEN = 0  # the head that stands in for that of an integrity constraint


class UserProgram:
    """Reading it checks the text. Grounding may take for ever, so it waits until it is needed."""

    def __init__(
        self, text: str, file: str, elements: Sequence[str], is_constraint: bool = False
    ) -> None:
        self.file, self.elements, self._text = file, elements, scrub(text, file)
        with clingo_errors(file) as logger:
            engine.new_control([], logger).add(self._text)
        self._statements = list(statements(self._text))
        check_stratified(self._statements, file, is_constraint)
        check_integers(self._statements, file)
        check_elements(self._statements, file, dict.fromkeys(elements))

    @cached_property
    def ground(self) -> "Grounding":
        inputs = rules("programs/inputs")
        inputs += "".join(f"_element({clingo.String(name)})." for name in self.elements)
        grounding = Grounding(self._text, inputs, self.file, self.elements)
        check_arithmetic(self._statements, self.file, inputs)
        return grounding


class Grounding:
    """A program grounded over all inputs. The search gets its rules as facts, and the check runs
    the user's own text in a solver of its own."""

    def __init__(self, text: str, inputs: str, file: str, elements: Sequence[str]) -> None:
        recorder = _Recorder(file)
        with clingo_errors(file, MISTAKES) as logger:
            self.control = engine.new_control(["--warn=all"], logger)
            self.control.register_observer(recorder)
            self.control.add(text)
            self.control.add(inputs)
            self.control.ground()
        self.control.enable_cleanup = False  # it would renumber the atoms
        by_name = {symbol.string: atom for atom, symbol in self.atoms("input").items()}
        self.inputs = [by_name[name] for name in elements]
        self._rules, self._sums = recorder.rules[:], recorder.sums[:]

    def atoms(self, name: str) -> dict[int, clingo.Symbol]:
        """The argument of each atom of a unary predicate."""
        atoms = self.control.symbolic_atoms.by_signature(name, 1)
        return {atom.literal: atom.symbol.arguments[0] for atom in atoms if atom.literal}

    def read(self) -> list[int]:
        """The elements that some rule depends on."""
        used = {abs(literal) for _, body in self._rules for literal in body}
        used.update(abs(literal) for _, _, body in self._sums for literal, _ in body)
        return [number for number, atom in enumerate(self.inputs) if atom in used]

    def assuming(self, x: Mask) -> list[int]:
        return (np.where(x, 1, -1) * self.inputs).tolist()

    def true_atoms(self, assumptions: list[int], asked: Iterable[int]) -> set[int] | None:
        """Which of the asked atoms hold in an answer set. None if there is no answer set."""
        with self.control.solve(assumptions, yield_=True) as models:
            for model in models:
                return set(filter(model.is_true, asked))
        return None

    def write(self, program: Program, model: int, choices: Sequence[int] | Ints) -> None:
        """`choices` has the number that each element goes by in the program."""
        program.use("programs/program")
        program.add(READS, model, self.inputs, choices)
        program.add_rows(RULE, model, rows=enumerate(head for head, _ in self._rules))
        bodies = ((n, literal) for n, (_, body) in enumerate(self._rules) for literal in body)
        program.add_rows(BODY, model, rows=bodies)
        for number, (head, bound, body) in enumerate(self._sums):
            weights = dict.fromkeys((literal for literal, _ in body), 0)
            for literal, weight in body:
                weights[literal] += weight
            program.add(SUM_RULE, model, number, head, bound)
            program.add_rows(TERM, model, number, rows=weights.items())


class _Recorder(clingo.Observer):
    """The ground rules, without the choice of the input."""

    def __init__(self, file: str) -> None:
        self.file = file
        self.rules: list[tuple[int, Sequence[int]]] = []
        self.sums: list[tuple[int, int, Sequence[tuple[int, int]]]] = []

    def rule(self, choice: bool, head: Sequence[int], body: Sequence[int]) -> None:
        if not choice:
            if len(head) > 1:
                raise InputError.at(self.file, None, "a rule grounds to a disjunction; simplify it")
            self.rules.append((head[0] if head else _BROKEN, body))

    def weight_rule(
        self, choice: bool, head: Sequence[int], lower_bound: int, body: Sequence[tuple[int, int]]
    ) -> None:
        if sum(abs(weight) for _, weight in body) > LARGEST_INTEGER:
            cause = "the weights of a #sum add up to 2^31 or more; scale them down"
            raise InputError.at(self.file, None, cause)
        self.sums.append((head[0] if head else _BROKEN, lower_bound, body))
