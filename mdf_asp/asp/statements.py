"""Splits a user's ASP, which clingo has parsed without error, into statements and their atoms.

clingo's own syntax tree could tell the same, but walking it from Python takes several times as
long as grounding the program.
"""

import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import accumulate
from typing import NamedTuple

_STRING = re.compile(r'"(?:[^"\\]|\\.)*"')
_STATEMENT = re.compile(r'\s*((?:[^."]++|"(?:[^"\\]|\\.)*+"|\.\.)*+)\.')
_FLAT = r"(?:[^(){},;:|]++|\([^()]*+\))*+"  # text with no mark outside brackets, and none nested
_MARK = re.compile(rf"{_FLAT}([(){{}},;:|])")
_ATOM = re.compile(r"\s*((?:not\s+)*)(-?)\s*(_*[a-z][\w']*)\s*(?:\((.*)\))?\s*", re.DOTALL)
_AGGREGATE = re.compile(r"#(count|sum\+?|min|max)\s*$")


class Atom(NamedTuple):
    predicate: tuple[str, int]
    terms: tuple[str, ...]
    is_positive: bool  # stands without `not`, outside aggregates and conditions
    is_classically_negated: bool


class Statement(NamedTuple):
    """In `code`, each string is replaced by its place in `strings`, as in "0"."""

    line: int
    text: str
    code: str
    strings: list[str]
    head: str
    heads: list[Atom]  # empty unless the head is one atom, or a pool of atoms
    body: list[Atom]

    @property
    def has_several_heads(self) -> bool:
        return len(_pieces(self.head)) > 1

    def constant(self, term: str) -> str:
        """A term as the user wrote it."""
        return self.strings[int(term[1:-1])] if _STRING.fullmatch(term) else term


def statements(text: str) -> Iterator[Statement]:
    """`text` has no comments."""
    line, counted, position = 1, 0, 0
    while match := _STATEMENT.match(text, position):
        line += text.count("\n", counted, match.start(1))
        counted, position, (first, *rest) = match.start(1), match.end(), _STRING.split(match[1])
        code = first + "".join(f'"{number}"{after}' for number, after in enumerate(rest))
        head, _, body = code.partition(":-")
        heads = _atoms(head, True) if len(_pieces(head)) == 1 else []
        yield Statement(line, match[1], code, _STRING.findall(match[1]), head, heads, _body(body))


@lru_cache(10_000)
def _body(code: str) -> list[Atom]:
    atoms, previous = [], ""
    in_braces = in_condition = has_tuples = False
    for piece, mark in _pieces(code):
        is_bound = mark == "{" or previous == "}"
        is_tuple = in_braces and has_tuples and not in_condition
        if not (is_bound or is_tuple):
            atoms += _atoms(piece, not (in_braces or in_condition))
        if mark in "{}":
            in_braces, has_tuples = mark == "{", bool(_AGGREGATE.search(piece))
        in_condition, previous = mark == ":" or (in_condition and mark == ","), mark
    return atoms


def _pieces(code: str) -> list[tuple[str, str]]:
    """The text between the marks that stand outside all brackets, each with the mark after it."""
    pieces, depth, start, position = [], 0, 0, 0
    while match := _MARK.match(code, position):
        mark, position = match[1], match.end()
        if mark in "()":
            depth += 1 if mark == "(" else -1
        elif not depth and (mark != "|" or _atoms(code[start : position - 1], True)):
            pieces.append((code[start : position - 1], mark))
            start = position
    return [*pieces, (code[start:], ".")]


@lru_cache(10_000)
def _atoms(literal: str, is_outermost: bool) -> list[Atom]:
    """None for a comparison, and several for a pool such as p(1; 2)."""
    match = _ATOM.fullmatch(literal)
    if not match or not _is_balanced(match[4] or ""):
        return []
    atoms, terms = [], list[str]()
    for term, mark in _pieces(match[4] or ""):
        terms += [term.strip()] if term.strip() else []
        if mark != ",":
            atoms.append(
                Atom(
                    (match[3], len(terms)), (*terms,), is_outermost and not match[1], bool(match[2])
                )
            )
            terms = []
    return atoms


def _is_balanced(code: str) -> bool:
    """False for `X) < f(Y`, which is what looks like the terms of `f(X) < f(Y)`."""
    depths = accumulate(1 if bracket == "(" else -1 for bracket in re.findall(r"[()]", code))
    return min(depths, default=0) >= 0
