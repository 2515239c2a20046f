"""Answers a question with the searches of an encoding, in the order that its structure suggests."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial

from mdf_asp.asp import engine
from mdf_asp.changes.space import Outgrown
from mdf_asp.models.mdf import Mdf
from mdf_asp.models.question import Question
from mdf_asp.search.board import Board, Chart
from mdf_asp.search.frontier import LoopSteps, first_need, specialist_step, sweep
from mdf_asp.search.loop import Loop
from mdf_asp.search.methods import BRANCHING, GLANCE, Method, Portfolio
from mdf_asp.search.race import race
from mdf_asp.search.referee import Referee
from mdf_asp.search.specialists import run_specialist
from mdf_asp.search.widening import widened

Search = Callable[[Board], None]

_FIRST_BUDGET = 3_000  # conflicts


def find(mdf: Mdf, question: Question, portfolio: Portfolio, board: Board) -> None:
    """Returns once the board is done."""
    if not portfolio.methods[0].style.tuned:
        board.grown = question.space.in_full()
    while not board.done:
        question = board.current(question)
        try:
            return _race(mdf, question, portfolio, board)
        except Outgrown as outgrown:
            if outgrown.hint is not None:
                board.grown, change = question.space.reaching(outgrown.hint)
                question = board.current(question)
                Referee(mdf, question, merge=False).offer(change, board)
            if not board.done:
                board.grown = question.space.grown(outgrown.choices)


def _race(mdf: Mdf, question: Question, portfolio: Portfolio, board: Board) -> None:
    referee = Referee(mdf, question, portfolio.methods[0].style.tuned)
    plan = _in_widening_radii if question.space.is_wide else _at_once
    searches = plan(referee, portfolio, board)
    if board.done:
        return
    leading: list[Search] = []
    for specialist in mdf.specialists(referee.question) if portfolio.adapts else ():
        (leading if specialist.leads else searches).append(
            partial(run_specialist, specialist, referee)
        )
    if leading and portfolio.cores == 1 and not question.space.is_wide and board.aim.optima == 1:
        leading.insert(0, partial(_loop, mdf, GLANCE, question))
    race(leading + searches, board, portfolio.cores)


def _at_once(referee: Referee, portfolio: Portfolio, board: Board) -> list[Search]:
    """Tries the easy answers, and returns the searches for the rest."""
    first = Loop(referee, portfolio.methods[0])
    first.try_easy_answers(board)

    def other(method: Method, board: Board) -> None:
        Loop(referee, method).run(board)

    if portfolio.adapts and not board.done and first.relaxation.has_few_solutions():
        return [partial(other, BRANCHING[0]), first.run, partial(other, BRANCHING[1])]
    return [first.run, *(partial(other, method) for method in portfolio.methods[1:])]


def _in_widening_radii(referee: Referee, portfolio: Portfolio, board: Board) -> list[Search]:
    """Most such questions take less time than a fork, so a short search runs here first."""
    mdf, question, method = referee.mdf, referee.question, portfolio.for_real_costs()
    if portfolio.adapts and not any(s.leads and s.proves for s in mdf.specialists(question)):
        widened(partial(_loop, mdf, method._replace(budget=_FIRST_BUDGET)), mdf, question, board)
    return [partial(widened, partial(_loop, mdf, method), mdf, question)]


def _loop(mdf: Mdf, method: Method, question: Question, board: Board) -> None:
    loop = Loop(Referee(mdf, question, merge=False), method)
    loop.try_easy_answers(board)
    with suppress(engine.UnfinishedError):
        loop.run(board)


def chart_frontier(mdf: Mdf, question: Question, portfolio: Portfolio, chart: Chart) -> None:
    if question.space.is_wide or question.space.can_grow:
        return sweep(mdf, question, lambda asked, board: find(mdf, asked, portfolio, board), chart)
    steps: list[Callable[[Question, Board], None]] = [LoopSteps(mdf, m) for m in portfolio.methods]
    first = replace(question, need=first_need(mdf, question))
    if portfolio.adapts and any(specialist.leads for specialist in mdf.specialists(first)):
        steps.insert(0, partial(specialist_step, mdf))
    race([partial(sweep, mdf, question, step) for step in steps], chart, portfolio.cores)
