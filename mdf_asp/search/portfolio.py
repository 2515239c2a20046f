"""Answers a question with the searches of an encoding."""

from collections.abc import Sequence
from functools import partial

from mdf_asp.models.mdf import Mdf
from mdf_asp.models.question import Question
from mdf_asp.search.board import Board, Chart
from mdf_asp.search.frontier import sweep
from mdf_asp.search.loop import Loop
from mdf_asp.search.methods import Method
from mdf_asp.search.race import race
from mdf_asp.search.referee import Referee


def find(mdf: Mdf, question: Question, methods: Sequence[Method], board: Board) -> None:
    """Returns once the board is done."""
    referee = Referee(mdf, question, methods[0].style.tuned)
    first = Loop(referee, methods[0])

    def other(method: Method, board: Board) -> None:
        Loop(referee, method).run(board)

    first.try_easy_answers(board)
    race([first.run, *(partial(other, method) for method in methods[1:])], board)


def chart_frontier(mdf: Mdf, question: Question, methods: Sequence[Method], chart: Chart) -> None:
    race([partial(sweep, mdf, question, method) for method in methods], chart)
