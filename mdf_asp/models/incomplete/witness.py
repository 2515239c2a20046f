"""Finds completions that pass some tests, without listing the others."""

import random
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

import numpy as np

from mdf_asp.asp import engine
from mdf_asp.asp.program import Program
from mdf_asp.core.arrays import Ints
from mdf_asp.graphs import dispute
from mdf_asp.graphs.graph import CERTAIN
from mdf_asp.graphs.labelling import grounded, optimistic
from mdf_asp.models.frameworks.facts import PART, PART_NEEDS
from mdf_asp.models.frameworks.plain import write_frozen
from mdf_asp.models.frameworks.query import Trial
from mdf_asp.models.frameworks.residual import residual
from mdf_asp.models.frameworks.verdict import holds
from mdf_asp.models.incomplete.completions import Completions
from mdf_asp.models.incomplete.measure import Cube

_RANDOM_TRIES = 6


class Test(NamedTuple):
    """A completion passes if it gives this output."""

    trial: Trial
    output: bool
    kept: Ints | None = None  # each argument's number in the whole framework, if that differs

    def numbers(self) -> Ints:
        return np.arange(self.trial.graph.size) if self.kept is None else self.kept

    def arguments(self) -> dict[int, int]:
        """Each one's part, by its number in the whole framework. The goal comes first."""
        graph, goal = self.trial.graph, self.trial.query.goal
        there = np.flatnonzero(graph.present)
        there = there[np.argsort(there != goal, kind="stable")]
        return dict(zip(self.numbers()[there].tolist(), graph.argument_part[there].tolist()))

    def attacks(self) -> Iterator[tuple[int, int, int]]:
        """Each one's ends, by their numbers in the whole framework, and its part."""
        graph, numbers = self.trial.graph, self.numbers()
        columns = numbers[graph.source], numbers[graph.target], graph.attack_part
        return zip(*(column.tolist() for column in columns))

    def passes(self, included: set[int]) -> bool:
        trial = self.trial
        return holds(trial.on(trial.graph.completion(included))) == self.output


def settle(tests: list[Test], cube: Cube | None = None) -> list[Test] | None:
    """The residuals of the tests that some of the cube may fail. None if all of it fails."""
    left = []
    for test in tests:
        trial, output, _ = test
        rest = residual(trial.on(trial.graph.fix(cube)) if cube else trial)
        if not isinstance(rest, bool) and len(rest.trial.graph.parts):
            left.append(Test(rest.trial, output, test.numbers()[rest.kept]))
        elif (rest if isinstance(rest, bool) else holds(rest.trial)) != output:
            return None
    return left


def both(some: list[Test] | None, others: list[Test] | None) -> list[Test] | None:
    """The settled tests of the completions that pass both."""
    return None if some is None or others is None else some + others


def parts_of(tests: list[Test]) -> list[int]:
    return sorted({part for test in tests for part in test.trial.graph.parts.tolist()})


def witnesses(tests: list[Test] | None) -> Iterator[set[int]]:
    """The parts included by some completions that pass settled tests: at least one, if any does."""
    if not tests:
        yield from [] if tests is None else [set()]
        return
    found = False
    for included in _likely(tests):
        if all(test.passes(included) for test in tests):
            found = True
            yield included
    if not found:
        yield from islice(_solved(tests, Program()), 1)


def witness(tests: list[Test] | None) -> set[int] | None:
    return next(witnesses(tests), None)


def every_witness(tests: list[Test], completions: Completions, cube: Cube) -> Iterator[Cube]:
    """Disjoint cubes that make up all of `cube` that passes."""
    program, parts = Program(), parts_of(tests)
    needs = [(p, end) for p in parts for end in completions.ends.get(p, ()) if end not in cube]
    parts += {end for _, end in needs} - set(parts)
    program.add(PART, 0, parts)
    program.add_rows(PART_NEEDS, 0, rows=needs)
    for included in _solved(tests, program):
        attacks = (t for p in parts if p not in included for t in completions.attacks.get(p, ()))
        yield {**cube, **dict.fromkeys(attacks, False), **{p: p in included for p in parts}}


def _solved(tests: list[Test], program: Program) -> Iterator[set[int]]:
    program.use("models/incomplete/witness")
    for model, test in enumerate(tests, 1):
        write_frozen(program, model, 0, test.trial, test.output)
    control = engine.ground(program, ["--models=0", "--project=project"])
    for proposal in engine.proposals(control):
        included = proposal.included.get(0, set())
        # The rules may be a relaxation, as they are for a skeptical yes under pr.
        if all(test.passes(included) for test in tests):
            yield included


def _likely(tests: list[Test]) -> Iterator[set[int]]:
    """Completions that are cheap to try."""
    if all(test.trial.query.is_grounded_reasoning for test in tests):
        yield {part for test in tests for part in _tailored(test)}
    parts = parts_of(tests)
    yield set()
    yield set(parts)
    if all(test.trial.query.semantics.grounded for test in tests):
        rng = random.Random(len(parts))
        for _ in range(_RANDOM_TRIES):
            yield {part for part in parts if rng.random() < 0.5}


def _tailored(test: Test) -> set[int]:
    """Just the parts used by a proof of the output, where every doubt goes its way. This passes
    unless the proof needs some part both present and absent."""
    trial, output, _ = test
    graph, goals = trial.graph, np.flatnonzero(trial.asked)
    labels = (optimistic if output else grounded)(graph, trial.among)
    goals = goals if output else goals[labels.rank[goals] == 0]
    region = dispute.refutation(graph, labels, goals.tolist(), not output)
    foe, ally = np.array(list(region), np.int64).reshape(-1, 2).T
    parts = [graph.attack_part[graph.find(foe, ally)], graph.argument_part[foe]]
    parts += [graph.argument_part[goals]] * output
    return set(np.concatenate(parts).tolist()) - {CERTAIN}
