"""The patches that a search may try. Of the n² attacks it lists few, and grows when it must.

The *window* is the listed choices: to remove an attack that some model has, or to add one. All the
additions outside it cost 1 and are under no limit. For each target, one listed addition is their
*stand-in*. An encoder lets a stand-in do whatever those could do, so the optimum in the window is
a lower bound. Where that misleads, the window takes in every attack on that target.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import chain
from typing import NamedTuple

import numpy as np

from mdf_asp.asp.program import Ids, Program
from mdf_asp.changes.facts import EXCLUSIVE
from mdf_asp.changes.space import Outgrown, Space
from mdf_asp.core.arrays import Ints, Mask, distinct, mask_of, pair_keys, unpair
from mdf_asp.core.counterfactual import Counterfactual
from mdf_asp.core.errors import BeyondReach
from mdf_asp.core.names import Names

_LEAST_GROWTH = 200_000  # choices
MOST_CHOICES = 4_000_000


class Patch(NamedTuple):
    """x' as the frameworks read it: the input set, and the attacks that change, as pair keys."""

    given: Mask
    added: Ints
    removed: Ints

    def tobytes(self) -> bytes:
        return b"|".join(array.tobytes() for array in self)

    def copy(self) -> "Patch":
        return self


@dataclass(frozen=True, eq=False)
class AttackSpace(Space):
    """Each choice is about the attack in `keys`. Those that `x` holds are removals.

    Each kind of source in `sources` has stand-ins of its own, and lists its likeliest first.
    """

    arguments: Names
    given: Mask
    keys: Ints
    stand_in: Mask
    sources: tuple[Ints, ...]

    @cached_property
    def ends(self) -> tuple[Ints, Ints]:
        return unpair(self.keys)

    @property
    def can_grow(self) -> bool:
        return bool(self.stand_in.any())

    def point(self, y: Mask) -> Patch:
        return Patch(self.given, self.keys[y & ~self.x], self.keys[self.x & ~y])

    def describe(self, y: Mask) -> Counterfactual:
        _, added, removed = self.point(y)
        pairs = {"add": self._pairs(np.sort(added)), "remove": self._pairs(np.sort(removed))}
        add, remove = ([f"{a}->{b}" for a, b in some] for some in pairs.values())
        return Counterfactual(add, remove, self.distance(y), attacks=pairs)

    def _parts(self, y: Mask) -> Ints:
        change = np.flatnonzero(y != self.x)
        return change[np.lexsort((self.keys[change], self.x[change]))]

    def names(self) -> Iterable[str]:
        verbs = ("remove" if held else "add" for held in self.x)
        return (f"{verb} {a}->{b}" for verb, (a, b) in zip(verbs, self._pairs(self.keys)))

    def fixed_among(self, y: Mask) -> list[str]:
        return [f"{a}->{b}" for a, b in self._pairs(self.keys[(y != self.x) & ~self.free])]

    def restrictions(self) -> list[str]:
        return [] if self.free.all() else ["spares the fixed attacks"]

    def allows(self, y: Mask) -> bool:
        _, added, removed = self.point(y)
        return super().allows(y) and not np.isin(added, removed).any()

    def write_limits(self, program: Program, ids: Ids) -> None:
        super().write_limits(program, ids)
        additions = np.flatnonzero(~self.x)
        removals = self.choices(self.keys[additions], removing=True)
        program.use("changes/attacks")
        program.add(EXCLUSIVE, additions[removals >= 0], removals[removals >= 0])

    def choices(self, keys: Ints, removing: bool) -> Ints:
        """The choice that removes, or else adds, each of these attacks; -1 if there is none."""
        listed = np.flatnonzero(self.x == removing)
        listed = listed[np.argsort(self.keys[listed], kind="stable")]
        places = np.searchsorted(self.keys[listed], keys)
        is_found = np.append(self.keys[listed], -1)[places] == keys
        return np.where(is_found, np.append(listed, -1)[places], -1)

    def require_exact(self, change: Iterable[int]) -> None:
        if stand_ins := [choice for choice in change if self.stand_in[choice]]:
            raise Outgrown(stand_ins)

    def grown(self, stand_ins: Sequence[int]) -> "AttackSpace":
        """Lists every attack on the first of their targets, up to about twice the window."""
        size = len(self.given)
        targets = list(dict.fromkeys(self.ends[1][np.asarray(stand_ins)].tolist()))
        return self._with_all_attacks_on(targets[: 1 + max(_LEAST_GROWTH, len(self.x)) // size])

    def reaching(self, point: Patch) -> tuple["AttackSpace", list[int]]:
        """An addition that every model has already is left out."""
        space = self._with(np.setdiff1d(point.added, self.keys), are_stand_ins=False)
        change = np.append(space.choices(point.added, False), space.choices(point.removed, True))
        return space, distinct(change[change >= 0]).tolist()

    def in_full(self) -> "AttackSpace":
        return self._with_all_attacks_on(distinct(self.ends[1][self.stand_in]).tolist())

    def pinned(self, change: Sequence[int]) -> "AttackSpace":
        stand_in = self.stand_in & ~mask_of(len(self.x), change)
        return replace(self, stand_in=stand_in).with_stand_ins()

    def with_stand_ins(self) -> "AttackSpace":
        """Gives one to each target and kind of source that has attacks outside the window."""
        size, listed, found = len(self.given), np.append(np.sort(self.keys), 2**62), []
        source, target = (end[self.stand_in] for end in self.ends)
        for kind in self.sources:
            is_of_kind = mask_of(size, kind)
            pending = np.flatnonzero(~mask_of(size, target[is_of_kind[source]]))
            # An argument outside the input does most to itself by a self-attack.
            loops_first = [None] * (len(self.sources) > 1 and not self.given[kind].any())
            for tried in chain(loops_first, kind):
                if not len(pending):
                    break
                attacker = pending if tried is None else np.full(len(pending), tried)
                keys = pair_keys(attacker, pending)
                is_new = is_of_kind[attacker] & (listed[np.searchsorted(listed, keys)] != keys)
                found.append(keys[is_new])
                pending = pending[~is_new]
        return self._with(np.concatenate([self.keys[:0], *found]), are_stand_ins=True)

    def _with_all_attacks_on(self, targets: list[int]) -> "AttackSpace":
        size = len(self.given)
        if len(self.x) + size * len(targets) > MOST_CHOICES:
            raise BeyondReach(f"it would take more than {MOST_CHOICES:,} attacks to choose from")
        keys = pair_keys(np.arange(size)[:, None], np.array(targets, np.int64)).ravel()
        stand_in = self.stand_in & ~mask_of(size, targets)[self.ends[1]]
        return replace(self, stand_in=stand_in)._with(keys[~np.isin(keys, self.keys)], False)

    def _with(self, keys: Ints, are_stand_ins: bool) -> "AttackSpace":
        """New choices go last, so that every change keeps its meaning."""

        def longer(values: Ints, new: object) -> Ints:
            return np.append(values, np.full(len(keys), new, values.dtype))

        return replace(
            self,
            x=longer(self.x, False),
            free=longer(self.free, True),
            cost=longer(self.cost, 1),
            keys=np.append(self.keys, keys),
            stand_in=longer(self.stand_in, are_stand_ins),
            limits=tuple(limit.over(len(self.x) + len(keys)) for limit in self.limits),
        )

    def _pairs(self, keys: Ints) -> list[tuple[str, str]]:
        source, target = unpair(keys)
        return list(zip(self.arguments.of(source), self.arguments.of(target)))
