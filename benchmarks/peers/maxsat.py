"""Peer 2: clauses for PySAT's RC2, the usual route in this field.  Usage: maxsat.py PROBLEM.toml

A complete labelling in which the goal is not in shows that it is outside the grounded extension.
The converse has no compact clause form, so it is enforced lazily with loop formulas. Maximality
of a preferred extension, and the completions of an incomplete framework, are refined lazily too.
"""

import sys
from collections import defaultdict
from pathlib import Path

from problem import Framework, Problem, read_problem, report
from pysat.card import CardEnc, EncType
from pysat.examples.rc2 import RC2
from pysat.formula import WCNF, IDPool
from pysat.solvers import Solver

Edges = dict[str, list[str]]


def attackers_of(attacks) -> Edges:
    attackers = defaultdict(list)
    for a, b in attacks:
        attackers[b].append(a)
    return attackers


def grounded(arguments: set[str], attacks) -> tuple[set[str], set[str]]:
    targets, left = defaultdict(list), dict.fromkeys(arguments, 0)
    for a, b in attacks:
        if a in left and b in left:
            targets[a].append(b)
            left[b] += 1
    queue, beaten = [a for a, count in left.items() if not count], set()
    for a in queue:
        for b in targets[a]:
            if b not in beaten:
                beaten.add(b)
                for c in targets[b]:
                    left[c] -= 1
                    if not left[c]:
                        queue.append(c)
    return set(queue), beaten


def ancestors(goal: str, attackers: Edges) -> list[str]:
    order, seen = [goal], {goal}
    for a in order:
        fresh = [b for b in dict.fromkeys(attackers[a]) if b not in seen]
        seen.update(fresh)
        order += fresh
    return order


def is_extension(x: set[str], f: Framework, semantics: str) -> bool:
    hit = {b for a, b in f.attacks if a in x}
    if hit & x:
        return False
    if semantics == "st":
        return x | hit == set(f.arguments)
    return x == set(f.arguments) - {b for a, b in f.attacks if a not in hit}


def case_attacks(problem: Problem, tiers) -> dict[tuple[str, str], list[str]]:
    """Each possible attack among relevant cases, with the cases that would block it."""
    bit = {f: 1 << i for i, f in enumerate(problem.new_case)}
    masks = [sum(bit.get(f, 0) for f in tier) for tier in tiers]
    cases = [("", 0, True)] + [
        (c.name, sum(bit[f] for f in c.features), c.is_default_outcome)
        for c in problem.cases
        if c.features <= problem.new_case
    ]
    below = {
        a: {c for c, xc, sc in cases if sc == sa and xc != xa and xc & xa == xc}
        for a, xa, sa in cases
    }
    attacks = {}
    for b, xb, sb in cases:
        threats = set()
        for a, xa, sa in cases:
            if sa != sb:
                mask = next((m for m in masks if (xa ^ xb) & m), None)
                if mask is None:
                    attacks[a, b] = []
                elif xb & mask & ~xa == 0:
                    threats.add(a)
        for a in threats:
            attacks[a, b] = list(below[a] & threats)
    return attacks


class MaxSat:
    def __init__(self, problem: Problem) -> None:
        self.problem = problem
        self.var = IDPool().id
        self.pick = {a: self.var(("pick", a)) for a in problem.elements}
        self.pick[""] = self.var("true")
        self.clauses = [[self.pick[""]]]
        if problem.goal:
            self.clauses.append([self.pick[problem.goal]])
        self.checks = []  # each takes the true variables and returns clauses that they violate

    def any_of(self, key, literals) -> int:
        v = self.var(key)
        self.clauses += [[-v, *literals], *([v, -lit] for lit in literals)]
        return v

    def contained(self, m: int, f: Framework, want: bool, target: int) -> None:
        accepted, _ = grounded(set(f.arguments), f.attacks)
        outside = [self.pick[a] for a in self.problem.elements if a not in accepted]
        self.clauses += [[-target, -v] for v in outside] if want else [[-target, *outside]]

    def extension(self, m: int, f: Framework, want: bool, target: int) -> None:
        assert want, "x must not be an extension"
        pick, attackers, known = self.pick, attackers_of(f.attacks), set(f.arguments)
        own = [[-pick[a], -pick[b]] for a, b in f.attacks]
        own += [[-pick[a]] for a in self.problem.elements if a not in known]
        if self.problem.semantics == "st":
            own += [[pick[a], *(pick[b] for b in attackers[a])] for a in f.arguments]
        else:
            hit = {a: self.any_of(("hit", m, a), [pick[b] for b in attackers[a]]) for a in known}
            own += [[-pick[b], hit[a]] for a, b in f.attacks]
            own += [[pick[a], *(-hit[b] for b in attackers[a])] for a in f.arguments]
        self.clauses += [[-target, *clause] for clause in own]
        if self.problem.semantics == "pr":
            self.checks.append(self.maximality(f, attackers, target))

    def maximality(self, f: Framework, attackers: Edges, target: int):
        pick = self.pick
        admissible = Solver(name="cadical195")
        for a, b in f.attacks:
            admissible.add_clause([-pick[a], -pick[b]])
            admissible.add_clause([-pick[b], *(pick[c] for c in attackers[a])])

        def check(true: set[int]) -> list[list[int]]:
            if target not in true:
                return []
            inside = start = {pick[a] for a in f.arguments} & true
            while True:
                outside = [pick[a] for a in f.arguments if pick[a] not in inside]
                grow = self.var(object())
                admissible.add_clause([-grow, *outside])
                if not admissible.solve([grow, *inside]):
                    break
                inside = inside | set(admissible.get_model()).intersection(outside)
            if inside == start:
                return []
            escapes = self.any_of(object(), outside)
            return [[-target, escapes, v] for v in inside]

        return check

    def accepted(self, m: int, goal: str, attacks: dict, want: bool, target: int) -> None:
        """`attacks` maps each attack to the literal under which it is made."""
        pick, attackers, true_literal = self.pick, attackers_of(attacks), self.pick[""]
        cone = ancestors(goal, attackers)
        label = {a: self.var(("in", m, a)) for a in cone}
        beaten = {}
        for a in cone:
            blows = [
                label[b]
                if attacks[b, a] == true_literal
                else -self.any_of(("miss", m, b, a), [-label[b], -attacks[b, a]])
                for b in attackers[a]
            ]
            beaten[a] = self.any_of(("out", m, a), [*blows, -pick[a]])
        for a in cone:
            safe = [
                beaten[b]
                if attacks[b, a] == true_literal
                else self.any_of(("safe", m, b, a), [beaten[b], -attacks[b, a]])
                for b in attackers[a]
            ]
            self.clauses += [[-label[a], lit] for lit in (pick[a], *safe)]
            self.clauses.append([label[a], -pick[a], *(-lit for lit in safe)])
        self.clauses.append([-target, label[goal] if want else -label[goal]])

        def founded(true: set[int]) -> list[list[int]]:
            if target not in true:
                return []
            made = [
                attack
                for attack, lit in attacks.items()
                if lit in true or (-lit > 0 and -lit not in true)
            ]
            proved, refuted = grounded({a for a in cone if pick[a] in true}, made)
            if goal in proved:
                return []
            live = attackers_of(made)
            loop, seen, guards, support = [goal], {goal}, set(), []
            for a in loop:
                b = min(
                    (b for b in live[a] if pick[b] in true and b not in refuted),
                    key=lambda b: (b not in guards, len(attackers[b])),
                )
                support.append(-attacks[b, a])
                if b in guards:
                    continue
                guards.add(b)
                support.append(-pick[b])
                for c in attackers[b]:
                    if c not in live[b]:
                        support.append(attacks[c, b])
                    elif label[c] not in true:
                        support.append(label[c])
                    elif c not in seen:
                        seen.add(c)
                        loop.append(c)
            supported = self.any_of(object(), list(set(support)))
            return [[-label[a], supported] for a in loop]

        if want:
            self.checks.append(founded)

    def add_framework(self, m: int, f: Framework, want: bool, target: int) -> None:
        if self.problem.query == "accepted":
            self.accepted(
                m, self.problem.goal, dict.fromkeys(f.attacks, self.pick[""]), want, target
            )
        else:
            getattr(self, self.problem.query)(m, f, want, target)

    def output(self, f: Framework, x: set[str]) -> bool:
        problem = self.problem
        if problem.query == "extension":
            return is_extension(x, f, problem.semantics)
        if problem.query == "contained":
            return x <= grounded(set(f.arguments), f.attacks)[0]
        return problem.goal in grounded(x & set(f.arguments), f.attacks)[0]

    def add_listed_models(self) -> bool:
        problem, x, outputs = self.problem, self.problem.x, []
        targets = [self.var(("target", m)) for m in range(problem.models)]
        for m, f in enumerate(problem.frameworks):
            outputs.append(self.output(f, x))
            self.add_framework(m, f, not outputs[m], targets[m])
        for m, tiers in enumerate(problem.priorities):
            blockers = case_attacks(problem, tiers)
            made = [
                attack
                for attack, cases in blockers.items()
                if not any(c in x or not c for c in cases)
            ]
            outputs.append("" in grounded(x | {""}, made)[0])
            attacks = {
                attack: -self.any_of(("blocked", m, attack), [self.pick[c] for c in cases])
                if cases
                else self.pick[""]
                for attack, cases in blockers.items()
            }
            self.accepted(m, "", attacks, not outputs[m], targets[m])
        top = self.var(object())
        card = CardEnc.atleast(targets, problem.flips, top_id=top, encoding=EncType.totalizer)
        while top < card.nv:
            top = self.var(object())
        self.clauses += card.clauses
        return not (problem.must_agree and len(set(outputs)) > 1)

    def add_completions(self) -> bool:
        """forall-forall; the search for a refuting completion is left to the ASP peer."""
        from plain import Plain

        find = Plain(self.problem, []).completion_where
        true_in, false_in = find(self.problem.x, True), find(self.problem.x, False)
        output = true_in is not None

        def refute(true: set[int]) -> list[list[int]]:
            refuting = find({a for a in self.problem.elements if self.pick[a] in true}, output)
            if refuting:
                self.add_framework(object(), refuting, not output, self.pick[""])
            return [[self.pick[""]]] if refuting else []

        self.add_framework(0, true_in or false_in, not output, self.pick[""])
        self.last_check = refute
        return not (true_in and false_in)

    def solve(self) -> set[str] | None:
        problem = self.problem
        self.last_check = lambda true: []
        if not (self.add_completions() if problem.is_incomplete else self.add_listed_models()):
            return None
        formula = WCNF()
        formula.hard, formula.nv = self.clauses, self.var(object())
        for a in problem.elements:
            formula.append([self.pick[a] if a in problem.x else -self.pick[a]], weight=1)
        with RC2(formula, solver="g4", adapt=True, exhaust=True, minz=True) as rc2:
            while (model := rc2.compute()) is not None:
                true, self.clauses = {lit for lit in model if lit > 0}, []
                violated = [clause for check in self.checks for clause in check(true)]
                violated = violated or self.last_check(true)
                if not violated:
                    return {a for a in problem.elements if self.pick[a] in true}
                for clause in self.clauses + violated:
                    rc2.add_clause(clause)
        return None


if __name__ == "__main__":
    problem = read_problem(Path(sys.argv[1]))
    report(problem, MaxSat(problem).solve())
