"""When two pieces of text mean the same: numbers, yes and no, and missing values."""

import re
from collections.abc import Iterable
from decimal import Decimal

BLANK = ("", "?")

_MISSING = {"na", "nan", "null", "<na>", "#n/a"}
_PAIRS = (("0", "1"), ("n", "y"), ("no", "yes"), ("f", "t"), ("false", "true"))
_NUMBER = re.compile(r"[-+]?(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:[eE][-+]?[0-9]{1,2})?")


def is_number(text: str) -> bool:
    return _NUMBER.fullmatch(text) is not None


def is_missing(text: str) -> bool:
    return text.lower() in _MISSING


def by_value(text: str, decimal_comma: bool = False) -> str:
    """One spelling for each number, so that 2.0 and 2.00E+00 are 2. Other text stays as it is."""
    number = text.replace(",", ".") if decimal_comma else text
    if not is_number(number):
        return text
    digits = f"{Decimal(number):f}"
    digits = digits.rstrip("0").rstrip(".") if "." in digits else digits
    return "0" if digits == "-0" else digits


def folded(name: str) -> str:
    """What is left of a name, or of `column=value`, without letter case and number spelling."""
    return "=".join(by_value(part.strip()) for part in name.split("=")).casefold()


def match_name(name: str, names: Iterable[str]) -> str | None:
    """The name itself, or else the only one that differs from it in spelling alone."""
    names = names if isinstance(names, dict) else dict.fromkeys(names)
    if name.strip() in names:
        return name.strip()
    key = folded(name)
    alike = [other for other in names if folded(other) == key]
    return alike[0] if len(alike) == 1 else None


def yes_no(cells: Iterable[str]) -> dict[str, bool] | None:
    """What each cell says, if all that are not blank come from one yes/no pair."""
    words = {cell: by_value(cell, decimal_comma=True).lower() for cell in {*cells} - {*BLANK}}
    for pair in _PAIRS:
        if all(word in pair for word in words.values()):
            return {cell: word == pair[1] for cell, word in words.items()}
    return None


def truth(cell: str) -> bool | None:
    """What one cell says, if it is a yes or a no in any spelling."""
    return (yes_no([cell]) or {}).get(cell)
