"""Reads a question about attacks: their names, costs and limits, and the first window."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from itertools import chain
from typing import Any

import numpy as np

from mdf_asp.asp.program import LARGEST_INTEGER
from mdf_asp.changes.attacks.space import MOST_CHOICES, AttackSpace, Patch
from mdf_asp.changes.elements import Elements, read_costs
from mdf_asp.changes.space import Domain, Space
from mdf_asp.core.arrays import Ints, Mask, mask_of, pair_keys, unpair
from mdf_asp.core.errors import InputError, quoted, unknown
from mdf_asp.core.names import Names
from mdf_asp.core.origin import Origin
from mdf_asp.core.problem import DATA_KEYS, Candidate, Constraint, Problem

_MOST_FOR_PROGRAMS = 300  # arguments, since a program reads every possible attack
_CONSTRAINT_SETS = ("among", "if", "then")


@dataclass(frozen=True)
class Attacks(Domain):
    """`existing` has the attacks of any model, and `everywhere` those that each has for certain.

    `hubs` orders the arguments of an input by how likely an attack from them is to help. With
    `tells_members`, some model asks whether the input is an extension, so that an attack from a
    member and one from outside do different things.
    """

    elements: Elements
    existing: Ints
    everywhere: Ints
    hubs: Callable[[Mask], Ints]
    tells_members: bool

    kinds = ("attacks",)
    foreign_keys = DATA_KEYS

    def space(self, problem: Problem, extra: Sequence[int] = ()) -> AttackSpace:
        origin, names, given = problem.origin, self.elements.names, self.elements.input(problem)
        hubs, size = self.hubs(given), len(names)
        costs = read_costs(problem, min(size**2, MOST_CHOICES))
        priced = self._keys(origin, "costs", list(costs))
        fixed, released = (self._keys(origin, k, getattr(problem, k)) for k in ("fixed", "free"))
        constraints, limited = self._constraints(problem)
        # One self-attack settles many questions, so the likeliest are listed from the start.
        likely = np.array(
            [*self.elements.goals, *np.flatnonzero(given)[:1], *self._roots()[:1]], np.int64
        )
        loops = pair_keys(likely, likely)
        named = np.array([*priced, *fixed, *limited, *loops, *extra], np.int64)
        additions = np.setdiff1d(np.append(self.existing, named), self.everywhere)
        keys = np.append(self.existing, additions)
        cost, prices = np.ones(len(keys), np.int64), dict(zip(priced, costs.values()))
        for choice in np.flatnonzero(np.isin(keys, priced)):
            cost[choice] = prices[keys[choice]]
        if cost.sum() > LARGEST_INTEGER:
            cause = "the costs of all that may be added or removed add up to 2^31 or more"
            raise origin.error("costs", f"{cause}; scale them down")
        space = AttackSpace(
            np.arange(len(keys)) < len(self.existing),
            ~np.isin(keys, fixed) | np.isin(keys, released),
            cost,
            origin.count("delta", problem.delta),
            (),
            names,
            given,
            keys,
            np.zeros(len(keys), bool),
            (hubs[given[hubs]], hubs[~given[hubs]]) if self.tells_members else (hubs,),
        )
        if constraints or problem.max_changes is not None:
            from mdf_asp.changes.constraints import read_limits

            # x' holds an attack that some model has until it is removed, and any other once added.
            wanted = np.array(limited, np.int64)
            removal, addition = space.choices(wanted, True), space.choices(wanted, False)
            limits = read_limits(
                replace(problem, constraints=constraints),
                Names(list(map(self._name, limited))),
                np.where(removal >= 0, removal, addition),
                np.arange(len(keys)),
            )
            space = replace(space, limits=tuple(limits))
        return space.with_stand_ins()

    def locate(self, problem: Problem, candidate: Candidate) -> tuple[Space, Mask]:
        if candidate.whole is not None:
            raise InputError("a change of attacks is given by add and remove, not as a candidate")
        added = self._keys(Origin(), "add", candidate.add)
        removed = self._keys(Origin(), "remove", candidate.remove)
        for wrong, cause in (
            (np.intersect1d(added, removed), "both add and remove {}"),
            (np.intersect1d(added, self.everywhere), "add {}: every model has it"),
            (np.setdiff1d(removed, self.existing), "remove {}: no model has it"),
        ):
            for key in wrong[:1]:
                raise InputError(f"cannot {cause.format(quoted(self._name(int(key))))}")
        space = self.space(problem, added)
        patch = Patch(space.given, np.array(added, np.int64), np.array(removed, np.int64))
        space, change = space.reaching(patch)
        return space, space.changed(change)

    def _roots(self) -> Ints:
        return np.flatnonzero(~mask_of(len(self.elements.names), unpair(self.existing)[1]))

    def _constraints(self, problem: Problem) -> tuple[list[Constraint], list[int]]:
        """With each attack under its one name, and the attacks that they speak of."""
        size, constraints, limited = len(self.elements.names), [], dict[int, None]()
        for keys, origin, file in problem.constraints:
            if "program" in keys:
                if size > _MOST_FOR_PROGRAMS:
                    cause = f"a program reads every possible attack, so {size:,} arguments are too"
                    raise origin.error("program", f"{cause} many; use among or if, or fixed")
                limited |= dict.fromkeys(pair_keys(*np.indices((size, size))).ravel().tolist())
            sets = {k: self._keys(origin, k, keys[k]) for k in _CONSTRAINT_SETS if k in keys}
            limited |= dict.fromkeys(chain(*sets.values()))
            named = {key: list(map(self._name, attacks)) for key, attacks in sets.items()}
            constraints.append(Constraint(keys | named, origin, file))
        return constraints, list(limited)

    def _name(self, key: int) -> str:
        ends = self.elements.names.of(np.concatenate(unpair(np.array([key]))))
        return "->".join(f'"{name}"' if "->" in name else name for name in ends)

    def _keys(self, origin: Origin, key: str, values: Any) -> list[int]:
        """An attack is the text `a->b`, or a pair of names."""
        pairs = []
        for value in values if isinstance(values, list) else origin.names(key, values):
            if isinstance(value, list) and len(value) == 2:
                a, b = origin.numbers(key, value, self.elements.names)
            else:
                a, b = self._ends(origin, key, origin.names(key, [value])[0])
            pairs.append((a, b))
        return pair_keys(*np.array(pairs, np.int64).reshape(-1, 2).T).tolist()

    def _ends(self, origin: Origin, key: str, text: str) -> tuple[int, int]:
        names = self.elements.names

        def number(name: str) -> int | None:
            spellings = name, name.strip(), name.strip().removeprefix('"').removesuffix('"')
            return next((n for n in map(names.number, spellings) if n is not None), None)

        splits = [(text[: arrow.start()], text[arrow.end() :]) for arrow in re.finditer("->", text)]
        if not splits:
            raise origin.error(key, f"here attacks change, so write {quoted(text)} as in a->b")
        readings = [(number(a), number(b)) for a, b in splits]
        known = [(a, b) for a, b in readings if a is not None and b is not None]
        if len(known) > 1:
            cause = f'{quoted(text)} can be split in several ways; quote an end, as in "a->b"->c'
            raise origin.error(key, cause)
        if not known:
            stranger = splits[0][readings[0][0] is not None].strip()
            raise origin.error(key, unknown("argument", stranger, names))
        return known[0]
