"""A user's own encoding, run on the facts of `direct`."""

from collections.abc import Sequence
from pathlib import Path

import clingo

from mdf_asp.errors import EncodingError, InputError, listing
from mdf_asp.formats.text import read_text
from mdf_asp.models.family import Mdf, Question
from mdf_asp.solver import engine
from mdf_asp.solver.engine import Proposal
from mdf_asp.solver.program import Program
from mdf_asp.solver.user_rules import clingo_errors, scrub


def ground(file: Path, program: Program, options: Sequence[str]) -> clingo.Control:
    """Adds only what the search needs to read and to list the changes."""
    with clingo_errors(file) as logger:
        control = engine.new_control(options, logger)
        control.add(scrub(read_text(file), file))
        control.add(Program("foreign").rule_text())
        control.add(program.fact_text())
        control.ground()
    if ("change", 1, True) not in control.symbolic_atoms.signatures:
        raise InputError.at(file, None, "an encoding must derive change(Element)")
    return control


def vet(file: Path, mdf: Mdf, question: Question, proposal: Proposal) -> None:
    """Our own encodings may propose a false CX, to be refined. A user's must not."""
    change, elements = sorted(proposal.change), mdf.elements
    if all(0 <= a < len(elements) and question.free[a] for a in change):
        y = question.changed(change)
        within = question.delta is None or question.distance(y) <= question.delta
        if within and mdf.is_cx(question, y):
            return
    names = (elements[a] if 0 <= a < len(elements) else f"#{a}" for a in change)
    raise EncodingError(
        f"{file}: the encoding is at fault: it proposed to change {listing(names)}, which is not "
        "a counterfactual. Compare it with `mdf-asp export --only rules`"
    )
