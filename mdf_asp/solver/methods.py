"""The encodings that `--encoding` can name. Each is one or more methods, raced on the cores."""

import math
from dataclasses import dataclass, replace
from pathlib import Path

from mdf_asp.errors import InputError, unknown

_RESTARTS = "--restarts=x,128,1.5"  # most of the time goes into proofs, which like long runs


@dataclass(frozen=True)
class Method:
    tuned: bool = True  # reduce the problem, and use encodings/asp/tuned
    whole_below: float = 0  # ground the models whole, not lazily, below this many attacks
    saturate: bool = False  # universal checks by saturation, not refinement
    patience: float = math.inf  # conflicts per element, before cores.py takes over from clingo
    branch: bool = False  # branch and bound, where the choice of a few models settles the change
    options: tuple[str, ...] = ("--opt-strategy=usc,oll,disjoint,succinct", _RESTARTS)
    file: Path | None = None  # a user's rules, in place of ours


@dataclass(frozen=True)
class Encoding:
    covers: str
    how: str
    methods: tuple[Method, ...]


_LAZY = Method()
_FIRST = Method(patience=50, branch=True)
_SECOND = Method(
    whole_below=300_000,
    saturate=True,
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
        (Method(tuned=False, saturate=True),),
    ),
    "lazy": Encoding(
        "everything; differs from `whole` on grounded `accepted`, case bases and dense `extension`",
        "Grounds only the part of each graph that refuted an earlier proposal, and grows it.",
        (_LAZY,),
    ),
    "whole": Encoding(
        "everything; differs from `lazy` on grounded `accepted`, case bases and dense `extension`",
        "The rules of `lazy`, grounded at once on all that can reach the goal.",
        (Method(whole_below=math.inf),),
    ),
    "cores": Encoding(
        "everything; differs from `lazy` where an input with conflicts must become an extension",
        "The rules of `lazy`, optimised with the lightest of several cores in place of the first.",
        (Method(patience=0),),
    ),
    "refinement": Encoding(
        "everything; differs from `saturation` where a verdict speaks of all extensions",
        "Each extension that refutes a proposal becomes a constraint. The same method as `lazy`.",
        (_LAZY,),
    ),
    "saturation": Encoding(
        "everything; differs from `refinement` where a verdict speaks of all extensions",
        "Rules out every rival extension inside one disjunctive program.",
        (Method(saturate=True),),
    ),
}


def methods_of(encoding: str, threads: int | None, options: tuple[str, ...]) -> list[Method]:
    """One method per process. Threads beyond one each go to clingo, in the last."""
    if encoding.lower() in ENCODINGS:
        methods = list(ENCODINGS[encoding.lower()].methods[:threads])
    elif encoding.endswith(".lp"):
        methods = [replace(ENCODINGS["direct"].methods[0], file=Path(encoding))]
    else:
        raise InputError(unknown("encoding", encoding, [*ENCODINGS, "FILE.lp"]))
    if threads and threads > len(methods):
        parallel = f"--parallel-mode={min(64, threads - len(methods) + 1)}"
        methods[-1] = replace(methods[-1], options=(*methods[-1].options, parallel))
    if options and encoding.lower() == "auto":  # the user chooses how to optimise
        methods = [replace(m, patience=math.inf, branch=False) for m in methods]
    return [replace(m, options=_overridden(m.options, options)) for m in methods]


def _overridden(ours: tuple[str, ...], theirs: tuple[str, ...]) -> tuple[str, ...]:
    """clingo refuses an option that is given twice."""
    given = {option.partition("=")[0] for option in theirs}
    return (*(option for option in ours if option.partition("=")[0] not in given), *theirs)
