"""`--why`: each model's account, and which models need each part of a change."""

from dataclasses import replace

from mdf_asp.core.arrays import Mask
from mdf_asp.core.counterfactual import Counterfactual
from mdf_asp.core.evidence import Evidence
from mdf_asp.models.mdf import Mdf
from mdf_asp.models.question import Question


def evidence_of(mdf: Mdf, question: Question, y: Mask | None = None) -> list[Evidence]:
    """In the user's order of models. Without y, it is about the input alone."""
    found = {e.model: e for family in mdf.families for e in family.explain(question, y)}
    return [found[name] for name in mdf.names]


def explained(mdf: Mdf, question: Question, y: Mask, cx: Counterfactual) -> Counterfactual:
    """A model *needs* a part if it complies with the whole change, but not without that part."""
    space, point, order = question.space, question.space.point(y), mdf.names.index
    testers = [family.needing(question, point) for family in mdf.families]
    needed_by = {
        part: sorted((name for tester in testers for name in tester(undone)), key=order)
        for part, undone in zip(cx.parts, space.undone(y), strict=True)
    }
    why = [
        replace(evidence, needs=[p for p, names in needed_by.items() if evidence.model in names])
        for evidence in evidence_of(mdf, question, y)
    ]
    return replace(cx, why=why, needed_by=needed_by)
