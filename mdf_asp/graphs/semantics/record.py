"""What a semantics declares about itself."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

from mdf_asp.core.arrays import Mask
from mdf_asp.graphs.graph import Graph


class Verdict(NamedTuple):
    """`extension` shows a credulous yes or a skeptical no, or is a set that outdoes the input."""

    output: bool
    extension: Mask | None = None


class Measure(NamedTuple):
    """The set of arguments that a semantics wants as large as possible."""

    predicate: str  # what the rules call it
    of: Callable[[Graph, Mask], Mask]
    # The arguments whose membership would bring one of the given ones into the measure.
    reaching: Callable[[Graph, Mask], Mask]


MEMBERS = Measure("in", lambda graph, x: x, lambda graph, x: x)
RANGE = Measure(
    "in_range",
    lambda graph, x: x | graph.attacked_by(x),
    lambda graph, x: x | graph.attacking(x),
)


@dataclass(frozen=True, eq=False)
class Semantics:
    """Every extension must be a conflict-free set of the framework's arguments.

    The first four fields are enough for right answers. Each further one is a claim that lets some
    shortcut work, and tests/graphs/test_semantics.py checks it against brute force.
    """

    name: str
    title: str
    # Files in graphs/semantics. They derive violated(M) only for sets that are not extensions.
    rules: tuple[str, ...]
    # Says whether a set is an extension of an ordinary framework, apart from the search.
    judge: Callable[[Graph, Mask], Verdict]

    # Every extension defends its members.
    admissible: bool = False
    # Every extension is admissible, and holds all that it defends.
    complete: bool = False
    # Every extension attacks all that it leaves out.
    stable: bool = False
    # Every set with the three properties above is an extension, and the rules reject all others.
    basic: bool = False
    # The extensions are those sets with the three properties whose measure is maximal. The rules
    # can show that a set is not maximal, and with saturation that it is.
    maximises: Measure | None = None
    # There is always an extension.
    always_exists: bool = False
    # There is always exactly one extension, which this function returns.
    only: Callable[[Graph], Mask] | None = None
    # The only extension is the grounded one, and the rules compute it.
    grounded: bool = False
    # Whether an argument is accepted depends only on the arguments that have a path to it.
    directional: bool = False
    # The extensions are the grounded one joined with each extension of what it leaves undecided.
    reducible: bool = False
    # Every admissible set lies within some extension.
    covers_admissible: bool = False
    # A simpler semantics that gives the same answers under credulous or skeptical reasoning.
    credulous_as: str | None = None
    skeptical_as: str | None = None

    @property
    def files(self) -> list[str]:
        return [f"graphs/semantics/{name}" for name in self.rules]

    @property
    def an_extension(self) -> str:
        article = "the" if self.only else "an" if self.title[0] in "aeiou" else "a"
        return f"{article} {self.title} extension"
