"""Past cases, and the new case to be judged."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

from mdf_asp.core.errors import InputError, listing, quoted
from mdf_asp.core.origin import Origin
from mdf_asp.core.plain import make_plain, name_of, plain
from mdf_asp.core.problem import Name
from mdf_asp.core.sheet import Sheet, cell_text
from mdf_asp.core.spelling import BLANK, by_value, folded, match_name, truth, yes_no
from mdf_asp.models.casebase.columns import Fault, one_spelling, read_column

READING_KEYS = ("ordered", "learn", "ties")  # how columns become features, and what ties do


class Case(NamedTuple):
    id: str
    features: tuple[str, ...]
    outcome: str


@dataclass(frozen=True, eq=False)
class CaseBase:
    """`new` is a list of features, a row, or the id of a case, which then leaves the case base."""

    cases: list[Case]
    outcomes: tuple[str, str]
    columns: Mapping[str, list[str]]  # each column's features
    default: object = None
    new: Any = None
    remarks: Mapping[str, str] = field(default_factory=dict)  # on columns that may mislead
    file: str = ""
    unused: tuple[str, ...] = ()  # the id, outcome and ignored columns, which a row may hold
    origin: Origin = field(default_factory=Origin, repr=False)
    ordered: Any = ()
    learn: int | None = None
    ties: str = "attack"
    id_column: str | None = None
    outcome_column: str | None = None

    def __post_init__(self) -> None:
        make_plain(self, "default", "new", *READING_KEYS)

    @classmethod
    def from_cases(
        cls,
        cases: Iterable[tuple[Name, Collection[str], object]],
        *,
        default: object = None,
        new: Any = None,
        ties: str = "attack",
    ) -> "CaseBase":
        """Each case is (id, features, outcome)."""
        try:
            listed = [
                Case(name_of(id), (*Origin().names("features", plain(held)),), cell_text(outcome))
                for id, held, outcome in cases
            ]
        except (TypeError, ValueError):
            raise InputError("each case must be an id, a list of features and an outcome") from None
        base = checked(listed, None, lambda row, cause: InputError(cause))
        return replace(base, default=default, new=new, ties=ties)

    @classmethod
    def from_frame(
        cls,
        frame: Any,
        *,
        outcome: str,
        default: object = None,
        new: Any = None,
        id: str | None = None,
        ignore: Collection[str] = (),
        ordered: Any = (),
        learn: int | None = None,
        ties: str = "attack",
    ) -> "CaseBase":
        """Reads a pandas data frame as a CSV file would be. Without `id`, its index names cases."""
        sheet, ignored = Sheet.from_frame(frame), Origin().names("ignore", plain(ignore))
        labels = list(map(name_of, frame.index))
        if id is None and len(set(labels)) < len(labels):
            raise InputError("the frame's index repeats a label; name an id, or call reset_index")
        base = from_sheet(sheet, name_of(outcome), id, ignored, labels)
        return replace(base, default=default, new=new, ordered=ordered, learn=learn, ties=ties)

    def side(self, outcome: object) -> int | None:
        """Which of the two outcomes this is. 1, "1.0" and "yes" are the same."""
        text = str(outcome).strip()
        if known := match_name(text, self.outcomes):
            return self.outcomes.index(known)
        if not yes_no(self.outcomes) or truth(text) is None:
            return None
        return int(truth(self.outcomes[1]) == truth(text))


def checked(
    cases: list[Case],
    columns: Mapping[str, list[str]] | None,
    fault: Fault,
    more_outcomes: Sequence[str] = (),
) -> CaseBase:
    """Without `columns`, each feature is a column of its own."""
    ids, outcomes, spelt = set(), dict[str, str](), dict[str, str]()
    for text in dict.fromkeys([*more_outcomes, *(case.outcome for case in cases)]):
        spelt[text] = outcomes.setdefault(folded(text), by_value(text))
    for row, case in enumerate(cases):
        if case.id in ids or not case.id:
            cause = f"the id {quoted(case.id)} is repeated" if case.id else "the id is empty"
            raise fault(row, f"{cause}; each case needs its own")
        if case.outcome in BLANK:
            raise fault(row, f"case {quoted(case.id)} has no outcome; fill it in or drop the case")
        ids.add(case.id)
    if len(outcomes) > 2:
        first, second, third, *_ = outcomes.values()
        row = next(row for row, case in enumerate(cases) if spelt[case.outcome] == third)
        cause = f"{quoted(third)} is a third outcome, after {quoted(first)} and {quoted(second)}"
        raise fault(row, f"{cause}; keep two")
    if len(outcomes) < 2:
        raise fault(
            -1, f"a case base needs two outcomes, and this has {listing(outcomes.values())}"
        )
    if columns is None:
        cases = _with_one_spelling(cases, fault)
        columns = {feature: [feature] for case in cases for feature in case.features}
    first, second = outcomes.values()
    cases = [Case(id, features, spelt[outcome]) for id, features, outcome in cases]
    return CaseBase(cases, (first, second), columns)


def _with_one_spelling(cases: list[Case], fault: Fault) -> list[Case]:
    rows: dict[str, int] = {}
    for row, case in enumerate(cases):
        for feature in case.features:
            rows.setdefault(feature, row)
    spelling = one_spelling(rows, lambda feature, cause: fault(rows[feature], cause))
    return [
        case._replace(features=(*dict.fromkeys(map(spelling.__getitem__, case.features)),))
        for case in cases
    ]


def from_sheet(
    sheet: Sheet, outcome: str, id: str | None, ignore: Collection[str], labels: Sequence[str] = ()
) -> CaseBase:
    """Without `id`, the cases are named by the `labels`, or else numbered from 1."""
    outcomes = sheet.values(sheet.column(outcome))
    ids = labels or [str(n + 1) for n in range(len(outcomes))]
    ids = ids if id is None else sheet.cells(sheet.column(id))
    unused = {sheet.column(name) for name in (outcome, *ignore, *([] if id is None else [id]))}
    features: list[list[str]] = [[] for _ in outcomes]
    columns, remarks = {}, {}
    for number, name in enumerate(sheet.header):
        if number in unused:
            continue
        cells = sheet.values(number)
        given, is_yes_no, remark = read_column(name, cells, sheet.error)
        columns[name] = [name] if is_yes_no else list(dict.fromkeys(given.values()))
        for held, cell in zip(features, cells):
            if cell in given:
                held.append(given[cell])
        if remark:
            remarks[name] = remark
    cases = [Case(*case) for case in zip(ids, map(tuple, features), outcomes)]
    names = tuple(sheet.header[number] for number in sorted(unused))
    return replace(
        checked(cases, columns, sheet.error),
        remarks=remarks,
        file=sheet.file,
        unused=names,
        id_column=id,
        outcome_column=outcome,
    )
