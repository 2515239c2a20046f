"""`--why` as text. It says once what models share, and cuts what is long; JSON has everything."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import groupby, islice

from mdf_asp.core.errors import listing
from mdf_asp.core.evidence import Evidence, completion_text
from mdf_asp.core.outputs import output_text

_MOST_BLOCKS = 10
_MOST_NAMES = 10
_MOST_ALIKE = 3  # lines that open with the same word
_HEAD, _TAIL = 220, 70  # characters that are kept of a long line


def needs_lines(needed_by: dict[str, list[str]], models: int) -> Iterator[str]:
    """Parts that the same models need share a line."""
    parts: dict[tuple[str, ...], list[str]] = defaultdict(list)
    for part, needing in needed_by.items():
        parts[tuple(needing)].append(part)
    lines = []
    for names in sorted(parts, key=len, reverse=True):
        who = "every model" if len(names) == models > 1 else listing(names, _MOST_NAMES)
        verdict = f"needed by {who}" if names else "no model needs it, given the rest"
        lines.append(f"{listing(parts[names], _MOST_NAMES)}: {verdict}")
    yield from _first(lines, _MOST_BLOCKS, "parts that other models need")


def evidence_lines(why: Sequence[Evidence]) -> Iterator[str]:
    """A block for the models that move alike, with a block inside for each line that only some
    of them have."""
    groups: dict[str, list[Evidence]] = defaultdict(list)
    for evidence in why:
        groups[_heading(evidence)].append(evidence)
    for heading, group in islice(groups.items(), _MOST_BLOCKS):
        everyone = tuple(evidence.model for evidence in group)
        is_all = len(group) == len(why) > 1
        yield f"{'every model' if is_all else listing(everyone, _MOST_NAMES)}: {heading}"
        blocks = _by_models(group)
        yield from (f"  {line}" for line in _cut(blocks.pop(everyone, [])))
        for names, lines in islice(blocks.items(), _MOST_BLOCKS):
            yield f"  only {listing(names, _MOST_NAMES)}:"
            yield from (f"    {line}" for line in _cut(lines))
        if len(blocks) > _MOST_BLOCKS:
            yield f"  ({len(blocks) - _MOST_BLOCKS:,} more differences; see --json)"
    if len(groups) > _MOST_BLOCKS:
        yield f"({len(groups) - _MOST_BLOCKS:,} more groups of models; see --json)"


def shortened(line: str) -> str:
    """Leaves out the middle of a long list or chain."""
    cuts = [found.end() for found in re.finditer(", | => ", line)]
    head = max((cut for cut in cuts if cut <= _HEAD), default=None)
    tail = min((cut for cut in cuts if cut >= len(line) - _TAIL), default=None)
    if head is None or tail is None or tail - head < _TAIL:
        return line
    return f"{line[:head]}(more in --json) {line[tail:]}"


def _heading(evidence: Evidence) -> str:
    heading, after = output_text(evidence.before), evidence.after
    if after is not None:
        is_same = after == evidence.before
        heading = f"still {heading}" if is_same else f"{heading} -> {output_text(after)}"
    if evidence.completion is not None:
        heading += f", for example in {completion_text(evidence.completion)}"
    return heading


def _by_models(group: list[Evidence]) -> dict[tuple[str, ...], list[str]]:
    """The lines by the models that have them, from the most widely shared."""
    having: dict[str, list[str]] = defaultdict(list)
    for evidence in group:
        for line in dict.fromkeys(evidence.lines):
            having[line].append(evidence.model)
    blocks: dict[tuple[str, ...], list[str]] = defaultdict(list)
    for line in sorted(having, key=lambda line: -len(having[line])):
        blocks[tuple(having[line])].append(line)
    return blocks


def _cut(lines: list[str]) -> Iterator[str]:
    for _, alike in groupby(lines, lambda line: re.findall("^(before|change|after): ", line)):
        yield from map(shortened, _first(list(alike), _MOST_ALIKE, "such lines"))


def _first(lines: list[str], most: int, what: str) -> list[str]:
    if len(lines) <= most + 1:
        return lines
    return [*lines[:most], f"({len(lines) - most:,} more {what}; see --json)"]
