"""Runs a family's specialist against the board."""

import math
from contextlib import suppress
from typing import NamedTuple

import numpy as np

from mdf_asp.core.arrays import Mask
from mdf_asp.models.specialist import Specialist
from mdf_asp.search.board import Board, Bound, Exhausted
from mdf_asp.search.referee import Referee


def run_specialist(specialist: Specialist, referee: Referee, board: Board) -> None:
    """Returns when the board is done, or when the specialist gives up."""
    with suppress(_Done):
        if not board.proved:
            if not specialist.search(_Bounds(referee, board, is_listing=False)):
                return
            board.post(Exhausted() if board.closest is None else Bound(board.closest))
        if not board.done and specialist.search(_Bounds(referee, board, is_listing=True)):
            board.post(Exhausted())


class _Done(Exception):
    """Ends a specialist's search from within."""


class _Bounds(NamedTuple):
    referee: Referee
    board: Board
    is_listing: bool

    def limit(self) -> float:
        if self.board.done:
            raise _Done
        limit = self.board.closest if self.is_listing else self.board.limit(self.referee.question)
        return math.inf if limit is None else limit

    def floor(self) -> int:
        return self.board.floor

    def offer(self, y: Mask) -> bool:
        change = np.flatnonzero(y != self.referee.question.space.x).tolist()
        offer = self.referee.offer_optima if self.is_listing else self.referee.offer
        return offer(change, self.board)

    def exclude_below(self, distance: int) -> None:
        closest = self.board.closest
        self.board.post(Bound(distance if closest is None else min(distance, closest)))
