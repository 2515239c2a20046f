"""`--why`: each model's account, and which models need each part of a change."""

from collections import defaultdict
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
    space, order = question.space, {name: number for number, name in enumerate(mdf.names)}
    testers = [family.needing(question, space.point(y)) for family in mdf.families]
    needed_by, needs = dict[str, list[str]](), defaultdict[str, list[str]](list)
    for part, undone in zip(cx.parts, space.undone(y), strict=True):
        names = (name for tester in testers for name in tester(undone))
        needed_by[part] = sorted(names, key=order.__getitem__)
        for name in needed_by[part]:
            needs[name].append(part)
    why = [replace(e, needs=needs[e.model]) for e in evidence_of(mdf, question, y)]
    return replace(cx, why=why, needed_by=needed_by)
