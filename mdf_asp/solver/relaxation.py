"""The program that a round of the search solves: the families, the strength and the distance."""

import math
from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from fractions import Fraction

import numpy as np

from mdf_asp.arrays import Mask
from mdf_asp.models.family import Context, Mdf, Question, Seat
from mdf_asp.need import Need
from mdf_asp.solver import facts
from mdf_asp.solver.engine import Proposal
from mdf_asp.solver.methods import Method
from mdf_asp.solver.objective import Objective
from mdf_asp.solver.program import Program

_WEIGHT_ROOM = 2**30
_FEW_SEATS = 32


class Relaxation:
    """Admits every CX that could be optimal, and perhaps more until it is refined."""

    def __init__(self, mdf: Mdf, question: Question, method: Method) -> None:
        self.question, self.method = question, method
        context = Context(question, method)
        self.encoders = [family.encoder(context) for family in mdf.families]
        conflicts = [pairs for e in self.encoders if method.tuned and (pairs := e.conflicts())]
        self.objective = Objective(question, conflicts)
        if method.tuned and method.patience:  # cores.py chooses its own
            self.objective.prepay(core for e in self.encoders for core in e.cores())
        self._befores = [o for o in mdf.groups(question.before) if o != question.need.target]
        self._too_few: list[set[int]] = []
        self._rounded = False
        self.is_refined = False  # since the last program or growth
        self._scope = np.zeros(len(question.x), bool)

    def floor(self) -> int:
        """A lower bound that needs no solver, given that something must change."""
        cheapest = int(self.question.cost[self.question.free].min())
        return max(cheapest, self.objective.floor())

    def guesses(self, y: Mask) -> Iterator[Mask]:
        """One for each output that some models must give up, since their wishes may clash."""
        for before in self._befores:
            guess = y
            for encoder in self.encoders:
                guess = np.where(self.question.free, encoder.guess(guess, before), y)
            yield guess

    def refine(self, proposal: Proposal, refuted: bool = True) -> bool:
        """Says whether anything was learnt, which it must be from a refuted proposal."""
        y = self.question.changed(proposal.change)
        if learnt := any([encoder.refine(proposal, y) for encoder in self.encoders]):
            self._too_few.clear()  # the seats may be others now
        elif refuted:
            if not self._rounded or not proposal.counted:
                raise AssertionError("the encoding and the check disagree on a counterfactual")
            self._too_few.append(proposal.counted)
        self.is_refined = learnt or refuted
        return self.is_refined

    def demand(self, need: Need) -> bool:
        """Takes on a stricter need, if the encoders' programs do not depend on it."""
        if not (self.method.tuned and all(encoder.has_fixed_seats for encoder in self.encoders)):
            return False
        self.question = replace(self.question, need=need)
        return True

    def has_few_choices(self) -> bool:
        """Then it pays to try them in turn, where cores would have to span them all."""
        few = sum(len(encoder.seats()) for encoder in self.encoders) <= _FEW_SEATS
        return few and all(encoder.seats_settle_change() for encoder in self.encoders)

    def program(self, listed: Collection[Sequence[int]] = (), widest: bool = False) -> Program:
        question, self.is_refined = self.question, False
        program = Program("counterfactual", "strength")
        scope = np.ones(len(question.x), bool)
        if self.method.tuned:
            program.use("tuned/frontier")
            scope = np.logical_or.reduce([encoder.scope() for encoder in self.encoders])
        elif question.delta is not None:
            program.add(facts.Delta, min(question.delta, 2**31 - 1))
        self._scope = scope
        program.add(facts.Input, np.flatnonzero(scope & question.x))
        self.objective.write(program, scope)
        self._write_strength(program, [s for encoder in self.encoders for s in encoder.seats()])
        if widest:
            program.add(facts.Widest)
        for number, change in enumerate(listed):
            program.use("refutation")
            program.add(facts.Listed, number, change)
        for encoder in self.encoders:
            encoder.write(program, scope)
        return program

    def growth(self, stage: int) -> Program | None:
        """What was learnt since the last program or growth, if every encoder can add just that."""
        program, question, scope = Program(), self.question, self._scope.copy()
        for encoder in self.encoders:
            if (own := encoder.grow(program, stage)) is None:
                return None
            scope |= own
        late, self._scope, self.is_refined = scope & ~self._scope, scope, False
        free = np.flatnonzero(late & question.free)
        program.add(facts.LateInput, np.flatnonzero(late & question.x), stage)
        program.add(facts.LateFree, free, question.cost[free], stage)
        return program

    def _write_strength(self, program: Program, seats: list[Seat]) -> None:
        need = self.question.need
        groups = {g: n for n, g in enumerate(dict.fromkeys(step.group for step in need.steps))}
        if need.everyone:
            program.add(facts.Everyone)
        if not need.steps or not seats:
            program.add(facts.Model, [seat.id for seat in seats], 0, 1)
            return
        # Weights must fit clingo's integers. Rounding them up keeps this a relaxation.
        weights = [Fraction(seat.weight) for seat in seats]
        unit = Fraction(
            math.gcd(*(w.numerator for w in weights)), math.lcm(*(w.denominator for w in weights))
        )
        room = _WEIGHT_ROOM // len(seats)
        thresholds = [math.ceil(step.least / unit) for step in need.steps]
        scale = min(Fraction(1), Fraction(room, max(1, *thresholds)))
        self._rounded = scale < 1
        for seat, weight in zip(seats, weights):
            group = groups.get(None, groups.get(seat.before, len(groups)))
            program.add(facts.Model, seat.id, group, min(room, math.ceil(weight / unit * scale)))
        for step, least in zip(need.steps, thresholds):
            program.add(
                facts.Step, step.state, groups[step.group], math.ceil(least * scale), step.next
            )
        for number, models in enumerate(self._too_few):
            program.add(facts.TooFew, number, list(models))
