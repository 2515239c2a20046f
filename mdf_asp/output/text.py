"""Answers as text for people. Long lists are cut; JSON has everything."""

import math
import re
from collections.abc import Iterator, Sequence
from functools import singledispatch
from itertools import chain, islice

from mdf_asp.core.answer import (
    Answer,
    Evaluation,
    Existence,
    Frontier,
    Multiplicity,
    Solution,
    Verification,
)
from mdf_asp.core.counterfactual import Counterfactual, distance_text
from mdf_asp.core.errors import listing
from mdf_asp.core.outputs import output_text
from mdf_asp.output.evidence import evidence_lines, needs_lines, shortened

_MOST_NAMES = 40
_MOST_LINES = 20
_MOST_MODELS = 10
_CLAIMED = "claimed by the encoding, not proved"


def as_text(answer: Answer, stats: bool = False, listed: Sequence[str] = ()) -> str:
    """`listed` has a solution's counterfactuals, if they have been through `cx_text` already."""
    if isinstance(answer, Solution):
        listed = listed or [cx_text(cx, answer) for cx in answer.counterfactuals]
        numbered = [f"{number}.\n{text}" for number, text in enumerate(listed, 1)]
        blocks = [printable(_headline(answer, len(listed))), *(numbered if listed[1:] else listed)]
    else:
        blocks = list(map(printable, _lines(answer)))
    lines = [f"Note: {note}." for note in answer.notes]
    is_explained = isinstance(answer, Evaluation) or getattr(answer, "valid", None) is False
    if answer.status == "stopped" and answer.reason and not is_explained:
        lines.insert(0, f"It cannot go on: {answer.reason}.")
    if stats:
        lines += [
            f"{key.replace('_', ' '):18}{value:>12,.3f}".removesuffix(
                ".000" * isinstance(value, int)
            )
            for key, value in answer.stats.items()
        ]
    return "\n".join([*blocks, *map(printable, lines)])


def cx_text(cx: Counterfactual, answer: Answer) -> str:
    return "\n".join(map(printable, _counterfactual(cx, answer)))


def printable(line: str) -> str:
    """A name must not be able to drive the terminal."""
    return re.sub(r"[\x00-\x1f\x7f-\x9f]", lambda control: repr(control[0])[1:-1], line)


@singledispatch
def _lines(answer: Answer) -> Iterator[str]:
    raise NotImplementedError


def _headline(answer: Solution, found: int) -> str:
    distance = distance_text(answer.distance)
    if answer.alternatives and found and (answer.status != "stopped" or found > 1):
        ending = {"stopped": "; stopped before the next", "claimed": f", {_CLAIMED}"}.get(
            answer.status, ""
        )
        count = f"{found:,} alternative{'s' * (found > 1)}"
        return f"{count}, each the closest that includes no earlier one{ending}."
    if answer.status == "stopped":
        best = f"the best CX so far is at distance {distance}" if found else "no CX found yet"
        if found and answer.lower_bound == answer.distance:
            best = f"distance {distance} is optimal, but there may be more such CXs"
        return f"Stopped: {best}; none is closer than {distance_text(answer.lower_bound)}."
    if not found:
        claim = f" ({_CLAIMED})" if answer.status == "claimed" else ""
        return f"No counterfactual{claim}: {answer.reason}."
    what = "Counterfactual" if found == 1 else f"{found:,} counterfactuals"
    proof = f"optimality {_CLAIMED}" if answer.status == "claimed" else "proved optimal"
    return f"{what} at distance {distance}, {proof}."


@_lines.register
def _(answer: Existence) -> Iterator[str]:
    if answer.exists is None:
        yield "Stopped before finding a counterfactual or ruling one out."
    elif not answer.exists:
        yield f"No{f' ({_CLAIMED})' if answer.status == 'claimed' else ''}: {answer.reason}."
    for cx in answer.counterfactuals:
        yield f"Yes, for example at distance {distance_text(cx.distance)} (a closer one may exist)."
        yield from _counterfactual(cx, answer)


@_lines.register
def _(answer: Verification) -> Iterator[str]:
    if answer.valid is None:
        yield "Stopped before the candidate was checked."
        if answer.bounds:
            yield f"  it {_flips(answer, answer)}{_reached(answer, answer, '; ')}"
        return
    if not answer.valid:
        yield f"Not a counterfactual: {answer.reason}."
    elif answer.optimal is False:
        yield f"A counterfactual, but not optimal: {answer.reason}."
    elif answer.status == "stopped":
        yield "A counterfactual. Stopped before deciding whether it is optimal."
    elif answer.optimal:
        yield f"An optimal counterfactual{f' ({_CLAIMED})' if answer.status == 'claimed' else ''}."
    else:
        yield "A counterfactual."
    effect = _flips(answer, answer) + _reached(answer, answer, "; ")
    yield f"  distance {distance_text(answer.distance)}; {effect}"
    yield from _caveats(answer.caveats)
    yield from _why(answer)


@_lines.register
def _(answer: Evaluation) -> Iterator[str]:
    if answer.agree is None or answer.outputs is None:
        yield "Stopped before every model had answered."
        return
    width = min(40, max(map(len, answer.outputs)))
    yield from (f"{name:{width}}  {output_text(out)}" for name, out in answer.outputs.items())
    for output, chance in answer.probabilities.items():
        yield f"  {output} with probability {_share(chance, answer.bounds.get(output))}"
    verdict = "they agree" if answer.agree else answer.reason
    yield f"Models: {answer.models}; {verdict}."
    yield from (f"  {line}" for line in evidence_lines(answer.why))


@_lines.register
def _(answer: Frontier) -> Iterator[str]:
    for cx in answer.frontier:
        count = _reached(cx, answer) or _flips(cx, answer)
        yield f"distance {distance_text(cx.distance)}: {count}: {cx.change}"
        yield from _caveats(cx.caveats)
    if answer.status == "stopped":
        bound = distance_text(answer.lower_bound)
        yield f"Stopped: the frontier is complete only below distance {bound}."
    elif not answer.frontier:
        yield f"The frontier is empty: {answer.reason}."
    if answer.status == "claimed":
        yield f"That no closer change does as well is {_CLAIMED}."


@_lines.register
def _(answer: Multiplicity) -> Iterator[str]:
    width = max(map(len, answer.accuracy), default=0)
    yield from (f"{name:{width}}  accuracy {share:.1%}" for name, share in answer.accuracy.items())
    yield f"The models disagree on {answer.disagreeing:,} of {answer.rows:,} rows."
    yield f"They agree, and have a verdict to change, on {answer.asked:,}."
    if answer.compared:
        one, every = distance_text(answer.one), distance_text(answer.all)
        yield f"On {answer.compared:,} of those, convincing one and all both have proved optima."
        yield f"Convincing all costs more on {answer.dearer:,}; median {every} against {one}."
    yield from (f"Row {id} is left out: {cause}" for id, cause in answer.errors.items())


def _counterfactual(cx: Counterfactual, answer: Answer) -> Iterator[str]:
    width = max(map(len, cx.changes), default=0)
    yield from (f"  {name:{width}}  {old} → {new}" for name, (old, new) in cx.changes.items())
    for verb, names in ("add", cx.add), ("remove", cx.remove):
        if names and not cx.changes:
            yield f"  {verb} {listing(names, _MOST_NAMES)}"
    if not (cx.add or cx.remove or cx.changes):
        yield "  change nothing"
    lines = cx.details
    if len(lines) > _MOST_LINES:
        lines = [
            *lines[: _MOST_LINES - 4],
            f"({len(lines) - _MOST_LINES + 1} more; see --json)",
            *lines[-3:],
        ]
    yield from (f"    {shortened(line)}" for line in lines)
    own = f"distance {distance_text(cx.distance)}; " * getattr(answer, "alternatives", False)
    yield f"  {own}{_flips(cx, answer)}{_reached(cx, answer, '; ')}"
    yield from _caveats(cx.caveats)
    yield from _why(cx)
    for name, (of, before, after) in islice(cx.scores.items(), _MOST_MODELS):
        yield f"    {name}: {of} {before:.3f} → {after:.3f}"
    if len(cx.scores) > _MOST_MODELS:
        yield f"    and {len(cx.scores) - _MOST_MODELS:,} more scores; see --json"
    moves: dict[str, list[str]] = {}
    for name, output in ({} if cx.why else cx.outputs).items():
        was, now = output_text((answer.outputs or {})[name]), output_text(output)
        moves.setdefault(f"still {was}" if was == now else f"{was} -> {now}", []).append(name)
    yield from (f"    {move}: {listing(names, _MOST_MODELS)}" for move, names in moves.items())


def _why(result: Counterfactual | Verification) -> Iterator[str]:
    lines = chain(needs_lines(result.needed_by, len(result.why)), evidence_lines(result.why))
    return (f"  {line}" for line in lines)


def _caveats(caveats: list[str]) -> Iterator[str]:
    return (f"  after the change, {caveat}" for caveat in caveats)


def _reached(result: Counterfactual | Verification, answer: Answer, lead: str = "") -> str:
    if answer.target is None:
        return ""
    if answer.probabilistic:
        chance = _share(result.reached_share, result.bounds.get("reached_share"))
        return f"{lead}answers {output_text(answer.target)} with probability {chance}"
    count = _share(result.reached_share) if result.reached is None else f"{result.reached:,}"
    return f"{lead}{count} of {answer.models} answer {output_text(answer.target)}"


def _share(share: float | None, bounds: tuple[float, float] | None = None) -> str:
    if bounds:
        low, high = math.floor(1e4 * bounds[0]) / 100, math.ceil(1e4 * bounds[1]) / 100
        return f"between {low:g}% and {high:g}%"
    if share is None:
        return "an uncounted number"
    text = f"{100 * share:.4g}%"
    return "nearly 100%" if share < 1 and text == "100%" else text


def _flips(result: Counterfactual | Verification, answer: Answer) -> str:
    models = answer.models
    if answer.probabilistic:
        return f"flips with probability {_share(result.share, result.bounds.get('share'))}"
    if result.flips is None:
        return f"flips {_share(result.share)} of {models} models"
    k = "" if result.k is None else f", k = {result.k:,}"
    return f"flips {result.flips:,} of {models} model{'s' * (models != '1')}{k}"
