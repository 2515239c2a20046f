"""A classifier as its library's reader hands it over, in terms of its own input columns."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, Literal, NamedTuple

import numpy as np

from mdf_asp.changes.features.feature import Floats
from mdf_asp.core.arrays import Ints, Mask
from mdf_asp.core.errors import InputError


class Tree(NamedTuple):
    """Arrays with a row for each node. Node 0 is the root, and a leaf's `left` is negative.

    A value goes left if it is at most the threshold.
    """

    left: Ints
    right: Ints
    column: Ints
    threshold: Floats
    missing_goes_right: Mask
    scores: Floats  # what a leaf adds to each class
    # For a node that splits on a category: the codes that go right if the flag is set, else left.
    categories: Mapping[int, tuple[frozenset[int], bool]] = {}
    zero_is_missing: Mask | None = None


class Reading(NamedTuple):
    """The class with the highest score wins. Scores are sums over the trees and the linear terms,
    plus a constant, which is found by comparing those with `scores`."""

    classes: list[Any]
    predict: Callable[[Any], Any]
    scores: Callable[[Any], Floats]  # the library's own, with a column for each class
    trees: Sequence[Tree] = ()
    coefficients: Floats | None = None  # a row for each column
    precision: type = np.float64  # to which the library casts a value before it compares
    # How scores become probabilities: they are already, or by softmax, or not at all.
    link: Literal["identity", "softmax", None] = None
    # How far the library's sums may be off. With none, a tie goes to the first class.
    error: float = 1e-9
    sparse_zero_is_missing: bool = False
    # Turns the last step's input into numbers, and gives the input column behind each of those.
    encode: Callable[[Any], Any] | None = None
    order: Sequence[int] | None = None


def per_class(margins: Any) -> Floats:
    """Libraries give two classes one margin, which is the second class's lead over the first."""
    margins = np.asarray(margins, float).reshape(len(margins), -1)
    return margins if margins.shape[1] > 1 else np.column_stack([0 * margins, margins])


def for_class(values: Any, number: int, classes: int) -> Floats:
    """The scores of a booster's tree, which serves one class, or the second of two."""
    scores = np.zeros((len(values), classes))
    scores[:, number if classes > 2 else 1] = values
    return scores


def unsupported(thing: object, cause: str = "") -> InputError:
    supported = "see docs/trained-models.md for what is"
    return InputError(
        f"{type(thing).__name__} is not supported{cause and ' ' + cause}; {supported}"
    )
