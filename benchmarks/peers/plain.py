"""Peer 1: the textbook ASP encoding on stock clingo.  Usage: plain.py PROBLEM.toml [CLINGO
OPTION...]

One copy of the semantics per model and no preprocessing. An incomplete framework is handled by
adding one refuting completion at a time.
"""

import sys
from pathlib import Path

import clingo
from problem import Framework, Problem, read_problem, report

SEARCH = """
{ pick(A) } :- element(A).
:~ pick(A), not input(A). [1,A]
:~ input(A), not pick(A). [1,A]
{ target(M) } :- model(M).
:- #count { M : target(M) } < need.
:- target(M), before(M), holds(M).
:- target(M), not before(M), not holds(M).
#show pick/1.
"""

GROUNDED = """
in(M,A) :- here(M,A), out(M,B,A) : may_att(M,B,A).
out(M,B,A) :- may_att(M,B,A), beaten(M,B).
out(M,B,A) :- may_att(M,B,A), not live(M,B,A).
live(M,B,A) :- att(M,B,A), here(M,B).
beaten(M,A) :- att(M,B,A), in(M,B).
"""

GROUNDED_CERTAIN = """
in(M,A) :- here(M,A), out(M,B) : att(M,B,A).
out(M,A) :- att(M,B,A), in(M,B).
out(M,A) :- arg(M,A), not here(M,A).
"""

QUERY = {
    "contained": """
        here(M,A) :- arg(M,A).
        fails(M) :- model(M), pick(A), not in(M,A).
        holds(M) :- model(M), not fails(M).
    """,
    "accepted": """
        here(M,A) :- arg(M,A), pick(A).
        holds(M) :- in(M,G), goal(G).
        :- goal(G), not pick(G).
    """,
    "extension": """
        fails(M) :- model(M), pick(A), not arg(M,A).
        fails(M) :- att(M,A,B), pick(A), pick(B).
        hit(M,B) :- att(M,A,B), pick(A).
        exposed(M,B) :- att(M,A,B), arg(M,A), not hit(M,A).
        holds(M) :- model(M), not fails(M).
    """,
    "casebase": """
        % Each preorder compares the features of one tier by inclusion; case 0 is the default.
        lacks(M,I,A,B) :- tier(M,I,F), has(B,F), case(A), not has(A,F).
        geq(M,I,A,B) :- tier(M,I), case(A), case(B), not lacks(M,I,A,B).
        same(M,0,A,B) :- model(M), case(A), case(B).
        same(M,I,A,B) :- same(M,I-1,A,B), geq(M,I,A,B), geq(M,I,B,A).
        covers(M,A,B) :- model(M), case(A), case(B), geq(M,I,A,B) : tier(M,I).
        above(M,A,B) :- covers(M,A,B), not covers(M,B,A), side(A,S), side(B,S).
        threat(M,A,B) :- same(M,I-1,A,B), geq(M,I,A,B), not geq(M,I,B,A), side(A,S), side(B,1-S).
        here(A) :- pick(A), case(A).  here(0).
        blocked(M,A,B) :- threat(M,A,B), above(M,A,C), threat(M,C,B), here(C).
        may_att(M,A,B) :- threat(M,A,B).
        may_att(M,A,B) :- covers(M,A,B), covers(M,B,A), side(A,S), side(B,1-S).
        att(M,A,B) :- may_att(M,A,B), not blocked(M,A,B).
        here(M,A) :- model(M), here(A).
        holds(M) :- in(M,0).
    """,
}

SEMANTICS = {
    "st": "fails(M) :- arg(M,A), not pick(A), not hit(M,A).",
    "co": """
        fails(M) :- pick(A), exposed(M,A).
        fails(M) :- arg(M,A), not pick(A), not exposed(M,A).
    """,
}
SEMANTICS["pr"] = SEMANTICS["co"]

# Saturation: no admissible set strictly contains the pick, in any model marked `maximal`.
MAXIMAL = """
yes(M,A) ; no(M,A) :- maximal(M), arg(M,A).
spoil(M) :- no(M,A), pick(A).
spoil(M) :- yes(M,A), yes(M,B), att(M,A,B).
spoil(M) :- yes(M,A), att(M,B,A), no(M,C) : att(M,C,B).
small(M,A) :- no(M,A).
small(M,A) :- pick(A), arg(M,A).
spoil(M) :- maximal(M), small(M,A) : arg(M,A).
yes(M,A) :- spoil(M), arg(M,A).
no(M,A) :- spoil(M), arg(M,A).
:- maximal(M), not spoil(M).
"""

COMPLETION = """
model(0).
{ arg(0,A) } :- maybe_arg(A).
may_att(0,A,B) :- sure_att(A,B).  may_att(0,A,B) :- maybe_att(A,B).
att(0,A,B) :- sure_att(A,B), arg(0,A), arg(0,B).
{ att(0,A,B) } :- maybe_att(A,B), arg(0,A), arg(0,B).
"""


class Plain:
    def __init__(self, problem: Problem, options: list[str]) -> None:
        self.problem = problem
        self.options = options
        self.number = {name: i + 1 for i, name in enumerate(problem.elements)}

    def run(self, program: str) -> list[clingo.Symbol] | None:
        control = clingo.Control(["--warn=none", *self.options])
        control.add(program)
        control.ground()
        last = None
        with control.solve(yield_=True) as models:
            for model in models:
                last = model.symbols(shown=True)
        return last

    def facts(self, predicate: str, names) -> str:
        return "".join(f"{predicate}({self.number[name]})." for name in names)

    def encoding(self, uncertain: bool = False) -> str:
        problem = self.problem
        text = QUERY[problem.query]
        if problem.goal:
            text += self.facts("goal", [problem.goal])
        if problem.query == "extension":
            return text + SEMANTICS[problem.semantics]
        return text + (GROUNDED if uncertain or problem.cases else GROUNDED_CERTAIN)

    def framework_facts(self, frameworks: list[Framework]) -> str:
        n = self.number
        return "".join(
            f"model({m})."
            + "".join(f"arg({m},{n[a]})." for a in f.arguments)
            + "".join(f"att({m},{n[a]},{n[b]})." for a, b in f.attacks)
            for m, f in enumerate(frameworks)
        )

    def case_facts(self) -> str:
        problem = self.problem
        text = "case(0). side(0,0)."
        for case in problem.cases:
            if case.features <= problem.new_case:
                c = self.number[case.name]
                text += f"case({c}). side({c},{int(not case.is_default_outcome)})."
                text += "".join(f'has({c},"{f}").' for f in case.features)
        for m, tiers in enumerate(problem.priorities):
            text += f"model({m})."
            for i, tier in enumerate(tiers, 1):
                text += f"tier({m},{i})." + "".join(f'tier({m},{i},"{f}").' for f in tier)
        return text

    def optimise(self, models: str, before: set[int], need: int) -> set[str] | None:
        problem = self.problem
        program = SEARCH + self.encoding() + models + f"#const need={need}."
        program += self.facts("element", problem.elements) + self.facts("input", problem.x)
        program += "".join(f"before({m})." for m in before)
        if problem.semantics == "pr":
            program += MAXIMAL + "maximal(M) :- target(M)."
        picks = self.run(program)
        if picks is None:
            return None
        return {problem.elements[s.arguments[0].number - 1] for s in picks}

    def solve_listed(self) -> set[str] | None:
        problem = self.problem
        models = self.case_facts() if problem.cases else self.framework_facts(problem.frameworks)
        outputs = self.run(
            self.encoding() + models + self.facts("pick", problem.x) + "#show holds/1."
        )
        before = {s.arguments[0].number for s in outputs or []}
        assert not (before and problem.semantics == "pr"), "x must not be a complete extension"
        if problem.must_agree and 0 < len(before) < problem.models:
            return None
        return self.optimise(models, before, problem.flips)

    def completion_where(self, x: set[str], output: bool) -> Framework | None:
        (f,) = self.problem.frameworks
        n, names = self.number, self.problem.elements
        program = COMPLETION + self.encoding(uncertain=True) + self.facts("pick", x)
        program += "".join(f"arg(0,{n[a]})." for a in f.arguments)
        program += self.facts("maybe_arg", f.maybe_arguments)
        program += "".join(f"sure_att({n[a]},{n[b]})." for a, b in f.attacks)
        program += "".join(f"maybe_att({n[a]},{n[b]})." for a, b in f.maybe_attacks)
        program += (":- not holds(0)." if output else ":- holds(0).") + "#show arg/2. #show att/3."
        atoms = self.run(program)
        if atoms is None:
            return None
        rows = [tuple(names[a.number - 1] for a in s.arguments[1:]) for s in atoms]
        return Framework([r[0] for r in rows if len(r) == 1], [r for r in rows if len(r) == 2])

    def solve_incomplete(self) -> set[str] | None:
        """forall-forall over every completion."""
        x = self.problem.x
        true_in, false_in = self.completion_where(x, True), self.completion_where(x, False)
        if true_in and false_in:
            return None
        output, refuting, seen = true_in is not None, true_in or false_in, []
        while refuting:
            seen.append(refuting)
            before = set(range(len(seen))) if output else set()
            chosen = self.optimise(self.framework_facts(seen), before, len(seen))
            if chosen is None:
                return None
            refuting = self.completion_where(chosen, output)
        return chosen


if __name__ == "__main__":
    problem = read_problem(Path(sys.argv[1]))
    peer = Plain(problem, sys.argv[2:])
    report(problem, peer.solve_incomplete() if problem.is_incomplete else peer.solve_listed())
