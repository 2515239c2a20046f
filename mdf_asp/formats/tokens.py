"""Splits a large text into words and numbers them, without a Python object for each."""

from typing import NamedTuple

import numpy as np

from mdf_asp.core.arrays import Ints, Mask, first_equal

_LONGEST = 64
_LOW_BYTES = np.array([2 ** (8 * n) - 1 for n in range(9)], np.uint64)


class Tokens(NamedTuple):
    """`words` are distinct, in order of first appearance; token n is `words[word[n]]`."""

    words: list[str]
    word: Ints


def spans(inside: Mask) -> tuple[Ints, Ints]:
    """Where each run of word characters starts and ends."""
    edges = np.flatnonzero(np.diff(inside, prepend=False, append=False))
    return edges[0::2], edges[1::2]


def number_words(data: bytes, starts: Ints, ends: Ints) -> Tokens:
    lengths = ends - starts
    longest = int(lengths.max(initial=1))
    if longest > _LONGEST:
        return number_texts([data[a:b].decode() for a, b in zip(starts.tolist(), ends.tolist())])
    # Every offset is read as the start of a 64-bit number, so a word is a few of those.
    padded = data + bytes(_LONGEST + 8)
    eights = np.ndarray(len(padded) - 7, "<u8", padded, strides=(1,))
    columns = [
        eights[skip:][starts] & _LOW_BYTES.take(lengths - skip, mode="clip")
        for skip in range(0, longest, 8)
    ]
    first = first_equal(*columns)
    new = np.flatnonzero(first == np.arange(len(first)))
    packed = np.column_stack([column[new] for column in columns]).astype("<u8")
    texts = packed.view(f"S{8 * len(columns)}").ravel().tolist()
    words = b"\0".join(texts).decode().split("\0") if texts else []
    number = np.empty(len(first), np.int32)
    number[new] = np.arange(len(new))
    return Tokens(words, number[first])


def number_texts(texts: list[str]) -> Tokens:
    number: dict[str, int] = {}
    word = np.array([number.setdefault(text, len(number)) for text in texts], np.int64)
    return Tokens(list(number), word)
