"""The frontier: each point is the closest way to make more models comply than the last."""

from collections.abc import Callable
from dataclasses import replace
from fractions import Fraction
from typing import cast

from mdf_asp.core.arrays import Mask
from mdf_asp.core.need import ANY_FLIP, Need, at_least
from mdf_asp.models.describe import UNLIMITED, describe, tallies_of
from mdf_asp.models.mdf import Mdf
from mdf_asp.models.question import Question
from mdf_asp.search.board import Aim, Board, Chart, Event, Found, Measured, Points
from mdf_asp.search.loop import Loop
from mdf_asp.search.methods import Method
from mdf_asp.search.referee import Referee
from mdf_asp.search.specialists import run_specialist

# Among more models, one more flip at a time is too slow a way to widen a point.
_FEW_MODELS = 32


class LoopSteps:
    """Finds each point with the loop, which keeps what it has learnt where it can."""

    def __init__(self, mdf: Mdf, method: Method) -> None:
        self.mdf, self.method, self.loop = mdf, method, cast(Loop | None, None)

    def __call__(self, question: Question, board: Board) -> None:
        if self.loop is None or not self.loop.demand(question.need):
            self.loop = Loop(Referee(self.mdf, question, self.method.style.tuned), self.method)
        board.aim = Aim(widest=self.mdf.size()[1] > _FEW_MODELS)
        self.loop.try_easy_answers(board)
        self.loop.run(board)


def specialist_step(mdf: Mdf, question: Question, board: Board) -> None:
    """Finds a point with the specialists that lead, if there are any and they do not give up."""
    referee = Referee(mdf, question, merge=False)
    for specialist in mdf.specialists(question):
        if specialist.leads and not board.done:
            run_specialist(specialist, referee, board)


def first_need(mdf: Mdf, question: Question) -> Need:
    return replace(ANY_FLIP if mdf.has_shares() else at_least(1, mdf), target=question.need.target)


def sweep(
    mdf: Mdf, question: Question, step: Callable[[Question, Board], None], chart: Chart
) -> None:
    """`step` finds the closest CX for one need. If it gives up, so does the sweep."""

    def relay(event: Event) -> None:
        if isinstance(event, Measured):
            chart.post(event)

    points, need = list[Found](), first_need(mdf, question)
    while need.reachable:
        question = replace(question, need=need)
        step(question, board := Board(Aim(), relay, points[-1].distance if points else 0))
        if not board.done:
            return
        question = board.current(question)
        if (best := board.best) is None:
            break
        points = [*(point for point in points if point.distance < best.distance), best]
        y = question.space.changed(best.change)
        # The point is posted before its flips are counted in full, in case that is stopped.
        chart.post(Points([point.cx for point in points], False))
        cx = best.cx
        count, share = (
            (cx.flips, cx.share) if need.target is None else (cx.reached, cx.reached_share)
        )
        if (share if mdf.is_probabilistic else count) is None:
            points[-1] = best._replace(cx=describe(mdf, question, y, UNLIMITED))
            chart.post(Points([point.cx for point in points], False))
        need = replace(_more_than(mdf, question, y), target=need.target)
    chart.post(Points([point.cx for point in points], True))


def _more_than(mdf: Mdf, question: Question, y: Mask) -> Need:
    tallies = tallies_of(mdf, question, y, UNLIMITED)
    if all(tally.everyone for tally in tallies):
        return Need()
    if mdf.has_shares():
        grain = mdf.families[0].grain() or Fraction(1, mdf.size()[1])
        return at_least(Fraction(tallies[0].share or 0) + grain, mdf)
    return at_least(sum(tally.counts.total() for tally in tallies) + 1, mdf)
