"""The trained models of one problem."""

import bisect
import math
from collections import Counter
from typing import cast

import numpy as np

from mdf_asp.changes.features.feature import Floats
from mdf_asp.changes.features.space import FAR, FeatureSpace
from mdf_asp.core.arrays import Mask, distinct
from mdf_asp.core.counterfactual import Score
from mdf_asp.core.errors import InputError, quoted
from mdf_asp.core.evidence import Evidence
from mdf_asp.models.encoder import Context, Encoder
from mdf_asp.models.family import ListedFamily
from mdf_asp.models.question import Outputs, Question
from mdf_asp.models.specialist import Bounds, Specialist
from mdf_asp.models.trained.classifier import Classifier
from mdf_asp.models.trained.data import Data
from mdf_asp.models.trained.encoders import LadderEncoder, TrainedEncoder
from mdf_asp.models.trained.ensemble import Ensemble
from mdf_asp.models.trained.outlook import Contest, Outlook, Wish

_SAMPLE = 100  # rows on which each reading is compared with its library
_CLEAR = 1e-4  # a lead that no rounding can overturn


class Trained(ListedFamily):
    def __init__(self, models: dict[str, Classifier], data: Data) -> None:
        self.names, self.models, self.data = list(models), list(models.values()), data
        self.ensemble = Ensemble(self.models, data)
        self.errors = [model.reading.error for model in self.models]
        self._outlook: Outlook | None = None
        self._calibrate()

    def values(self) -> list[str]:
        return list(dict.fromkeys(output for model in self.models for output in model.classes))

    def evaluate(self, x: Floats) -> list[str]:
        rows = self.data.rows(x[None])
        return [model.predict(rows)[0] for model in self.models]

    def first_outputs(self, x: Floats) -> Outputs:
        """A library's `predict` takes as long as most searches, so it is asked only if in doubt."""
        for feature, only, value in zip(self.data.features, self.ensemble.values, x):
            if only is not None and not math.isnan(value) and value not in only:
                raise InputError(
                    f"the models' encoders know no {quoted(feature.name)} of {value:g}"
                )
        scores = self.ensemble.scores(x[None])[:, 0]
        second, best = np.sort(scores)[:, -2:].T
        if np.isnan(x).any() or (best - second <= np.add(self.errors, _CLEAR)).any():
            return self.outputs(x)
        return {name: m.classes[n] for name, m, n in zip(self.names, self.models, scores.argmax(1))}

    def scores(self, question: Question, y: Mask) -> dict[str, Score]:
        """For the target, or else for the class that each model gave on x."""
        points = np.array([question.space.point(z) for z in (question.space.x, y)])
        found = {}
        for name, model, scores in zip(self.names, self.models, self.ensemble.scores(points)):
            output = (
                question.need.target
                if question.need.target in model.classes
                else question.before[name]
            )
            number, link = model.classes.index(str(output)), model.reading.link
            scores = scores[:, : len(model.classes)]
            if link is None:
                leads = scores[:, number] - np.delete(scores, number, axis=1).max(axis=1)
                found[name] = Score(f"lead of {output}", *leads.tolist())
            else:
                shares = (
                    np.exp(scores - scores.max(1, keepdims=True)) if link == "softmax" else scores
                )
                found[name] = Score(f"P({output})", *(shares[:, number] / shares.sum(1)).tolist())
        return found

    def explain(self, question: Question, y: Mask | None) -> list[Evidence]:
        """A CX has the scores already, so only the input alone gets a line about them."""
        before = question.before
        if y is not None:
            after = self.outputs(question.space.point(y))
            return [Evidence(name, before[name], after[name], []) for name in self.names]
        scores = self.scores(question, question.space.x).items()
        return [Evidence(n, before[n], None, [f"{s.of} is {s.before:.3f}"]) for n, s in scores]

    def encoder(self, context: Context) -> Encoder:
        question = context.question

        def failing(y: Mask) -> list[bool]:
            after = self.outputs(question.space.point(y))
            return [not question.need.complies(question.before[n], after[n]) for n in self.names]

        kind = LadderEncoder if context.style.tuned else TrainedEncoder
        return kind(self.outlook(question), self.wishes(question), self.errors, context, failing)

    def specialists(self, question: Question) -> list[Specialist]:
        def descend(bounds: Bounds) -> bool:
            from mdf_asp.models.trained.descent import Descent

            return Descent(self.ensemble, self.data, self.wishes(question), question).run(bounds)

        def solve(bounds: Bounds) -> bool:
            from mdf_asp.models.trained.linear_program import search

            return search(
                self.outlook(question), self.wishes(question), self.errors, question, bounds
            )

        has_slopes = any(terms.slopes.any() for terms in self.ensemble.linear.values())
        return [Specialist(solve, has_slopes), Specialist(descend, leads=True, proves=False)]

    def least_distance(self, question: Question) -> int:
        """Below it, too few models could comply even if every tree gave its best leaf in reach."""
        outlook, wishes, need = self.outlook(question), self.wishes(question), question.need
        cheapest, extent = question.space.extent()

        def may_suffice(radius: int) -> bool:
            hopeful = Counter(
                before
                for before, (contests, needs_all) in zip(question.before.values(), wishes)
                if (all if needs_all else any)(
                    outlook.best_lead(c, radius) >= -self.errors[c.model] - 1e-9 for c in contests
                )
            )
            return hopeful.total() == len(wishes) if need.everyone else need.met(hopeful)

        if self.ensemble.linear:
            radii = np.array(
                [0, *(cheapest << n for n in range((extent // max(1, cheapest)).bit_length()))]
            )
        else:
            radii = distinct(outlook.node_cost[outlook.node_cost < FAR])
        first = bisect.bisect(range(len(radii)), False, key=lambda n: may_suffice(radii[n]))
        # Between two of the nodes' costs nothing new comes within reach, unless a model is linear.
        if self.ensemble.linear:
            return int(radii[first - 1]) + 1 if first else 0
        return int(radii[first]) if first < len(radii) else extent + 1

    def outlook(self, question: Question) -> Outlook:
        layout = cast(FeatureSpace, question.space).layout
        if self._outlook is None or self._outlook.layout is not layout:
            self._outlook = Outlook(self.ensemble, layout)
        return self._outlook

    def wishes(self, question: Question) -> list[Wish]:
        """To give the target, it must beat every other class. To flip, some class must beat the
        old."""
        wishes, target = [], question.need.target
        for number, (name, model) in enumerate(zip(self.names, self.models)):
            own = question.before[name] if target is None else target
            place = model.classes.index(own) if own in model.classes else None
            others = [] if place is None else [n for n in range(len(model.classes)) if n != place]
            pairs = [
                (other, place or 0) if target is None else (place or 0, other) for other in others
            ]
            contests = [Contest(number, a, b, not self.errors[number] and a > b) for a, b in pairs]
            wishes.append(Wish(contests, needs_all=target is not None and bool(contests)))
        return wishes

    def _calibrate(self) -> None:
        """Finds each model's constant, and refuses one whose scores we do not reproduce."""
        points = self.data.points(_SAMPLE)
        for number, values in enumerate(self.ensemble.values):
            if values is not None:
                points[~np.isin(points[:, number], values), number] = values[0]
        points = np.where(np.isnan(points), [f.low for f in self.data.features], points)
        rows, ours = self.data.rows(points), self.ensemble.scores(points)
        for number, (name, model) in enumerate(zip(self.names, self.models)):
            theirs = model.scores(rows)
            gaps = theirs - ours[number, :, : theirs.shape[1]]
            offset = np.median(gaps, axis=0) * (model.reading.link != "identity")
            if abs(gaps - offset).max() > 4 * model.reading.error + 1e-9 * (1 + abs(theirs).max()):
                cause = (
                    "its scores on the data differ from those of its trees and terms as read here"
                )
                raise InputError(f"model {name} is not supported: {cause}")
            self.ensemble.offsets[number, : len(offset)] = offset
