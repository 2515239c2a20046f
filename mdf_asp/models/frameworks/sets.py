"""Many sets of numbers, each distinct one stored once, and laid out for conditions.lp."""

from collections.abc import Sequence

import numpy as np

from mdf_asp.asp.program import Fact, Ids, Program
from mdf_asp.core.arrays import Ints, distinct, first_equal_set, pair_keys, ranges, unpair

_WIDTH, _PADDING = 6, -1


class Sets:
    """A relation (owner, item) gives each of `size` owners a set. `indices` has, per relation,
    the index of each owner's set among the `count` distinct ones."""

    EMPTY = 0

    def __init__(self, relations: Sequence[tuple[Ints, Ints]], size: int) -> None:
        # Owners are numbered from 1, so that owner 0 has no item and the empty set has index 0.
        keys = [distinct(pair_keys(o + 1 + n * size, i)) for n, (o, i) in enumerate(relations)]
        owner, item = unpair(np.concatenate(keys))
        first = first_equal_set(1 + size * len(relations), owner, item)
        leads = first == np.arange(len(first))
        index = (np.cumsum(leads) - 1)[first]
        self.indices, self.count = list(index[1:].reshape(len(relations), size)), int(leads.sum())
        self._items = item[leads[owner]]
        self._sizes = np.bincount(index[owner[leads[owner]]], minlength=self.count)

    def heads(self, indices: Ints, program: Program, rest: Fact, ids: Ids) -> list[Ints]:
        """The columns of these sets' first facts. The further facts go to the program."""
        used = distinct(indices)
        sizes, starts = self._sizes[used], (np.cumsum(self._sizes) - self._sizes)[used]
        lengths = np.maximum(1, -(-sizes // _WIDTH))
        ends = np.cumsum(lengths)
        firsts, total = ends - lengths, int(lengths.sum())
        table = np.full((total, _WIDTH), _PADDING)
        table.ravel()[ranges(firsts * _WIDTH, sizes)] = self._items[ranges(starts, sizes)]
        number = ids.block(total) + np.arange(total)
        following = number + 1
        following[ends - 1] = 0
        columns, further = [*table.T, following], ranges(firsts + 1, lengths - 1)
        program.add(rest, number[further], *(column[further] for column in columns))
        return [column[firsts[np.searchsorted(used, indices)]] for column in columns]
