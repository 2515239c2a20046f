"""The five questions.

A task posts each part of its answer as soon as it knows it, so that whoever stops the task still
holds the best answer so far.
"""

import time
from collections.abc import Callable
from dataclasses import replace
from typing import Any

from mdf_asp.changes.space import Space
from mdf_asp.core.arrays import Mask
from mdf_asp.core.counterfactual import Counterfactual, Status
from mdf_asp.core.errors import BeyondReach
from mdf_asp.core.need import ANY_FLIP, compile_need
from mdf_asp.core.outputs import output_text
from mdf_asp.core.problem import Problem
from mdf_asp.core.strength import read_strength
from mdf_asp.models.describe import THOROUGH, describe, readable_size
from mdf_asp.models.mdf import Mdf, rows_of
from mdf_asp.models.question import Question
from mdf_asp.search.board import Aim, Board, Bound, Chart, Event, Found, Measured, Optimum, Points
from mdf_asp.search.methods import Portfolio
from mdf_asp.search.portfolio import chart_frontier, find
from mdf_asp.tasks.evidence import evidence_of, explained
from mdf_asp.tasks.export import exported
from mdf_asp.tasks.reasons import closer, disagreement, fault, nothing_found, obstacle
from mdf_asp.tasks.requests import (
    ChartFrontier,
    Evaluate,
    Exists,
    ExportProgram,
    Listed,
    Load,
    News,
    Phase,
    Solve,
    Task,
    Update,
    Verify,
)


class Tasks:
    def __init__(
        self, problem: Problem, mdf: Mdf, portfolio: Portfolio, post: Callable[[News], None]
    ) -> None:
        self.problem, self.mdf, self.portfolio, self.post = problem, mdf, portfolio, post
        self.is_foreign = portfolio.methods[0].file is not None
        self.strength = read_strength(problem, mdf.values(), mdf.is_probabilistic)
        self.stats: dict[str, Any] = {}

    def run(self, task: Task) -> None:
        try:
            self._run(task)
        except BeyondReach as cause:
            self._update(status="stopped", reason=str(cause))

    def _run(self, task: Task) -> None:
        self._update(probabilistic=self.mdf.is_probabilistic)
        self._update(
            target=self.strength.target, warnings=[*self.problem.warnings, *self.mdf.warnings]
        )
        if isinstance(task, Load):
            _, id_column, outcome_column = rows_of(self.mdf)
            return self._update(
                status="answered", id_column=id_column, outcome_column=outcome_column
            )
        if isinstance(task, Verify):
            space, y = self.mdf.domain.locate(self.problem, task.candidate)
            return self._verify(self._pose(space), y, task.optimal, task.why)
        question = self._pose(self.mdf.domain.space(self.problem))
        match task:
            case Solve(optima, why, None):
                self._solve(self._with_strength(question), optima, why)
            case Solve(_, why, int(alternatives)):
                self._alternatives(self._with_strength(question), alternatives, why)
            case Exists():
                self._exists(self._with_strength(question))
            case Evaluate(why):
                self._evaluate(question, why)
            case ChartFrontier():
                self._frontier(question)
            case ExportProgram(only):
                program = exported(self.mdf, self._with_strength(question), self.strength, only)
                self._update(status="answered", program=program)

    def measure(self, **stats: Any) -> None:
        self.stats |= stats
        self._update(stats=self.stats)

    def _pose(self, space: Space) -> Question:
        """Asks each model about x."""
        start, mdf = time.perf_counter(), self.mdf
        self.post(Phase("evaluating"))
        before = mdf.evaluate(x := space.point(space.x))
        notes = [
            note for f in mdf.families for note in (*f.notes(x), *f.caveats(x))
        ] + space.notes()
        self.stats["evaluate_seconds"] = time.perf_counter() - start
        self._update(outputs=before, models=readable_size(*mdf.size()), notes=notes)
        return Question(space, ANY_FLIP, before)

    def _with_strength(self, question: Question) -> Question:
        groups = self.mdf.groups(question.before)
        return replace(question, need=compile_need(self.strength, self.mdf, groups))

    def _evaluate(self, question: Question, why: bool) -> None:
        reason = disagreement(self.mdf, question)
        self._update(agree=reason is None, reason=reason)
        found = self.mdf.families[0].probabilities(question.input)
        spans = {output_text(output): span for output, span in found.items()}
        self._update(
            probabilities={o: float(a) if a == b else None for o, (a, b) in spans.items()},
            bounds={o: (float(a), float(b)) for o, (a, b) in spans.items() if a < b},
        )
        self._update(status="answered", why=evidence_of(self.mdf, question) if why else [])

    def _solve(self, question: Question, optima: int | None, why: bool) -> None:
        if self._optimum(question, optima, why).best:
            self._update(status=self._status("optimal"))

    def _alternatives(self, question: Question, wanted: int, why: bool) -> None:
        """Each is the closest CX that does not make the whole change of an earlier one."""
        from mdf_asp.changes.constraints import Avoiding

        self._update(alternatives=True)
        board = self._optimum(question, 1, why)
        if (found := board.best) is None:
            return
        for _ in range(wanted - 1):
            space = board.current(question).space.pinned(found.change)
            openers, size = space.openers(space.changed(found.change))
            limits = (*space.limits, Avoiding(size - 1, openers, "an earlier alternative"))
            question = replace(question, space=replace(space, limits=limits))
            (board := self._board(Aim())).post(Bound(found.distance))
            if not size or (found := self._search(question, board)) is None:
                break
            self._list(board.current(question), found, why)
        self._update(status=self._status("optimal"))

    def _optimum(self, question: Question, optima: int | None, why: bool) -> Board:
        """Posts up to so many optimal CXs, or else that there is none."""

        def watch(event: Event) -> None:
            if isinstance(event, Optimum):
                self._list(board.current(question), event.found, why)
            elif isinstance(event, Found):
                self._update(distance=event.cx.distance, counterfactuals=[event.cx])
            elif isinstance(event, Bound) and not self.is_foreign:
                closest = board.best.distance if board.best else event.lower
                self._update(lower_bound=question.space.shown(min(event.lower, closest)))

        board = self._board(Aim(optima=optima), watch)
        if self._find(question, board) is None:
            self._update(status=self._status("none"), lower_bound=None)
        return board

    def _exists(self, question: Question) -> None:
        if best := self._find(question, self._board(Aim(optimal=False))):
            self._update(status="answered", exists=True, counterfactuals=[best.cx])
        else:
            self._update(status=self._status("answered"), exists=False)

    def _verify(self, question: Question, y: Mask, optimal: bool, why: bool) -> None:
        question, space = self._with_strength(question), question.space
        # A check can make counting needless. But a probability's bounds are worth having even if
        # the check never ends.
        early = self._counts(question, y) if self.mdf.is_probabilistic else None
        reason = fault(self.mdf, question, self.strength, y)
        cx = early or self._counts(question, y)
        self._update(valid=reason is None, reason=reason)
        if why:
            cx = explained(self.mdf, question, y, cx)
            self._update(why=cx.why, needed_by=cx.needed_by)
        if optimal and reason is None and space.distance(y):
            nearer = replace(question, space=space.nearer_than(y))
            if found := self._search(nearer, self._board(Aim(optimal=False))):
                reason = closer(found.cx)
        is_optimal = reason is None if optimal else None
        status = self._status("answered") if is_optimal else "answered"
        self._update(status=status, optimal=is_optimal, reason=reason)

    def _counts(self, question: Question, y: Mask) -> Counterfactual:
        cx = describe(self.mdf, question, y, THOROUGH)
        counts = {
            key: getattr(cx, key)
            for key in ("distance", "flips", "share", "k", "flipped", "reached", "reached_share")
        }
        self._update(caveats=cx.caveats, bounds=cx.bounds, **counts)
        return cx

    def _frontier(self, question: Question) -> None:
        def watch(event: Event) -> None:
            if isinstance(event, Measured):
                self.measure(**event.stats)
            elif isinstance(event, Points) and event.points:
                self._update(frontier=event.points, lower_bound=event.points[-1].distance)

        self.post(Phase("searching"))
        target = self.strength.target
        question = replace(question, need=replace(question.need, target=target))
        wording = (
            "flips a model" if target is None else f"makes a model answer {output_text(target)}"
        )
        chart_frontier(self.mdf, question, self.portfolio, chart := Chart(watch))
        reason = None if chart.length else nothing_found(question.space, wording)
        self._update(status=self._status("answered"), lower_bound=None, reason=reason)

    def _find(self, question: Question, board: Board) -> Found | None:
        """A CX of the problem's own strength, or else the answer gets a reason."""
        blocked = obstacle(self.mdf, question, self.strength)
        best = None if blocked else self._search(question, board)
        if best is None:
            self._update(reason=blocked or nothing_found(question.space, self.strength.wording))
        return best

    def _search(self, question: Question, board: Board) -> Found | None:
        self.post(Phase("searching"))
        find(self.mdf, question, self.portfolio, board)
        return board.best

    def _board(self, aim: Aim, watch: Callable[[Event], None] = lambda event: None) -> Board:
        return Board(
            aim, lambda e: self.measure(**e.stats) if isinstance(e, Measured) else watch(e)
        )

    def _update(self, **fields: Any) -> None:
        self.post(Update(fields))

    def _status(self, proved: Status) -> Status:
        """A user's encoding might have missed a CX, and nothing checks that."""
        return "claimed" if self.is_foreign else proved

    def _list(self, question: Question, found: Found, why: bool) -> None:
        cx, y = found.cx, question.space.changed(found.change)
        self.post(Listed(explained(self.mdf, question, y, cx) if why else cx))
