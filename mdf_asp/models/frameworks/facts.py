"""The facts of encodings/asp/models/frameworks. Each `.lp` file says what its facts mean."""

from mdf_asp.asp.program import Fact

# extension.lp, contained.lp, accepted.lp, reasoning.lp
QUERY = Fact("query", "model query")
REASONING = Fact("reasoning", "model reasoning")
GOAL = Fact("goal", "model argument")
WANTED = Fact("wanted", "model output")
UNCHECKED = Fact("unchecked", "model")

# completion.lp, doubts.lp
PART = Fact("part", "model part")
PART_NEEDS = Fact("part_needs", "model attack argument")
DOUBTFUL = Fact("doubtful", "model argument part")
DOUBTFUL_ATTACK = Fact("doubtful_attack", "model source target part")

# reasons.lp
REASON = Fact("reason", "reason model")
KEEPS = Fact("keeps", "reason element")
OMITS = Fact("omits", "reason element")
INCLUDES = Fact("includes", "reason part")
EXCLUDES = Fact("excludes", "reason part")

# fixed_set.lp
REJECTS = Fact("rejects", "model argument")
WANTS_INSIDE = Fact("wants_inside", "model")
WANTS_OUTSIDE = Fact("wants_outside", "model")

# conditions.lp
IN_GROUP = Fact("in_group", "group model")
_SIX = "first second third fourth fifth sixth rest"
ATTACKERS = Fact("attackers", f"set {_SIX}")
FRONT = Fact("front", f"front {_SIX}")
BARRED = Fact("barred", "group argument")
FORCED = Fact("forced", "group argument")
CONFLICT = Fact("conflict", "group argument other")
COVERED = Fact("covered", f"group argument {_SIX}")
DEFENDS = Fact("defends", "group argument set")
CLOSED = Fact("closed", f"group argument own {_SIX}")
RIVAL = Fact("rival", "rival model argument")
RIVAL_ATTACKER = Fact("rival_attacker", "rival argument")
RIVAL_THREAT = Fact("rival_threat", "rival threat")
RIVAL_REPLY = Fact("rival_reply", "rival threat argument")
