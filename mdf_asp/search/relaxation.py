"""The program that a round of the search solves: the families, the strength and the distance."""

import math
from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from fractions import Fraction

import numpy as np

from mdf_asp.asp.engine import Proposal
from mdf_asp.asp.program import LARGEST_INTEGER, Ids, Program
from mdf_asp.changes.facts import DELTA, INPUT, LATE_FREE, LATE_INPUT
from mdf_asp.core.arrays import Mask
from mdf_asp.core.need import Need
from mdf_asp.models.encoder import Context, Seat
from mdf_asp.models.mdf import Mdf
from mdf_asp.models.question import Question
from mdf_asp.search.facts import EVERYONE, LISTED, MODEL, STEP, TOO_FEW, WIDEST
from mdf_asp.search.methods import Method
from mdf_asp.search.objective import Objective

_WEIGHT_ROOM = 2**30
_FEW_SEATS = 32


class Relaxation:
    """Admits every CX that could be optimal, and perhaps more until it is refined."""

    def __init__(self, mdf: Mdf, question: Question, method: Method) -> None:
        self.mdf, self.question, self.method, self.tuned = mdf, question, method, method.style.tuned
        self._context = context = Context(question, method.style, Ids(), len(mdf.families) == 1)
        self.encoders = [family.encoder(context) for family in mdf.families]
        conflicts = [pairs for e in self.encoders if self.tuned and (pairs := e.conflicts())]
        self.objective = Objective(question.space, conflicts)
        if self.tuned and method.prepays:
            self.objective.prepay(core for e in self.encoders for core in e.cores())
        self._befores = [o for o in mdf.groups(question.before) if o != question.need.target]
        self._too_few: list[set[int]] = []
        self._rounded = False
        self.is_refined = False  # since the last program or growth
        self._scope = np.zeros(len(question.space.x), bool)

    def floor(self) -> int:
        """A lower bound that needs no solver, given that something must change."""
        cheapest = int(self.question.space.cost[self.question.space.free].min())
        return max(cheapest, self.objective.floor())

    def guesses(self, y: Mask) -> Iterator[Mask]:
        """One guess for each output on x. Models that must move in opposite directions would undo
        each other's steps in a single guess."""
        for before in self._befores:
            guess = y
            for encoder in self.encoders:
                guess = np.where(self.question.space.free, encoder.guess(guess, before), y)
            yield guess

    def refine(self, proposal: Proposal, refuted: bool = True) -> bool:
        """Says whether anything was learnt. A `refuted` proposal must always teach something."""
        y = self.question.space.changed(proposal.change)
        if learnt := any([encoder.refine(proposal, y) for encoder in self.encoders]):
            self._too_few.clear()  # refining may have replaced some seats
        elif refuted:
            if not self._rounded or not proposal.counted:
                raise AssertionError("the encoding and the check disagree on a counterfactual")
            self._too_few.append(proposal.counted)
        self.is_refined = learnt or refuted
        return self.is_refined

    def demand(self, need: Need) -> bool:
        """Takes on a stricter need, if the encoders' programs do not depend on it."""
        if not (self.tuned and all(encoder.has_fixed_seats for encoder in self.encoders)):
            return False
        self.question = replace(self.question, need=need)
        return True

    def keep_ties(self) -> None:
        for encoder in self.encoders:
            encoder.keep_ties()

    def has_few_solutions(self) -> bool:
        return any(encoder.has_few_solutions() for encoder in self.encoders)

    def has_few_choices(self) -> bool:
        """Whether a few seats settle the change. Branch and bound then tries them in turn, where
        each core would have to span them all."""
        few = sum(len(encoder.seats()) for encoder in self.encoders) <= _FEW_SEATS
        return few and all(encoder.seats_settle_change() for encoder in self.encoders)

    def program(self, listed: Collection[Sequence[int]] = (), widest: bool = False) -> Program:
        question, self.is_refined = self.question, False
        program = Program("changes/change", "search/strength")
        space = question.space
        # Undoing a change that is outside the scope harms no model and breaks no limit, so no
        # optimal CX makes one.
        scope = np.logical_or.reduce(
            [space.constrained, *(e.write(program) for e in self.encoders)]
        )
        if self.tuned:
            program.use("search/frontier")
        else:
            scope[:] = True
            if space.delta is not None:
                program.add(DELTA, min(space.delta, LARGEST_INTEGER))
        self._scope = scope
        space.write_limits(program, self._context.ids)
        program.add(INPUT, np.flatnonzero(scope & question.space.x))
        self.objective.write(program, scope)
        self._write_strength(program, [s for encoder in self.encoders for s in encoder.seats()])
        if widest:
            program.add(WIDEST)
        for number, change in enumerate(listed):
            program.use("search/listed")
            program.add(LISTED, number, change)
        for encoder in self.encoders:
            encoder.extend_to(program, scope)
        return program

    def growth(self, stage: int) -> Program | None:
        """What was learnt since the last program or growth, if every encoder can add just that."""
        program, question, scope = Program(), self.question, self._scope.copy()
        for encoder in self.encoders:
            if (own := encoder.grow(program, stage)) is None:
                return None
            scope |= own
        late, self._scope, self.is_refined = scope & ~self._scope, scope, False
        free = np.flatnonzero(late & question.space.free)
        program.add(LATE_INPUT, np.flatnonzero(late & question.space.x), stage)
        program.add(LATE_FREE, free, question.space.cost[free], stage)
        return program

    def _write_strength(self, program: Program, seats: list[Seat]) -> None:
        need = self.question.need
        groups = {g: n for n, g in enumerate(dict.fromkeys(step.group for step in need.steps))}
        if need.everyone:
            program.add(EVERYONE)
        if not need.steps or not seats:
            program.add(MODEL, [seat.id for seat in seats], 0, 1)
            return
        # Weights must fit clingo's integers. Rounding them up keeps this a relaxation.
        weights = [Fraction(seat.weight) for seat in seats]
        unit = Fraction(
            math.gcd(*(w.numerator for w in weights)), math.lcm(*(w.denominator for w in weights))
        )
        room = max(1, _WEIGHT_ROOM // len(seats))
        thresholds = [math.ceil(step.least / unit) for step in need.steps]
        scale = min(Fraction(1), Fraction(room, max(1, *thresholds)))
        self._rounded = scale < 1
        for seat, weight in zip(seats, weights):
            group = groups.get(None, groups.get(seat.before, len(groups)))
            program.add(MODEL, seat.id, group, min(room, math.ceil(weight / unit * scale)))
        for step, least in zip(need.steps, thresholds):
            program.add(STEP, step.state, groups[step.group], math.ceil(least * scale), step.next)
        for number, models in enumerate(self._too_few):
            program.add(TOO_FEW, number, list(models))
