"""A stakeholder as an entry in a problem, and the MDF that such entries make."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from typing import Any, cast

from mdf_asp.changes.elements import Elements
from mdf_asp.core.errors import InputError, quoted, unknown
from mdf_asp.core.names import Names, unique_names
from mdf_asp.core.origin import Origin
from mdf_asp.core.plain import Labelled, make_plain
from mdf_asp.core.problem import Model, Problem
from mdf_asp.core.sheet import cell_text
from mdf_asp.core.spelling import BLANK, is_missing, match_name, truth
from mdf_asp.models.casebase.cases import Case, CaseBase
from mdf_asp.models.casebase.family import Stakeholders
from mdf_asp.models.casebase.order import Order, Priorities
from mdf_asp.models.mdf import Mdf


@dataclass(frozen=True)
class Stakeholder(Model):
    """`priorities` are tiers of features or columns, most important first."""

    casebase: CaseBase
    priorities: Sequence[Collection[str]] = ()
    default: object = None
    name: str | None = None
    origin: Origin = field(default_factory=Origin, repr=False)

    def __post_init__(self) -> None:
        if not isinstance(self.casebase, CaseBase):
            kind = type(self.casebase).__name__
            raise InputError(f"expected a CaseBase, not {kind}; see CaseBase.from_frame")
        make_plain(self, "priorities", "default", "name")

    @staticmethod
    def assemble(problem: Problem) -> Mdf:
        models = cast(list[Stakeholder], problem.models)
        base = models[0].casebase
        if any(model.casebase is not base for model in models):
            raise problem.origin.error("model", "all stakeholders must share one case base")
        warnings = list(base.warnings)
        cases, new = _new_case(base, warnings)
        order = Order(cases, base.outcomes, new)
        names = unique_names([model.name for model in models])
        priorities = [Priorities(order, _tiers(m, warnings), _default(m)) for m in models]
        family = Stakeholders(order, dict(zip(names, priorities)))
        elements = Names([case.id for case in cases])
        return Mdf(Elements(elements, takes_all=True), names, [family], warnings)


def _new_case(base: CaseBase, warnings: list[str]) -> tuple[list[Case], list[str]]:
    origin, new = base.origin, base.new
    if new is None:
        cause = "there is no new case; set new in [casebase], or give --new or --new-features"
        raise origin.error("new", cause)
    if isinstance(new, str | int | float):
        by_id = {case.id: case for case in base.cases}
        held = by_id.get(match_name(str(new), by_id) or "")
        if held is None:
            raise origin.error("new", unknown("case", new, by_id))
        return [case for case in base.cases if case is not held], list(held.features)
    # A Series of feature names has no column among its labels.
    is_row = isinstance(new, dict) and (
        not isinstance(new, Labelled) or any(match_name(str(key), base.columns) for key in new)
    )
    named = _row_features(base, new) if is_row else origin.names("new", new)
    features = [f for name in named for f in _features(base, origin, "new", name, warnings)]
    return base.cases, list(dict.fromkeys(features))


def _row_features(base: CaseBase, row: dict[Any, Any]) -> list[str]:
    """A row is read as the table's rows were. A column that it leaves out is an empty cell."""
    features = []
    for key, value in row.items():
        column, cell = match_name(str(key), [*base.columns, *base.unused]), cell_text(value)
        if column is None and key != "Unnamed: 0":
            raise base.origin.error("new", unknown("column", key, base.columns))
        if column is None or column in base.unused or cell in BLANK:
            continue
        if base.columns[column] != [column]:
            features.append(f"{column}={cell}")
        elif truth(cell) is None and not is_missing(cell):
            raise base.origin.error("new", f"{quoted(column)} is yes or no, not {quoted(cell)}")
        elif truth(cell):
            features.append(column)
    return features


def _features(
    base: CaseBase, origin: Origin, key: str, name: str, warnings: list[str]
) -> list[str]:
    """In a tier, a column stands for all its features."""
    known = [feature for features in base.columns.values() for feature in features]
    if feature := match_name(name, known) or match_name(name.replace(",", "."), known):
        return [feature]
    if key == "priorities" and (column := match_name(name, base.columns)):
        return base.columns[column]
    column = match_name(name.partition("=")[0], base.columns) if "=" in name else None
    if column is None or base.columns[column] == [column]:
        raise origin.error(key, unknown("feature", name, known))
    warnings.append(f"no case has {quoted(name)}, so it changes nothing")
    return []


def _tiers(model: Stakeholder, warnings: list[str]) -> list[list[str]]:
    origin, rank_of = model.origin, dict[str, int]()
    if not isinstance(model.priorities, list | tuple) or any(
        isinstance(tier, str) for tier in model.priorities
    ):
        raise origin.error("priorities", 'priorities is a list of tiers: [["a", "b"], ["c"]]')
    for rank, tier in enumerate(model.priorities):
        for name in origin.names("priorities", tier):
            for feature in _features(model.casebase, origin, "priorities", name, warnings):
                if rank_of.setdefault(feature, rank) != rank:
                    cause = f"{quoted(feature)} is in tiers {rank_of[feature] + 1} and {rank + 1}"
                    raise origin.error("priorities", f"{cause}; tiers must not overlap")
    return [[f for f in rank_of if rank_of[f] == rank] for rank in range(len(model.priorities))]


def _default(model: Stakeholder) -> int:
    base = model.casebase
    source = base if model.default is None else model
    if source.default is None:
        first, second = map(quoted, base.outcomes)
        raise base.origin.error("default", f"set the default outcome: {first} or {second}")
    side = base.side(source.default)
    if side is None:
        raise source.origin.error("default", unknown("outcome", source.default, base.outcomes))
    return side
