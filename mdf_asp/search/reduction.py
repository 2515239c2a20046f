"""Merges elements that no model can tell apart."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import product

import numpy as np

from mdf_asp.core.arrays import Ints, first_equal, run_starts
from mdf_asp.models.mdf import Mdf
from mdf_asp.models.question import Question


class Reduction:
    """The models only ask whether x' holds *any* element of a class, so one element stands for it.

    To turn a class off, remove all of it that is in x. To turn one on, add any of its cheapest.
    The other elements are absent and fixed in the reduced space.

    This assumes that only the models and the costs tell elements apart. Any limit might too, so
    where there is one, nothing is merged.
    """

    def __init__(self, mdf: Mdf, question: Question, merge: bool) -> None:
        self.original = self.space = space = question.space
        self._class: Ints | None = None
        columns: list[Ints] = []
        for family in mdf.families:
            signature = family.signature() if merge and not space.limits else None
            if signature is None:
                return
            columns += signature
        x, free, cost = space.x, space.free, space.cost
        size = len(x)
        self._class = leader = first_equal(*columns)
        held = np.bincount(leader[x], cost[x], size).astype(np.int64)
        stuck = np.bincount(leader[x & ~free], minlength=size) > 0
        cheapest = np.full(size, np.iinfo(np.int64).max)
        np.minimum.at(cheapest, leader[free], cost[free])
        addable = np.bincount(leader[free], minlength=size) > 0
        self.space = replace(
            space,
            x=held > 0,
            free=np.where(held > 0, ~stuck, addable),
            cost=np.where(held > 0, held, np.where(addable, cheapest, 1)),
        )

    def expand(self, change: Sequence[int]) -> Iterator[Ints]:
        """Every change to the original input that this one stands for."""
        classes = np.array(change, np.int64)
        if self._class is None:
            yield classes
            return
        original, reduced = self.original, self.space
        touched = np.isin(self._class, classes)
        removed = np.flatnonzero(touched & original.x)
        options = np.flatnonzero(
            touched
            & ~reduced.x[self._class]
            & original.free
            & (original.cost == reduced.cost[self._class])
        )
        options = options[np.argsort(self._class[options], kind="stable")]
        cuts = np.flatnonzero(run_starts(self._class[options]))
        for added in product(*np.split(options, cuts)[1:]):
            yield np.concatenate([removed, np.array(added, np.int64)])
