"""The one loop behind every question: propose, check, refine."""

import math
import time
from collections import Counter, defaultdict
from collections.abc import Callable, Generator, Iterator
from contextlib import closing, contextmanager, suppress
from typing import Any, cast

import clingo
import numpy as np

from mdf_asp.answer import Counterfactual
from mdf_asp.arrays import Mask
from mdf_asp.models.family import Mdf
from mdf_asp.solver import engine, foreign
from mdf_asp.solver.board import Board
from mdf_asp.solver.cores import Cores
from mdf_asp.solver.engine import Proposal
from mdf_asp.solver.methods import Method
from mdf_asp.solver.reduction import Reduction
from mdf_asp.solver.relaxation import Relaxation

_REPAIR_EVERY = 5  # rounds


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
        self.listed: set[tuple[int, ...]] = set()
        self.control: clingo.Control | None = None
        self.stage, self.projecting = 0, False
        self.refuted, self.patience = False, method.patience
        self.seconds, self.counts = defaultdict[str, float](float), Counter[str]()

    def try_easy_answers(self, board: Board) -> None:
        """x itself, then a greedy guess. On many large inputs the guess meets the trivial bound."""
        question = self.question
        is_there = question.need.target is not None and self._confirm([], board)
        if is_there or not question.free.any():
            board.finish()
        else:
            board.bound(self.relaxation.floor())
            self._guess([], board)

    def run(self, board: Board) -> None:
        while not board.done:
            self._round(board)

    def _round(self, board: Board) -> None:
        listing = board.proved and not board.aim.widest
        limit = self._limit(board, listing)
        if limit is not None and limit < board.lower:
            return board.finish()
        control = self._ground(board, listing, limit)
        board.measured({**self.seconds})
        last, valid = None, False
        # Once a proposal has failed, those on the way to an optimum are seldom worth a check.
        eager = listing or board.best is None or not self.refuted
        proposals = self._optimise(control, board, listing, limit)
        with self._timed("solve"), closing(proposals):
            for last in proposals:
                if self.method.file:
                    foreign.vet(self.method.file, self.mdf, self.question, last)
                valid = self._confirm(last.change, board, listing) if eager else False
                if board.done or (listing and not valid):
                    break
        if last is not None and not eager:
            valid = self._confirm(last.change, board)
        self.counts["rounds"] += 1
        sizes = engine.sizes(control)
        self.counts["conflicts"] += sizes.pop("conflicts")
        board.measured({**self.seconds, **self.counts, **sizes})
        if not board.done:
            self._conclude(board, last, valid, listing)

    def _conclude(self, board: Board, last: Proposal | None, valid: bool, listing: bool) -> None:
        if last is not None and not listing:
            board.bound(self.question.distance(self.question.changed(last.change)))
        if board.done:
            return
        with self._timed("refine"):
            if last is not None and not valid:
                self.refuted = self.relaxation.refine(last)
                if not listing and self.counts["rounds"] % _REPAIR_EVERY == 0:
                    self._guess(last.change, board)
            elif board.aim.widest:
                if last is None or not self.relaxation.refine(last, refuted=False):
                    board.finish()
            elif listing or board.best is None:
                board.finish()
            else:
                board.bound(board.best.distance)

    def _guess(self, change: list[int], board: Board) -> None:
        """Tries to make a CX of this change, greedily."""
        question, limit = self.question, self._limit(board, listing=False)
        if self.method.tuned:
            y = self.relaxation.guess(question.changed(change))
            if (limit is None or question.distance(y) <= limit) and (y != question.x).any():
                self._confirm(np.flatnonzero(y != question.x).tolist(), board)

    def _limit(self, board: Board, listing: bool) -> int | None:
        if board.best is None:
            delta = self.question.delta
            return None if delta is None else min(delta, 2**31 - 1)
        return board.best.distance - (not listing and not board.aim.widest)

    def _ground(self, board: Board, listing: bool, limit: int | None) -> clingo.Control:
        """Adds to the last round's solver where it can, which keeps what that has learnt."""
        control = self.control if listing == self.projecting else None
        self.stage, self.projecting = self.stage + 1, listing
        with self._timed("encode"):
            growth = self.relaxation.growth(self.stage) if control else None
            program = growth or self.relaxation.program(sorted(self.listed), board.aim.widest)
        options = [*self.method.options, *(["--project=project"] if listing else [])]
        with self._timed("ground"):
            if control and growth:
                engine.ground_step(control, growth, "stage", self.stage)
            elif self.method.file:
                control = foreign.ground(self.method.file, program, options)
            else:
                control = engine.ground(program, options)
        self.control = control
        return control

    def _optimise(
        self, control: clingo.Control, board: Board, listing: bool, limit: int | None
    ) -> Generator[Proposal, None, None]:
        """By clingo's own means. Among cliques those can stall, and then `Cores` takes over."""
        objective, settings = self.relaxation.objective, cast(Any, control.configuration.solve)
        settings.opt_mode = ("optN" if listing else "opt") + ("" if limit is None else f",{limit}")
        settings.models = 0
        if not objective.cliques or board.aim.widest or self.patience == math.inf:
            # With several priorities, clingo does not say which one a bound belongs to.
            unclear = board.aim.widest or self.method.file
            return (yield from engine.proposals(control, None if unclear else board.bound))
        self.control = None  # neither the limit nor `Cores` would suit a later stage
        if self.patience:
            settings.solve_limit = int(self.patience * len(self.question.x))
            with suppress(engine.UnfinishedError):
                return (yield from engine.proposals(control, board.bound))
            self.patience = 0
        # The lanes of a race should draw different cores.
        cores = Cores(control, objective, seed=int(self.method.patience))
        yield from cores.proposals(limit, board.bound, every=listing)

    def _confirm(self, change: list[int], board: Board, listing: bool = False) -> bool:
        """Checks a change on the original problem, and posts it if it is a CX."""
        original, key = self.reduction.original, tuple(sorted(change))
        if key in self.listed:  # a solver that has grown proposes it again
            return True
        with self._timed("check"):
            for expanded in self.reduction.expand(change):
                y = original.changed(expanded)
                if not self.mdf.is_cx(original, y):
                    return False
                cx = self.report(y)
                board.found(cx)
                if listing and board.best and cx.distance == board.best.distance:
                    board.optimum(cx)
                if board.done or not listing:
                    break
        if listing:
            self.listed.add(key)
        return True

    @contextmanager
    def _timed(self, phase: str) -> Iterator[None]:
        """Time spent in an inner phase does not count for the outer one."""
        start, before = time.perf_counter(), sum(self.seconds.values())
        yield
        inner = sum(self.seconds.values()) - before
        self.seconds[f"{phase}_seconds"] += time.perf_counter() - start - inner
