"""`export`: the encoding `direct` as one program for stock clingo."""

from dataclasses import replace

from mdf_asp.core.errors import InputError
from mdf_asp.core.need import Need
from mdf_asp.core.strength import Strength
from mdf_asp.models.mdf import Mdf
from mdf_asp.models.question import Question
from mdf_asp.search.methods import DIRECT
from mdf_asp.search.relaxation import Relaxation
from mdf_asp.tasks.reasons import disagreement


def exported(mdf: Mdf, question: Question, strength: Strength, only: str | None) -> str:
    if strength.agree and disagreement(mdf, question):
        question = replace(question, need=Need())
    if (space := question.space).is_wide:
        radius = space.extent()[1] if space.delta is None else min(space.delta, space.extent()[1])
        question = replace(question, space=space.within(radius))
    question = replace(question, space=question.space.in_full())
    relaxation = Relaxation(mdf, question, DIRECT)
    for encoder in relaxation.encoders:
        if encoder.needs_loop:
            raise InputError(f"no one program answers this: {encoder.needs_loop}")
    program, sections = relaxation.program(), []
    if only != "facts":
        sections.append(program.rule_text())
    if only != "rules":
        names = (f"% {n} is {name!a}\n" for n, name in enumerate(question.space.names()))
        sections.append("%%%% elements\n" + "".join(names))
        if space.is_wide:
            sections.append(f"% A cost of 1 is a distance of {question.space.shown(1):.6g}.\n")
        sections.append("%%%% facts\n" + program.fact_text())
    return "\n".join(sections)
