"""Covers the completions that have some extension, where the parts are few and the graph is not.

One extension serves many completions, so there are far fewer rounds than completions.
"""

from collections.abc import Callable

from mdf_asp.asp import engine
from mdf_asp.asp.program import Fact, Program
from mdf_asp.models.frameworks.plain import write_frozen
from mdf_asp.models.frameworks.query import Trial
from mdf_asp.models.incomplete.measure import TooSlow

BRANCH = Fact("branch", "node part yes no step")
COVER = Fact("cover", "root step")

_MOST_ROUNDS = 20_000

Branches = list[tuple[int, int, int, int]]  # each node, its part, and where yes and no lead


def cover(trial: Trial, covered_by: Callable[[list[int]], tuple[int, Branches]]) -> None:
    """Finds extensions that show a credulous yes, or a skeptical no, until every completion that
    has one is covered. `covered_by` is told each, and returns the root and nodes of its cover."""
    program = Program("models/incomplete/witness", "models/incomplete/covering")
    write_frozen(program, 1, 0, trial, not trial.query.skeptical)
    control = engine.ground(program)
    for step in range(_MOST_ROUNDS):
        with control.solve(yield_=True) as models:
            if (model := next(iter(models), None)) is None:
                return
            shown = model.symbols(shown=True)
        root, branches = covered_by([s.arguments[1].number for s in shown if s.name == "in"])
        program = Program()
        program.add(COVER, root, step)
        program.add_rows(BRANCH, rows=branches, last=step)
        engine.ground_step(control, program, "cover", step)
    raise TooSlow
