"""The one loop behind every question: propose, check, refine."""

from collections.abc import Callable
from contextlib import closing
from dataclasses import replace

import numpy as np

from mdf_asp.answer import Counterfactual
from mdf_asp.arrays import Mask
from mdf_asp.models.family import Mdf
from mdf_asp.need import Need
from mdf_asp.solver import foreign
from mdf_asp.solver.board import Board
from mdf_asp.solver.engine import Proposal
from mdf_asp.solver.meter import Meter
from mdf_asp.solver.methods import Method
from mdf_asp.solver.optimiser import Optimiser
from mdf_asp.solver.reduction import Reduction
from mdf_asp.solver.relaxation import Relaxation

_REPAIR_EVERY = 5  # rounds


class Search:
    """Each round, clingo solves a relaxation, so its optimum is a lower bound. The families check
    what it proposes. A real CX is an upper bound; anything else tightens the relaxation. A
    complete encoding needs one round. Bounds and CXs go to the board as they appear.
    """

    def __init__(
        self,
        mdf: Mdf,
        reduction: Reduction,
        method: Method,
        report: Callable[[Mask], Counterfactual],
    ) -> None:
        self.mdf, self.reduction, self.method, self.report = mdf, reduction, method, report
        self.question = reduction.question
        self.relaxation = Relaxation(mdf, self.question, method)
        self.listed: set[tuple[int, ...]] = set()
        self.meter = Meter()
        self.optimiser = Optimiser(self.relaxation, self.meter)
        self.refuted = False

    def demand(self, need: Need) -> bool:
        """Goes on to a need for more flips, with all that was learnt. Says whether it can."""
        if not self.relaxation.demand(need):
            return False
        self.reduction.original = replace(self.reduction.original, need=need)
        self.optimiser.demand(self.mdf.size()[0] if need.everyone else int(need.cap))
        return True

    def try_easy_answers(self, board: Board) -> None:
        """x itself, then a greedy guess. On many large inputs the guess meets the trivial bound."""
        question = self.question
        is_there = question.need.target is not None and self._confirm([], board)
        if is_there or not question.free.any():
            board.finish()
        else:
            board.bound(self.relaxation.floor())
            self._guess([], board)

    def run(self, board: Board) -> None:
        while not board.done:
            self._round(board)

    def _round(self, board: Board) -> None:
        listing = board.proved and not board.aim.widest
        limit = self._limit(board, listing)
        if limit is not None and limit < board.lower:
            return board.finish()
        self.optimiser.ground(self.listed if listing else None, board.aim.widest)
        board.measured({**self.meter.seconds})
        last, valid = None, False
        # Once a proposal has failed, those on the way to an optimum are seldom worth a check.
        eager = listing or board.best is None or not self.refuted
        proposals = self.optimiser.proposals(limit, board.bound)
        with self.meter.timing("solve"), closing(proposals):
            for last in proposals:
                if self.method.file:
                    foreign.vet(self.method.file, self.mdf, self.question, last)
                valid = self._confirm(last.change, board, listing) if eager else False
                if board.done or (listing and not valid):
                    break
        if last is not None and not eager:
            valid = self._confirm(last.change, board)
        sizes = self.optimiser.sizes()
        self.meter.counts.update(rounds=1, conflicts=sizes.pop("conflicts"))
        board.measured({**self.meter.seconds, **self.meter.counts, **sizes})
        if not board.done:
            self._conclude(board, last, valid, listing)

    def _conclude(self, board: Board, last: Proposal | None, valid: bool, listing: bool) -> None:
        if last is not None and not listing:
            board.bound(self.question.distance(self.question.changed(last.change)))
        if board.done:
            return
        with self.meter.timing("refine"):
            if last is not None and not valid:
                self.refuted = self.relaxation.refine(last)
                if not listing and self.meter.counts["rounds"] % _REPAIR_EVERY == 0:
                    self._guess(last.change, board)
            elif board.aim.widest:
                if last is None or not self.relaxation.refine(last, refuted=False):
                    board.finish()
            elif listing or board.best is None:
                board.finish()
            else:
                board.bound(board.best.distance)

    def _guess(self, change: list[int], board: Board) -> None:
        """Tries to make a CX of this change, greedily."""
        question = self.question
        for y in self.relaxation.guesses(question.changed(change)) if self.method.tuned else ():
            limit = self._limit(board, listing=False)
            if (limit is None or question.distance(y) <= limit) and (y != question.x).any():
                self._confirm(np.flatnonzero(y != question.x).tolist(), board)

    def _limit(self, board: Board, listing: bool) -> int | None:
        if board.best is None:
            delta = self.question.delta
            return None if delta is None else min(delta, 2**31 - 1)
        return board.best.distance - (not listing and not board.aim.widest)

    def _confirm(self, change: list[int], board: Board, listing: bool = False) -> bool:
        """Checks a change on the original problem, and posts it if it is a CX."""
        original, key = self.reduction.original, tuple(sorted(change))
        if key in self.listed:  # a solver that has grown proposes it again
            return True
        with self.meter.timing("check"):
            for expanded in self.reduction.expand(change):
                y = original.changed(expanded)
                if not self.mdf.is_cx(original, y):
                    return False
                cx = self.report(y)
                board.found(cx)
                if listing and board.best and cx.distance == board.best.distance:
                    board.optimum(cx)
                if board.done or not listing:
                    break
        if listing:
            self.listed.add(key)
        return True
