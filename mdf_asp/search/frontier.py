"""The frontier: each point is the closest way to flip more models than the last."""

from dataclasses import replace
from fractions import Fraction

from mdf_asp.core.arrays import Mask
from mdf_asp.core.need import ANY_FLIP, Need, at_least
from mdf_asp.models.describe import UNLIMITED, describe, flip_tallies
from mdf_asp.models.mdf import Mdf
from mdf_asp.models.question import Question
from mdf_asp.search.board import Aim, Board, Chart, Event, Found, Measured, Points
from mdf_asp.search.loop import Loop
from mdf_asp.search.methods import Method
from mdf_asp.search.referee import Referee

# Among more models, one more flip at a time is too slow a way to widen a point.
_FEW_MODELS = 32


def sweep(mdf: Mdf, question: Question, method: Method, chart: Chart) -> None:
    def relay(event: Event) -> None:
        if isinstance(event, Measured):
            chart.post(event)

    points, loop = list[Found](), None
    need = ANY_FLIP if mdf.has_shares() else at_least(1, mdf)
    while need.reachable:
        question = replace(question, need=need)
        if loop is None or not loop.demand(need):
            loop = Loop(Referee(mdf, question, method.style.tuned), method)
        lower = points[-1].distance if points else 0
        board = Board(Aim(widest=mdf.size()[1] > _FEW_MODELS), relay, lower)
        loop.try_easy_answers(board)
        loop.run(board)
        if (best := board.best) is None:
            break
        points = [*(point for point in points if point.distance < best.distance), best]
        y = question.space.changed(best.change)
        # The point is posted before its flips are counted in full, in case that is stopped.
        chart.post(Points([point.cx for point in points], False))
        if best.cx.flips is None:
            points[-1] = replace(best, cx=describe(mdf, question, y, UNLIMITED))
            chart.post(Points([point.cx for point in points], False))
        need = _more_than(mdf, question, y)
    chart.post(Points([point.cx for point in points], True))


def _more_than(mdf: Mdf, question: Question, y: Mask) -> Need:
    tallies = flip_tallies(mdf, question, y, UNLIMITED)
    if all(tally.everyone for tally in tallies):
        return Need()
    if mdf.has_shares():
        return at_least(Fraction(tallies[0].share or 0) + Fraction(1, mdf.size()[1]), mdf)
    return at_least(sum(tally.counts.total() for tally in tallies) + 1, mdf)
