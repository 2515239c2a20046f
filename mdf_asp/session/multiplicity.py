"""How far the models differ over many rows, and what that costs."""

from collections import Counter
from collections.abc import Iterable
from functools import partial
from statistics import median
from typing import Any, NamedTuple, cast

from mdf_asp.core.answer import Evaluation, Multiplicity
from mdf_asp.core.counterfactual import Distance
from mdf_asp.core.errors import InputError, unknown
from mdf_asp.core.outputs import Output, output_text
from mdf_asp.core.sheet import cell_text
from mdf_asp.core.spelling import BLANK, folded, is_missing, match_name, truth
from mdf_asp.session.rows import Asker, Row, in_parallel, solve_row
from mdf_asp.tasks.requests import Evaluate, Solve


class _Finding(NamedTuple):
    id: str
    outcome: str
    outputs: dict[str, Output]
    distances: tuple[Distance, Distance] | None = None  # to convince one, and all
    is_asked: bool = False
    error: str | None = None


def survey(session: Asker, rows: Iterable[Row], outcome: str | None, jobs: int) -> Multiplicity:
    """The costs are compared on the rows where the models agree, and do not yet give the target."""
    facts = session.load()
    ask = partial(
        _examine,
        outcome=outcome or facts.outcome_column,
        target=facts.target,
        is_named=bool(outcome),
    )
    report, right, known, pairs = Multiplicity(warnings=facts.warnings), Counter[str](), 0, []
    for finding in in_parallel(session, ask, rows, jobs):
        if finding.error:
            report.errors[finding.id] = finding.error
            continue
        report.rows += 1
        report.disagreeing += len(set(finding.outputs.values())) > 1
        report.asked += finding.is_asked
        pairs += [finding.distances] if finding.distances else []
        if finding.outcome not in BLANK and not is_missing(finding.outcome):
            known += 1
            right.update(
                {name: _is_same(out, finding.outcome) for name, out in finding.outputs.items()}
            )
    report.accuracy = {name: count / known for name, count in right.items()}
    report.compared, report.dearer = len(pairs), sum(every > one for one, every in pairs)
    if pairs:
        report.one, report.all = (median(costs) for costs in zip(*pairs))
    report.status = "answered"
    return report


def _examine(
    session: Asker, row: Row, outcome: str | None, target: Output | None, is_named: bool
) -> _Finding:
    id, cells = row
    column = match_name(outcome or "", cells)
    if is_named and column is None:
        raise InputError(unknown("column", outcome, cells))
    cells = dict(cells)
    given = cell_text(cells.pop(column, None) if column else None)
    try:
        list(session.ask(Evaluate(), first := Evaluation(), {}, cells))
    except InputError as error:
        return _Finding(id, given, {}, error=str(error))
    if first.outputs is None:
        return _Finding(id, given, {}, error="the time limit came before the models had answered")
    if not first.agree or target in first.outputs.values():
        return _Finding(id, given, first.outputs)
    strengths = (
        {"flips": n} if target is None else {"target": target, "reach": n} for n in (1, "all")
    )
    one, every = (solve_row(session, (id, cells), Solve(), strength) for strength in strengths)
    are_proved = one.status == every.status == "optimal"
    return _Finding(
        id,
        given,
        first.outputs,
        cast(Any, (one.distance, every.distance) if are_proved else None),
        True,
    )


def _is_same(output: Output, outcome: str) -> bool:
    text = output_text(output)
    return folded(text) == folded(outcome) or (
        truth(text) is not None and truth(text) == truth(outcome)
    )
