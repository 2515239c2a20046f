"""The textbook encoding under a patch. It handles every query, but needs the whole window."""

from collections import defaultdict

import numpy as np

from mdf_asp.asp.program import Program
from mdf_asp.changes.attacks.space import AttackSpace
from mdf_asp.changes.space import Outgrown
from mdf_asp.core.arrays import Mask
from mdf_asp.graphs.graph import CERTAIN
from mdf_asp.graphs.semantics.finder import Finder
from mdf_asp.models.encoder import Context
from mdf_asp.models.frameworks.facts import PART
from mdf_asp.models.frameworks.learning import Reason
from mdf_asp.models.frameworks.member import Member, MemberEncoder
from mdf_asp.models.frameworks.patches.facts import LINK, PATCHED, STAND_IN, UNCERTAIN_LINK
from mdf_asp.models.frameworks.patches.links import Links, links_of
from mdf_asp.models.frameworks.plain import write_frozen
from mdf_asp.models.frameworks.query import Query, Trial
from mdf_asp.models.frameworks.verdict import relevant


class PlainPatchEncoder(MemberEncoder):
    space: AttackSpace

    def __init__(self, query: Query, context: Context) -> None:
        super().__init__(query, context)
        # For each member, the sets that gave the wrong output, and so must not be extensions.
        self._refuting: dict[int, list[Mask]] = defaultdict(list)

    def handles(self, member: Member) -> bool:
        return True

    def write(self, program: Program, members: list[Member]) -> Mask:
        program.use("models/frameworks/patches/links")
        program.add(STAND_IN, np.flatnonzero(self.space.stand_in))
        for member in members:
            trial = Trial(self.query, member.graph, self.space.given)
            links, bare = links_of(trial, self.space), member.graph.only(trial.there, False)
            self._write(program, member, trial.on(bare), member.wanted, links)
            for refuting in self._refuting[member.id]:
                asked = Trial(Query("extension", self.query.semantics), bare, refuting)
                self._write(program, member, asked, False, links)
        return np.ones(len(self.space.x), bool)

    def learn(self, member: Member, included: set[int], y: Mask) -> None:
        space, query = self.space, self.query
        if (used := space.stand_in & y).any():
            raise Outgrown([*np.flatnonzero(used), *np.flatnonzero(space.stand_in)])
        trial = query.on(member.graph.completion(included), space.point(y))
        if query.kind != "extension" and query.semantics.maximises:
            finder = Finder(trial.graph, trial.among, query.semantics)
            refuting = (finder.lacking if query.skeptical else finder.holding)(trial.asked)
            assert refuting is not None, "saturation checks every other output"
            self._refuting[member.id].append(refuting)
            return
        decisive, parts = decisive_choices(trial, space) | space.stand_in, {*member.graph.parts}
        kept, omitted = (np.flatnonzero(decisive & held).tolist() for held in (y, ~y))
        member.reasons.append(Reason(kept, omitted, parts & included, parts - included))

    def _write(
        self, program: Program, member: Member, bare: Trial, output: bool, links: Links
    ) -> None:
        """The trial's graph has no attacks, since they come as links."""
        model, unsure = next(self.context.ids), links.part != CERTAIN
        write_frozen(program, model, member.id, bare, output)
        program.add(PATCHED, model)
        program.add(LINK, model, *links.only(~unsure)[:3])
        program.add(UNCERTAIN_LINK, model, *links.only(unsure))
        program.add(PART, member.id, links.part[unsure])


def decisive_choices(trial: Trial, space: AttackSpace) -> Mask:
    """The trial is under a patch. Any patch that agrees with it on these gives the same output."""
    source, target = space.ends
    return relevant(trial)[target] & trial.there[source]
