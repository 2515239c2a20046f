"""A framework with names, perhaps incomplete or probabilistic."""

import re
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from functools import partial
from itertools import compress
from typing import Any

import numpy as np

from mdf_asp.core.arrays import Ints, Mask, distinct, mask_of
from mdf_asp.core.errors import InputError, quoted
from mdf_asp.core.names import Names
from mdf_asp.core.plain import name_of
from mdf_asp.core.problem import Name
from mdf_asp.core.sheet import cell_text
from mdf_asp.core.spelling import BLANK, is_missing, truth
from mdf_asp.graphs.graph import CERTAIN, Graph

MOST_ARGUMENTS = 20_000_000
MOST_ATTACKS = 200_000_000

_NUMBER = r"[-+]?(\d{1,99}/[1-9]\d{0,99}|(\d{1,99}\.?\d{0,999}|\.\d{1,999})([eE][-+]?\d{1,3})?)"

Edges = Iterable[tuple[Name, Name]]


@dataclass(frozen=True, eq=False)
class Framework:
    """Build one with `from_edges` or `from_networkx`."""

    names: Names
    graph: Graph
    chances: Mapping[int, Fraction] = field(default_factory=dict)  # of its parts, if they have any
    # The input that its file offers, if any. A fault in it matters only if no other is given.
    enforced: frozenset[str] | InputError = frozenset()

    @classmethod
    def from_edges(
        cls,
        attacks: Iterable[tuple[Name, Name] | tuple[Name, Name, Any]],
        arguments: Iterable[Name] = (),
        *,
        uncertain_attacks: Edges = (),
        uncertain_arguments: Iterable[Name] = (),
        probability: Mapping[Any, Any] | None = None,
    ) -> "Framework":
        """The ends of attacks need not be listed: they are certain unless named as uncertain.

        `probability` maps arguments, and attacks as pairs, to their probabilities. An attack may
        instead have its own as a third item.
        """
        weighed = list(dict(() if probability is None else probability).items())
        listed = list(arguments)
        # A node of a networkx graph may be a pair itself.
        pairs = {k for k, _ in weighed if isinstance(k, tuple)}.difference(listed)
        nodes = [(name_of(key), p) for key, p in weighed if key not in pairs]
        try:
            edges = [_edge(*attack) for attack in attacks]
            likely = [_edge(*(*key, p)) for key, p in weighed if key in pairs]
            doubted = [_edge(a, b, "?") for a, b in uncertain_attacks]
        except (TypeError, ValueError):
            raise InputError("each attack must be a pair of names") from None
        if own := {edge[:2] for edge in likely}:
            edges = [edge for edge in edges if edge[2] is not None or edge[:2] not in own]
        edges += likely + doubted
        certain, doubtful = list(map(name_of, listed)), list(map(name_of, uncertain_arguments))
        ends, has_own = [end for edge in edges for end in edge[:2]], dict(nodes)
        number = {a: n for n, a in enumerate(dict.fromkeys([*certain, *has_own, *doubtful, *ends]))}
        plain = {*number} - {*doubtful, *has_own} | {*certain} - {*has_own}
        nodes += [*((a, None) for a in plain), *((a, "?") for a in doubtful)]
        marks = {n: str(row[-1]) for n, row in enumerate(nodes + edges) if row[-1] is not None}

        def error(row: int, cause: str) -> InputError:
            return InputError(cause)

        return declare(
            list(number),
            np.array([number[name] for name, _ in nodes], np.int64),
            np.array([number[end] for end in ends], np.int64).reshape(-1, 2),
            mask_of(len(nodes) + len(edges), [row for row in marks if marks[row] == "?"]),
            {row: mark for row, mark in marks.items() if mark != "?"},
            error,
        )

    @classmethod
    def from_networkx(cls, graph: Any) -> "Framework":
        """Nodes and edges may have the attribute `uncertain`, or else `probability`."""
        if not hasattr(graph, "is_directed"):
            raise InputError(f"expected a networkx graph, not {type(graph).__name__}")
        if not graph.is_directed():
            raise InputError("attacks have a direction; use graph.to_directed() for mutual ones")
        nodes = [(a, _is_uncertain(d.get("uncertain")), _chance(d)) for a, d in graph.nodes.data()]
        edges = [
            ((a, b, _chance(data)), _is_uncertain(data.get("uncertain")))
            for a, b, data in graph.edges.data()
        ]
        return cls.from_edges(
            [edge for edge, doubt in edges if not doubt or edge[2] is not None],
            [a for a, doubt, _ in nodes if not doubt],
            uncertain_attacks=[edge[:2] for edge, doubt in edges if doubt],
            uncertain_arguments=[a for a, doubt, _ in nodes if doubt],
            probability={name_of(a): chance for a, _, chance in nodes if chance is not None},
        )


def _edge(source: object, target: object, mark: Any = None) -> tuple[str, str, Any]:
    return name_of(source), name_of(target), mark


def _chance(attributes: Mapping[str, Any]) -> object:
    text = cell_text(chance := attributes.get("probability"))
    return None if text in BLANK or is_missing(text) else chance


def _is_uncertain(mark: object) -> bool:
    """A graph built from a table has NaN for an empty cell, and one read from a file has text."""
    text = cell_text(mark)
    meaning = False if text in BLANK or is_missing(text) else truth(text)
    if meaning is None:
        raise InputError(f"the attribute `uncertain` must be true or false, not {quoted(mark)}")
    return meaning


def declare(
    words: list[str],
    arguments: Ints,
    attacks: Ints,
    marked: Mask,
    probabilities: Mapping[int, str],
    error: Callable[[int, str], InputError],
) -> Framework:
    """Checks declarations, which give names as places in `words` and may repeat.

    Their *rows* count the arguments and then the attacks. A row may be `marked` as uncertain, or
    have a probability. `error(row, cause)` says where a bad one stands. Arguments are numbered in
    the order of `words`, and uncertain ones come first among the parts.
    """
    declared, count = mask_of(len(words), arguments), len(arguments)
    size = int(declared.sum())
    if size > MOST_ARGUMENTS:
        raise error(MOST_ARGUMENTS, f"more than {MOST_ARGUMENTS:,} arguments, the limit")
    if len(attacks) > MOST_ATTACKS:
        raise error(count + MOST_ATTACKS, f"more than {MOST_ATTACKS:,} attacks, the limit")
    for place in np.flatnonzero(~declared[attacks.ravel()])[:1]:
        name = quoted(words[attacks.ravel()[place]])
        raise error(count + place // 2, f"{name} is not a declared argument; declare it")
    for row in np.flatnonzero(marked)[:1] if probabilities else ():
        raise error(row, "a part is uncertain though others have probabilities; give it one too")
    chances = {row: _probability(text, partial(error, row)) for row, text in probabilities.items()}
    uncertain = marked | mask_of(len(marked), [row for row in chances if chances[row] < 1])
    number = (np.cumsum(declared) - 1).astype(np.int32)
    names = Names(list(compress(words, declared.tobytes())))
    nodes, source, target = number[arguments], number[attacks[:, 0]], number[attacks[:, 1]]
    graph = Graph.certain(np.ones(size, bool), source, target)
    if not uncertain.any():
        return Framework(names, graph)

    def clash(row: int, cause: str) -> InputError:
        ends = [nodes[row]] if row < count else [source[row - count], target[row - count]]
        return error(row, f"{' -> '.join(map(quoted, names.of(ends)))} {cause}; keep one")

    # Each row's place among the arguments and then the attacks of the graph.
    places, total = np.append(nodes, size + graph.find(source, target)), size + len(graph.source)
    for row in np.flatnonzero(uncertain & mask_of(total, places[~uncertain])[places])[:1]:
        raise clash(row, "is both certain and uncertain")
    part, doubtful = np.full(total, CERTAIN, np.int32), distinct(places[uncertain])
    part[doubtful] = np.arange(len(doubtful))
    graph = Graph(graph.present, graph.source, graph.target, part[:size], part[size:])
    by_part: dict[int, Fraction] = {}
    for row, chance in chances.items():
        if chance < 1 and by_part.setdefault(int(part[places[row]]), chance) != chance:
            raise clash(row, "has two probabilities")
    if absent := {part: False for part, chance in by_part.items() if not chance}:
        graph = graph.fix(absent)
    return Framework(names, graph, {p: by_part[p] for p in graph.parts.tolist() if by_part})


def _probability(text: str, error: Callable[[str], InputError]) -> Fraction:
    """Exactly as it is written, so 0.1 is a tenth."""
    if re.fullmatch(_NUMBER, text := text.strip()) and 0 <= Fraction(text) <= 1:
        return Fraction(text)
    raise error(f"a probability is a number from 0 to 1, such as 0.7, not {quoted(text)}")
