"""What the encoders of frameworks share."""

from abc import ABC, abstractmethod
from dataclasses import dataclass, field

from mdf_asp.asp.program import Program
from mdf_asp.core.arrays import Mask
from mdf_asp.core.need import Weight
from mdf_asp.core.outputs import Output
from mdf_asp.graphs.dispute import Region
from mdf_asp.graphs.graph import Graph
from mdf_asp.models.encoder import Context, Seat
from mdf_asp.models.frameworks.learning import Reason
from mdf_asp.models.frameworks.query import Query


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
    in_full: bool = False  # a cheap stand-in for its rules has failed, so all of them are needed
    region: Region = field(default_factory=set)
    reasons: list[Reason] = field(default_factory=list)
    exempt: set[int] = field(default_factory=set)  # stand-ins that the last proposal spared it

    @property
    def seat(self) -> Seat:
        return Seat(self.id, self.before, self.weight)

    @property
    def is_open(self) -> bool:
        """Whether it stands for more than one completion."""
        return len(self.graph.parts) > 0


class MemberEncoder(ABC):
    """One way to encode members. Its methods are those of `Encoder`, for the members it handles."""

    def __init__(self, query: Query, context: Context) -> None:
        self.query, self.context, self.question = query, context, context.question
        self.space = context.question.space
        self.keeps_ties = False

    @abstractmethod
    def handles(self, member: Member) -> bool: ...

    @abstractmethod
    def write(self, program: Program, members: list[Member]) -> Mask: ...

    def extend_to(self, program: Program, members: list[Member], scope: Mask) -> None:  # noqa: B027
        pass

    @abstractmethod
    def learn(self, member: Member, included: set[int], y: Mask) -> None:
        """The member, completed with the `included` parts, gives the wrong output on y."""

    def grow(self, program: Program, members: list[Member], stage: int) -> Mask | None:
        return None
