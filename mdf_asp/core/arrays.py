"""Exact grouping of numpy data, which the readers and reductions share."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

Ints = NDArray[Any]
Mask = NDArray[np.bool_]

_ODD = 0x9E3779B97F4A7C15


def mask_of(size: int, members: Any) -> Mask:
    mask = np.zeros(size, bool)
    mask[members if isinstance(members, np.ndarray) else list(members)] = True
    return mask


def run_starts(ordered: Ints) -> Mask:
    """Marks the first of each run of equal values."""
    starts = np.ones(len(ordered), bool)
    np.not_equal(ordered[1:], ordered[:-1], out=starts[1:])
    return starts


def distinct(values: Ints) -> Ints:
    """The same as np.unique, whose hash table is several times slower than sorting."""
    ordered = np.sort(values)
    return ordered[run_starts(ordered)]


def ranges(starts: Ints, counts: Ints) -> Ints:
    """range(start, start + count) for each pair, joined."""
    ends = np.cumsum(counts)
    return np.repeat(starts - ends + counts, counts) + np.arange(ends[-1] if len(ends) else 0)


def _scramble(values: Ints, salt: int) -> Ints:
    mixed = values.astype(np.uint64, copy=False) + np.uint64(salt)
    mixed *= np.uint64(_ODD)
    mixed ^= mixed >> np.uint64(32)
    mixed *= np.uint64(_ODD)
    return mixed


def first_equal(*columns: Ints, salt: int = 1) -> Ints:
    """For each row of the columns, the first row equal to it.

    Sorts hashes with the row number in their low bits, which is far faster than an argsort.
    Rows whose hashes merely collide go round again.
    """
    count = len(columns[0])
    hashes = np.zeros(count, np.uint64)
    for column in columns:
        hashes = _scramble(hashes ^ column.astype(np.uint64, copy=False), salt)
    bits = np.uint64(count.bit_length())
    low = (np.uint64(1) << bits) - np.uint64(1)
    hashes &= ~low
    hashes |= np.arange(count, dtype=np.uint64)
    hashes.sort()
    rows = (hashes & low).view(np.int64)
    hashes >>= bits
    starts, first = np.flatnonzero(run_starts(hashes)), np.empty(count, np.int64)
    first[rows] = np.repeat(rows[starts], np.diff(starts, append=count))
    wrong = np.flatnonzero(np.any([column[first] != column for column in columns], axis=0))
    if len(wrong):
        first[wrong] = wrong[first_equal(*(c[wrong] for c in columns), salt=salt + 1)]
    return first


def first_equal_set(count: int, owner: Ints, item: Ints) -> Ints:
    """For each of `count` sets, the first equal one. Pairs (owner, item) are sorted."""
    sizes = np.bincount(owner, minlength=count)
    starts = np.cumsum(sizes) - sizes
    hashes = np.zeros(count, np.uint64)
    np.add.at(hashes, owner, _scramble(item, 1))
    first = first_equal(hashes, sizes)
    collided = owner[item[ranges(starts[first], sizes)] != item]
    first[collided] = collided
    return first


def pair_keys(high: Ints, low: Ints) -> Ints:
    """Two columns of non-negative 32-bit numbers as one that sorts the same way."""
    return high.astype(np.int64) << 32 | low


def unpair(keys: Ints) -> tuple[Ints, Ints]:
    return (keys >> 32).astype(np.int32), keys.astype(np.int32)
