"""The encodings that `--encoding` can name. Each is one or more methods, raced on the cores."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from mdf_asp.asp.options import overridden, search_options
from mdf_asp.core.errors import InputError, unknown
from mdf_asp.models.encoder import Style

_RESTARTS = "--restarts=x,128,1.5"  # most of the time goes into proofs, which like long runs


class UserRules(NamedTuple):
    name: str
    text: str


class Method(NamedTuple):
    """One way to run the loop: how the models are encoded, and how clingo optimises."""

    style: Style = Style()
    patience: float = math.inf  # conflicts per element, before cores.py takes over from clingo
    branch: bool = False  # branch and bound, where the choice of a few models settles the change
    prepays: bool = True  # pay in advance for the cores that show without a solver
    budget: int | None = None  # conflicts, after which the search gives up
    rounds: float = math.inf  # after which it gives up too
    options: tuple[str, ...] = ("--opt-strategy=usc,oll,disjoint,succinct", _RESTARTS)
    file: UserRules | None = None  # a user's rules, in place of ours


class Encoding(NamedTuple):
    covers: str
    how: str
    methods: tuple[Method, ...]


DIRECT = Method(Style(tuned=False, saturate=True))
_LAZY = Method()
_FIRST = Method(patience=50, branch=True)
_SECOND = Method(
    Style(whole_below=300_000, saturate=True),
    patience=0,
    prepays=False,
    options=("--opt-strategy=usc,oll,succinct", _RESTARTS),
)

# On one core, searches cannot take turns. This gives clingo a short one before a specialist leads.
GLANCE = Method(Style(whole_below=10_000), budget=1_000, rounds=1)

# Branch and bound, for where the few solutions are hard to find, and cores only get in the way.
BRANCHING = tuple(
    Method(
        Style(whole_below=whole_below),
        prepays=False,
        options=("--opt-strategy=bb", f"--configuration={name}"),
    )
    for name, whole_below in (("crafty", 50_000), ("frumpy", 0))
)

ENCODINGS = {
    "auto": Encoding(
        "everything",
        "The default. Merges and drops elements, tries a greedy CX, then races searches of "
        "different kinds, which the problem's structure picks and which share their bounds.",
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
        (Method(patience=0, prepays=False),),
    ),
    "saturation": Encoding(
        "everything; differs from `lazy` where a verdict speaks of all extensions",
        "Rules out every rival extension inside one disjunctive program.",
        (Method(Style(saturate=True)),),
    ),
}


class Portfolio(NamedTuple):
    """The searches for one question. If it `adapts`, the problem's structure may add others."""

    methods: Sequence[Method]
    cores: int = 1
    adapts: bool = False
    options: tuple[str, ...] = ()  # the user's own, which the methods have already

    def for_real_costs(self) -> Method:
        """Cores are of no use where hardly any two costs are equal."""
        options = overridden(["--opt-strategy=bb"], self.options)
        return self.methods[0]._replace(options=options, patience=math.inf, branch=False)


def portfolio_of(encoding: str | UserRules, threads: int | None, words: Sequence[str]) -> Portfolio:
    """Each search takes one core. Threads beyond the encoding's methods go to clingo."""
    options = search_options(words)
    if isinstance(encoding, UserRules):
        methods = [DIRECT._replace(file=encoding)]
    elif (encoding := encoding.lower()) in ENCODINGS:
        methods = list(ENCODINGS[encoding].methods)
    elif encoding == "refinement":
        raise InputError("the encoding `refinement` is now called `lazy`")
    else:
        raise InputError(unknown("encoding", encoding, [*ENCODINGS, "FILE.lp"]))
    if encoding == "auto" and not options:
        return Portfolio(methods, threads or 2, adapts=True)
    methods = methods[:threads]
    if threads and threads > len(methods):
        parallel = f"--parallel-mode={min(64, threads - len(methods) + 1)}"
        methods[-1] = methods[-1]._replace(options=(*methods[-1].options, parallel))
    if encoding == "auto":  # the user chooses how to optimise
        methods = [m._replace(patience=math.inf, branch=False) for m in methods]
    return Portfolio(
        [m._replace(options=overridden(m.options, options)) for m in methods],
        len(methods),
        options=options,
    )
