"""The facts of encodings/asp/models/casebase. Each `.lp` file says what its facts mean."""

from mdf_asp.asp.program import Fact

# casebase.lp
CASE = Fact("case", "case side")
HAS = Fact("has", "case feature")
NEW = Fact("new", "feature")
TIER = Fact("tier", "model rank feature")
DEFAULT = Fact("default", "model case side")
WANTS_DEFAULT = Fact("wanted", "model output")

# threats.lp
THREAT = Fact("threat", "model source target stage")
BELOW = Fact("below", "model lower upper target stage")
STANDS_FOR = Fact("stands_for", "node case stage")
