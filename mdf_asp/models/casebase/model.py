"""A stakeholder as an entry in a problem, and the MDF that such entries make."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, Any, cast

from mdf_asp.changes.elements import Elements
from mdf_asp.core.errors import InputError, NoRowError, listing, quoted, unknown
from mdf_asp.core.names import Names, unique_names
from mdf_asp.core.origin import Origin
from mdf_asp.core.plain import make_plain
from mdf_asp.core.problem import Model, Problem
from mdf_asp.models.casebase.cases import CaseBase
from mdf_asp.models.casebase.family import Stakeholders
from mdf_asp.models.casebase.new_case import held_out, matching, names_of
from mdf_asp.models.casebase.order import Order, Priorities
from mdf_asp.models.casebase.ties import TIES, settle_ties
from mdf_asp.models.mdf import Mdf, RowAsker

if TYPE_CHECKING:
    from mdf_asp.models.casebase.coding import Coding

_NO_NEW_CASE = "there is no new case; set new in [casebase], or give --new or --new-features"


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
        if any(model.casebase is not models[0].casebase for model in models):
            raise problem.origin.error("model", "all stakeholders must share one case base")
        panel = _Panel(models, str(problem.change).strip().lower() == "features")
        return panel.changing_features() if panel.changes_features else panel.judging(panel.new)


class _Panel:
    """All that does not depend on the new case: the cases with their final features, and each
    stakeholder's tiers and default."""

    def __init__(self, models: list[Stakeholder], changes_features: bool) -> None:
        self.base = base = models[0].casebase
        self.changes_features, self.warnings = changes_features, _warnings(base)
        held = held_out(base)
        self.new = base.new if held is None else list(held.features)
        cases, columns = [case for case in base.cases if case is not held], base.columns
        self.coding: Coding | None = None
        if base.ordered or base.learn or changes_features:
            from mdf_asp.models.casebase import coding

            self.coding = coding.Coding(base, cases, _default(models[0]))
            features, columns = self.coding.features(self.coding.points), self.coding.by_column()
            cases = [case._replace(features=own) for case, own in zip(cases, features)]
        self.cases = settle_ties(cases, base.origin.choice("ties", base.ties, TIES))
        self.ids = Names([case.id for case in cases])
        views = [(_tiers(model, columns, self.warnings), _default(model)) for model in models]
        self.views = dict(zip(unique_names([model.name for model in models]), views))

    def judging(self, new: Any) -> Mdf:
        """Where past cases are set aside."""
        base, warnings = self.base, list(self.warnings)
        names = [] if new is None else names_of(base, new)
        if self.coding:
            (features,) = self.coding.features(
                self.coding.point(self.coding.row(names, warnings))[None]
            )
        else:
            found = (
                f
                for name in names
                for f in matching(base.columns, base.origin, "new", name, warnings)
            )
            features = tuple(dict.fromkeys(found))
        order = Order(self.cases, base.outcomes, list(features))
        family = Stakeholders(
            order, {name: Priorities(order, *view) for name, view in self.views.items()}
        )
        domain = Elements(
            self.ids, takes_all=True, missing=self._no_new_case() if new is None else None
        )
        rows = RowAsker(
            lambda problem, row: (self.judging(row), problem), base.id_column, base.outcome_column
        )
        return Mdf(domain, family.names, [family], warnings, rows)

    def changing_features(self) -> Mdf:
        """Where the new case changes. A question's `input` may give another."""
        from mdf_asp.changes.features.domain import Features
        from mdf_asp.models.casebase.recourse import Recourse

        base, coding = self.base, cast("Coding", self.coding)

        def row_of(problem: Problem) -> dict[str, Any]:
            if (new := self.new if problem.input is None else problem.input) is None:
                raise self._no_new_case()
            return coding.row(names_of(base, new), [])

        if self.new is not None:
            coding.row(names_of(base, self.new), self.warnings)
        domain = Features(coding.movable(), list(base.columns), row_of, base.unused)
        family = Recourse(self.cases, base.outcomes, self.views, coding)
        mdf = Mdf(domain, family.names, [family], self.warnings)

        def about(problem: Problem, row: dict[str, Any]) -> tuple[Mdf, Problem]:
            warnings = list(problem.warnings)
            coding.row(names_of(base, row), warnings)
            return mdf, replace(problem.asking(input=row), warnings=tuple(warnings))

        mdf.rows = RowAsker(about, base.id_column, base.outcome_column)
        return mdf

    def _no_new_case(self) -> NoRowError:
        return NoRowError(str(self.base.origin.error("new", _NO_NEW_CASE)))


def _warnings(base: CaseBase) -> list[str]:
    """Learning makes sense of any column of numbers, and so does an order."""
    ordered = (
        {str(name).casefold() for name in base.ordered}
        if isinstance(base.ordered, Iterable)
        else ()
    )
    columns: dict[str, list[str]] = defaultdict(list)
    for column, remark in base.remarks.items():
        if not (base.learn or column.casefold() in ordered):
            columns[remark].append(quoted(column))
    return [f"{base.file}: column {listing(names)} {remark}" for remark, names in columns.items()]


def _tiers(
    model: Stakeholder, columns: Mapping[str, list[str]], warnings: list[str]
) -> list[list[str]]:
    origin, rank_of = model.origin, dict[str, int]()
    if not isinstance(model.priorities, list) or any(
        isinstance(tier, str) for tier in model.priorities
    ):
        raise origin.error("priorities", 'priorities is a list of tiers: [["a", "b"], ["c"]]')
    for rank, tier in enumerate(model.priorities):
        for name in origin.names("priorities", tier):
            for feature in matching(columns, origin, "priorities", name, warnings):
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
