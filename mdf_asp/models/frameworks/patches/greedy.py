"""A quick patch, as a first upper bound. It may fail, and the referee checks it."""

import numpy as np

from mdf_asp.changes.attacks.space import AttackSpace
from mdf_asp.core.arrays import Mask, mask_of
from mdf_asp.models.frameworks.member import Member
from mdf_asp.models.frameworks.query import Query, Trial
from mdf_asp.models.frameworks.verdict import holds

_MOST_TRIES = 4  # single additions


def greedy_patch(query: Query, members: list[Member], space: AttackSpace, y: Mask) -> Mask:
    """All the members want the same output."""
    if not members:
        return y
    asked = Trial(query, members[0].graph, space.given).asked
    if members[0].wanted and not query.may_hold_vacuously:
        return _defending(query, members, space, asked, y.copy())
    # One attack on an asked argument mostly ends its acceptance, and one self-attack on an
    # unattacked argument leaves no stable extension.
    source, target = space.ends
    aimed_at = ~mask_of(len(asked), target[space.x]) if members[0].wanted else asked
    options = np.flatnonzero(~y & ~space.x & space.free & aimed_at[target])
    options = options[np.lexsort((source[options] != target[options], space.cost[options]))]

    def complying(patched: Mask) -> int:
        point, closed = space.point(patched), (m for m in members if not m.is_open)
        return sum(holds(query.on(member.graph, point)) == member.wanted for member in closed)

    tries = [y | mask_of(len(y), [option]) for option in options[:_MOST_TRIES]]
    return max(tries, key=complying, default=y)


def _defending(
    query: Query, members: list[Member], space: AttackSpace, asked: Mask, y: Mask
) -> Mask:
    """Removes the attacks that the asked arguments cannot answer, and has them attack the rest."""
    (source, target), semantics = space.ends, query.semantics
    unanswerable = asked[source] | (semantics.only is not None) | query.skeptical
    y[space.x & space.free & asked[target] & unanswerable] = False
    spared = np.zeros(len(asked), bool)
    for member in members:
        trial = query.on(member.graph, space.point(y))
        threats = trial.there if query.kind == "extension" and semantics.complete else None
        if threats is None:
            threats = trial.there & (trial.graph.attacking(asked) | (not semantics.directional))
        spared |= threats & ~asked & ~trial.graph.sure.attacked_by(asked)
    options = np.flatnonzero(~space.x & space.free & asked[source] & spared[target])
    options = options[np.argsort(space.cost[options], kind="stable")]
    y[options[np.unique(target[options], return_index=True)[1]]] = True
    return y
