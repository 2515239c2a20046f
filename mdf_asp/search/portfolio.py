"""Answers a question with the searches of an encoding, in the order that its structure suggests."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from mdf_asp.models.mdf import Mdf
from mdf_asp.models.question import Question
from mdf_asp.search.board import Board, Chart
from mdf_asp.search.frontier import LoopSteps, first_need, specialist_step, sweep
from mdf_asp.search.loop import Loop
from mdf_asp.search.methods import BRANCHING, Method, Portfolio
from mdf_asp.search.race import race
from mdf_asp.search.referee import Referee
from mdf_asp.search.specialists import run_specialist

Search = Callable[[Board], None]


def find(mdf: Mdf, question: Question, portfolio: Portfolio, board: Board) -> None:
    """Returns once the board is done."""
    referee = Referee(mdf, question, portfolio.methods[0].style.tuned)
    first = Loop(referee, portfolio.methods[0])
    first.try_easy_answers(board)
    if board.done:
        return

    def other(method: Method, board: Board) -> None:
        Loop(referee, method).run(board)

    searches: list[Search] = [first.run, *(partial(other, m) for m in portfolio.methods[1:])]
    leading: list[Search] = []
    if portfolio.adapts:
        if any(encoder.has_few_solutions() for encoder in first.relaxation.encoders):
            searches = [partial(other, BRANCHING[0]), searches[0], partial(other, BRANCHING[1])]
        for specialist in mdf.specialists(referee.question):
            search = partial(run_specialist, specialist, referee)
            (leading if specialist.leads else searches).append(search)
    race(leading + searches, board, portfolio.cores)


def chart_frontier(mdf: Mdf, question: Question, portfolio: Portfolio, chart: Chart) -> None:
    steps: list[Callable[[Question, Board], None]] = [LoopSteps(mdf, m) for m in portfolio.methods]
    specialists = (
        mdf.specialists(replace(question, need=first_need(mdf))) if portfolio.adapts else []
    )
    if any(specialist.leads for specialist in specialists):
        steps.insert(0, partial(specialist_step, mdf))
    race([partial(sweep, mdf, question, step) for step in steps], chart, portfolio.cores)
