"""Elements have names outside and numbers inside."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property

import numpy as np

from mdf_asp.core.arrays import Ints


class Names:
    """Distinct names, numbered from 0. A plain count stands for "1" to "N" without listing them."""

    def __init__(self, names: Sequence[str] | int) -> None:
        self._names = names

    def __len__(self) -> int:
        return self._names if isinstance(self._names, int) else len(self._names)

    def __getitem__(self, number: int) -> str:
        return str(number + 1) if isinstance(self._names, int) else self._names[number]

    def __iter__(self) -> Iterator[str]:
        names = self._names
        return map(str, range(1, names + 1)) if isinstance(names, int) else iter(names)

    @cached_property
    def _numbers(self) -> dict[str, int]:
        return dict(zip(self, range(len(self))))

    def number(self, name: str) -> int | None:
        if not isinstance(self._names, int):
            return self._numbers.get(name)
        plain = name.isascii() and name.isdigit() and name[0] != "0" and len(name) < 12
        return int(name) - 1 if plain and int(name) <= self._names else None

    def of(self, numbers: Iterable[int]) -> list[str]:
        return [self[int(number)] for number in numbers]

    @staticmethod
    def union(lists: Sequence["Names"]) -> tuple["Names", list[Ints | None]]:
        """All the names, and where each list's went (None if they kept their numbers)."""
        if all(isinstance(names._names, int) for names in lists):
            return Names(max(map(len, lists))), [None] * len(lists)
        first = lists[0]
        if all(names._names == first._names for names in lists):
            return first, [None] * len(lists)
        numbers: dict[str, int] = {}
        places: list[Ints | None] = [
            np.array([numbers.setdefault(name, len(numbers)) for name in names], np.int32)
            for names in lists
        ]
        return Names(list(numbers)), places


def unique_names(wishes: Sequence[str | None]) -> list[str]:
    """A model without a name gets its number; a repeated name gets a suffix."""
    wanted = [str(wish or number) for number, wish in enumerate(wishes, 1)]
    taken, seen, names = set(wanted), Counter[str](), []
    for wish in wanted:
        name = wish
        seen[wish] += 1
        while seen[wish] > 1 and name in taken:
            name = f"{wish}#{seen[wish]}"
            seen[wish] += name in taken
        taken.add(name)
        names.append(name)
    return names
