"""Case bases: a delimited table, or the JSON of CLArg-group/AACBR."""

import json
import re
from collections.abc import Collection
from dataclasses import replace
from pathlib import Path

from mdf_asp.core.errors import InputError, quoted
from mdf_asp.core.spelling import folded
from mdf_asp.formats.delimited import read_sheet
from mdf_asp.formats.text import read_text
from mdf_asp.models.casebase.cases import Case, CaseBase, checked, from_sheet

_SHAPE = '[{"id": "c1", "factors": ["a"], "outcome": 1}, ...]'


def read_case_table(path: Path, outcome: str, id: str | None, ignore: Collection[str]) -> CaseBase:
    return from_sheet(read_sheet(path, outcome), outcome, id, ignore)


def read_case_json(path: Path, ignore: Collection[str]) -> CaseBase:
    """The entry with the id `default` is no case; it gives the default outcome."""
    text = read_text(path)
    try:
        entries = json.loads(text)
    except (ValueError, RecursionError) as error:
        cause = f"this is not valid JSON ({getattr(error, 'msg', error)})"
        raise InputError.at(path, getattr(error, "lineno", 1), cause) from None
    if not isinstance(entries, list):
        raise InputError.at(path, 1, f"expected a list of cases: {_SHAPE}")
    cases, places, defaults = [], [], list[str]()
    for place, entry in enumerate(entries):
        case = _case(entry)
        if case is None:
            raise InputError.at(path, _line(text, place), f"expected cases like {_SHAPE}")
        if case.id != "default":
            cases.append(case)
            places.append(place)
        elif defaults or case.features:
            cause = "the id 'default' is the default case, which stands once and has no factors"
            raise InputError.at(path, _line(text, place), cause)
        else:
            defaults.append(case.outcome)
    factors = {factor for case in cases for factor in case.features}
    for name in (name for name in ignore if folded(name) not in map(folded, factors)):
        raise InputError.at(path, None, f"no case has the factor {quoted(name)} to ignore")
    kept = {factor for factor in factors if folded(factor) not in map(folded, ignore)}
    cases = [case._replace(features=(*filter(kept.__contains__, case.features),)) for case in cases]

    def fault(row: int, cause: str) -> InputError:
        return InputError.at(path, _line(text, places[row]) if row >= 0 else None, cause)

    return replace(checked(cases, None, fault, defaults), default=next(iter(defaults), None))


def _case(entry: object) -> Case | None:
    if not isinstance(entry, dict):
        return None
    factors = entry.get("factors", [] if entry.get("id") == "default" else None)
    if not isinstance(factors, list):
        return None
    values = [entry.get("id"), entry.get("outcome"), *factors]
    if not all(isinstance(value, str | int | float) for value in values):
        return None
    id, outcome, *features = (v.strip() if isinstance(v, str) else json.dumps(v) for v in values)
    return Case(id, tuple(dict.fromkeys(features)), outcome)


def _line(text: str, place: int) -> int:
    """Where an entry of the top-level list starts."""
    gap, position = re.compile(r"[\s,]*"), text.index("[") + 1
    for _ in range(place + 1):
        start = gap.match(text, position).end()  # type: ignore[union-attr]
        position = json.JSONDecoder().raw_decode(text, start)[1]
    return text.count("\n", 0, start) + 1
