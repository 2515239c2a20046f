"""What the encoders of frameworks share."""

from abc import ABC, abstractmethod
from collections.abc import Collection
from dataclasses import dataclass, field
from typing import NamedTuple

from mdf_asp.answer import Output
from mdf_asp.arrays import Ints, Mask
from mdf_asp.models.dispute import Region
from mdf_asp.models.family import Context, Seat
from mdf_asp.models.frameworks.query import Query
from mdf_asp.models.graph import Graph
from mdf_asp.need import Weight
from mdf_asp.solver import facts
from mdf_asp.solver.program import Program


class Reason(NamedTuple):
    """A member fails wherever these elements are kept and omitted, and these parts are so."""

    keeps: Collection[int] = ()
    omits: Collection[int] = ()
    includes: Collection[int] = ()
    excludes: Collection[int] = ()

    def write(self, program: Program, number: int, model: int) -> None:
        program.use("refutation")
        program.add(facts.Reason, number, model)
        for fact, values in zip((facts.Keeps, facts.Omits, facts.Includes, facts.Excludes), self):
            program.add(fact, number, list(values))


@dataclass(eq=False)
class Member:
    """A graph that should give the wanted output, and what refinement has learnt about it.

    If the graph has parts, some completion must give it; with `every`, all of them.
    """

    id: int
    graph: Graph
    before: Output
    wanted: bool
    weight: Weight = 1
    every: bool = False
    awake: bool = False  # a cheap stand-in has failed, so the full rules are needed
    region: Region = field(default_factory=set)
    reasons: list[Reason] = field(default_factory=list)

    @property
    def seat(self) -> Seat:
        return Seat(self.id, self.before, self.weight)

    @property
    def is_open(self) -> bool:
        return len(self.graph.parts) > 0


class MemberEncoder(ABC):
    """One way to encode members. Its methods are those of `Encoder`, for the members it handles."""

    def __init__(self, query: Query, context: Context) -> None:
        self.query, self.context, self.question = query, context, context.question

    @abstractmethod
    def handles(self, member: Member) -> bool: ...

    @abstractmethod
    def scope(self, members: list[Member]) -> Mask: ...

    @abstractmethod
    def write(self, program: Program, members: list[Member], scope: Mask) -> None: ...

    @abstractmethod
    def learn(self, member: Member, included: set[int], y: Mask) -> None:
        """The member, completed with the `included` parts, gives the wrong output on y."""

    def grow(self, program: Program, members: list[Member], stage: int) -> Mask | None:
        return None

    def conflicts(self, members: list[Member]) -> tuple[Ints, Ints] | None:
        return None

    def cores(self, members: list[Member]) -> set[frozenset[int]]:
        return set()
