"""Models given as a stratified ASP program from input/1 to output/1."""

from collections.abc import Sequence
from functools import cached_property

import clingo

from mdf_asp.asp.program import Fact, Program
from mdf_asp.asp.user_program import UserProgram
from mdf_asp.core.arrays import Mask
from mdf_asp.core.errors import InputError, listing
from mdf_asp.core.spelling import by_value

IS_PROGRAM = Fact("program", "model")
GOOD = Fact("good", "model atom")


class ProgramFunction:
    def __init__(self, text: str, file: str, elements: Sequence[str]) -> None:
        self.rules = UserProgram(text, file, elements)

    @cached_property
    def outputs(self) -> dict[int, str]:
        """The value of each output atom."""
        ground = self.rules.ground
        outputs = {atom: _text(value) for atom, value in ground.atoms("output").items()}
        # An input without exactly one output would drop out of the search unnoticed.
        faulty = ground.control.symbolic_atoms[clingo.Function("_faulty")]
        asked = [*ground.inputs, *outputs]
        true = ground.true_atoms([faulty.literal], asked) if faulty and faulty.literal else None
        if true is not None:
            held = (name for name, atom in zip(self.rules.elements, ground.inputs) if atom in true)
            values = [value for atom, value in outputs.items() if atom in true]
            found = f"several outputs ({listing(values)})" if values else "no output"
            cause = f"the input with {listing(held, 20)} has {found}"
            raise InputError.at(self.rules.file, None, f"{cause}; derive exactly one output(Value)")
        return outputs

    @property
    def values(self) -> list[str]:
        return list(dict.fromkeys(self.outputs.values()))

    def place_of(self, value: str) -> tuple[str, int | None]:
        return self.rules.file, None

    def output(self, x: Mask) -> str:
        ground = self.rules.ground
        return self.outputs[min(ground.true_atoms(ground.assuming(x), self.outputs) or ())]

    def write(self, program: Program, model: int, good: Sequence[bool]) -> None:
        program.use("models/functions/program")
        program.add(IS_PROGRAM, model)
        counts = dict(zip(self.values, good))
        program.add(GOOD, model, [atom for atom, value in self.outputs.items() if counts[value]])
        self.rules.ground.write(program, model, range(len(self.rules.elements)))


def _text(value: clingo.Symbol) -> str:
    return by_value(value.string.strip()) if value.type == clingo.SymbolType.String else str(value)
