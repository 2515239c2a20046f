"""What every kind of model offers to the tasks and the search.

The unit is a *family* of models, since the large gains lie across members and since the
completions of an incomplete framework cannot be listed.
"""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

from mdf_asp.core.arrays import Ints, Mask
from mdf_asp.core.counterfactual import Score
from mdf_asp.core.evidence import Evidence
from mdf_asp.core.need import Weight
from mdf_asp.core.outputs import Output
from mdf_asp.models.encoder import Context, Encoder
from mdf_asp.models.question import Outputs, Question
from mdf_asp.models.specialist import Specialist


@dataclass
class Tally:
    """How many of a family comply, per output on x. If not `exact`, these are lower bounds."""

    counts: Counter[Output]
    everyone: bool
    exact: bool = True
    share: Weight | None = None  # known even where the counts are not
    bounds: tuple[Weight, Weight] | None = None  # on a probability that was too hard to compute


class Family(ABC):
    names: list[str]
    # Whether `values` has to ground a user's program, which may take any time.
    is_slow_to_prepare = False

    def values(self) -> Sequence[Output]:
        """Every output that a model may give."""
        return [False, True]

    @abstractmethod
    def outputs(self, x: Any) -> Outputs:
        """Each named model's output, computed without the search's encodings.

        Here and below, an `x` is a point of the space, and a `y` that comes with a question a mask.
        """

    def first_outputs(self, x: Any) -> Outputs:
        """The outputs on the input, which unlike a CX needs no independent check."""
        return self.outputs(x)

    @abstractmethod
    def encoder(self, context: Context) -> Encoder: ...

    @abstractmethod
    def explain(self, question: Question, y: Mask | None) -> list[Evidence]:
        """Each model's account of x and of y, or of x alone."""

    def needing(self, question: Question, point: Any) -> Callable[[Any], list[str]]:
        """A function that names the models which comply at this point, but not at the one given."""
        complies = question.need.complies

        def complying(point: Any) -> list[str]:
            after = self.outputs(point)
            return [name for name in after if complies(question.before[name], after[name])]

        whole = set(complying(point))
        return lambda undone: list(whole - set(complying(undone)))

    def specialists(self, question: Question) -> list[Specialist]:
        """Searches beside clingo that suit this question, if this family has all its models."""
        return []

    def least_distance(self, question: Question) -> int:
        """A lower bound that needs no solver, for a wide space."""
        return 0

    def scores(self, question: Question, y: Mask) -> dict[str, Score]:
        return {}

    def size(self, exact: bool = False) -> tuple[int, int]:
        """Bounds on the number of models."""
        return len(self.names), len(self.names)

    def grain(self) -> Fraction | None:
        """Where the models have probabilities, a share of which all shares are multiples."""
        return None

    def probabilities(self, x: Any) -> dict[Output, tuple[Fraction, Fraction]]:
        """Bounds on that of each output, where the models have probabilities."""
        return {}

    def groups(self, before: Outputs) -> Counter[Output]:
        """At most how many models give each output on x."""
        return Counter(before[name] for name in self.names)

    def check(self, question: Question, y: Mask) -> Tally:
        """Counts as far as is needed to decide the question's need."""
        before, complies = question.before, question.need.complies
        after = self.outputs(question.space.point(y))
        counts = Counter(before[name] for name in after if complies(before[name], after[name]))
        return Tally(counts, counts.total() == len(after))

    def count(self, question: Question, y: Mask, effort: float) -> Tally:
        """Counts in full. It may give up after `effort` steps of some ten microseconds."""
        return self.check(question, y)

    def known_outputs(self, y: Any) -> Outputs:
        """The outputs that are worth reporting with a CX."""
        return self.outputs(y)

    def disagreement(self, x: Mask) -> str | None:
        """Evidence that models under one name disagree."""
        return None

    def failure(self, question: Question, y: Mask) -> list[str]:
        """Models that do not comply, in words."""
        before, complies = question.before, question.need.complies
        return [
            name
            for name, after in self.outputs(question.space.point(y)).items()
            if not complies(before[name], after)
        ]

    def signature(self) -> list[Ints] | None:
        """Columns with a row per element. Of the elements with equal rows, the family only asks
        whether x' holds any."""
        return None

    def notes(self, x: Any) -> list[str]:
        """What a reader should know to make sense of the verdicts on x."""
        return []

    def caveats(self, y: Mask) -> list[str]:
        """What makes an output on y mean less than it seems to."""
        return []

    def details(self, x: Mask, y: Mask) -> list[str]:
        """The change in the user's own terms."""
        return []


class ListedFamily(Family):
    """A family whose members are evaluated one by one."""

    _last: tuple[Mask, Outputs] | None = None

    @abstractmethod
    def evaluate(self, x: Any) -> Sequence[Output]: ...

    def outputs(self, x: Any) -> Outputs:
        # A CX is checked, counted and reported in turn.
        if self._last is None or self._last[0].tobytes() != x.tobytes():
            self._last = x.copy(), dict(zip(self.names, self.evaluate(x)))
        return self._last[1]
