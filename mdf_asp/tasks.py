"""solve, exists, verify, evaluate and frontier, written once for every kind of model.

A task fills in an answer and posts it whenever it learns something, so that whoever stops the
task still holds the best answer so far.
"""

from collections.abc import Callable, Collection
from dataclasses import replace
from functools import partial
from typing import Any, cast

import numpy as np

from mdf_asp.answer import (
    Answer,
    Counterfactual,
    Export,
    Frontier,
    Solution,
    Verification,
)
from mdf_asp.arrays import Mask
from mdf_asp.errors import InputError, quoted
from mdf_asp.models.family import Mdf, Question
from mdf_asp.need import Need, compile_need
from mdf_asp.problem import Name, Origin, Problem
from mdf_asp.question import element_set, setting
from mdf_asp.reasons import closer, disagreement, fault, nothing_found, obstacle
from mdf_asp.report import THOROUGH, describe, readable_size
from mdf_asp.solver.board import Aim, Board, Chart
from mdf_asp.solver.methods import ENCODINGS, Method
from mdf_asp.solver.race import race
from mdf_asp.solver.reduction import Reduction
from mdf_asp.solver.relaxation import Relaxation
from mdf_asp.solver.search import Search
from mdf_asp.solver.sweep import sweep
from mdf_asp.strength import read_strength


class Tasks:
    """`post("update", fields)` amends the answer; `post("optimum", cx)` adds one to a listing."""

    def __init__(
        self,
        problem: Problem,
        mdf: Mdf,
        methods: list[Method],
        answer: Answer,
        post: Callable[[str, Any], None],
    ) -> None:
        self.mdf, self.methods, self.answer, self.post = mdf, methods, answer, post
        self.strength = read_strength(problem, mdf.outputs)
        question = setting(problem, mdf)
        answer.warnings = [*problem.warnings, *mdf.warnings]
        self._update(**vars(answer))
        post("phase", "evaluating")
        self.question = replace(question, before=mdf.evaluate(question.x))
        self.groups = mdf.groups(self.question.before)
        answer.outputs = self.question.before
        answer.models = readable_size(*mdf.size())
        answer.notes = [note for family in mdf.families for note in family.notes(question.x)]
        self._update(**vars(answer))

    def evaluate(self) -> None:
        reason = disagreement(self.mdf, self.question)
        self._update(status="answered", agree=reason is None, reason=reason)

    def solve(self, optima: int | None = 1, why: bool = False) -> None:
        answer = cast(Solution, self.answer)

        def watch(post: str, *arguments: Any) -> None:
            if post == "optimum":
                cx = arguments[0]
                self.post("optimum", self._explained(cx) if why else cx)
            elif post == "found":
                self._update(distance=arguments[0].distance, counterfactuals=list(arguments))
            elif post == "bound" and not self.methods[0].file:
                self._update(lower_bound=min(arguments[0], answer.distance or arguments[0]))

        if self._find(Aim(optima=optima), watch):
            self._update(status=self._status("optimal"))
        else:
            self._update(status=self._status("none"), lower_bound=None)

    def exists(self) -> None:
        if best := self._find(Aim(optimal=False)):
            self._update(status="answered", exists=True, counterfactuals=[best])
        else:
            self._update(status=self._status("answered"), exists=False)

    def verify(
        self,
        candidate: Collection[Name] | None,
        add: Collection[Name],
        remove: Collection[Name],
        optimal: bool,
    ) -> None:
        answer, question = cast(Verification, self.answer), self._posed()
        y = self._candidate(candidate, add, remove)
        answer.distance = question.distance(y)
        answer.reason = fault(self.mdf, question, self.strength, y)
        cx = describe(self.mdf, question, y, THOROUGH)
        answer.valid, answer.flipped = answer.reason is None, cx.flipped
        answer.flips, answer.share, answer.k = cx.flips, cx.share, cx.k
        self._update(**vars(answer))
        if optimal and answer.valid and cx.distance:
            nearer = self._search(replace(question, delta=cx.distance - 1), Aim(optimal=False))
            answer.reason = closer(nearer) if nearer else None
        answer.optimal = answer.reason is None if optimal else None
        answer.status = self._status("answered") if answer.optimal else "answered"

    def frontier(self) -> None:
        answer = cast(Frontier, self.answer)

        def watch(post: str, *arguments: Any) -> None:
            if post == "measured":
                self._update(stats=answer.stats | arguments[0])
            elif points := arguments[0]:
                self._update(frontier=points, lower_bound=points[-1].distance)

        self.post("phase", "searching")
        race([partial(sweep, self.mdf, self.question, m) for m in self.methods], Chart(watch))
        answer.status, answer.lower_bound = self._status("answered"), None
        if not answer.frontier:
            answer.reason = nothing_found(self.mdf, self.question, "flips a model")

    def export(self, only: str | None) -> None:
        answer, question = cast(Export, self.answer), self._posed()
        if self.strength.agree and len(self.groups) > 1:
            question = replace(question, need=Need())
        relaxation = Relaxation(self.mdf, question, ENCODINGS["direct"].methods[0])
        for encoder in relaxation.encoders:
            if encoder.needs_loop:
                raise InputError(f"no one program answers this: {encoder.needs_loop}")
        program, sections = relaxation.program(), []
        if only != "facts":
            sections.append(program.rule_text())
        if only != "rules":
            names = (f"% {number} is {name!a}\n" for number, name in enumerate(self.mdf.elements))
            sections.append("%%%% elements\n" + "".join(names))
            sections.append("%%%% facts\n" + program.fact_text())
        answer.status, answer.program = "answered", "\n".join(sections)

    def _update(self, **fields: Any) -> None:
        vars(self.answer).update(fields)
        self.post("update", fields)

    def _posed(self) -> Question:
        return replace(self.question, need=compile_need(self.strength, self.mdf, self.groups))

    def _find(self, aim: Aim, watch: Callable[..., None] | None = None) -> Counterfactual | None:
        """A CX of the problem's own strength, or else the answer gets a reason."""
        question = self._posed()
        blocked = obstacle(self.mdf, question, self.strength)
        best = None if blocked else self._search(question, aim, watch)
        if best is None:
            self.answer.reason = blocked or nothing_found(self.mdf, question, self.strength.wording)
        return best

    def _search(
        self, question: Question, aim: Aim, watch: Callable[..., None] | None = None
    ) -> Counterfactual | None:
        self.post("phase", "searching")

        def hear(post: str, *arguments: Any) -> None:
            if post == "measured":
                self._update(stats=self.answer.stats | arguments[0])
            elif watch:
                watch(post, *arguments)

        board = Board(aim, hear)
        reduction = Reduction(self.mdf, question, self.methods[0].tuned)
        report = partial(describe, self.mdf, question)
        first = Search(self.mdf, reduction, self.methods[0], report)

        def other(method: Method, board: Board) -> None:
            Search(self.mdf, reduction, method, report).run(board)

        first.try_easy_answers(board)
        race([first.run, *(partial(other, method) for method in self.methods[1:])], board)
        return board.best

    def _status(self, proved: Any) -> Any:
        """A user's encoding might have missed a CX, and nothing checks that."""
        return "claimed" if self.methods[0].file else proved

    def _candidate(
        self, candidate: Collection[Name] | None, add: Collection[Name], remove: Collection[Name]
    ) -> Mask:
        named = partial(element_set, self.mdf, Origin())
        if candidate is not None:
            return named("candidate", candidate)
        x, added, removed = self.question.x, named("add", add), named("remove", remove)
        for wrong, cause in (added & x, "add {}: it is"), (removed & ~x, "remove {}: it is not"):
            for name in self.mdf.elements.of(np.flatnonzero(wrong)[:1]):
                raise InputError(f"cannot {cause.format(quoted(name))} in the input")
        return x ^ added ^ removed

    def _explained(self, cx: Counterfactual) -> Counterfactual:
        y = self._candidate(None, cx.add, cx.remove)
        order = {name: number for number, name in enumerate(self.mdf.names)}
        why = [e for family in self.mdf.families for e in family.explain(self._posed(), y)]
        return replace(cx, why=sorted(why, key=lambda evidence: order[evidence.model]))
