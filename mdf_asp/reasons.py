"""Why an answer is no, in words."""

import numpy as np

from mdf_asp.answer import Counterfactual, output_text
from mdf_asp.arrays import Mask
from mdf_asp.errors import listing
from mdf_asp.models.family import Mdf, Question
from mdf_asp.report import readable_size
from mdf_asp.strength import Strength


def disagreement(mdf: Mdf, question: Question) -> str | None:
    if len(mdf.groups(question.before)) == 1:
        return None
    sides: dict[str, list[str]] = {}
    for name, output in question.before.items():
        sides.setdefault(output_text(output), []).append(name)
    inner = (family.disagreement(question.x) for family in mdf.families)
    evidence = next(filter(None, inner), None) or "; ".join(
        f"{output}: {listing(names, 4)}" for output, names in sides.items()
    )
    return f"the models disagree on the input ({evidence})"


def obstacle(mdf: Mdf, question: Question, strength: Strength) -> str | None:
    """Why no change at all can have the strength."""
    if strength.agree and (split := disagreement(mdf, question)):
        return f"{split}; to bring them to one output, set a target"
    if not question.need.reachable:
        size = readable_size(*mdf.size())
        return f"no change {strength.wording}: the models are too few ({size})"
    return None


def nothing_found(mdf: Mdf, question: Question, wording: str) -> str:
    held = int((~question.free).sum()) > len(set(mdf.goals))
    within = "" if question.delta is None else f" within delta = {question.delta}"
    return f"no change{within}{' that spares the fixed elements' * held} {wording}"


def fault(mdf: Mdf, question: Question, strength: Strength, y: Mask) -> str | None:
    """Why y is not a CX, or None if it is one."""
    fixed = mdf.elements.of(np.flatnonzero((y != question.x) & ~question.free))
    if fixed:
        return f"the candidate changes what is fixed: {listing(fixed)}"
    if question.delta is not None and question.distance(y) > question.delta:
        return f"its distance, {question.distance(y)}, is beyond delta = {question.delta}"
    if (blocked := obstacle(mdf, question, strength)) or mdf.is_cx(question, y):
        return blocked
    failing = [line for family in mdf.families for line in family.failure(question, y)]
    return f"a CX {strength.wording}, but the candidate fails on {listing(failing, 4)}"


def closer(cx: Counterfactual) -> str:
    return f"a closer CX exists, at distance {cx.distance} (change: {cx.change})"
