"""`extension`, where x' must stop being one. Nearly any change does that."""

import numpy as np

from mdf_asp.arrays import Mask
from mdf_asp.models.frameworks.member import Member, MemberEncoder, Reason
from mdf_asp.solver.program import Program

_PATIENCE = 4


class BreakingEncoder(MemberEncoder):
    """Forbids only the extensions that come up, and hands over to the full rules if many do."""

    def handles(self, member: Member) -> bool:
        asleep = not (member.wanted or member.awake or member.is_open)
        return self.query.kind == "extension" and asleep

    def scope(self, members: list[Member]) -> Mask:
        return np.ones(len(self.question.x), bool)

    def write(self, program: Program, members: list[Member], scope: Mask) -> None:
        """The reasons, which every member may have, are all that there is to say."""

    def learn(self, member: Member, included: set[int], y: Mask) -> None:
        member.reasons.append(Reason(np.flatnonzero(y).tolist(), np.flatnonzero(~y).tolist()))
        member.awake = len(member.reasons) >= _PATIENCE
