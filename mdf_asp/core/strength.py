"""How strong a counterfactual must be, as the user wrote it."""

import re
from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from mdf_asp.core.errors import quoted, unknown
from mdf_asp.core.outputs import Output, output_text
from mdf_asp.core.problem import STRENGTH_KEYS, Problem
from mdf_asp.core.spelling import match_name

QUANTIFIERS = ("forall-forall", "forall-exists", "exists-forall", "exists-exists")


class Power(NamedTuple):
    """2^exponent, which may be far too large to write out."""

    exponent: int


class Strength(NamedTuple):
    wording: str  # completes "no change ..."
    least: int | Fraction = 1  # a count of models, or a share
    k: int | Power | None = None
    target: Output | None = None
    agree: bool = False


def read_strength(
    problem: Problem, outputs: Sequence[Output] | None, is_probabilistic: bool = False
) -> Strength:
    """Any target passes while the models' `outputs` are not known."""
    origin = problem.origin
    given = [key for key in STRENGTH_KEYS if getattr(problem, key) is not None]
    if len(given) > 1:
        raise origin.error(given[1], f"{' and '.join(given)} are each a strength; keep one")
    if problem.reach is not None and problem.target is None:
        raise origin.error("reach", "reach needs a target; to count flipped models, use flips")
    if problem.k is not None:
        return Strength("reaches that k", k=_k(problem))
    if problem.flips is not None:
        least, how_many = _amount(problem, "flips", problem.flips)
        if is_probabilistic and isinstance(least, Fraction):
            return Strength(f"flips the output with probability {_percent(least)}", least)
        return Strength(f"flips {how_many}", least)
    if problem.target is not None:
        target, reach = _target(problem, outputs), problem.reach
        least, how_many = _amount(problem, "reach", "all" if reach is None else reach)
        wording = f"makes {how_many} answer {output_text(target)}"
        if is_probabilistic and isinstance(least, Fraction):
            wording = f"gives {output_text(target)} with probability {_percent(least)}"
        return Strength(wording, least, target=target)
    cx = origin.choice("cx", QUANTIFIERS[0] if problem.cx is None else problem.cx, QUANTIFIERS)
    if cx == "forall-forall":
        return Strength("flips every model", Fraction(1), agree=True)
    return Strength("flips a model", agree=cx == "forall-exists")


def _percent(share: Fraction) -> str:
    return f"{float(100 * share):.15g}%{' or more' * (share < 1)}"


def _k(problem: Problem) -> int | Power:
    if isinstance(problem.k, int) and not isinstance(problem.k, bool) and problem.k > 0:
        return problem.k
    parsed = re.fullmatch(r"(2\^)?([0-9]{1,4000})", str(problem.k).replace(" ", ""))
    if not parsed or not (parsed[1] or int(parsed[2])):
        cause = f'k must be 1 or more, or a power such as "2^40", not {quoted(problem.k)}'
        raise problem.origin.error("k", cause)
    return Power(int(parsed[2])) if parsed[1] else int(parsed[2])


def _amount(problem: Problem, key: str, value: object) -> tuple[int | Fraction, str]:
    text = str(value).strip().lower()
    if text == "all":
        return Fraction(1), "every model"
    if re.fullmatch(r"[0-9]{1,4000}", text) and int(text):
        return int(text), f"{text} or more models"
    share = re.fullmatch(r"([0-9]{0,9}\.?[0-9]{1,999}) *%", text)
    if share and Fraction(share[1]):
        return Fraction(share[1]) / 100, f"{text} of the models"
    cause = f'{key} must be a count of 1 or more, a share such as "90%", or "all"'
    raise problem.origin.error(key, f"{cause}, not {quoted(value)}")


def _target(problem: Problem, outputs: Sequence[Output] | None) -> Output:
    text = output_text(problem.target) if isinstance(problem.target, bool) else str(problem.target)
    if outputs is None:
        return text
    known = {output_text(output): output for output in outputs}
    found = match_name(text, known)
    if found is None:
        raise problem.origin.error("target", unknown("output", text, known))
    return known[found]
