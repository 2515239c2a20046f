"""The facts of encodings/asp/changes. Each `.lp` file says what its facts mean."""

from mdf_asp.asp.program import Fact

# change.lp
INPUT = Fact("input", "element")
FREE = Fact("free", "element cost")
DELTA = Fact("delta", "distance")

# constraints.lp
MAX_CHANGES = Fact("max_changes", "most")
UNCOUNTED = Fact("uncounted", "element")
AVOIDS = Fact("avoids", "constraint most")
AVOIDED = Fact("avoided", "constraint element")
AMONG = Fact("among", "constraint element")
BETWEEN = Fact("between", "constraint least most")
PREMISE = Fact("premise", "constraint element")
CONCLUSION = Fact("conclusion", "constraint element")
GUARD = Fact("guard", "program")

# growth.lp
LATE_INPUT = Fact("late_input", "element stage")
LATE_FREE = Fact("late_free", "element cost stage")

# features.lp
OPENS = Fact("opens", "feature element")
FOLLOWS = Fact("follows", "element inner")
HOME = Fact("home", "element")

# attacks.lp
EXCLUSIVE = Fact("exclusive", "addition removal")
