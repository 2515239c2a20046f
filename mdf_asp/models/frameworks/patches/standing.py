"""Outputs that one set of arguments shows, under a patch (standing.lp).

A stand-in has a bounded effect on them, so the window seldom has to grow.
"""

from collections import Counter, defaultdict

import numpy as np

from mdf_asp.asp.program import Program
from mdf_asp.changes.attacks.space import AttackSpace
from mdf_asp.changes.space import Outgrown
from mdf_asp.core.arrays import Mask
from mdf_asp.graphs.graph import CERTAIN, Graph
from mdf_asp.graphs.labelling import ancestors
from mdf_asp.graphs.semantics.record import MEMBERS
from mdf_asp.models.encoder import Context
from mdf_asp.models.frameworks.member import Member, MemberEncoder
from mdf_asp.models.frameworks.patches.enforcement import (
    outdone_by_self_attacks,
    small_admissible_sets,
)
from mdf_asp.models.frameworks.patches.facts import (
    CONTENDER,
    DOOMED,
    FOUNDED,
    MAY,
    MEMBER_OF,
    MUST,
    OPPOSING,
    OUTSIDER,
    ROOTLESS,
    STABLE_OVER,
    STRIKE,
    TIE,
)
from mdf_asp.models.frameworks.patches.links import ALWAYS, Links, links_of
from mdf_asp.models.frameworks.patches.roots import rooted_patch, strikers
from mdf_asp.models.frameworks.query import Query, Trial

# With more arguments, the choice of a root stalls clingo. Strikes then work without one.
_MOST_FOR_ROOTS = 1_000


class StandingEncoder(MemberEncoder):
    space: AttackSpace

    def __init__(self, query: Query, context: Context) -> None:
        super().__init__(query, context)
        self._rivals: dict[int, list[list[int]]] = defaultdict(list)
        self._written = Counter[int]()  # how many of each member's rivals clingo holds
        self._scope = np.zeros(len(self.space.x), bool)

    def handles(self, member: Member) -> bool:
        query, semantics = self.query, self.query.semantics
        if member.is_open or not semantics.admissible:
            return False
        if semantics.grounded:
            return member.wanted or query.kind != "extension"
        if not member.wanted:
            return False
        if query.kind == "extension":
            return semantics.basic or (semantics.complete and semantics.maximises is MEMBERS)
        if query.skeptical:
            return semantics.basic and not semantics.complete
        return semantics.covers_admissible or (semantics.stable and semantics.basic)

    def write(self, program: Program, members: list[Member]) -> Mask:
        program.use("models/frameworks/patches/standing")
        self._scope = np.zeros(len(self.space.x), bool)
        for member in members:
            self._write(program, member)
        if self.query.semantics.maximises:
            program.use("models/frameworks/patches/rivals")
            self._written.clear()
            self._write_rivals(program, members, 0)
        return self._scope

    def grow(self, program: Program, members: list[Member], stage: int) -> Mask | None:
        if any(member.id not in self._written or member.reasons for member in members):
            return None
        return self._scope if self._write_rivals(program, members, stage) else None

    def learn(self, member: Member, included: set[int], y: Mask) -> None:
        space, (source, target) = self.space, self.space.ends
        loose = y & space.stand_in
        if self.query.kind == "extension" and not self.query.semantics.grounded:
            loose &= space.given[target] | ~(space.given[source] | (source == target))
        if loose.any():
            needs_root = self.query.semantics.grounded and member.wanted
            hint = rooted_patch(self.query, member.graph, space, y) if needs_root else None
            raise Outgrown(sorted(member.exempt) or np.flatnonzero(loose).tolist(), hint)
        # The rules are exact on this patch, but for what a larger admissible set shows.
        _, graph, x = self.query.on(member.graph, space.point(y))
        self._rivals[member.id] += small_admissible_sets(graph.only(~x & ~graph.attacked_by(x)))

    def _write(self, program: Program, member: Member) -> None:
        model, semantics, space = member.id, self.query.semantics, self.space
        trial = Trial(self.query, member.graph, space.given)
        links, asked, there = links_of(trial, space), trial.asked, trial.there
        if self.query.skeptical:
            # The empty set is admissible, so every extension holds the asked only if there is none.
            return program.add(MUST, model, np.flatnonzero(asked))
        if not (member.wanted or there[asked].all()):
            return None
        unattacked = strikers(trial) & ~member.graph.attacked_by(there)
        chooses_root = semantics.grounded and member.wanted and len(there) <= _MOST_FOR_ROOTS
        if is_rootless := chooses_root and not unattacked.any():
            program.add(ROOTLESS, model)
        if self.query.kind == "extension":
            links, strikes = self._for_extension(links, there)
            able = asked & there
        else:
            if self.query.is_directional and not is_rootless:
                possible = Graph.certain(there, links.source, links.target)
                there = there & (ancestors(possible, asked) > 0)
                links = links.only(there[links.target])
            able, strikes = there, space.stand_in & there[space.ends[1]]
        program.add(TIE, model, *links[:3])
        program.add(STRIKE, model, space.ends[1][strikes], np.flatnonzero(strikes))
        program.add(MAY, model, np.flatnonzero(able))
        program.add(MUST if member.wanted else DOOMED, model, np.flatnonzero(asked))
        if not member.wanted:
            program.add(OPPOSING, model)
        elif semantics.grounded:
            program.add(FOUNDED, model)
        if semantics.stable:
            program.add(STABLE_OVER, model, np.flatnonzero(there))
        elif semantics.complete and self.query.kind == "extension":
            program.add(OUTSIDER, model, np.flatnonzero(there & ~asked))
        self._scope |= strikes
        self._scope[links.choice[links.choice != ALWAYS]] = True
        return None

    def _for_extension(self, links: Links, there: Mask) -> tuple[Links, Mask]:
        """The links that can matter, and the stand-ins for attacks by members.

        A stand-in for attacks from outside the input counts as a self-attack. Like them it keeps
        its target from being defended, and it also keeps it out of every admissible set.
        """
        space, semantics, x = self.space, self.query.semantics, self.space.given
        (source, target), needless = space.ends, self._needless
        usable = space.stand_in & there[target] & ~needless
        if semantics.stable or not semantics.complete:
            links = links.only(x[links.source] | (x[links.target] & (not semantics.stable)))
            return links, usable & x[source]
        links = links.only(space.x[links.choice] | ~needless[links.choice])
        links = links._replace(choice=np.where(needless[links.choice], ALWAYS, links.choice))
        choice = np.flatnonzero(usable & ~x[source] & ~x[target])
        loops = target[choice], target[choice], choice, np.full(len(choice), CERTAIN)
        return Links(*map(np.append, links, loops)), usable & x[source]

    @property
    def _needless(self) -> Mask:
        """It takes every model to want the same, and one optimum to be enough."""
        question, semantics = self.question, self.query.semantics
        all_want_it = all(map(question.need.wanted, question.before.values()))
        applies = self.context.is_alone and all_want_it and not self.keeps_ties
        if applies and semantics.complete and not semantics.stable:
            return outdone_by_self_attacks(self.space)
        return np.zeros(len(self.space.x), bool)

    def _write_rivals(self, program: Program, members: list[Member], stage: int) -> bool:
        """Says whether any was new."""
        before = len(program.facts)
        for member in members:
            fresh = self._rivals[member.id][self._written[member.id] :]
            self._written[member.id] += len(fresh)
            first = self.context.ids.block(len(fresh))
            program.add(CONTENDER, first + np.arange(len(fresh)), member.id, stage)
            rows = ((number, a) for number, rival in enumerate(fresh, first) for a in rival)
            program.add_rows(MEMBER_OF, rows=rows, last=stage)
        return len(program.facts) > before
