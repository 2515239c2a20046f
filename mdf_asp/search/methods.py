"""The encodings that `--encoding` can name. Each is one or more methods, raced on the cores."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from mdf_asp.asp.options import overridden, search_options
from mdf_asp.core.errors import InputError, unknown
from mdf_asp.models.encoder import Style

_RESTARTS = "--restarts=x,128,1.5"  # most of the time goes into proofs, which like long runs


class UserRules(NamedTuple):
    name: str
    text: str


@dataclass(frozen=True)
class Method:
    """One way to run the loop: how the models are encoded, and how clingo optimises."""

    style: Style = field(default_factory=Style)
    patience: float = math.inf  # conflicts per element, before cores.py takes over from clingo
    branch: bool = False  # branch and bound, where the choice of a few models settles the change
    options: tuple[str, ...] = ("--opt-strategy=usc,oll,disjoint,succinct", _RESTARTS)
    file: UserRules | None = None  # a user's rules, in place of ours


@dataclass(frozen=True)
class Encoding:
    covers: str
    how: str
    methods: tuple[Method, ...]


DIRECT = Method(Style(tuned=False, saturate=True))
_LAZY = Method()
_FIRST = Method(patience=50, branch=True)
_SECOND = Method(
    Style(whole_below=300_000, saturate=True),
    patience=0,
    options=("--opt-strategy=usc,oll,succinct", _RESTARTS),
)

ENCODINGS = {
    "auto": Encoding(
        "everything",
        "The default. Merges and drops elements, tries a greedy CX, then races `lazy` against a "
        "second search that saturates and grounds small problems whole. Both fall back on `cores`.",
        (_FIRST, _SECOND),
    ),
    "direct": Encoding(
        "everything, up to 4,096 completions",
        "As a paper would print it: one copy of the semantics per model, no reduction, universal "
        "checks by saturation.",
        (DIRECT,),
    ),
    "lazy": Encoding(
        "everything; differs from `whole` on grounded `accepted`, case bases and dense `extension`",
        "Grounds only the part of each graph that refuted an earlier proposal, and grows it.",
        (_LAZY,),
    ),
    "whole": Encoding(
        "everything; differs from `lazy` on grounded `accepted`, case bases and dense `extension`",
        "The rules of `lazy`, grounded at once on all that can reach the goal.",
        (Method(Style(whole_below=math.inf)),),
    ),
    "cores": Encoding(
        "everything; differs from `lazy` where an input with conflicts must become an extension",
        "The rules of `lazy`, optimised with the lightest of several cores in place of the first.",
        (Method(patience=0),),
    ),
    "saturation": Encoding(
        "everything; differs from `lazy` where a verdict speaks of all extensions",
        "Rules out every rival extension inside one disjunctive program.",
        (Method(Style(saturate=True)),),
    ),
}


def methods_of(
    encoding: str | UserRules, threads: int | None, words: Sequence[str]
) -> list[Method]:
    """One method per process. Threads beyond one each go to clingo, in the last."""
    options = search_options(words)
    if isinstance(encoding, UserRules):
        methods = [replace(DIRECT, file=encoding)]
    elif (encoding := encoding.lower()) in ENCODINGS:
        methods = list(ENCODINGS[encoding].methods[:threads])
    elif encoding == "refinement":
        raise InputError("the encoding `refinement` is now called `lazy`")
    else:
        raise InputError(unknown("encoding", encoding, [*ENCODINGS, "FILE.lp"]))
    if threads and threads > len(methods):
        parallel = f"--parallel-mode={min(64, threads - len(methods) + 1)}"
        methods[-1] = replace(methods[-1], options=(*methods[-1].options, parallel))
    if options and encoding == "auto":  # the user chooses how to optimise
        methods = [replace(m, patience=math.inf, branch=False) for m in methods]
    return [replace(m, options=overridden(m.options, options)) for m in methods]
