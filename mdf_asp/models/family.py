"""What every kind of model offers to the tasks and the search.

The unit is a *family* of models, since the large gains lie across members and since the
completions of an incomplete framework cannot be listed.
"""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from mdf_asp.answer import Evidence, Output
from mdf_asp.arrays import Ints, Mask
from mdf_asp.names import Names
from mdf_asp.need import ANY_FLIP, Need, Weight
from mdf_asp.solver.engine import Proposal
from mdf_asp.solver.methods import Method
from mdf_asp.solver.program import Program

Outputs = dict[str, Output]


@dataclass(frozen=True)
class Question:
    """A problem in numbers. `before` has each model's output on x, by name."""

    x: Mask
    free: Mask
    cost: Ints
    delta: int | None
    need: Need = ANY_FLIP
    before: Outputs = field(default_factory=dict)

    def changed(self, change: Sequence[int] | Ints) -> Mask:
        y = self.x.copy()
        y[np.asarray(change, np.int64)] ^= True
        return y

    def distance(self, y: Mask) -> int:
        return int(self.cost[self.x != y].sum())


class Seat(NamedTuple):
    """A model, or a set of completions, as the strength sees it."""

    id: int
    before: Output
    weight: Weight


@dataclass
class Tally:
    """How many of a family comply, per output on x. If not `exact`, these are lower bounds."""

    counts: Counter[Output]
    everyone: bool
    exact: bool = True
    share: Weight | None = None  # known even where the counts are not


class Ids:
    """Numbers from 1 up for models, sets and reasons, which all encoders put in one program."""

    def __init__(self) -> None:
        self._next = 1

    def __next__(self) -> int:
        return self.block(1)

    def block(self, count: int) -> int:
        """The first of `count` fresh numbers."""
        self._next += count
        return self._next - count


@dataclass(frozen=True)
class Context:
    """What an encoder works from."""

    question: Question
    method: Method
    ids: Ids = field(default_factory=Ids)


class Encoder(ABC):
    """A family's side of one search. Its program may be a relaxation that `refine` tightens."""

    # Why no one program can answer, if that is so.
    needs_loop: str | None = None
    # Whether each model has a seat of its own, whatever the need.
    has_fixed_seats = True

    @abstractmethod
    def seats(self) -> list[Seat]: ...

    @abstractmethod
    def scope(self) -> Mask:
        """The elements whose change might help, in the program as it stands."""

    @abstractmethod
    def write(self, program: Program, scope: Mask) -> None:
        """`scope` is that of all the encoders together; the rest of x' is as in x."""

    def refine(self, proposal: Proposal, y: Mask) -> bool:
        """Learns from each seat that was counted wrongly. Says whether there was one."""
        return False

    def grow(self, program: Program, stage: int) -> Mask | None:
        """Writes only what was learnt since the last write, for a solver that holds the rest.

        Returns the scope, or None if the program must be written afresh.
        """
        return None

    def guess(self, y: Mask, before: Output) -> Mask:
        """A greedy step from y, to make the models that gave `before` on x comply. It may fail."""
        return y

    def conflicts(self) -> tuple[Ints, Ints] | None:
        """Pairs of elements that no CX holds together."""
        return None

    def cores(self) -> set[frozenset[int]]:
        """Sets of elements of which every CX changes one."""
        return set()

    def seats_settle_change(self) -> bool:
        """Whether the closest change follows at once from which seats are counted."""
        return False


class Family(ABC):
    names: list[str]

    @abstractmethod
    def outputs(self, x: Mask) -> Outputs:
        """Each named model's output, computed without the search's encodings."""

    @abstractmethod
    def encoder(self, context: Context) -> Encoder: ...

    @abstractmethod
    def explain(self, question: Question, y: Mask) -> list[Evidence]: ...

    def size(self, exact: bool = False) -> tuple[int, int]:
        """Bounds on the number of models."""
        return len(self.names), len(self.names)

    def groups(self, before: Outputs) -> Counter[Output]:
        """At most how many models give each output on x."""
        return Counter(before[name] for name in self.names)

    def check(self, question: Question, y: Mask) -> Tally:
        """Counts as far as is needed to decide the question's need."""
        before, complies = question.before, question.need.complies
        after = self.outputs(y)
        counts = Counter(before[name] for name in after if complies(before[name], after[name]))
        return Tally(counts, counts.total() == len(after))

    def count(self, question: Question, y: Mask, effort: float) -> Tally:
        """Counts in full. It may give up after `effort` steps of some ten microseconds."""
        return self.check(question, y)

    def known_outputs(self, y: Mask) -> Outputs:
        """The outputs that are worth reporting with a CX."""
        return self.outputs(y)

    def disagreement(self, x: Mask) -> str | None:
        """Evidence that models under one name disagree."""
        return None

    def failure(self, question: Question, y: Mask) -> list[str]:
        """Models that do not comply, in words."""
        before, complies = question.before, question.need.complies
        return [
            name for name, after in self.outputs(y).items() if not complies(before[name], after)
        ]

    def signature(self, question: Question) -> list[Ints] | None:
        """Columns on which equal elements are interchangeable: the family only asks whether x'
        holds any of them."""
        return None

    def notes(self, x: Mask) -> list[str]:
        """What a reader should know to make sense of the verdicts on x."""
        return []

    def details(self, x: Mask, y: Mask) -> list[str]:
        """The change in the user's own terms."""
        return []


class ListedFamily(Family):
    """A family whose members are evaluated one by one."""

    _last: tuple[Mask, Outputs] | None = None

    @abstractmethod
    def evaluate(self, x: Mask) -> Sequence[Output]: ...

    def outputs(self, x: Mask) -> Outputs:
        # A CX is checked, counted and reported in turn.
        if self._last is None or not np.array_equal(self._last[0], x):
            self._last = x.copy(), dict(zip(self.names, self.evaluate(x)))
        return self._last[1]


@dataclass
class Mdf:
    """The models of a problem, over one set of elements."""

    elements: Names
    names: list[str]
    families: list[Family]
    outputs: Sequence[Output]
    goals: list[int] = field(default_factory=list)
    takes_all: bool = False  # the input defaults to every element
    warnings: list[str] = field(default_factory=list)

    def size(self, exact: bool = False) -> tuple[int, int]:
        bounds = [family.size(exact) for family in self.families]
        return sum(low for low, _ in bounds), sum(high for _, high in bounds)

    def has_shares(self) -> bool:
        """One family can weigh its members against each other without knowing their number."""
        low, high = self.size()
        return len(self.families) == 1 and low < high

    def evaluate(self, x: Mask) -> Outputs:
        outputs = {name: out for f in self.families for name, out in f.outputs(x).items()}
        return {name: outputs[name] for name in self.names}

    def groups(self, before: Outputs) -> Counter[Output]:
        return sum((family.groups(before) for family in self.families), Counter())

    def is_cx(self, question: Question, y: Mask) -> bool:
        """Whether y has the strength. The distance and agreement on x are not its concern."""
        tallies = (family.check(question, y) for family in self.families)
        if question.need.everyone:
            return all(tally.everyone for tally in tallies)
        return question.need.reachable and question.need.met(
            sum((tally.counts for tally in tallies), Counter())
        )


def unique_names(wishes: Sequence[str | None]) -> list[str]:
    """A model without a name gets its number; a repeated name gets a suffix."""
    wanted = [str(wish or number) for number, wish in enumerate(wishes, 1)]
    taken, seen, names = set(wanted), Counter[str](), []
    for wish in wanted:
        name = wish
        seen[wish] += 1
        while seen[wish] > 1 and name in taken:
            name = f"{wish}#{seen[wish]}"
            seen[wish] += name in taken
        taken.add(name)
        names.append(name)
    return names
