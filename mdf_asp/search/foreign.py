"""A user's own encoding, run on the facts of `direct`."""

from collections.abc import Iterable, Sequence
from typing import Any

import clingo

from mdf_asp.asp import engine
from mdf_asp.asp.engine import CHANGE, Proposal
from mdf_asp.asp.program import Program, rules
from mdf_asp.asp.user_rules import clingo_errors, scrub
from mdf_asp.core.errors import EncodingError, InputError, listing
from mdf_asp.models.mdf import Mdf
from mdf_asp.models.question import Question
from mdf_asp.search.methods import UserRules


def ground_foreign(file: UserRules, program: Program, options: Sequence[str]) -> clingo.Control:
    """Adds only what the search needs to read and to list the changes."""
    with clingo_errors(file.name, [clingo.MessageCode.OperationUndefined]) as logger:
        control = engine.new_control([*options, "--warn=operation-undefined"], logger)
        control.add(scrub(file.text, file.name))
        control.add(rules("search/foreign"))
        control.add(program.fact_text())
        control.ground()
    if ("change", 1, True) not in control.symbolic_atoms.signatures:
        raise InputError.at(file.name, None, "an encoding must derive change(Element)")
    return control


def vetted(
    file: UserRules, mdf: Mdf, question: Question, atoms: Sequence[clingo.Symbol]
) -> Proposal:
    """Our own encodings may propose a false CX, to be refined. A user's must not."""
    from clorm import Unifier

    # A user's program may show any atoms, so clorm picks those that fit the schema.
    changes: Iterable[Any] = Unifier([CHANGE.predicate]).iter_unify(atoms, raise_nomatch=False)
    change, space = sorted(atom.element for atom in changes), question.space
    if all(0 <= a < len(space.x) for a in change):
        y = space.changed(change)
        if space.allows(y) and mdf.has_strength(question, y):
            return Proposal(change)
    names = dict(enumerate(space.names()))
    raise EncodingError(
        f"{file.name}: the encoding is at fault: it proposed to change "
        f"{listing(names.get(a, f'#{a}') for a in change)}, which is not a counterfactual. "
        "Compare it with `mdf-asp export --only rules`"
    )
