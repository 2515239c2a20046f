"""A stakeholder as an entry in a problem, and the MDF that such entries make."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from typing import cast

from mdf_asp.errors import InputError, quoted, unknown
from mdf_asp.models.casebase.cases import Case, CaseBase
from mdf_asp.models.casebase.family import Stakeholders
from mdf_asp.models.casebase.order import Order, Priorities
from mdf_asp.models.family import Mdf, unique_names
from mdf_asp.models.sheet import match_name
from mdf_asp.names import Names
from mdf_asp.problem import Origin, Problem


@dataclass(frozen=True)
class Stakeholder:
    """`priorities` are tiers of features or columns, most important first."""

    casebase: CaseBase
    priorities: Sequence[Collection[str]] = ()
    default: object = None
    name: str | None = None
    origin: Origin = field(default_factory=Origin, repr=False)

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
        return Mdf(elements, names, [family], base.outcomes, takes_all=True, warnings=warnings)


def _new_case(base: CaseBase, warnings: list[str]) -> tuple[list[Case], list[str]]:
    origin, new = base.origin, base.new
    if new is None:
        cause = "there is no new case; set new in [casebase], or give --new or --new-features"
        raise origin.error("new", cause)
    if isinstance(new, str | int):
        held = next((case for case in base.cases if case.id == str(new)), None)
        if held is None:
            raise origin.error("new", unknown("case", new, (case.id for case in base.cases)))
        return [case for case in base.cases if case is not held], list(held.features)
    named = origin.names("new", new)
    features = [f for name in named for f in _features(base, origin, "new", name, warnings)]
    return base.cases, list(dict.fromkeys(features))


def _features(
    base: CaseBase, origin: Origin, key: str, name: str, warnings: list[str]
) -> list[str]:
    """In a tier, a column stands for all its features."""
    known = [feature for features in base.columns.values() for feature in features]
    if feature := match_name(name, known):
        return [feature]
    if key == "priorities" and (column := match_name(name, base.columns)):
        return base.columns[column]
    if column := match_name(name, base.strays):
        raise InputError(base.strays[column])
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
