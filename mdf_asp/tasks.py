"""solve, exists, verify, evaluate and frontier, written once for every kind of model.

A task fills in an answer and posts it whenever it learns something, so that whoever stops the
task still holds the best answer so far.
"""

from collections.abc import Callable, Collection
from dataclasses import replace
from fractions import Fraction
from functools import partial
from typing import Any, cast

import numpy as np

from mdf_asp.answer import (
    Answer,
    Counterfactual,
    Evaluation,
    Existence,
    Export,
    Frontier,
    Solution,
    Verification,
    output_text,
)
from mdf_asp.arrays import Mask
from mdf_asp.errors import InputError, listing, quoted
from mdf_asp.models.family import Mdf, Question
from mdf_asp.need import ANY_FLIP, Need, at_least, compile_need
from mdf_asp.problem import Name, Origin, Problem
from mdf_asp.question import element_set, setting
from mdf_asp.report import THOROUGH, UNLIMITED, describe, flip_tallies, readable_size
from mdf_asp.solver.board import Aim, Board
from mdf_asp.solver.methods import ENCODINGS, Method
from mdf_asp.solver.race import race
from mdf_asp.solver.reduction import Reduction
from mdf_asp.solver.relaxation import Relaxation
from mdf_asp.solver.search import Search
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
        answer = cast(Evaluation, self.answer)
        answer.status, answer.agree = "answered", len(self.groups) == 1
        answer.reason = None if answer.agree else self._disagreement()

    def solve(self, optima: int | None = 1, why: bool = False) -> None:
        answer, question = cast(Solution, self.answer), self._posed()

        def watch(post: str, *arguments: Any) -> None:
            if post == "optimum":
                cx = arguments[0]
                self.post("optimum", self._explained(cx) if why else cx)
            elif post == "found":
                self._update(distance=arguments[0].distance, counterfactuals=list(arguments))
            elif post == "bound" and not self.methods[0].file:
                self._update(lower_bound=min(arguments[0], answer.distance or arguments[0]))

        answer.reason = self._obstacle(question)
        best = None if answer.reason else self._search(question, Aim(optima=optima), watch)
        answer.status = self._status("optimal" if best else "none")
        if not best:
            answer.lower_bound = None
            answer.reason = answer.reason or self._nothing_found(question)

    def exists(self) -> None:
        answer, question = cast(Existence, self.answer), self._posed()
        answer.reason = self._obstacle(question)
        best = None if answer.reason else self._search(question, Aim(optimal=False))
        answer.exists, answer.counterfactuals = best is not None, [best] if best else []
        answer.status = "answered" if best else self._status("answered")
        if not best:
            answer.reason = answer.reason or self._nothing_found(question)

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
        answer.reason = self._fault(question, y)
        cx = describe(self.mdf, question, y, THOROUGH)
        answer.valid, answer.flipped = answer.reason is None, cx.flipped
        answer.flips, answer.share, answer.k = cx.flips, cx.share, cx.k
        self._update(**vars(answer))
        closer = None
        if optimal and answer.valid and cx.distance:
            closer = self._search(replace(question, delta=cx.distance - 1), Aim(optimal=False))
        if closer:
            change = listing([*(f"+{a}" for a in closer.add), *(f"-{a}" for a in closer.remove)])
            answer.reason = f"a closer CX exists, at distance {closer.distance} (change: {change})"
        answer.optimal = (answer.valid and not closer) if optimal else None
        answer.status = self._status("answered") if answer.optimal else "answered"

    def frontier(self) -> None:
        """Each point is the closest way to flip more than the last, and the widest of those."""
        answer = cast(Frontier, self.answer)
        points, need, lower = answer.frontier, ANY_FLIP, 0
        while need.reachable:
            question = replace(self.question, need=need)
            best = self._search(question, Aim(widest=True, lower=lower))
            if best is None:
                break
            y = self._candidate(None, best.add, best.remove)
            if points and points[-1].distance == best.distance:
                points.pop()
            points.append(describe(self.mdf, question, y, UNLIMITED))
            answer.lower_bound = lower = best.distance
            self._update(**vars(answer))
            need = self._more_than(question, y)
        answer.status, answer.lower_bound = self._status("answered"), None
        if not points:
            answer.reason = self._nothing_found(self.question, "flips a model")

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

    def _search(
        self, question: Question, aim: Aim, watch: Callable[..., None] | None = None
    ) -> Counterfactual | None:
        self.post("phase", "searching")
        board = Board(aim, watch or (lambda *_: None), aim.lower)
        reduction = Reduction(self.mdf, question, self.methods[0].tuned)
        report = partial(describe, self.mdf, question)
        first = Search(self.mdf, reduction, self.methods[0], report)

        def other(method: Method, board: Board) -> None:
            Search(self.mdf, reduction, method, report).run(board)

        first.try_easy_answers(board)
        race([first.run, *(partial(other, method) for method in self.methods[1:])], board)
        self.answer.stats.update(board.stats)
        return board.best

    def _status(self, proved: Any) -> Any:
        """A user's encoding might have missed a CX, and nothing checks that."""
        return "claimed" if self.methods[0].file else proved

    def _more_than(self, question: Question, y: Mask) -> Need:
        tallies = flip_tallies(self.mdf, question, y, UNLIMITED)
        if all(tally.everyone for tally in tallies):
            return Need()
        if self.mdf.has_shares():
            share = Fraction(tallies[0].share or 0)
            return at_least(share + Fraction(1, self.mdf.size()[1]), self.mdf)
        return at_least(sum(tally.counts.total() for tally in tallies) + 1, self.mdf)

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

    def _disagreement(self) -> str:
        sides: dict[str, list[str]] = {}
        for name, output in self.question.before.items():
            sides.setdefault(output_text(output), []).append(name)
        inner = (family.disagreement(self.question.x) for family in self.mdf.families)
        evidence = next(filter(None, inner), None) or "; ".join(
            f"{output}: {listing(names, 4)}" for output, names in sides.items()
        )
        return f"the models disagree on the input ({evidence})"

    def _obstacle(self, question: Question) -> str | None:
        """Why no change at all can have the strength."""
        if self.strength.agree and len(self.groups) > 1:
            return f"{self._disagreement()}; to bring them to one output, set a target"
        if not question.need.reachable:
            return (
                f"no change {self.strength.wording}: the models are too few ({self.answer.models})"
            )
        return None

    def _nothing_found(self, question: Question, wording: str | None = None) -> str:
        held = int((~question.free).sum()) > len(set(self.mdf.goals))
        within = "" if question.delta is None else f" within delta = {question.delta}"
        sparing = " that spares the fixed elements" if held else ""
        return f"no change{within}{sparing} {wording or self.strength.wording}"

    def _fault(self, question: Question, y: Mask) -> str | None:
        """Why y is not a CX."""
        fixed = self.mdf.elements.of(np.flatnonzero((y != question.x) & ~question.free))
        if fixed:
            return f"the candidate changes what is fixed: {listing(fixed)}"
        if question.delta is not None and question.distance(y) > question.delta:
            return f"its distance, {question.distance(y)}, is beyond delta = {question.delta}"
        if (obstacle := self._obstacle(question)) or self.mdf.is_cx(question, y):
            return obstacle
        failing = [line for family in self.mdf.families for line in family.failure(question, y)]
        return f"a CX {self.strength.wording}, but the candidate fails on {listing(failing, 4)}"
