"""The one loop behind every question: propose, check, refine."""

import time
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager

import clingo
import numpy as np

from mdf_asp.answer import Counterfactual
from mdf_asp.arrays import Mask
from mdf_asp.models.family import Mdf
from mdf_asp.solver import engine, foreign
from mdf_asp.solver.board import Board
from mdf_asp.solver.engine import Proposal
from mdf_asp.solver.methods import Method
from mdf_asp.solver.reduction import Reduction
from mdf_asp.solver.relaxation import Relaxation


class Search:
    """Each round, clingo solves a relaxation, so its optimum is a lower bound. The families check
    what it proposes. A real CX is an upper bound; anything else tightens the relaxation. A
    complete encoding needs one round. Bounds and CXs go to the board as they appear.
    """

    def __init__(
        self,
        mdf: Mdf,
        reduction: Reduction,
        method: Method,
        report: Callable[[Mask], Counterfactual],
    ) -> None:
        self.mdf, self.reduction, self.method, self.report = mdf, reduction, method, report
        self.question = reduction.question
        self.relaxation = Relaxation(mdf, self.question, method)
        self.listed: list[list[int]] = []
        self.stats = Counter[str]()

    def try_easy_answers(self, board: Board) -> None:
        """x itself, then a greedy guess. On many large inputs the guess meets the trivial bound."""
        question = self.question
        if question.need.target is not None and self._confirm([], board):
            board.finish()
        elif not question.free.any():
            board.finish()
        else:
            board.bound(int(question.cost[question.free].min()))
            guess = self.relaxation.guess() if self.method.tuned else question.x
            within = question.delta is None or question.distance(guess) <= question.delta
            if within and (change := np.flatnonzero(guess != question.x).tolist()):
                self._confirm(change, board)

    def run(self, board: Board) -> None:
        while not board.done:
            self._round(board)

    def _round(self, board: Board) -> None:
        listing = board.proved and not board.aim.widest
        limit = self._limit(board, listing)
        if limit is not None and limit < board.lower:
            return board.finish()
        control = self._ground(board, listing, limit)
        last, valid = None, False
        # With several priorities, clingo does not say which one a bound belongs to.
        on_bound = None if board.aim.widest or self.method.file else board.bound
        with self._timed("solve"), closing(engine.proposals(control, on_bound)) as proposals:
            for last in proposals:
                with self._timed("check", inside="solve"):
                    valid = self._confirm(last.change, board, listing)
                if self.method.file and not valid:
                    raise foreign.false_proposal(self.method.file, self.mdf, last)
                if board.done or (listing and not valid):
                    break
        self.stats["rounds"] += 1
        sizes = engine.sizes(control)
        self.stats["conflicts"] += sizes.pop("conflicts")
        board.measured({**self.stats, **sizes})
        if not board.done:
            self._conclude(board, last, valid, listing)

    def _conclude(self, board: Board, last: Proposal | None, valid: bool, listing: bool) -> None:
        if last is not None and not listing:
            board.bound(self.question.distance(self.question.changed(last.change)))
        if board.done:
            return
        with self._timed("refine"):
            if last is not None and not valid:
                self.relaxation.refine(last)
            elif board.aim.widest:
                if last is None or not self.relaxation.refine(last, refuted=False):
                    board.finish()
            elif listing or board.best is None:
                board.finish()
            else:
                board.bound(board.best.distance)

    def _limit(self, board: Board, listing: bool) -> int | None:
        if board.best is None:
            delta = self.question.delta
            return None if delta is None else min(delta, 2**31 - 1)
        return board.best.distance - (not listing and not board.aim.widest)

    def _ground(self, board: Board, listing: bool, limit: int | None) -> clingo.Control:
        mode = "optN" if listing else "opt"
        bound = "" if limit is None else f",{limit}"
        options = [*self.method.options, f"--opt-mode={mode}{bound}", "--models=0"]
        if listing:
            options.append("--project=project")
        with self._timed("encode"):
            program = self.relaxation.program(self.listed, board.aim.widest)
        with self._timed("ground"):
            if self.method.file:
                return foreign.ground(self.method.file, program, options)
            return engine.ground(program, options)

    def _confirm(self, change: list[int], board: Board, listing: bool = False) -> bool:
        """Checks a change on the original problem, and posts it if it is a CX."""
        original = self.reduction.original
        if self.method.file and not foreign.is_allowed(original, change):
            return False
        for expanded in self.reduction.expand(change):
            y = original.changed(expanded)
            if not self.mdf.is_cx(original, y):
                return False
            if not listing:
                board.found(self.report(y))
                return True
            board.optimum(self.report(y))
            if board.done:
                break
        self.listed.append(change)
        return True

    @contextmanager
    def _timed(self, phase: str, inside: str | None = None) -> Iterator[None]:
        start = time.perf_counter()
        yield
        seconds = time.perf_counter() - start
        self.stats[f"{phase}_seconds"] += seconds  # type: ignore[assignment]
        if inside:
            self.stats[f"{inside}_seconds"] -= seconds  # type: ignore[assignment]
