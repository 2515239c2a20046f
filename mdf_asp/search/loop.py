"""The loop behind every question: propose, check, refine."""

from collections.abc import Collection, Iterator, Sequence
from contextlib import closing, contextmanager
from itertools import chain

import numpy as np

from mdf_asp.asp import engine
from mdf_asp.asp.engine import Proposal
from mdf_asp.core.need import Need
from mdf_asp.core.outputs import MIXED
from mdf_asp.search.board import Board, Bound, Exhausted, Measured
from mdf_asp.search.meter import Meter
from mdf_asp.search.methods import Method
from mdf_asp.search.optimiser import Mode, Optimiser
from mdf_asp.search.referee import Referee
from mdf_asp.search.relaxation import Relaxation

_GUESS_EVERY = 5  # rounds


class Loop:
    """In each round clingo solves a relaxation, so its optimum is a lower bound. The referee checks
    what it proposes. A real CX is an upper bound, and anything else tightens the relaxation. A
    complete encoding needs one round. Bounds and CXs go to the board as they appear.
    """

    def __init__(self, referee: Referee, method: Method) -> None:
        self.referee, self.method, self.space = referee, method, referee.question.space
        self.relaxation = Relaxation(referee.mdf, referee.question, method)
        self.meter = Meter()
        self.optimiser = Optimiser(self.relaxation, self.meter)
        self._was_refuted = False

    def demand(self, need: Need) -> bool:
        """Goes on to a need for more flips, with all that was learnt. Says whether it can."""
        if not self.relaxation.demand(need):
            return False
        self.referee.demand(need)
        self.optimiser.demand(self.referee.mdf.size()[0] if need.everyone else int(need.cap))
        return True

    def try_easy_answers(self, board: Board) -> None:
        """x itself, then a greedy guess. On many large inputs the guess meets the trivial bound."""
        question = self.referee.question
        x_qualifies = (
            question.need.target in question.before.values() or MIXED in question.before.values()
        )
        x_qualifies = x_qualifies and question.need.target is not None and self._check([], board)
        if x_qualifies or not self.space.free.any():
            board.post(Exhausted())
        else:
            board.post(Bound(self.relaxation.floor()))
            self._guess([], board)

    def run(self, board: Board) -> None:
        if board.aim.widest:
            self._widen(board)
        else:
            self._optimise(board)
            self._list(board)

    def _optimise(self, board: Board) -> None:
        """Closes the gap between the lower bound and the best CX."""
        while not (board.done or board.proved):
            closest, is_cx = self._descend(board, Mode.CLOSEST, board.limit(self.referee.question))
            if closest is None:
                board.post(Exhausted() if board.closest is None else Bound(board.closest))
            elif not (is_cx or board.done):
                if self.meter.counts["rounds"] >= self.method.rounds:
                    raise engine.UnfinishedError
                self._refine(closest, board)

    def _list(self, board: Board) -> None:
        """Finds the other CXs at the proved distance."""
        listed: set[tuple[int, ...]] = set()
        while not board.done:
            refuted = None
            with self._round(board, Mode.EVERY, board.closest, listed) as proposals:
                for proposal in proposals:
                    # A solver that has grown since may propose a listed change again.
                    if (change := tuple(sorted(proposal.change))) in listed:
                        continue
                    with self.meter.timing("check"):
                        is_cx = self.referee.offer_optima(change, board)
                    if board.done or not is_cx:
                        refuted = proposal
                        break
                    listed.add(change)
            if refuted is None:
                self.space.require_exact(chain(*listed))
                board.post(Exhausted())
            elif not board.done:
                self._refine(refuted, board)

    def _widen(self, board: Board) -> None:
        """Finds the CX that flips the most models among the closest."""
        while not board.done:
            limit = board.best.distance if board.best else self.space.delta
            closest, is_cx = self._descend(board, Mode.WIDEST, limit)
            if closest and not is_cx:
                self._refine(closest, board)
            # A CX may still have been credited with models that it does not flip.
            elif closest is None or not self.relaxation.refine(closest, refuted=False):
                board.post(Exhausted())

    def _descend(self, board: Board, mode: Mode, limit: int | None) -> tuple[Proposal | None, bool]:
        """The relaxation's optimum within the limit, if it has one, and whether that is a CX."""
        closest, is_cx = None, False
        if limit is not None and limit < board.floor:
            return closest, is_cx
        # Once a proposal has failed, those on the way to an optimum are seldom worth a check.
        checks_each = board.closest is None or not self._was_refuted
        # Nor are they in a search with a budget, which ends soon in any case.
        checks_each &= not self.method.budget
        try:
            with self._round(board, mode, limit) as proposals:
                for closest in proposals:
                    is_cx = checks_each and self._check(closest.change, board)
                    if board.done:
                        return closest, is_cx
        except engine.UnfinishedError:
            if closest:
                self._check(closest.change, board)
            raise
        if closest:
            is_cx = is_cx if checks_each else self._check(closest.change, board)
            board.post(Bound(int(self.space.cost[closest.change].sum())))
        return closest, is_cx

    @contextmanager
    def _round(
        self, board: Board, mode: Mode, limit: int | None, listed: Collection[Sequence[int]] = ()
    ) -> Iterator[Iterator[Proposal]]:
        """One call to clingo, on the relaxation as it now stands."""
        self.optimiser.ground(mode, listed)
        board.post(Measured({**self.meter.seconds}))
        proposals = self.optimiser.proposals(limit, lambda lower: board.post(Bound(lower)))
        with self.meter.timing("solve"), closing(proposals):
            yield proposals
        sizes = self.optimiser.sizes()
        self.meter.counts.update(rounds=1, conflicts=sizes.pop("conflicts"))
        board.post(Measured({**self.meter.seconds, **self.meter.counts, **sizes}))

    def _check(self, change: list[int], board: Board) -> bool:
        with self.meter.timing("check"):
            return self.referee.offer(change, board)

    def _refine(self, refuted: Proposal, board: Board) -> None:
        with self.meter.timing("refine"):
            self._was_refuted = self.relaxation.refine(refuted)
            if not board.proved and self.meter.counts["rounds"] % _GUESS_EVERY == 0:
                self._guess(refuted.change, board)

    def _guess(self, change: list[int], board: Board) -> None:
        """Tries to make a CX of this change, greedily."""
        space = self.space
        for y in self.relaxation.guesses(space.changed(change)) if self.method.style.tuned else ():
            limit = board.limit(self.referee.question)
            if (limit is None or space.distance(y) <= limit) and (y != space.x).any():
                self._check(np.flatnonzero(y != space.x).tolist(), board)
