"""What one wrong output teaches: the other inputs on which the framework fails in the same way."""

from collections.abc import Collection
from typing import NamedTuple

import numpy as np

from mdf_asp.asp.program import Program
from mdf_asp.core.arrays import Mask, mask_of
from mdf_asp.models.frameworks.facts import EXCLUDES, INCLUDES, KEEPS, OMITS, REASON
from mdf_asp.models.frameworks.query import Trial
from mdf_asp.models.frameworks.verdict import accepted_set, defence, relevant, verdict

_MOST_REASONS = 8


class Reason(NamedTuple):
    """A member fails wherever these elements are kept and omitted, and these parts are so."""

    keeps: Collection[int] = ()
    omits: Collection[int] = ()
    includes: Collection[int] = ()
    excludes: Collection[int] = ()

    def write(self, program: Program, number: int, model: int) -> None:
        program.use("models/frameworks/reasons")
        program.add(REASON, number, model)
        for fact, values in zip((KEEPS, OMITS, INCLUDES, EXCLUDES), self):
            program.add(fact, number, list(values))


def reasons_for(trial: Trial, wanted: bool) -> list[Reason]:
    """The trial's graph is ordinary, and does not give the wanted output. Each reason covers the
    trial's input, or else some other reason in the list does."""
    explain = {"extension": _extension, "contained": _contained, "accepted": _accepted}
    return explain[trial.query.kind](trial, wanted) or [just_this(trial.x)]


def just_this(y: Mask) -> Reason:
    """The reason that assumes nothing, and so rules out one input only."""
    return Reason(_members(y), _members(~y))


def _extension(trial: Trial, wanted: bool) -> list[Reason]:
    (_, semantics, *_), graph, y = trial
    if not wanted:
        return []
    if semantics.only:
        only = accepted_set(graph, semantics)
        return [Reason(omits=[a]) if only[a] else Reason([a]) for a in range(len(y))]
    better, measure = verdict(trial).extension, semantics.maximises
    if better is None or measure is None:
        return []
    # No set whose measure lies strictly within that of the better one is an extension.
    reached = measure.of(graph, better)
    gains = _members(reached & ~measure.of(graph, y))[:_MOST_REASONS]
    missed = (~reached | mask_of(len(y), [a]) for a in gains)
    return [Reason(omits=_members(measure.reaching(graph, some))) for some in missed]


def _contained(trial: Trial, wanted: bool) -> list[Reason]:
    """These rest on one fact alone: a subset of a contained set is contained too."""
    query, graph, y = trial
    extension = verdict(trial).extension
    if not wanted:
        return [Reason(omits=_members(~(y if extension is None else extension)))]
    if extension is None:
        return [Reason(_members(y))]
    unsure = relevant(trial) if query.is_directional else True
    return [Reason([a]) for a in _members(~extension & (unsure | ~graph.present))]


def _accepted(trial: Trial, wanted: bool) -> list[Reason]:
    (_, semantics, _, goal), graph, y = trial
    if not graph.present[goal]:
        return [Reason()]
    extension = verdict(trial).extension
    if extension is not None and semantics.stable and semantics.basic:
        # It stays stable for as long as it is there, and all that it does not attack is not.
        unattacked = graph.present & ~extension & ~graph.attacked_by(extension)
        return [Reason(_members(extension), _members(unattacked))]
    if extension is not None and semantics.admissible and semantics.covers_admissible:
        # Some extension holds the goal, or an attacker of it, while its defence stays admissible.
        seeds = [a for a in graph.attackers(goal) if extension[a]] if wanted else [goal]
        if seeds:
            return [Reason(*defence(graph, extension, seed, y)) for seed in seeds]
    cone = relevant(trial)
    could_join = graph.attacking(cone) if semantics.directional else graph.present
    return [Reason(_members(cone), _members(could_join & ~y))]


def _members(mask: Mask) -> list[int]:
    return np.flatnonzero(mask).tolist()
