"""Turns the columns of a table into features."""

import re
from collections import Counter
from collections.abc import Callable, Iterable
from typing import NamedTuple

from mdf_asp.core.errors import InputError, lookalike, quoted
from mdf_asp.core.spelling import BLANK, folded, is_number, truth, yes_no

_PLACEHOLDER = re.compile(r"n\W?a\W?|\W+|none|nil|missing", re.IGNORECASE)
_LONGEST_CODE = 2

Fault = Callable[[int, str], InputError]  # says where a row stands; row -1 is the whole source


class Column(NamedTuple):
    """`features` has the feature that each cell gives. A yes/no column has one, of its own name."""

    features: dict[str, str]
    is_yes_no: bool
    remark: str | None


def read_column(name: str, cells: list[str], fault: Fault) -> Column:
    values = [cell for cell in dict.fromkeys(cells) if cell not in BLANK]
    is_constant = "is constant, so it tells no cases apart" if len(set(cells)) == 1 else None
    # Single letters from different pairs, such as f and y, are the codes of a category.
    are_words = any(len(value) > 1 or value.isdigit() for value in values)
    if yes_no(values) is not None or (are_words and None not in map(truth, values)):
        return Column({value: name for value in values if truth(value)}, True, is_constant)
    _refuse_strays(name, cells, fault)
    spelling = one_spelling(values, lambda value, cause: fault(cells.index(value), cause))
    features = {value: f"{name}={spelling[value]}" for value in values}
    return Column(features, False, is_constant or _remark(cells, values))


def one_spelling(names: Iterable[str], fault: Callable[[str, str], InputError]) -> dict[str, str]:
    """Maps each name to the first that differs from it only in letter case or a number's spelling.

    Short codes such as `Aa` and `aa` may well differ on purpose, so those are an error.
    """
    first, spelling = dict[str, str](), {}
    for name in names:
        spelling[name] = other = first.setdefault(folded(name), name)
        value = name.rpartition("=")[2]
        if other != name and len(value) <= _LONGEST_CODE and value.isalpha():
            cause = f"{quoted(name)} differs from {quoted(other)} only in letter case"
            raise fault(name, f"{cause}; write them alike, or rename one if they differ")
    return spelling


def _refuse_strays(name: str, cells: list[str], fault: Fault) -> None:
    """A placeholder or a typing error must not turn a yes/no column into categories."""
    counts = Counter(cell for cell in cells if cell not in BLANK)
    usual = [cell for cell in counts if truth(cell) is not None]
    odd = [cell for cell in counts if cell not in usual]
    if not usual or yes_no(usual) is None:
        return
    are_few = sum(map(counts.__getitem__, odd)) <= max(1, len(cells) // 20)

    def is_stray(cell: str) -> bool:
        is_typo = not is_number(cell) and (is_number(usual[0]) or lookalike(cell, usual, 0.65))
        return bool(_PLACEHOLDER.fullmatch(cell) or (are_few and is_typo))

    # Beside a single value, a word such as "none" is more likely a category.
    if odd and all(map(is_stray, odd)) and len(set(map(truth, usual))) == 2:
        cause = f"{quoted(odd[0])} keeps column {quoted(name)} from being yes/no"
        raise fault(cells.index(odd[0]), f"{cause}; write ? for a missing value")


def _remark(cells: list[str], values: list[str]) -> str | None:
    """Columns that mean what they say, but seldom what their author hopes."""
    if len(values) == len(cells) >= 5:
        return "looks like an id, which makes other cases irrelevant; name it in id or ignore"
    if len(values) > 10 and all(map(is_number, values)):
        return "looks like a measurement, but each value is its own feature; set learn or ordered"
    return None
