"""`extension`, where x' must stop being one. Nearly any change does that."""

import numpy as np

from mdf_asp.asp.program import Program
from mdf_asp.core.arrays import Mask
from mdf_asp.models.frameworks.learning import just_this
from mdf_asp.models.frameworks.member import Member, MemberEncoder

_PATIENCE = 4


class BreakingEncoder(MemberEncoder):
    """Forbids only the extensions that come up, and hands over to the full rules if many do."""

    def handles(self, member: Member) -> bool:
        is_simple = not (member.wanted or member.in_full or member.is_open)
        return self.query.kind == "extension" and is_simple

    def write(self, program: Program, members: list[Member]) -> Mask:
        """Writes nothing: the forbidden extensions are reasons, which `FrameworkEncoder` writes."""
        return np.ones(len(self.space.x), bool)

    def learn(self, member: Member, included: set[int], y: Mask) -> None:
        member.reasons.append(just_this(y))
        member.in_full = len(member.reasons) >= _PATIENCE
