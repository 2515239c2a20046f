"""Past cases, and the new case to be judged."""

import re
from collections import Counter
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

from mdf_asp.errors import InputError, listing, quoted
from mdf_asp.models.sheet import BLANK, Sheet, yes_no
from mdf_asp.problem import Name, Origin

NewCase = Name | Collection[str]


class Case(NamedTuple):
    id: str
    features: tuple[str, ...]
    outcome: str


@dataclass(frozen=True, eq=False)
class CaseBase:
    """`new` is a list of features, or the id of a case, which then leaves the case base."""

    cases: list[Case]
    outcomes: tuple[str, str]
    columns: Mapping[str, list[str]]  # each column's features
    default: object = None
    new: NewCase | None = None
    warnings: tuple[str, ...] = ()
    strays: Mapping[str, str] = field(default_factory=dict)  # why a column is not yes/no
    origin: Origin = field(default_factory=Origin, repr=False)

    @classmethod
    def from_cases(
        cls,
        cases: Iterable[tuple[Name, Collection[str], object]],
        *,
        default: object = None,
        new: NewCase | None = None,
    ) -> "CaseBase":
        """Each case is (id, features, outcome)."""
        listed = [
            Case(str(id), tuple(Origin().names("features", features)), str(outcome))
            for id, features, outcome in cases
        ]
        base = checked(listed, None, lambda row, cause: InputError(cause))
        return replace(base, default=default, new=new)

    @classmethod
    def from_frame(
        cls,
        frame: Any,
        *,
        outcome: str,
        default: object = None,
        new: NewCase | None = None,
        id: str | None = None,
        ignore: Collection[str] = (),
    ) -> "CaseBase":
        """Reads a pandas data frame as a CSV file would be read."""
        return replace(
            from_sheet(Sheet.from_frame(frame), outcome, id, ignore), default=default, new=new
        )

    def side(self, outcome: object) -> int | None:
        """Which of the two outcomes this is. 1, "1.0" and "yes" are the same."""
        text = str(outcome).strip()
        for side, known in enumerate(self.outcomes):
            if known.casefold() == text.casefold():
                return side
        known_meaning, meaning = yes_no(self.outcomes), yes_no([text])
        if not known_meaning or not meaning:
            return None
        return int(known_meaning[self.outcomes[1]] == meaning[text])


def checked(
    cases: list[Case],
    columns: Mapping[str, list[str]] | None,
    error: Callable[[int, str], InputError],
    more_outcomes: Sequence[str] = (),
) -> CaseBase:
    """`error(row, cause)` says where a bad case stands; row -1 is the whole source."""
    ids, outcomes = set(), {outcome.casefold(): outcome for outcome in more_outcomes}
    for row, case in enumerate(cases):
        if case.id in ids or not case.id:
            fault = f"the id {quoted(case.id)} is repeated" if case.id else "the id is empty"
            raise error(row, f"{fault}; each case needs its own")
        if case.outcome in BLANK:
            raise error(row, f"case {quoted(case.id)} has no outcome; fill it in or drop the case")
        ids.add(case.id)
        outcomes.setdefault(case.outcome.casefold(), case.outcome)
        if len(outcomes) > 2:
            first, second, third = map(quoted, outcomes.values())
            raise error(row, f"{third} is a third outcome, after {first} and {second}; keep two")
    if len(outcomes) < 2:
        raise error(
            -1, f"a case base needs two outcomes, and this has {listing(outcomes.values())}"
        )
    cases = [case._replace(outcome=outcomes[case.outcome.casefold()]) for case in cases]
    if columns is None:
        columns = {feature: [feature] for case in cases for feature in case.features}
    first, second = outcomes.values()
    return CaseBase(cases, (first, second), columns)


def from_sheet(sheet: Sheet, outcome: str, id: str | None, ignore: Collection[str]) -> CaseBase:
    outcomes = sheet.cells(sheet.column(outcome))
    ids = (
        [str(n + 1) for n in range(len(outcomes))] if id is None else sheet.cells(sheet.column(id))
    )
    skipped = {sheet.column(name) for name in (outcome, *ignore, *([] if id is None else [id]))}
    features: list[list[str]] = [[] for _ in outcomes]
    columns, strays, remarks = {}, {}, dict[str, list[str]]()
    for number, name in enumerate(sheet.header):
        if number in skipped:
            continue
        cells = sheet.cells(number)
        meaning = yes_no(cells)
        if meaning is None:
            named = {cell: f"{name}={cell}" for cell in dict.fromkeys(cells) if cell not in BLANK}
        else:
            named = {cell: name for cell, yes in meaning.items() if yes}
        columns[name] = list(named.values()) if meaning is None else [name]
        for held, cell in zip(features, cells):
            if cell in named:
                held.append(named[cell])
        if meaning is None and (row := _stray(cells)) is not None:
            cause = f"{quoted(cells[row])} keeps column {quoted(name)} from being yes/no"
            strays[name] = str(sheet.error(row, f"{cause}; write ? for a missing value"))
        elif remark := _remark(cells, meaning is not None):
            remarks.setdefault(remark, []).append(quoted(name))
    cases = [Case(*case) for case in zip(ids, map(tuple, features), outcomes)]
    warnings = (f"{sheet.file}: column {listing(names)} {text}" for text, names in remarks.items())
    base = checked(cases, columns, sheet.error)
    return replace(base, warnings=(*strays.values(), *warnings), strays=strays)


def _stray(cells: list[str]) -> int | None:
    """The first odd row, where all but a few cells come from one yes/no pair."""
    common = [cell for cell, _ in Counter(cells).most_common() if cell not in BLANK]
    usual = [cell for cell in common if yes_no([common[0], cell])]
    odd = [row for row, cell in enumerate(cells) if cell not in (*usual, *BLANK)]
    return odd[0] if usual and len(odd) <= max(1, len(cells) // 20) else None


def _remark(cells: list[str], is_yes_no: bool) -> str | None:
    """Columns that load, but seldom mean what their author hopes."""
    values = set(cells) - {*BLANK}
    if len(set(cells)) == 1:
        return "is constant, so it tells no cases apart"
    if is_yes_no:
        return None
    if len(values) == len(cells) >= 5:
        return "looks like an id, which makes other cases irrelevant; name it in id or ignore"
    if len(values) > 10 and all(re.fullmatch(r"[-+]?[\d.,]+", value) for value in values):
        return "looks like a measurement, but each value is its own feature; bin it or ignore it"
    if all(yes_no([value]) for value in values):
        return "mixes spellings of yes and no, so each is its own feature; use one pair"
    if len({value.casefold() for value in values}) < len(values):
        return "has values that differ only in letter case, and each is its own feature"
    return None
