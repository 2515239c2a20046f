"""Searches a wide space one radius at a time, doubling it until it holds a CX.

Within a radius few choices are free, and their costs fit clingo's integers with enough precision.
The closest CX within a radius is the closest of all.
"""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from itertools import chain, repeat

from mdf_asp.changes.space import Space
from mdf_asp.models.mdf import Mdf
from mdf_asp.models.question import Question
from mdf_asp.search.board import Board, Bound, Event, Exhausted, Found, Measured, Optimum

_FIRST_GROWTHS = (1, 1.5)  # the first lower bound is often the answer


def widened(
    step: Callable[[Question, Board], None], mdf: Mdf, question: Question, board: Board
) -> None:
    """`step` answers the question in a narrower space. If it gives up, so does this."""
    space, (cheapest, extent) = question.space, question.space.extent()
    if not board.floor:
        board.post(Bound(max(family.least_distance(question) for family in mdf.families)))
    growths = chain(_FIRST_GROWTHS, repeat(2))
    while not board.done:
        limit = board.closest if board.proved else board.limit(question)
        limit = extent if limit is None else min(limit, extent)
        radius = min(limit, max(cheapest, int(next(growths) * board.floor), board.floor))
        if radius >= board.floor:
            narrow = space.within(radius)
            inner = Board(board.aim, partial(_relay, board, space, narrow.grain, radius))
            inner.lower = (board.floor + narrow.grain // 2) // narrow.grain
            step(replace(question, space=narrow), inner)
            if inner.exhausted and inner.best:
                board.post(Exhausted())
            if inner.best or not inner.done:
                return
        if radius < limit:
            board.post(Bound(radius + 1))
        else:
            board.post(Exhausted() if board.closest is None else Bound(board.closest))


def _relay(board: Board, space: Space, grain: int, radius: int, event: Event) -> None:
    """Passes on what the narrower search learns, in the units of the whole space."""

    def exact(found: Found) -> Found:
        return found._replace(distance=space.distance(space.changed(found.change)))

    match event:
        case Bound(lower):
            board.post(
                Bound(
                    min(lower * grain, radius, radius if board.closest is None else board.closest)
                )
            )
        case Found():
            board.post(exact(event))
        case Optimum(found):
            board.post(Bound(board.closest or 0))
            board.post(Optimum(exact(found)))
        case Measured():
            board.post(event)
