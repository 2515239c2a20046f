"""Why an answer is no, in words."""

from mdf_asp.changes.space import Space
from mdf_asp.core.arrays import Mask
from mdf_asp.core.counterfactual import Counterfactual, distance_text
from mdf_asp.core.errors import listing
from mdf_asp.core.outputs import output_text
from mdf_asp.core.strength import Strength
from mdf_asp.models.describe import readable_size
from mdf_asp.models.mdf import Mdf
from mdf_asp.models.question import Question


def disagreement(mdf: Mdf, question: Question) -> str | None:
    if len(mdf.groups(question.before)) == 1:
        return None
    sides: dict[str, list[str]] = {}
    for name, output in question.before.items():
        sides.setdefault(output_text(output), []).append(name)
    inner = (family.disagreement(question.space.point(question.space.x)) for family in mdf.families)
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


def nothing_found(space: Space, wording: str) -> str:
    kept = [*space.restrictions(), *["meets the constraints"] * bool(space.limits)]
    within = "" if space.delta is None else f" within delta = {space.delta_shown()}"
    return f"no change{within}{' that ' * bool(kept)}{' and '.join(kept)} {wording}"


def fault(mdf: Mdf, question: Question, strength: Strength, y: Mask) -> str | None:
    """Why y is not a CX, or None if it is one."""
    space = question.space
    if fixed := space.fixed_among(y):
        return f"the candidate changes what is fixed: {listing(fixed)}"
    if space.delta is not None and space.distance(y) > space.delta:
        distance = distance_text(space.describe(y).distance)
        return f"its distance, {distance}, is beyond delta = {space.delta_shown()}"
    if limit := space.broken(y):
        return f"the candidate breaks {limit.wording}"
    if (blocked := obstacle(mdf, question, strength)) or mdf.has_strength(question, y):
        return blocked
    failing = [line for family in mdf.families for line in family.failure(question, y)]
    failure = f"fails on {listing(failing, 4)}" if failing else "falls short"
    return f"a CX {strength.wording}, but the candidate {failure}"


def closer(cx: Counterfactual) -> str:
    return f"a closer CX exists, at distance {distance_text(cx.distance)} (change: {cx.change})"
