"""The facts of encodings/asp/search. Each `.lp` file says what its facts mean."""

from mdf_asp.asp.program import Fact

# strength.lp
MODEL = Fact("model", "model group weight")
EVERYONE = Fact("everyone")
STEP = Fact("step", "state group least next")
WIDEST = Fact("widest")
TOO_FEW = Fact("too_few", "set model")

# cores.lp
OBJECTIVE_TERM = Fact("objective_term", "term step")
AT_LEAST = Fact("at_least", "term least step")
SUMMAND = Fact("summand", "sum term")

# frontier.lp
DEMAND = Fact("demand", "least step")

# objective.lp
CLIQUE = Fact("clique", "clique cost")
IN_CLIQUE = Fact("in_clique", "clique element")
CORE = Fact("core", "core cost size")
IN_CORE = Fact("in_core", "core element")
PAID = Fact("paid", "cost")

# listed.lp
LISTED = Fact("listed", "counterfactual element")
