"""The stakeholders of one case base, and their verdicts in the user's own terms."""

from collections import Counter
from collections.abc import Sequence

import numpy as np

from mdf_asp.core.arrays import Ints, Mask
from mdf_asp.core.errors import listing
from mdf_asp.core.evidence import Evidence, Label
from mdf_asp.models.casebase.encoders import DisputeEncoder, PlainCaseEncoder
from mdf_asp.models.casebase.order import Order, Priorities
from mdf_asp.models.casebase.standing import default_label
from mdf_asp.models.encoder import Context, Encoder
from mdf_asp.models.family import ListedFamily
from mdf_asp.models.question import Question


class Stakeholders(ListedFamily):
    def __init__(self, order: Order, models: dict[str, Priorities]) -> None:
        self.order, self.models, self.names = order, models, list(models)
        self._labelled: tuple[Mask, list[Label]] | None = None

    def evaluate(self, x: Mask) -> Sequence[str]:
        return [m.verdict(label) for m, label in zip(self.models.values(), self._labels(x))]

    def values(self) -> Sequence[str]:
        return self.order.outcomes

    def signature(self) -> list[Ints]:
        return [self.order.node_of]

    def encoder(self, context: Context) -> Encoder:
        kind = DisputeEncoder if context.style.tuned else PlainCaseEncoder
        return kind(self.order, self.models, context)

    def notes(self, x: Mask) -> list[str]:
        order, counts = self.order, self._relevant(x)
        if not counts:
            cause = "each has a feature that the new case lacks"
            remedy = "fewer and coarser features would help, as learn = 3 gives"
            return [f"no case is relevant ({cause}), so every verdict is the default; {remedy}"]
        tally = ", ".join(
            f"{counts[outcome]:,} with outcome {outcome}" for outcome in order.outcomes
        )
        notes = [f"{counts.total():,} of {int(x.sum()):,} cases are relevant: {tally}"]
        if len(counts) == 1:
            notes.append("they all have one outcome, so no past case speaks for the other")
        bare = Counter(c.outcome for c, held in zip(order.cases, x) if held and not c.features)
        if bare:
            tally = ", ".join(f"{n:,} with outcome {outcome}" for outcome, n in bare.items())
            notes.append(
                f"cases with no features ({tally}) tie with a default of the other outcome"
            )
        return notes + self._undecided(x, "is")

    def details(self, x: Mask, y: Mask) -> list[str]:
        order, groups = self.order, dict[tuple[str, str, tuple[str, ...]], list[str]]()
        for number in np.flatnonzero(x != y).tolist():
            case, verb = order.cases[number], "set aside" if x[number] else "take in"
            groups.setdefault((verb, case.outcome, tuple(sorted(case.features))), []).append(
                case.id
            )
        lines = [
            f"{verb} {', '.join(ids)} ({outcome}): {', '.join(features) or 'no features'}"
            for (verb, outcome, features), ids in groups.items()
        ]
        before, after = self._relevant(x), self._relevant(y)
        lines += [
            f"this sets aside every relevant {outcome} case, so no opposing evidence is left"
            for outcome in before
            if not after[outcome]
        ]
        return lines + self._undecided(y, "is then")

    def explain(self, question: Question, y: Mask | None) -> list[Evidence]:
        return self.evidence(question.points(y))

    def evidence(self, inputs: Sequence[Mask]) -> list[Evidence]:
        from mdf_asp.models.casebase.explain import CaseExplainer

        held = np.any(inputs, axis=0)
        return [CaseExplainer(m, held).evidence(name, inputs) for name, m in self.models.items()]

    def _labels(self, x: Mask) -> list[Label]:
        """Of each model's default case. The outputs and the notes on one input both need them."""
        if self._labelled is None or not np.array_equal(self._labelled[0], x):
            self._labelled = x.copy(), [default_label(model, x) for model in self.models.values()]
        return self._labelled[1]

    def _relevant(self, x: Mask) -> Counter[str]:
        numbers = np.flatnonzero(x & (self.order.node_of >= 0)).tolist()
        return Counter(self.order.cases[number].outcome for number in numbers)

    def _undecided(self, x: Mask, verb: str) -> list[str]:
        names = [name for name, label in zip(self.names, self._labels(x)) if label == "undecided"]
        cause = "equal cases with opposite outcomes tie, and a tie counts against the default"
        cause += '; ties = "majority" settles such ties, unless one side is the default case'
        return [f"the default case {verb} undecided for {listing(names)}: {cause}"] if names else []
