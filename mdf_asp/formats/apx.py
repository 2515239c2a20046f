"""ASPARTIX facts: `arg(a).` and `att(a,b).`, and their uncertain forms. Names are opaque text."""

import re
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

import numpy as np

from mdf_asp.core.arrays import Ints, Mask
from mdf_asp.core.errors import InputError, listing, quoted
from mdf_asp.formats.tokens import Tokens, number_texts, number_words, spans
from mdf_asp.graphs.framework import Framework, declare

# Each keyword's arity, and whether it is uncertain by itself.
_KEYWORDS = {
    "arg": (1, False),
    "argument": (1, False),
    "uarg": (1, True),
    "att": (2, False),
    "attack": (2, False),
    "uatt": (2, True),
}
_STRING = r'"(?:[^"\\\n]|\\.)*+"'
_PREDICATE = r"[^\W\d][\w']*+"
_NAME = rf'{_STRING}|[^\s"%(),.:;?]++'
_COMMENT = re.compile(rf"{_STRING}|%\*[\s\S]*?(?:\*%|\Z)|%.*")
_FACT = re.compile(
    r'\s*+(\??)\s*+(?:([^\s:()"]++)\s*+::\s*+(\??)\s*+)?'
    rf'({_PREDICATE})\s*+(?:\(((?:{_STRING}|[^".:]|\.(?=\d))*)\))?\s*+\.(?!\.)'
)
_NAMES = re.compile(rf"\s*({_NAME})\s*(?:,\s*({_NAME})\s*)?")

# A character's part in the shape of a fact: `n` for a name, itself for punctuation.
_SHAPE = bytes(
    ord(" ") if c in b" \t\n" else c if c in b'"%(),.:;?' or c < 32 else ord("n")
    for c in range(256)
)


class _Facts(NamedTuple):
    """Each fact is a keyword token and then `arity` name tokens."""

    tokens: Tokens
    arity: Ints
    marked: Mask
    probabilities: dict[int, str]
    line: Callable[[int], int]


def read_apx(text: str, path: Path, warn: list[str]) -> Framework:
    text = _without_comments(text, path)
    (words, word), arity, marked, probabilities, line = _scan_plain(text) or _scan(text, path)
    first = np.cumsum(arity + 1) - arity - 1
    keyword, kind, doubtful = word[first], np.zeros(len(first), np.int8), marked.copy()
    skipped, enforced = [], np.zeros(len(first), bool)
    for number in np.flatnonzero(np.bincount(keyword)).tolist():
        these, name = keyword == number, words[number]
        if not re.fullmatch(_PREDICATE, name):
            cause = f"expected a fact such as arg(a). or att(a,b). but found {quoted(name)}"
            raise InputError.at(path, line(int(these.argmax())), cause)
        if name.lower() == "enf" and (arity[these] == 1).all():
            enforced |= these
            continue
        if name.lower() not in _KEYWORDS:
            skipped.append((int(these.argmax()), name))
            continue
        wanted, uncertain = _KEYWORDS[name.lower()]
        for fact in np.flatnonzero(these & (arity != wanted))[:1]:
            example = f"{name}({'a,b' if wanted == 2 else 'a'})"
            cause = f"expected a fact like {example}, with no pool or term; quote unusual names"
            raise InputError.at(path, line(fact), cause)
        kind[these] = wanted
        doubtful |= these & uncertain
    if skipped:
        names = listing(name for _, name in skipped)
        warn.append(
            f"{path}:{line(min(skipped)[0])}: skipped facts that are not arg or att: {names}"
        )
    arguments, attacks = np.flatnonzero(kind == 1), np.flatnonzero(kind == 2)
    if not len(arguments) and not len(attacks):
        raise InputError.at(path, 1, "there are no arguments; expected facts like arg(a).")
    facts = np.append(arguments, attacks)
    weighed = np.flatnonzero(np.isin(facts, list(probabilities))).tolist()
    framework = declare(
        words,
        word[first[arguments] + 1],
        np.column_stack([word[first[attacks] + 1], word[first[attacks] + 2]]),
        doubtful[facts],
        {row: probabilities[facts[row]] for row in weighed},
        lambda row, cause: InputError.at(path, line(facts[row]), cause),
    )
    members = {words[word[first[fact] + 1]]: fact for fact in np.flatnonzero(enforced).tolist()}
    cause = "must be a declared argument, and enf must be certain"
    faults = (
        InputError.at(path, line(fact), f"{quoted(a)} {cause}")
        for a, fact in members.items()
        if framework.names.number(a) is None or marked[fact] or fact in probabilities
    )
    return replace(framework, enforced=next(faults, frozenset(members)))


def _without_comments(text: str, path: Path) -> str:
    def blank(match: re.Match[str]) -> str:
        found = match[0]
        if found.startswith("%*") and (len(found) < 4 or not found.endswith("*%")):
            line = text.count("\n", 0, match.start()) + 1
            raise InputError.at(path, line, "this comment needs a closing *%")
        return found if found[0] == '"' else " " + "\n" * found.count("\n")

    return _COMMENT.sub(blank, text) if "%" in text else text


def _scan_plain(text: str) -> _Facts | None:
    """In bulk, if the text is nothing but facts of one or two unquoted ASCII names."""
    if not text.isascii():
        return None
    data = text.encode()
    shape = np.frombuffer(data.translate(_SHAPE), np.uint8)
    inside = shape == ord("n")
    starts, ends = spans(inside)
    shown = ~inside & (shape != ord(" "))
    shown[starts] = True
    kinds = shape[shown].tobytes().replace(b"n(n,n).", b"2").replace(b"n(n).", b"1")
    if b"?" in kinds:
        kinds = kinds.replace(b"?1", b"3").replace(b"?2", b"4")
    if kinds.translate(None, b"1234"):
        return None
    code = np.frombuffer(kinds, np.uint8) - ord("1")
    arity = (code % 2 + 1).astype(np.int64)

    def line(fact: int) -> int:
        return data.count(b"\n", 0, starts[fact + arity[:fact].sum()]) + 1

    return _Facts(number_words(data, starts, ends), arity, code > 1, {}, line)


def _scan(text: str, path: Path) -> _Facts:
    """Fact by fact. One whose arguments are not one or two names gets the arity 0."""
    tokens, arity, marked, starts, position = [], list[int](), [], [], 0
    probabilities = {}
    while fact := _FACT.match(text, position):
        mark, probability, late_mark, keyword, inside = fact.groups("")
        names = _NAMES.fullmatch(inside)
        found = [_unquoted(name) for name in names.groups() if name] if names else []
        if not names and not _is_nested(re.sub(_STRING, "", inside)):
            break
        if probability:
            probabilities[len(arity)] = probability
        tokens += [keyword, *found]
        arity.append(len(found))
        marked.append(bool(mark or late_mark))
        starts.append(fact.start(4))
        position = fact.end()
    if rest := text[position:].lstrip():
        line = text.count("\n", 0, len(text) - len(rest)) + 1
        found_text = quoted(rest[:200].partition("\n")[0])
        cause = "expected a whole fact such as arg(a). or att(a,b). and no rule or interval"
        raise InputError.at(path, line, f"{cause}; found {found_text}")
    return _Facts(
        number_texts(tokens),
        np.array(arity, np.int64),
        np.array(marked, bool),
        probabilities,
        lambda fact: text.count("\n", 0, starts[fact]) + 1,
    )


def _is_nested(arguments: str) -> bool:
    """False for `a) att(a,b`, where a missing full stop has joined two facts."""
    depth = 0
    for bracket in re.findall(r"[()]", arguments):
        depth += 1 if bracket == "(" else -1
        if depth < 0:
            break
    return depth == 0


def _unquoted(name: str) -> str:
    if name[0] != '"':
        return name
    return re.sub(r'\\(["\\n])', lambda m: "\n" if m[1] == "n" else m[1], name[1:-1])
