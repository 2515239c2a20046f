"""Describes a checked change: who flipped, and how many."""

import math
from collections import Counter
from collections.abc import Callable
from dataclasses import replace

from mdf_asp.core.arrays import Mask
from mdf_asp.core.counterfactual import Counterfactual
from mdf_asp.core.need import f_value
from mdf_asp.core.outputs import Output
from mdf_asp.models.family import Tally
from mdf_asp.models.mdf import Mdf
from mdf_asp.models.question import Question

QUICK, THOROUGH, UNLIMITED = 15_000.0, 300_000.0, math.inf  # how hard to count flips

_EXACT_BITS = 53  # larger numbers do not survive JSON readers


def describe(mdf: Mdf, question: Question, y: Mask, effort: float = QUICK) -> Counterfactual:
    space = question.space
    cx, x, point = space.describe(y), space.point(space.x), space.point(y)
    after = {name: out for f in mdf.families for name, out in f.known_outputs(point).items()}
    cx.outputs = {name: after[name] for name in mdf.names if name in after}
    cx.details = [line for family in mdf.families for line in family.details(x, point)]
    cx.caveats = [line for family in mdf.families for line in family.caveats(point)]
    cx.scores = {name: s for f in mdf.families for name, s in f.scores(question, y).items()}
    cx.flipped = [name for name, output in cx.outputs.items() if output != question.before[name]]
    flipping = replace(question, need=replace(question.need, target=None))
    counts, cx.flips, cx.share = _counted(mdf, tallies := tallies_of(mdf, flipping, y, effort))
    cx.bounds = _bounds("share", tallies)
    if counts is not None and max(counts.values(), default=0) < _EXACT_BITS:
        cx.k = f_value(counts) if f_value(counts) < 2**_EXACT_BITS else None
    if question.need.target is not None:
        _, cx.reached, cx.reached_share = _counted(
            mdf, tallies := tallies_of(mdf, question, y, effort)
        )
        cx.bounds |= _bounds("reached_share", tallies)
    return cx


def tallies_of(mdf: Mdf, question: Question, y: Mask, effort: float) -> list[Tally]:
    """How many of each family give the question's target or, without one, flip."""
    return [family.count(question, y, effort) for family in mdf.families]


def _counted(
    mdf: Mdf, tallies: list[Tally]
) -> tuple[Counter[Output] | None, int | None, float | None]:
    """The counts by output on x, their total and its share, as far as each is known."""
    (low, high), counts, total, share = mdf.size(), None, None, None
    if all(tally.exact for tally in tallies):
        counts = sum((tally.counts for tally in tallies), Counter[Output]())
        total = counts.total() if counts.total() < 2**_EXACT_BITS else None
        share = counts.total() / low if low == high or not counts.total() else None
    if all(tally.everyone for tally in tallies):
        share = 1.0
    elif (share is None and len(tallies) == 1) or mdf.is_probabilistic:
        share = None if tallies[0].share is None else float(tallies[0].share)
    return counts, total, share


def _bounds(field: str, tallies: list[Tally]) -> dict[str, tuple[float, float]]:
    bounds = tallies[0].bounds
    return {field: (float(bounds[0]), float(bounds[1]))} if bounds else {}


def readable_size(low: int, high: int) -> str:
    """A number of models, which may have thousands of digits or be known only by its bounds."""
    if low == high:
        return f"{low:,}" if low < 10**15 else f"about {_scientific(low, round)}"
    return f"between {_scientific(low, math.floor)} and {_scientific(high, math.ceil)}"


def _scientific(number: int, rounding: Callable[[float], int]) -> str:
    power = int(math.log10(number))
    return f"{rounding(100 * number / 10**power) / 100:.2f}e{power}"
