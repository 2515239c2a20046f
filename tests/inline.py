"""Runs the product in the test's own process, where a test can lower its size thresholds."""

from importlib import import_module

from mdf_asp import Session
from mdf_asp.core.need import compile_need
from mdf_asp.core.strength import read_strength
from mdf_asp.models.assembly import assemble
from mdf_asp.models.question import Question
from mdf_asp.search.methods import Portfolio, portfolio_of
from mdf_asp.tasks.requests import Listed, Update
from mdf_asp.tasks.tasks import Tasks

# The paths that large problems take, forced on small ones. Patching a name that has moved fails.
LOWERED = {
    "graphs.labelling._WIDE": 2,
    "graphs.dispute._STALLED": 10,
    "graphs.semantics.preferred._SIEVES": 0,
    "models.frameworks.becoming._DENSE": 0,
    "models.frameworks.becoming._MOST_RIVALS": 1,
    "models.frameworks.breaking._PATIENCE": 1,
    "models.frameworks.encoder._ONE_AT_A_TIME": 0,
    "models.frameworks.enumeration._BATCH": 2,
    "models.frameworks.enumeration._LEAST_DENSITY": 0,
    "models.frameworks.forward._BATCH_CELLS": 1,
    "models.frameworks.forward._BEAMS": (),
    "models.frameworks.forward._GROWTH": 0,
    "models.frameworks.forward._LEADING_DEGREE": 0,
    "models.frameworks.encoder._SPARSE": 0,
    "models.frameworks.learning._MOST_REASONS": 1,
    "models.frameworks.patches.standing._MOST_FOR_ROOTS": 0,
    "changes.attacks.space._LEAST_GROWTH": 0,
    "models.frameworks.prepaid._LARGEST": 3,
    "models.incomplete.completions._FIRST_TRY": 0,
    "models.incomplete.counting._FEW_PARTS": 1,
    "models.incomplete.cubes._MOST_DECIDED": 0,
    "models.incomplete.cubes._SPLITS": 1,
    "models.incomplete.cubes._LONGEST_CLAUSE": 1,
    "models.incomplete.diagram._FEW_ARGUMENTS": 0,
    "models.incomplete.family._FEW_PARTS": 0,
    "models.incomplete.shares._SPLITS_FIRST": 0,
    "models.incomplete.tradeoff._FEW_PARTS": 0,
    "models.incomplete.tradeoff._BLOCK": 2,
    "models.incomplete.worlds._FEW_PARTS": 0,
    "models.incomplete.witness._RANDOM_TRIES": 0,
    "models.incomplete.worlds._FEW_COMPLETIONS": 0,
    "search.frontier._FEW_MODELS": 0,
    "search.loop._GUESS_EVERY": 1,
    "search.relaxation._WEIGHT_ROOM": 1,
    "search.relaxation._FEW_SEATS": 0,
}
# These do not change which path is taken unless they are lowered alone.
LOWERED_ALONE = {
    "models.incomplete.counting._FEW_PARTS": 0,
    "models.incomplete.cubes._CUBES_PER_ROUND": 10**6,
    "search.relaxation._WEIGHT_ROOM": 8,
}


def lower(monkeypatch, thresholds):
    for path, value in thresholds.items():
        module, _, name = path.rpartition(".")
        monkeypatch.setattr(import_module(f"mdf_asp.{module}"), name, value)


class Inline(Session):
    """A session without a worker. `methods` take the place of the encoding's."""

    def __init__(self, problem, encoding="lazy", methods=None):
        super().__init__(problem)
        self.mdf = assemble(problem)
        self.portfolio = Portfolio(methods) if methods else portfolio_of(encoding, 1, ())

    def ask(self, task, answer, changes, row=None):
        news = []
        Tasks(self.problem.asking(**changes), self.mdf, self.portfolio, news.append).run(task)
        for item in news:
            if isinstance(item, Update):
                vars(answer).update(item.fields)
        yield from (item.cx for item in news if isinstance(item, Listed))


def posed(problem):
    """The problem's MDF, and its question in numbers."""
    mdf = assemble(problem)
    space = mdf.domain.space(problem)
    before = mdf.evaluate(space.point(space.x))
    need = compile_need(read_strength(problem, mdf.values()), mdf, mdf.groups(before))
    return mdf, Question(space, need, before)
