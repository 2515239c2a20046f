"""Models given as a stratified ASP program from input/1 to output/1."""

from collections.abc import Sequence

import clingo
from clingo.ast import AST, ASTType, ProgramBuilder, parse_string

from mdf_asp.arrays import Mask
from mdf_asp.errors import InputError, listing
from mdf_asp.models.stratified import check_stratified
from mdf_asp.solver import engine, facts
from mdf_asp.solver.program import Program, rules
from mdf_asp.solver.user_rules import clingo_errors, scrub


class _Recorder(clingo.Observer):
    """The ground rules, without the choice of the input."""

    def __init__(self) -> None:
        self.rules: list[tuple[int, Sequence[int]]] = []
        self.sums: list[tuple[int, int, Sequence[tuple[int, int]]]] = []
        self.normal = True

    def rule(self, choice: bool, head: Sequence[int], body: Sequence[int]) -> None:
        if not choice:
            self.normal &= len(head) == 1
            self.rules += [(atom, body) for atom in head]

    def weight_rule(
        self, choice: bool, head: Sequence[int], lower_bound: int, body: Sequence[tuple[int, int]]
    ) -> None:
        self.sums += [(atom, lower_bound, body) for atom in head]


class GroundProgram:
    """Grounded once over all inputs. The search gets its rules as facts, and the check runs the
    user's own text in a solver of its own."""

    def __init__(self, text: str, file: str, elements: Sequence[str]) -> None:
        statements: list[AST] = []
        recorder = _Recorder()
        with clingo_errors(file) as logger:
            parse_string(scrub(text, file), statements.append, logger=logger)
            check_stratified(statements, file, dict.fromkeys(elements))
            self.control = control = engine.new_control([], logger)
            control.register_observer(recorder)
            with ProgramBuilder(control) as builder:
                for statement in statements:
                    if statement.ast_type not in (ASTType.ShowSignature, ASTType.ShowTerm):
                        builder.add(statement)
            control.add(rules("program_inputs"))
            control.add("".join(f"_element({clingo.String(name)})." for name in elements))
            control.ground()
        if not recorder.normal:
            raise InputError.at(file, None, "a rule grounds to a disjunction; simplify it")
        control.enable_cleanup = False  # it would renumber the atoms
        atoms = control.symbolic_atoms
        inputs = {a.symbol.arguments[0].string: a.literal for a in atoms.by_signature("input", 1)}
        self.inputs = [inputs[name] for name in elements]
        self.outputs = {
            atom.literal: _text(atom.symbol.arguments[0])
            for atom in atoms.by_signature("output", 1)
            if atom.literal
        }
        self.values = list(dict.fromkeys(self.outputs.values()))
        self.rules, self.sums = recorder.rules[:], recorder.sums[:]
        self._check_total(file, elements)

    def output(self, x: Mask) -> str:
        assumptions = [atom if held else -atom for atom, held in zip(self.inputs, x.tolist())]
        true = self._solve(assumptions)
        assert true is not None
        return next(value for atom, value in self.outputs.items() if atom in true)

    def write(self, program: Program, model: int, good: Sequence[bool]) -> None:
        program.use("program")
        program.add(facts.Program, model)
        program.add(facts.Reads, model, self.inputs, range(len(self.inputs)))
        counts = dict(zip(self.values, good))
        program.add(facts.Good, model, [a for a, value in self.outputs.items() if counts[value]])
        program.add_rows(facts.Rule, model, rows=enumerate(head for head, _ in self.rules))
        bodies = ((n, literal) for n, (_, body) in enumerate(self.rules) for literal in body)
        program.add_rows(facts.Body, model, rows=bodies)
        for number, (head, bound, body) in enumerate(self.sums):
            weights = dict.fromkeys((literal for literal, _ in body), 0)
            for literal, weight in body:
                weights[literal] += weight
            program.add(facts.SumRule, model, number, head, bound)
            program.add_rows(facts.Term, model, number, rows=weights.items())

    def _check_total(self, file: str, elements: Sequence[str]) -> None:
        """An input without exactly one output would drop out of the search unnoticed."""
        faulty = self.control.symbolic_atoms[clingo.Function("_faulty")]
        true = self._solve([faulty.literal]) if faulty and faulty.literal else None
        if true is not None:
            held = listing((name for name, atom in zip(elements, self.inputs) if atom in true), 20)
            outputs = [value for atom, value in self.outputs.items() if atom in true]
            found = f"several outputs ({listing(outputs)})" if outputs else "no output"
            cause = f"the input with {held} has {found}; derive exactly one output(Value)"
            raise InputError.at(file, None, cause)

    def _solve(self, assumptions: list[int]) -> set[int] | None:
        with self.control.solve(assumptions, yield_=True) as models:
            for model in models:
                return set(filter(model.is_true, [*self.inputs, *self.outputs]))
        return None


def _text(value: clingo.Symbol) -> str:
    return value.string.strip() if value.type == clingo.SymbolType.String else str(value)
