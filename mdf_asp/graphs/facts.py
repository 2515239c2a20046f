"""The facts of encodings/asp/graphs. Each `.lp` file says what its facts mean."""

from mdf_asp.asp.program import Fact

# framework.lp, semantics/
ARG = Fact("arg", "model argument")
ATT = Fact("att", "model source target")
UNCERTAIN_ARG = Fact("uncertain_arg", "model argument part")
UNCERTAIN_ATT = Fact("uncertain_att", "model source target part")
UNDER = Fact("semantics", "model semantics")
OWNER = Fact("owner", "model owner")
FROZEN = Fact("frozen", "model argument")

# saturation.lp
SATURATE = Fact("saturate", "model")
RIVALS = Fact("rivals", "model kind")

# dispute.lp
DEFEND = Fact("defend", "model goal")
OPPOSE = Fact("oppose", "model goal")
ALLY = Fact("ally", "model argument stage")
FOE = Fact("foe", "model argument stage")
AGAINST = Fact("against", "model foe ally stage")
COUNTER = Fact("counter", "model ally foe stage")
