"""The facts of encodings/asp/models/frameworks/patches. Each `.lp` file says what they mean."""

from mdf_asp.asp.program import Fact

# links.lp
LINK = Fact("link", "model source target element")
UNCERTAIN_LINK = Fact("uncertain_link", "model source target element part")
PATCHED = Fact("patched", "model")
STAND_IN = Fact("stand_in", "element")

# standing.lp
TIE = Fact("tie", "model source target element")
STRIKE = Fact("strike", "model argument element")
MAY = Fact("may", "model argument")
MUST = Fact("must", "model argument")
DOOMED = Fact("doomed", "model argument")
FOUNDED = Fact("founded", "model")
ROOTLESS = Fact("rootless", "model")
OPPOSING = Fact("opposing", "model")
STABLE_OVER = Fact("covered", "model argument")
OUTSIDER = Fact("outsider", "model argument")

# rivals.lp
CONTENDER = Fact("contender", "rival model stage")
MEMBER_OF = Fact("member_of", "rival argument stage")
