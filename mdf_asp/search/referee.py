"""Checks what any search proposes, on the original problem and without the search's encodings."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from mdf_asp.core.need import Need
from mdf_asp.models.describe import describe
from mdf_asp.models.mdf import Mdf
from mdf_asp.models.question import Question
from mdf_asp.search.board import Board, Found, Optimum
from mdf_asp.search.reduction import Reduction


class Referee:
    """The searches work on the reduced `question`. Only the referee posts CXs to a board."""

    def __init__(self, mdf: Mdf, question: Question, merge: bool) -> None:
        self.mdf, self._original = mdf, question
        self._reduction = Reduction(mdf, question, merge)
        self.question = replace(question, space=self._reduction.space)

    def demand(self, need: Need) -> None:
        self._original = replace(self._original, need=need)
        self.question = replace(self.question, need=need)

    def offer(self, change: Sequence[int], board: Board) -> bool:
        """Posts the change if it is a CX, and says whether it is."""
        found = next(self._checked(change), None)
        if found:
            board.post(found)
        return found is not None

    def offer_optima(self, change: Sequence[int], board: Board) -> bool:
        """Like `offer` once the least distance is proved, for each CX that the change stands
        for."""
        found = None
        for found in self._checked(change):
            board.post(Optimum(found))
            if board.done:
                break
        return found is not None

    def _checked(self, change: Sequence[int]) -> Iterator[Found]:
        question, space = self._original, self._original.space
        for expanded in self._reduction.expand(change):
            y = space.changed(expanded)
            if not (space.allows(y) and self.mdf.has_strength(question, y)):
                return
            cx = describe(self.mdf, question, y)
            yield Found(tuple(sorted(expanded.tolist())), space.distance(y), cx)
