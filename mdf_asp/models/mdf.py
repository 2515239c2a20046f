"""The models of a problem, ready to be asked."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from mdf_asp.changes.space import Domain
from mdf_asp.core.arrays import Mask
from mdf_asp.core.errors import InputError
from mdf_asp.core.outputs import Output
from mdf_asp.core.problem import Problem
from mdf_asp.models.family import Family
from mdf_asp.models.question import Outputs, Question
from mdf_asp.models.specialist import Specialist


class RowAsker(NamedTuple):
    """For models that judge the rows of a table. `about` turns a problem to one such row."""

    about: Callable[[Problem, dict[str, Any]], tuple["Mdf", Problem]]
    id_column: str | None
    outcome_column: str | None


@dataclass
class Mdf:
    """`names` has the models in the user's order."""

    domain: Domain
    names: list[str]
    families: list[Family]
    warnings: list[str] = field(default_factory=list)
    rows: RowAsker | None = None

    def size(self, exact: bool = False) -> tuple[int, int]:
        bounds = [family.size(exact) for family in self.families]
        return sum(low for low, _ in bounds), sum(high for _, high in bounds)

    def has_shares(self) -> bool:
        """One family can weigh its members against each other without knowing their number."""
        low, high = self.size()
        return len(self.families) == 1 and (low < high or self.is_probabilistic)

    @property
    def is_probabilistic(self) -> bool:
        return self.families[0].grain() is not None

    def values(self) -> list[Output]:
        """Every output that some model may give."""
        return list(dict.fromkeys(value for family in self.families for value in family.values()))

    def evaluate(self, x: Any) -> Outputs:
        outputs = {name: out for f in self.families for name, out in f.first_outputs(x).items()}
        return {name: outputs[name] for name in self.names}

    def groups(self, before: Outputs) -> Counter[Output]:
        return sum((family.groups(before) for family in self.families), Counter())

    def specialists(self, question: Question) -> list[Specialist]:
        """A specialist decides alone that nothing is left to try, so it must know every model."""
        return self.families[0].specialists(question) if len(self.families) == 1 else []

    def has_strength(self, question: Question, y: Mask) -> bool:
        """Whether enough models comply on y. Whether y is allowed is for the space to say."""
        tallies = (family.check(question, y) for family in self.families)
        if question.need.everyone:
            return all(tally.everyone for tally in tallies)
        return question.need.reachable and question.need.met(
            sum((tally.counts for tally in tallies), Counter())
        )


def rows_of(mdf: Mdf) -> RowAsker:
    if mdf.rows is None:
        raise InputError(
            "only trained models and case bases can be asked about the rows of a table"
        )
    return mdf.rows
