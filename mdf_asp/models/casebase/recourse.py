"""Stakeholders who keep all their cases while the new case changes, and with it what is
relevant."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import compress
from typing import cast

import numpy as np

from mdf_asp.asp.program import Fact, Program
from mdf_asp.changes.features.axis import ALWAYS, NEVER, Axis
from mdf_asp.changes.features.feature import Floats
from mdf_asp.changes.features.space import FAR, FeatureSpace
from mdf_asp.core.arrays import Mask
from mdf_asp.core.evidence import Evidence, contrasted
from mdf_asp.core.outputs import Output
from mdf_asp.models.casebase.cases import Case
from mdf_asp.models.casebase.coding import Coding, Condition
from mdf_asp.models.casebase.encoders import DisputeEncoder, PlainCaseEncoder
from mdf_asp.models.casebase.family import Stakeholders
from mdf_asp.models.casebase.order import Order, Priorities
from mdf_asp.models.casebase.ties import OUTVOTED
from mdf_asp.models.encoder import Context, Encoder
from mdf_asp.models.family import ListedFamily
from mdf_asp.models.question import Question

CONDITION = Fact("condition", "condition on off")
REQUIRES = Fact("requires", "node condition")
PAST_CASE = Fact("past_case", "node")

Stance = tuple[list[list[str]], int]  # a stakeholder's tiers and default outcome


class Recourse(ListedFamily):
    def __init__(
        self, cases: list[Case], outcomes: tuple[str, str], views: dict[str, Stance], coding: Coding
    ) -> None:
        self.all_cases, self.outcomes, self.views, self.coding = cases, outcomes, views, coding
        self.names, self.features = list(views), [condition.name for condition in coding.conditions]
        counting = (case for case in cases if OUTVOTED not in case.features)
        self.cases = list({(frozenset(c.features), c.outcome): c for c in counting}.values())
        number = {name: n for n, name in enumerate(self.features)}
        self.needs = np.zeros((len(self.cases), len(number)), bool)
        for row, case in enumerate(self.cases):
            self.needs[row, [number[name] for name in case.features]] = True

    def values(self) -> Sequence[str]:
        return self.outcomes

    def relevant(self, point: Floats) -> Mask:
        unmet = self.needs[:, ~self.coding.met(point[None])[0]]
        return np.count_nonzero(unmet, axis=1) == 0

    def evaluate(self, x: Floats) -> Sequence[str]:
        panel = self.panel(list(compress(self.cases, self.relevant(x))), self.features)
        return panel.evaluate(np.ones(len(panel.order.cases), bool))

    def notes(self, x: Floats) -> list[str]:
        return self._panel_at(x).notes(np.ones(len(self.all_cases), bool))

    def explain(self, question: Question, y: Mask | None) -> list[Evidence]:
        """The relevant cases differ before and after, so each has a framework of its own."""
        every = [np.ones(len(self.all_cases), bool)]
        sides = [self._panel_at(point).evidence(every) for point in question.points(y)]
        if y is None:
            return sides[0]
        return [
            replace(
                first,
                after=second.before,
                lines=contrasted([first.lines, second.lines]),
                extensions=first.extensions | {"after": second.extensions["before"]},
            )
            for first, second in zip(*sides)
        ]

    def _panel_at(self, x: Floats) -> Stakeholders:
        return self.panel(self.all_cases, list(self.coding.features(x[None])[0]))

    def encoder(self, context: Context) -> Encoder:
        return (_LazyEncoder if context.style.tuned else _PlainEncoder)(self, context)

    def panel(self, cases: list[Case], features: list[str], first: int = 0) -> Stakeholders:
        order = Order(cases, self.outcomes, features, first)
        return Stakeholders(
            order, {name: Priorities(order, *view) for name, view in self.views.items()}
        )


class _Relevance:
    """The cases that a change within delta could make relevant, and when each is.

    Leaving the others out assumes only that the distance is a sum over the columns.
    """

    def __init__(self, family: Recourse, space: FeatureSpace, prunes: bool) -> None:
        self.family, self.space, conditions = family, space, family.coding.conditions
        pairs = [_choices(c, space.layout.axes[c.column]) for c in conditions]
        self.on, self.off = np.array(pairs, int).reshape(-1, 2).T
        self.near = np.ones(len(family.cases), bool)
        if prunes:
            costs, total = (
                space.layout.cost_of(self.on, self.off),
                np.zeros(len(family.cases), np.int64),
            )
            for column in {condition.column for condition in conditions}:
                own = [n for n, condition in enumerate(conditions) if condition.column == column]
                total = np.minimum(total + (family.needs[:, own] * costs[own]).max(axis=1), FAR)
            self.near = total <= space.farthest()
        cases = list(compress(family.cases, self.near))
        self.panel = family.panel(cases, family.features, first=len(space.x))

    def cases_in(self, y: Mask) -> Mask:
        return self.family.relevant(self.space.point(y))[self.near]

    def write(self, program: Program) -> None:
        order = self.panel.order
        program.use("models/casebase/relevance")
        program.add(
            CONDITION,
            range(len(self.on)),
            self.space.literals(self.on),
            self.space.literals(self.off),
        )
        program.add(PAST_CASE, order.node_of)
        case, condition = np.nonzero(self.family.needs[self.near])
        program.add(REQUIRES, order.node_of[case], condition)


class _PlainEncoder(PlainCaseEncoder):
    def __init__(self, family: Recourse, context: Context) -> None:
        self.relevance = _Relevance(family, cast(FeatureSpace, context.question.space), False)
        super().__init__(self.relevance.panel.order, self.relevance.panel.models, context)

    def write(self, program: Program) -> Mask:
        self.relevance.write(program)
        self._write_cases(program, self.order.node_of.tolist())
        return self.relevance.space.free


class _LazyEncoder(DisputeEncoder):
    def __init__(self, family: Recourse, context: Context) -> None:
        self.relevance = _Relevance(family, cast(FeatureSpace, context.question.space), True)
        super().__init__(self.relevance.panel.order, self.relevance.panel.models, context)

    def write(self, program: Program) -> Mask:
        self.relevance.write(program)
        return super().write(program)

    def guess(self, y: Mask, before: Output) -> Mask:
        return y

    def _cases_in(self, y: Mask) -> Mask:
        return self.relevance.cases_in(y)

    def _scope(self) -> Mask:
        return self.relevance.space.free

    def _write_presence(self, program: Program, nodes: set[int], stage: int) -> None:
        """relevance.lp has said of every node when it is there."""


def _choices(condition: Condition, axis: Axis) -> tuple[int, int]:
    """The condition holds when the first choice is true and the second is not."""
    if axis.is_missing:
        return NEVER, NEVER
    if not axis.is_category:
        on, off = axis.above(np.array([condition.low, condition.high])).tolist()
        return on, off
    choice = axis.first + int(condition.high)
    return (ALWAYS, choice) if condition.is_negated else (choice, NEVER)
