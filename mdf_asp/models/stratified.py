"""Checks that a user's program is in the fragment where each input has exactly one answer set."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence

import clingo
from clingo.ast import AST, ASTSequence, ASTType, Sign

from mdf_asp.errors import InputError, unknown

Predicate = tuple[str, int]

_INPUT = ("input", 1)
_RESERVED = (_INPUT, ("_element", 1), ("_faulty", 0))
_HARMLESS = (ASTType.Definition, ASTType.Defined, ASTType.ShowSignature, ASTType.ShowTerm)


def check_stratified(statements: Sequence[AST], file: str, elements: Collection[str]) -> None:
    depends: dict[Predicate, set[Predicate]] = defaultdict(set)
    negative: list[tuple[Predicate, Predicate, int]] = []
    for statement in statements:
        line, kind = statement.location.begin.line, statement.ast_type
        if kind in _HARMLESS or (kind == ASTType.Program and statement.name == "base"):
            continue
        if fault := _fault(statement):
            cause = f"a program is made of facts and stratified rules; this is {fault}"
            raise InputError.at(file, line, cause)
        heads = [_predicate(atom, file) for atom, _ in _atoms(statement.head)]
        for head in heads:
            if head in _RESERVED:
                raise InputError.at(file, line, f"{head[0]}/{head[1]} is given; do not derive it")
        for atom, plain in (found for literal in statement.body for found in _atoms(literal)):
            used = _predicate(atom, file)
            if used == _INPUT:
                _check_element(atom.arguments[0], file, elements)
            for head in heads:
                depends[head].add(used)
                if not plain:
                    negative.append((head, used, line))
    reach = {used: _reachable(used, depends) for used in {used for _, used, _ in negative}}
    for head, used, line in negative:
        if head in reach[used]:
            cause = f"{head[0]}/{head[1]} depends on itself through negation or an aggregate"
            raise InputError.at(file, line, f"the program is not stratified: {cause}")


def _fault(statement: AST) -> str | None:
    if statement.ast_type != ASTType.Rule:
        return "a directive"
    head = statement.head
    if head.ast_type != ASTType.Literal:
        return "a disjunction" if head.ast_type == ASTType.Disjunction else "a choice"
    if head.sign != Sign.NoSign or head.atom.ast_type != ASTType.SymbolicAtom:
        return "a constraint"
    return None


def _atoms(node: AST, plain: bool = True) -> Iterator[tuple[AST, bool]]:
    """Each atom, and whether it is used positively and outside aggregates and conditions."""
    kind = node.ast_type
    if kind == ASTType.SymbolicAtom:
        yield from ((atom.symbol, plain) for atom in node.unpool())
    elif kind == ASTType.Literal:
        yield from _atoms(node.atom, plain and node.sign == Sign.NoSign)
    elif kind == ASTType.ConditionalLiteral:
        yield from _atoms(node.literal, plain)
        for literal in node.condition:
            yield from _atoms(literal, False)
    elif kind != ASTType.Comparison:
        for child in (getattr(node, key) for key in node.child_keys):
            for part in child if isinstance(child, ASTSequence) else filter(None, [child]):
                yield from _atoms(part, False)


def _predicate(atom: AST, file: str) -> Predicate:
    if atom.ast_type != ASTType.Function:
        cause = "classical negation hides a constraint; use `not`, or another predicate"
        raise InputError.at(file, atom.location.begin.line, cause)
    return atom.name, len(atom.arguments)


def _check_element(term: AST, file: str, elements: Collection[str]) -> None:
    if term.ast_type != ASTType.SymbolicTerm:
        return
    line, symbol = term.location.begin.line, term.symbol
    if symbol.type == clingo.SymbolType.String:
        if symbol.string not in elements:
            raise InputError.at(file, line, unknown("element", symbol.string, elements))
    elif str(symbol) in elements:
        raise InputError.at(file, line, f'an element is a string; write input("{symbol}")')


def _reachable(start: Predicate, depends: dict[Predicate, set[Predicate]]) -> set[Predicate]:
    order, seen = [start], {start}
    for predicate in order:
        fresh = depends.get(predicate, set()) - seen
        seen |= fresh
        order += fresh
    return seen
