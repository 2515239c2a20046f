"""The textbook encoding under a patch. It handles every query, but needs the whole window."""

import numpy as np

from mdf_asp.asp.program import Program
from mdf_asp.changes.attacks.space import AttackSpace
from mdf_asp.changes.space import Outgrown
from mdf_asp.core.arrays import Mask, pair_keys
from mdf_asp.graphs.graph import CERTAIN
from mdf_asp.graphs.semantics.record import MEMBERS
from mdf_asp.models.frameworks.facts import PART
from mdf_asp.models.frameworks.learning import Reason
from mdf_asp.models.frameworks.member import Member, MemberEncoder
from mdf_asp.models.frameworks.patches.facts import LINK, PATCHED, STAND_IN, UNCERTAIN_LINK
from mdf_asp.models.frameworks.patches.links import links_of
from mdf_asp.models.frameworks.plain import write_frozen
from mdf_asp.models.frameworks.query import Trial
from mdf_asp.models.frameworks.verdict import relevant, verdict


class PlainPatchEncoder(MemberEncoder):
    space: AttackSpace

    def handles(self, member: Member) -> bool:
        return True

    def write(self, program: Program, members: list[Member]) -> Mask:
        program.use("models/frameworks/patches/links")
        program.add(STAND_IN, np.flatnonzero(self.space.stand_in))
        for member in members:
            trial, model = Trial(self.query, member.graph, self.space.given), next(self.context.ids)
            bare = trial.on(member.graph.only(member.graph.present, False))
            write_frozen(program, model, member.id, bare, member.wanted)
            links = links_of(trial, self.space)
            unsure = links.part != CERTAIN
            program.add(PATCHED, model)
            program.add(LINK, model, *links.only(~unsure)[:3])
            program.add(UNCERTAIN_LINK, model, *links.only(unsure))
            program.add(PART, member.id, links.part[unsure])
        return np.ones(len(self.space.x), bool)

    def learn(self, member: Member, included: set[int], y: Mask) -> None:
        space = self.space
        if (used := space.stand_in & y).any():
            raise Outgrown([*np.flatnonzero(used), *np.flatnonzero(space.stand_in)])
        graph, parts = member.graph.completion(included), set(member.graph.parts.tolist())
        decisive = decisive_choices(self.query.on(graph, space.point(y)), space, y) | space.stand_in
        kept, omitted = (np.flatnonzero(decisive & held).tolist() for held in (y, ~y))
        member.reasons.append(Reason(kept, omitted, parts & included, parts - included))


def decisive_choices(trial: Trial, space: AttackSpace, y: Mask) -> Mask:
    """The trial is under the patch y. Any patch that agrees with y on these gives its output."""
    (query, graph, _), (source, target) = trial, space.ends
    cone, semantics = relevant(trial), query.semantics
    decisive = cone[target] & trial.there[source]
    extension = None if query.kind == "extension" else verdict(trial).extension
    if extension is None or semantics.only:
        return decisive
    out = graph.attacked_by(extension)
    is_local = semantics.complete and (semantics.basic or semantics.maximises is MEMBERS)
    if not (is_local or (semantics.maximises and (extension | out)[cone].all())):
        return decisive
    # The extension decides the output. It stays one whatever happens to what it rejects, for as
    # long as it keeps one attack on each of those.
    rejecting = np.flatnonzero(extension[graph.source])
    rejecting = rejecting[np.unique(graph.target[rejecting], return_index=True)[1]]
    kept = np.isin(space.keys, pair_keys(graph.source[rejecting], graph.target[rejecting]))
    return decisive & ~out[source] & ~out[target] | kept
