"""Checks that a user's program is in the fragment where each input has at most one answer set."""

import re
from collections import defaultdict
from collections.abc import Mapping, Sequence

from mdf_asp.asp.statements import Atom, Statement
from mdf_asp.core.errors import InputError

Predicate = tuple[str, int]

_RESERVED = (("input", 1), ("_element", 1), ("_faulty", 0))
_HARMLESS = re.compile(r"#(const|defined|show)\b|#program\s+base\s*$")
_DIRECTIVE = re.compile(r":~|&|#(?!true|false|count|sum|min\b|max\b)")


def check_stratified(program: Sequence[Statement], file: str, allow_constraints: bool) -> None:
    depends: dict[Predicate, set[Predicate]] = defaultdict(set)
    negative: list[tuple[Predicate, Predicate, int]] = []
    for statement in program:
        if _HARMLESS.match(statement.code):
            continue
        line, heads, body = statement.line, statement.heads, statement.body
        fault = _fault(statement, heads)
        if fault and not (allow_constraints and fault == "a constraint"):
            cause = f"a program is made of facts and stratified rules; this is {fault}"
            raise InputError.at(file, line, cause)
        if any(atom.is_classically_negated for atom in (*heads, *body)):
            cause = "classical negation hides a constraint; use `not`, or another predicate"
            raise InputError.at(file, line, cause)
        for head in [] if fault else [atom.predicate for atom in heads]:
            if head in _RESERVED:
                raise InputError.at(file, line, f"{head[0]}/{head[1]} is given; do not derive it")
            depends[head].update(atom.predicate for atom in body)
            negative += {(head, atom.predicate, line) for atom in body if not atom.is_positive}
    component = _components(depends)
    for head, used, line in negative:
        if component[head] == component[used]:
            cause = f"{head[0]}/{head[1]} depends on itself through negation or an aggregate"
            raise InputError.at(file, line, f"the program is not stratified: {cause}")


def _fault(statement: Statement, heads: list[Atom]) -> str | None:
    if heads and heads[0].is_positive:
        return None
    if _DIRECTIVE.match(statement.code):
        return "a directive"
    if "{" in statement.head:
        return "a choice"
    return "a disjunction" if statement.has_several_heads else "a constraint"


def _components(depends: Mapping[Predicate, set[Predicate]]) -> dict[Predicate, Predicate]:
    """Gives predicates that depend on each other one leader, by Kosaraju's two passes."""
    finished, seen, users = [], set(), defaultdict(list)
    stack = [(predicate, False) for predicate in depends]
    while stack:
        predicate, is_finished = stack.pop()
        if is_finished:
            finished.append(predicate)
        elif predicate not in seen:
            seen.add(predicate)
            stack.append((predicate, True))
            for used in depends.get(predicate, ()):
                users[used].append(predicate)
                stack.append((used, False))
    leaders: dict[Predicate, Predicate] = {}
    for leader in reversed(finished):
        members = [leader]
        for member in members:
            if member not in leaders:
                leaders[member] = leader
                members += users[member]
    return leaders
