"""The frontier: each point is the closest way to flip more models than the last."""

from dataclasses import replace
from fractions import Fraction
from functools import partial
from typing import Any

from mdf_asp.answer import Counterfactual
from mdf_asp.arrays import Mask
from mdf_asp.models.family import Mdf, Question
from mdf_asp.need import ANY_FLIP, Need, at_least
from mdf_asp.problem import Origin
from mdf_asp.question import element_set
from mdf_asp.report import UNLIMITED, describe, flip_tallies
from mdf_asp.solver.board import Aim, Board, Chart
from mdf_asp.solver.methods import Method
from mdf_asp.solver.reduction import Reduction
from mdf_asp.solver.search import Search

# Among more models, one more flip at a time is too slow a way to widen a point.
_FEW_MODELS = 32


def sweep(mdf: Mdf, question: Question, method: Method, chart: Chart) -> None:
    def hear(post: str, *arguments: Any) -> None:
        if post == "measured":
            chart.measured(*arguments)

    points, search = list[Counterfactual](), None
    need = ANY_FLIP if mdf.has_shares() else at_least(1, mdf)
    while need.reachable:
        question = replace(question, need=need)
        if search is None or not search.demand(need):
            reduction = Reduction(mdf, question, method.tuned)
            search = Search(mdf, reduction, method, partial(describe, mdf, question))
        lower = points[-1].distance if points else 0
        board = Board(Aim(widest=mdf.size()[1] > _FEW_MODELS), hear, lower)
        search.try_easy_answers(board)
        search.run(board)
        if (best := board.best) is None:
            break
        points = [point for point in points if point.distance < best.distance]
        chart.plot([*points, best], False)  # as it is, should the exact count be stopped
        y = question.x ^ element_set(mdf, Origin(), "change", [*best.add, *best.remove])
        points.append(best if best.flips is not None else describe(mdf, question, y, UNLIMITED))
        chart.plot(points, False)
        need = _more_than(mdf, question, y)
    chart.plot(points, True)


def _more_than(mdf: Mdf, question: Question, y: Mask) -> Need:
    tallies = flip_tallies(mdf, question, y, UNLIMITED)
    if all(tally.everyone for tally in tallies):
        return Need()
    if mdf.has_shares():
        return at_least(Fraction(tallies[0].share or 0) + Fraction(1, mdf.size()[1]), mdf)
    return at_least(sum(tally.counts.total() for tally in tallies) + 1, mdf)
