"""A family's side of one search."""

from abc import ABC, abstractmethod
from typing import NamedTuple

from mdf_asp.asp.engine import Proposal
from mdf_asp.asp.program import Ids, Program
from mdf_asp.core.arrays import Ints, Mask
from mdf_asp.core.need import Weight
from mdf_asp.core.outputs import Output
from mdf_asp.models.question import Question


class Seat(NamedTuple):
    """A model, or a set of completions, as the strength counts it."""

    id: int
    before: Output
    weight: Weight


class Style(NamedTuple):
    """How the models are to be encoded."""

    tuned: bool = True  # False: as a paper would print it, with no shortcut
    whole_below: float = 0  # ground the models whole, not lazily, below this many attacks
    saturate: bool = False  # check all extensions by saturation, not by refinement


class Context(NamedTuple):
    """What an encoder works from."""

    question: Question
    style: Style
    ids: Ids
    is_alone: bool = False  # the encoder has all the problem's models, and each is listed


class Encoder(ABC):
    """Writes a program that forbids counted(M) where model M cannot comply.

    The program may be a relaxation, which lets some other changes pass until `refine` learns
    better.
    """

    # Why no one program can answer, if that is so.
    needs_loop: str | None = None
    # Whether each model has a seat of its own, whatever the need.
    has_fixed_seats = True

    @abstractmethod
    def seats(self) -> list[Seat]: ...

    @abstractmethod
    def write(self, program: Program) -> Mask:
        """Returns the *scope*: the choices whose change might help, in the program as written."""

    def extend_to(self, program: Program, scope: Mask) -> None:  # noqa: B027
        """Adds what depends on the scope of all the encoders together."""

    def refine(self, proposal: Proposal, y: Mask) -> bool:
        """Learns from each seat that was counted wrongly. Says whether there was one."""
        return False

    def grow(self, program: Program, stage: int) -> Mask | None:
        """Writes only what was learnt since the last write, for a solver that holds the rest.

        Returns the scope, or None if the program must be written afresh.
        """
        return None

    def keep_ties(self) -> None:  # noqa: B027
        """From now on the program must admit every optimal CX, not just one."""

    def guess(self, y: Mask, before: Output) -> Mask:
        """A greedy step from y, to make the models that gave `before` on x comply. It may fail."""
        return y

    def conflicts(self) -> tuple[Ints, Ints] | None:
        """Pairs of choices that no CX holds together."""
        return None

    def cores(self) -> set[frozenset[int]]:
        """Sets of choices of which every CX changes one."""
        return set()

    def has_few_solutions(self) -> bool:
        """Whether few inputs are likely to comply at all. This only orders the searches."""
        return False

    def seats_settle_change(self) -> bool:
        """Whether the closest change follows at once from which seats are counted."""
        return False
