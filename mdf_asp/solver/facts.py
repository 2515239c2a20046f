"""The schema of every fact that Python gives to, or reads from, the encodings.

Each `.lp` file says what its facts mean. The search sees only numbers and a few constants,
never a user's names.
"""

from functools import cached_property
from typing import Any

from clorm import ConstantField, IntegerField, Predicate

_CONSTANTS = {"query", "semantics", "reasoning", "output"}


class Fact:
    def __init__(self, name: str, fields: str = "") -> None:
        self.name, self.fields = name, fields.split()

    @cached_property
    def predicate(self) -> Any:
        """The clorm class. Built on demand, since all of them would add 50 ms to every start."""
        types = {f: ConstantField if f in _CONSTANTS else IntegerField for f in self.fields}
        return type(Predicate)(self.name, (Predicate,), types, name=self.name)  # type: ignore[misc]


# Answers.
Change = Fact("change", "element")
Counted = Fact("counted", "model")
Included = Fact("included", "model part")

# counterfactual.lp
Input = Fact("input", "element")
Free = Fact("free", "element cost")
Delta = Fact("delta", "distance")
Clique = Fact("clique", "clique cost")
InClique = Fact("in_clique", "clique element")
Core = Fact("core", "core cost size")
InCore = Fact("in_core", "core element")
Paid = Fact("paid", "cost")

# strength.lp
Model = Fact("model", "model group weight")
Everyone = Fact("everyone")
Step = Fact("step", "state group least next")
Widest = Fact("widest")
OneOf = Fact("one_of", "set model")
TooFew = Fact("too_few", "set model")

# refutation.lp
Reason = Fact("reason", "reason model")
Keeps = Fact("keeps", "reason element")
Omits = Fact("omits", "reason element")
Includes = Fact("includes", "reason part")
Excludes = Fact("excludes", "reason part")
Listed = Fact("listed", "counterfactual element")

# framework.lp, queries/, semantics/, saturation.lp
Arg = Fact("arg", "model argument")
Att = Fact("att", "model source target")
Query = Fact("query", "model query")
Semantics = Fact("semantics", "model semantics")
Reasoning = Fact("reasoning", "model reasoning")
Goal = Fact("goal", "model argument")
Wanted = Fact("wanted", "model output")
Saturate = Fact("saturate", "model")
Owner = Fact("owner", "model owner")
Frozen = Fact("frozen", "model argument")

# completion.lp
Part = Fact("part", "model part")
PartNeeds = Fact("part_needs", "model attack argument")
UncertainArg = Fact("uncertain_arg", "model argument part")
UncertainAtt = Fact("uncertain_att", "model source target part")

# casebase.lp
Case = Fact("case", "case side")
Has = Fact("has", "case feature")
New = Fact("new", "feature")
Tier = Fact("tier", "model rank feature")
Default = Fact("default", "model case side")

# table.lp
Root = Fact("root", "model node")
Branch = Fact("branch", "model node element without within")

# program.lp
Program = Fact("program", "model")
Reads = Fact("reads", "model atom element")
Rule = Fact("rule", "model rule head")
Body = Fact("body", "model rule literal")
SumRule = Fact("sum_rule", "model rule head bound")
Term = Fact("term", "model rule literal weight")
Good = Fact("good", "model atom")

# tuned/contained.lp
Rejects = Fact("rejects", "model argument")
WantsInside = Fact("wants_inside", "model")
WantsOutside = Fact("wants_outside", "model")

# tuned/extension.lp
InGroup = Fact("in_group", "group model")
_SIX = "first second third fourth fifth sixth rest"
Attackers = Fact("attackers", f"set {_SIX}")
Front = Fact("front", f"front {_SIX}")
Barred = Fact("barred", "group argument")
Forced = Fact("forced", "group argument")
Conflict = Fact("conflict", "group argument other")
Covered = Fact("covered", f"group argument {_SIX}")
Defends = Fact("defends", "group argument set")
Closed = Fact("closed", f"group argument own {_SIX}")
Rival = Fact("rival", "rival model argument")
RivalAttacker = Fact("rival_attacker", "rival argument")
RivalThreat = Fact("rival_threat", "rival threat")
RivalReply = Fact("rival_reply", "rival threat argument")

# tuned/proof.lp, tuned/accepted.lp, tuned/casebase.lp
Defend = Fact("defend", "model goal")
Oppose = Fact("oppose", "model goal")
Ally = Fact("ally", "model argument stage")
Foe = Fact("foe", "model argument stage")
Against = Fact("against", "model foe ally stage")
Counter = Fact("counter", "model ally foe stage")
Doubtful = Fact("doubtful", "model argument part")
DoubtfulAttack = Fact("doubtful_attack", "model source target part")
Threat = Fact("threat", "model source target stage")
Below = Fact("below", "model lower upper target stage")

# tuned/cores.lp
ObjectiveTerm = Fact("objective_term", "term step")
AtLeast = Fact("at_least", "term least step")
Summand = Fact("summand", "sum term")

# tuned/frontier.lp
Demand = Fact("demand", "least step")

# tuned/growth.lp
LateInput = Fact("late_input", "element stage")
LateFree = Fact("late_free", "element cost stage")
