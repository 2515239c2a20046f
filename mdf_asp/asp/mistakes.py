"""Finds the mistakes in a user's program that clingo passes over, and that would change an answer:
an element that is misspelt or lacks its quotes, and a number that does not fit 32 bits."""

import operator
import re
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Sequence
from functools import lru_cache
from typing import Any, ClassVar

import clingo

from mdf_asp.asp import engine
from mdf_asp.asp.program import LARGEST_INTEGER
from mdf_asp.asp.statements import Atom, Statement
from mdf_asp.core.errors import InputError, lookalike, quoted, unknown
from mdf_asp.core.spelling import match_name

Place = tuple[object, ...]  # an argument of a predicate, or a variable of a statement

_INPUT: Place = (("input", 1), 0)
_VARIABLE = r"_*[A-Z][\w']*"
_CONSTANT = r""""\d+"|_*[a-z][\w']*|\d+"""
_EQUATION = re.compile(
    rf"(?<![\w'])({_VARIABLE}|{_CONSTANT})\s*[!=]?=\s*({_VARIABLE}|{_CONSTANT})(?![\w'(])"
)
_TERM = re.compile(rf"({_VARIABLE})|({_CONSTANT})(?:\s*\.\.\s*\w+)?")
_INTEGER = re.compile(r"(?<![\w'\"])(?:0x[0-9A-Fa-f]+|0o[0-7]+|0b[01]+|\d+)")
_ARITHMETIC = re.compile(r"[+*]|(?<!:)-")
_MAY_OVERFLOW = re.compile(r"\*|\d{6}|0x")


def check_elements(program: Sequence[Statement], file: str, elements: Collection[str]) -> None:
    """Follows variables from input/1 to every constant that may be meant as an element."""
    links: dict[Place, set[Place]] = defaultdict(set)
    constants: dict[Place, dict[str, int]] = defaultdict(dict)
    beside_input, defined = {_INPUT}, dict[str, str]()
    for number, statement in enumerate(program):
        if definition := re.fullmatch(r"#const\s+(\S+?)\s*=\s*(.*?)\s*", statement.text, re.DOTALL):
            defined[definition[1]] = definition[2]
            continue
        variables: list[tuple[Place, str]] = []
        equations = _EQUATION.findall(statement.code) if "=" in statement.code else []
        compared = [((number, a), b) for pair in equations for a, b in (pair, pair[::-1])]
        heads, body = _arguments(statement.heads), _arguments(statement.body)
        for place, term in *heads, *body, *compared:
            variable, constant = _kind_of(term)
            if variable:
                variables.append((place, term))
                links[place].add((number, term))
                links[number, term].add(place)
            elif constant:
                constants[place].setdefault(statement.constant(constant), statement.line)
        if read := {term for place, term in variables if place == _INPUT}:
            beside_input.update(place for place, term in body if term in read)
    places, seen = [_INPUT], {_INPUT}
    for place in places:
        places += sorted(links[place] - seen, key=str)
        seen |= links[place]
        for constant, line in constants[place].items():
            constant = defined.get(constant, constant)
            if cause := _misnamed(constant, elements, place == _INPUT, place in beside_input):
                raise InputError.at(file, line, cause)


def _arguments(atoms: Iterable[Atom]) -> list[tuple[Place, str]]:
    return [((a.predicate, n), term) for a in atoms for n, term in enumerate(a.terms)]


@lru_cache(10_000)
def _kind_of(term: str) -> tuple[str | None, str | None]:
    """The term as a variable, and as a constant. A compound term is neither."""
    match = _TERM.fullmatch(term)
    return (match[1], match[2]) if match else (None, None)


def _misnamed(
    constant: str, elements: Collection[str], is_read: bool, is_beside_input: bool
) -> str | None:
    """Away from input/1 itself, a program may mix names of its own with those of elements."""
    if not constant.startswith('"'):
        if name := match_name(constant, elements):
            return f'an element is a string; write input("{name}"), and put {constant} in quotes'
        return unknown("element", constant, elements) if is_read else None
    name = clingo.parse_term(constant).string
    if name in elements:
        return None
    is_misspelt = is_beside_input and lookalike(name, elements, 0.8)
    is_meant = is_read or is_misspelt or match_name(name, elements)
    return unknown("element", name, elements) if is_meant else None


def check_integers(program: Sequence[Statement], file: str) -> None:
    for statement in program:
        for digits in _INTEGER.findall(statement.code):
            if len(digits) > 40 or int(digits, 10 * digits.isdigit()) > LARGEST_INTEGER:
                raise _too_large(file, statement.line, quoted(digits))


def check_arithmetic(program: Sequence[Statement], file: str, inputs: str) -> None:
    """Grounds a copy of the program in which Python does the arithmetic, if any might overflow.

    `inputs` are the rules that give the program its inputs.
    """
    computing = [statement for statement in program if _ARITHMETIC.search(statement.code)]
    if not computing or not any(_MAY_OVERFLOW.search(statement.code) for statement in program):
        return
    from clingo import ast

    class Rewriter(ast.Transformer):
        line = 0

        def visit_BinaryOperation(self, term: ast.AST) -> ast.AST:
            term = term.update(**self.visit_children(term))
            if (name := ast.BinaryOperator(term.operator_type).name) not in _Calculator.OPERATIONS:
                return term
            notes = (clingo.String(name), clingo.Number(self.line))
            terms = [*(ast.SymbolicTerm(term.location, n) for n in notes), term.left, term.right]
            return ast.Function(term.location, "compute", terms, 1)

    control, rewriter = engine.new_control([], lambda *_: None), Rewriter()
    control.add(inputs + "".join(f"{s.text}." for s in program if not _ARITHMETIC.search(s.code)))
    for statement in computing:
        rewriter.line, parsed = statement.line, list[ast.AST]()
        ast.parse_string(f"{statement.text}.", parsed.append)
        copy = str(rewriter(parsed[-1]))
        # clingo can solve `p(X+1)` for X, but not a call. Such a rule stays as it is.
        control.add(copy if _is_safe(copy) else f"{statement.text}.")
    control.ground(context=_Calculator(file))


def _is_safe(rule: str) -> bool:
    control = engine.new_control([], lambda *_: None)
    try:
        control.add(rule)
        control.ground([])
    except RuntimeError:
        return False
    return True


class _Calculator:
    OPERATIONS: ClassVar[dict[str, Callable[[int, int], int]]] = {
        "Plus": operator.add,
        "Minus": operator.sub,
        "Multiplication": operator.mul,
        # Capping the exponent keeps the sign, and whether the power overflows.
        "Power": lambda base, power: base ** min(power, 32 + power % 2) if power >= 0 else 0,
    }

    def __init__(self, file: str) -> None:
        self.file = file

    def compute(self, name: clingo.Symbol, line: clingo.Symbol, *terms: clingo.Symbol) -> Any:
        if any(term.type != clingo.SymbolType.Number for term in terms):
            return []
        value = self.OPERATIONS[name.string](*(term.number for term in terms))
        if abs(value) > LARGEST_INTEGER:
            raise _too_large(self.file, line.number, "a result of this arithmetic")
        return clingo.Number(value)


def _too_large(file: str, line: int, what: str) -> InputError:
    cause = f"{what} is beyond {LARGEST_INTEGER:,}, clingo's largest integer; scale it down"
    return InputError.at(file, line, cause)
