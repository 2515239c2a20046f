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
_MARK = re.compile(r"[(){},;:|]")
_ATOM = re.compile(r"\s*((?:not\s+)*)(-?)\s*(_*[a-z][\w']*)\s*(?:\((.*)\))?\s*", re.DOTALL)
_AGGREGATE = re.compile(r"#(count|sum\+?|min|max)\s*$")


class Atom(NamedTuple):
    name: str
    terms: tuple[str, ...]
    is_positive: bool  # stands without `not`, outside aggregates and conditions
    is_classically_negated: bool

    @property
    def predicate(self) -> tuple[str, int]:
        return self.name, len(self.terms)


class Statement(NamedTuple):
    """In `code`, each string is replaced by its place in `strings`, as in "0"."""

    line: int
    text: str
    code: str
    strings: list[str]

    @property
    def head(self) -> str:
        return self.code.partition(":-")[0].strip()

    def head_atoms(self) -> list[Atom]:
        """Empty unless the head is one atom, or a pool of atoms."""
        return _atoms(self.head, True) if len(_pieces(self.head)) == 1 else []

    def head_has_several_parts(self) -> bool:
        return len(_pieces(self.head)) > 1

    def body_atoms(self) -> Iterator[Atom]:
        in_braces = in_condition = has_tuples = False
        previous = ""
        for piece, mark in _pieces(self.code.partition(":-")[2]):
            is_bound = mark == "{" or previous == "}"
            is_tuple = in_braces and has_tuples and not in_condition
            if not (is_bound or is_tuple):
                yield from _atoms(piece, not (in_braces or in_condition))
            if mark in "{}":
                in_braces, has_tuples = mark == "{", bool(_AGGREGATE.search(piece))
            in_condition, previous = mark == ":" or (in_condition and mark == ","), mark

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
        yield Statement(line, match[1], code, _STRING.findall(match[1]))


def _pieces(code: str) -> list[tuple[str, str]]:
    """The text between the marks that stand outside all brackets, each with the mark after it."""
    pieces, depth, start = [], 0, 0
    for match in _MARK.finditer(code):
        if match[0] in "()":
            depth += 1 if match[0] == "(" else -1
        elif not depth and (match[0] != "|" or _atoms(code[start : match.start()], True)):
            pieces.append((code[start : match.start()], match[0]))
            start = match.end()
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
            atoms.append(Atom(match[3], (*terms,), is_outermost and not match[1], bool(match[2])))
            terms = []
    return atoms


def _is_balanced(code: str) -> bool:
    """False for `X) < f(Y`, which is what looks like the terms of `f(X) < f(Y)`."""
    depths = accumulate(1 if bracket == "(" else -1 for bracket in re.findall(r"[()]", code))
    return min(depths, default=0) >= 0
